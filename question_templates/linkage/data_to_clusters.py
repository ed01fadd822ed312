"""The k clusters from data: level 2 adds average linkage, and 3 centroid and Ward's."""

from quizgen.authoring import Chance, Dataset, Needs, PartitionKey, Question, family, working

from ..shared.cuts import off_by_one
from ..shared.reruns import rerun_mistakes


@family(
    "From data to k clusters",
    "partition",
    Needs(("matrix", "scatter"), (5,), ("single", "complete"), dimensions=(1,)),
    Needs(("matrix", "scatter", "similarity"), (5, 6), ("single", "complete", "average")),
    Needs(
        ("points",), (6, 7), ("average", "complete", "centroid", "ward"), ("euclidean", "manhattan")
    ),
    position=6,
)
def ask(scenario: Dataset, level: int, chance: Chance) -> Question | None:
    tree = scenario.tree
    k = min(chance.alike("k", (2, 3)), scenario.size - 2)
    clusters, merges = tree.cut_k(k), scenario.size - k
    mistakes = rerun_mistakes(scenario, lambda rerun: rerun.cut_k(k))
    # Beyond level 1 it should usually matter which rule is followed.
    if level > 1 and all(mistake.answer == clusters for mistake in mistakes) and chance.flip(0.7):
        return None
    return Question(
        PartitionKey.of(clusters),
        mistakes + off_by_one(tree, merges),
        given={"k": k},
        facts=working(scenario, merges),
    )
