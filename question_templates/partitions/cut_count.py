"""How many clusters a cut gives: with the cut drawn, without it, then from a merge table."""

from quizgen.authoring import Chance, History, Mistake, Needs, NumberKey, Question, family

from ..shared.cuts import height_after


@family(
    "Count the clusters at a cut",
    "number",
    Needs(("tree",), (5,)),
    Needs(("tree",), (7,)),
    Needs(("merges",), (8, 9, 10)),
    position=2,
)
def ask(scenario: History, level: int, chance: Chance) -> Question:
    tree, n = scenario.tree, scenario.size
    possible = range(2, n)
    k = chance.settle("k", possible)
    height = height_after(tree, n - k, chance)
    clusters = tree.cut_height(height)
    alone = [cluster.first for cluster in clusters if len(cluster) == 1]
    mistakes = [
        Mistake("forgets-singletons", k - len(alone)),
        Mistake("counts-merges-below", n - k),
        Mistake("counts-merges-above", k - 1),
    ]
    for other in possible:
        low, high = tree.heights[n - other - 1 : n - other + 1]
        mistakes.append(Mistake("misplaces-the-cut", other, low=low, high=high))
    facts = {"clusters": clusters, "alone": alone, "merges_below": n - k}
    return Question(
        NumberKey.count(k), mistakes, given={"height": height}, facts=facts, only=possible
    )
