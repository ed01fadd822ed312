from itertools import accumulate, pairwise

from quizgen.authoring import (
    Chance,
    Mistake,
    Needs,
    NumberKey,
    Question,
    Scenario,
    family,
)
from quizgen.core.exact import mean


@family(
    "The largest gap",
    "number",
    Needs(("tree",), (5,)),
    Needs(("tree", "merges"), (7,)),
    Needs(("tree",), (8, 9, 10)),
    position=1,
    linkages=(),
    metrics=(),
)
def ask(scenario: Scenario, level: int, chance: Chance) -> Question:
    n = scenario.size
    possible = range(2, n)
    k = chance.settle("k", possible)
    # Whole heights, one row of characters each, so that gaps are drawn to scale.
    tabled = scenario.form == "merges"
    most = 6 if tabled else 2
    rises = [chance.between(1, most) if tabled or chance.flip(0.6) else 1 for _ in range(n - 1)]
    rises[n - k] = max(rises[1:]) + chance.between(1, 2 if tabled or level == 1 else 1)
    tree = scenario.tree.with_heights(accumulate(rises))
    mistakes = [
        Mistake("counts-after-the-jump", k - 1),
        Mistake("takes-the-highest-merge", 2),
        Mistake("step-for-k", n - k),
        Mistake("counts-too-early", k + 1),
    ]
    low, high = tree.heights[n - k - 1 : n - k + 1]
    return Question(
        NumberKey.count(k),
        mistakes,
        given={"merges": tree.merges},
        facts={
            "tree": tree,
            "gaps": [after - before for before, after in pairwise(tree.heights)],
            "low": low,
            "high": high,
            "cut": mean((low, high)),
        },
        only=possible,
    )
