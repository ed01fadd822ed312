from quizgen.authoring import (
    Chance,
    Cluster,
    Mistake,
    Needs,
    Partition,
    PartitionKey,
    Question,
    Scenario,
    family,
)
from quizgen.core.diana import split

from ..shared.labellings import with_swap


@family(
    "The first divisive split",
    "partition",
    Needs(("matrix",), (4,), ("diana",)),
    Needs(("matrix", "points"), (5,), ("diana",), dimensions=(1,)),
    Needs(("matrix",), (6,), ("diana",)),
    position=14,
    sizes=(4, 8),
    linkages=("diana",),
)
def ask(scenario: Scenario, level: int, chance: Chance) -> Question | None:
    everyone = Cluster(scenario.labels)
    splinter, rounds = split(scenario.distances, everyone)
    for each in rounds:
        most, second, *_ = sorted(map(float, each.pull.values()), reverse=True)
        if abs(most) < scenario.margin or (each.movers and most - second < scenario.margin):
            return None
    if len(splinter) < min(level, 2, scenario.size - 3):
        return None
    first = Cluster(rounds[0].movers)
    mistakes = [Mistake("stops-at-the-seed", Partition.of((first, everyone - first)))]
    for linkage in ("average", "complete", "single"):
        if bottom_up := scenario.clear_tree(linkage):
            mistakes.append(Mistake("reverses-bottom-up", bottom_up.cut_k(2), used=linkage))
    if not rounds[-1].movers:
        pull = rounds[-1].pull
        further = splinter | {max(pull, key=lambda label: pull[label])}
        mistakes.append(Mistake("moves-one-too-many", Partition.of((further, everyone - further))))
    key = PartitionKey.of(Partition.of((splinter, everyone - splinter)))
    facts = {"rounds": rounds, "splinter": splinter}
    return Question(key, mistakes, facts=facts, vary=with_swap, most_named=1)
