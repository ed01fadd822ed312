"""A new cluster's distances: later merges and harder linkages at higher levels."""

from quizgen.authoring import (
    Chance,
    Dataset,
    Mistake,
    Needs,
    NumbersKey,
    Question,
    Real,
    Stage,
    family,
    working,
)

from ..shared.reruns import misreadings
from ..shared.slip_pools import misread_runs


@family(
    "Update the distance matrix",
    "numbers",
    Needs(("matrix",), (4, 5), ("single", "complete")),
    Needs(("matrix", "similarity"), (5, 6), ("average", "complete", "average", "single")),
    Needs(("matrix", "points"), (6,), ("average", "weighted", "centroid", "ward-sse")),
    position=3,
)
def ask(scenario: Dataset, level: int, chance: Chance) -> Question | None:
    step = min(chance.alike("step", {1: (1,), 2: (1, 2), 3: (2, 3)}[level]), scenario.size - 3)
    made = scenario.tree.merges[:step]
    new = made[-1]
    if level == 3 and step > 1 and len(new.left) == len(new.right):
        return None
    before, after = scenario.clustering.stages[step - 1 : step + 1]
    others = [cluster for cluster in after.clusters if cluster != new.members]

    def row(stage: Stage) -> list[Real]:
        stage = stage.after(made)
        return [stage.height(new.members, other) for other in others]

    mistakes = [
        Mistake(name, row(Stage.start(distances, linkage)), **facts)
        for name, distances, linkage, facts in misreadings(scenario)
    ]
    for side in (new.left, new.right):
        stale = [before.height(side, other) for other in others]
        mistakes.append(Mistake("stale-entry", stale, side=side))
    for name, distances, linkage in misread_runs(scenario, chance):
        mistakes.append(name(row(Stage.start(distances, linkage))))
    entries = {", ".join(other): after.height(new.members, other) for other in others}
    return Question(
        NumbersKey.of(entries, delicate=scenario.delicate),
        mistakes,
        given={"step": step, "clusters": others},
        facts={
            "made": made,
            "new": new,
            "after": after,
            **working(scenario, step, then_update=True),
        },
    )
