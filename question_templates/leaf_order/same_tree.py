"""Which drawing is the same tree: level 2 may ask which is not, and 3 may swap heights."""

from quizgen.authoring import Chance, Claim, History, Merge, Needs, Question, Tree, family

from ..shared.drawings import looks, relabelled, with_two_leaves_swapped
from ..shared.orders import redrawn


@family(
    "The same tree, redrawn",
    "choice",
    Needs(("tree",), (4, 5)),
    Needs(("tree",), (5, 6)),
    Needs(("tree",), (7, 8)),
    position=3,
    sizes=(4, 8),
    options=4,
)
def ask(scenario: History, level: int, chance: Chance) -> Question:
    tree = scenario.tree
    odd_one = level > 1 and chance.alike("odd one", (False, True))
    turned = redrawn(tree, chance)
    drawings: list[tuple[Tree, str | None]] = [
        (with_two_leaves_swapped(tree, chance), "judges-by-outline"),
        (
            relabelled(turned, dict(zip(turned.order, tree.order, strict=True))),
            "judges-by-leaf-row",
        ),
    ]
    drawings += [(redrawn(tree, chance), "rotation-as-change") for _ in range(6 if odd_one else 3)]
    for _ in range(2 if odd_one else 6):
        changed = chance.pick(drawings[:3])[0]
        if chance.flip(0.6):
            changed = with_two_leaves_swapped(changed, chance)
        drawings.append((redrawn(changed, chance), None))
    step = chance.between(1, scenario.size - 2)
    low, high = tree.merges[step - 1 : step + 1]
    if level == 3 and not low.members < high.members:
        swapped = (
            Merge(high.left, high.right, low.height),
            Merge(low.left, low.right, high.height),
        )
        merges = (*tree.merges[: step - 1], *swapped, *tree.merges[step + 1 :])
        drawings.append((redrawn(Tree(tree.labels, merges), chance), "ignores-heights"))

    claims = []
    for drawing, mistake in drawings:
        pairs = zip(drawing.merges, tree.merges, strict=True)
        differing = next(((a, b) for a, b in pairs if a.members != b.members), None)
        if differing or drawing.order != tree.order:
            right = bool(differing) == odd_one
            named = mistake if differing else "rotation-as-change"
            about = {"merges": drawing.merges, "leaf_order": drawing.order}
            facts = {"drawing": drawing, "differing": differing}
            claims.append(Claim("drawing", right, about, named, facts, looks(drawing)))
    return Question(claims=claims, given={"odd_one": odd_one})
