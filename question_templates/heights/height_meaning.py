"""What follows from a merge's height: more and subtler claims at higher levels."""

from quizgen.authoring import Chance, Claim, History, Needs, Question, family

_ALL = ("single", "complete", "average")
# Each claim, the linkages under which it must hold, and the mistake in misjudging it.
_CLAIMS = {
    "all_within": (("complete",), "other-linkage-meaning"),
    "none_closer": (("single",), "other-linkage-meaning"),
    "mean_is": (("average",), "other-linkage-meaning"),
    "some_exactly": (("single", "complete"), "other-linkage-meaning"),
    "cut_above": (_ALL, "misreads-the-cut"),
    "size": ((), "height-as-size"),
    "value": ((), "height-as-mean"),
    "mean_at_most": (("complete", "average"), "other-linkage-meaning"),
    "mean_at_least": (("single", "average"), "other-linkage-meaning"),
    "confidence": ((), "height-as-probability"),
    "some_within": (_ALL, "other-linkage-meaning"),
    "some_beyond": (_ALL, "other-linkage-meaning"),
    "diameter": (("complete",), "other-linkage-meaning"),
    "neighbour": (_ALL, "other-linkage-meaning"),
}


@family(
    "What a height says",
    "select",
    *(Needs(("tree",), sizes, _ALL, ("manhattan",)) for sizes in ((4, 5), (5, 6), (6, 7))),
    position=3,
    linkages=_ALL,
)
def ask(scenario: History, level: int, chance: Chance) -> Question:
    merge = chance.pick([m for m in scenario.tree.merges if len(m.members) > 2])
    # Asked both ways round, or the claims that never hold could be learnt by their look.
    negated = chance.alike("negated", (False, True))
    claims = []
    for name, (linkages, mistake) in list(_CLAIMS.items())[: {1: 9, 2: 12, 3: 14}[level]]:
        holds = scenario.linkage in linkages
        claims.append(Claim(name, holds != negated, mistake=mistake, facts={"holds": holds}))
    given = {"clusters": (merge.left, merge.right), "height": merge.height, "negated": negated}
    facts = {
        "step": scenario.tree.step_of[merge.members],
        "cross_pairs": len(merge.left) * len(merge.right),
    }
    return Question(claims=claims, given=given, facts=facts)
