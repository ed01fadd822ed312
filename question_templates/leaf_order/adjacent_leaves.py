"""Which neighbours join highest: at the root, below it, then from a merge table."""

from itertools import pairwise

from quizgen.authoring import (
    Chance,
    Claim,
    History,
    Needs,
    Question,
    family,
)


@family(
    "Neighbours that are far apart",
    "choice",
    Needs(("tree",), (5,)),
    Needs(("tree",), (7,)),
    Needs(("merges",), (8, 9, 10)),
    position=5,
)
def ask(scenario: History, level: int, chance: Chance) -> Question:
    tree = scenario.tree
    # Beyond level 1 the pair under the root is not on offer, so that heights must be compared.
    top = tree.merges[-1 if level == 1 or scenario.size < 6 else -2]
    claims = []
    for place, pair in enumerate(pairwise(tree.order)):
        join = tree.join(*pair)
        if join.height <= top.height:
            mistake = "order-as-ranking" if place in (0, scenario.size - 2) else "neighbours-alike"
            claims.append(Claim("pair", join is top, {"pair": pair}, mistake, {"join": join}))
    return Question(claims=claims, given={"leaf_order": tree.order}, facts={"top": top})
