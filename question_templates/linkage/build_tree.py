"""Every merge and height from data: level 2 adds average linkage, and 3 centroid and Ward's."""

from quizgen.authoring import (
    Chance,
    Dataset,
    HistoryKey,
    Mistake,
    Needs,
    Question,
    family,
    square,
    working,
)

from ..shared.reruns import rerun_mistakes, rooted
from ..shared.slip_pools import rerun_slips


@family(
    "Build the whole tree",
    "history",
    Needs(("matrix", "points"), (4,), ("single", "complete"), dimensions=(1,)),
    Needs(
        ("matrix", "points", "similarity"),
        (5,),
        ("single", "complete", "average"),
        dimensions=(1, 2),
    ),
    Needs(("scatter",), (5, 6), ("average", "centroid", "ward-sse"), ("euclidean", "manhattan")),
    position=5,
    sizes=(4, 8),
)
def ask(scenario: Dataset, level: int, chance: Chance) -> Question:
    tree = scenario.tree
    mistakes = rerun_mistakes(scenario, lambda rerun: rerun.merges)
    if rooted(scenario):
        mistakes.append(Mistake("no-root", tree.with_heights(map(square, tree.heights)).merges))
    mistakes += rerun_slips(scenario, lambda rerun: rerun.merges, chance)
    return Question(
        HistoryKey.of(tree, scenario.distances, scenario.linkage, scenario.delicate),
        mistakes,
        facts=working(scenario, len(tree.merges)),
    )
