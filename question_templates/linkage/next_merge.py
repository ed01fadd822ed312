"""The cluster that a merge forms: harder linkages by level, and at 3 no earlier merge is given."""

from itertools import combinations

from quizgen.authoring import (
    Chance,
    Cluster,
    ClusterKey,
    Dataset,
    Mistake,
    Needs,
    Question,
    Stage,
    family,
    working,
)

from ..shared.reruns import misreadings
from ..shared.slip_pools import overlooking


@family(
    "The next merge",
    "cluster",
    Needs(("matrix",), (5,), ("single", "complete")),
    Needs(("scatter", "similarity", "matrix"), (5, 6), ("single", "complete", "average")),
    Needs(("points",), (6,), ("average", "centroid", "ward-sse", "complete")),
    position=2,
)
def ask(scenario: Dataset, level: int, chance: Chance) -> Question | None:
    step = 2 if level == 1 or scenario.size < 6 else 3
    made = scenario.tree.merges[: step - 1]
    stage = scenario.clustering.stages[step - 1]
    cluster = scenario.tree.merges[step - 1].members
    unions = [first | second for first, second in combinations(stage.clusters, 2)]
    if (len(cluster) == 2) != (chance.settle("size", sorted(map(len, unions))) == 2):
        return None

    def nearest(start: Stage) -> Cluster:
        first, second = start.after(made).nearest(1)[0]
        return first | second

    mistakes = [
        Mistake(name, nearest(Stage.start(distances, linkage)), **facts)
        for name, distances, linkage, facts in misreadings(scenario)
    ]
    growth = next(pair for pair in stage.nearest() if made[-1].members in pair)
    mistakes.append(
        Mistake("grows-the-newest", growth[0] | growth[1], height=stage.height(*growth))
    )
    if scenario.linkage == "complete":
        first, second = stage.nearest()[-1]
        mistakes.append(Mistake("merges-the-farthest", first | second))
    mistakes += [slip.giving(first | second) for slip, first, second in overlooking(stage, step)]
    return Question(
        ClusterKey.of(cluster, scenario.labels),
        mistakes,
        given={"step": step},
        facts={
            "made": made,
            "clusters_before": scenario.tree.after(step - 1),
            "runner_up": stage.height(*stage.nearest(2)[1]),
            **working(scenario, step),
        },
        only=unions,
    )
