"""What a height says of a pair's distance: with the rule given, without it, then from a table."""

from quizgen.authoring import Chance, Claim, History, Needs, Question, family

_BOUND = {"single": "at_least", "complete": "at_most", "average": "either", "weighted": "either"}
_COMMON = ("single", "complete", "average")


@family(
    "From the tree back to a distance",
    "choice",
    Needs(("tree",), (4, 5), _COMMON, ("manhattan",)),
    Needs(("tree",), (6, 7), _COMMON, ("manhattan",)),
    Needs(("merges",), (7, 8), _COMMON, ("manhattan",)),
    position=5,
    linkages=tuple(_BOUND),
)
def ask(scenario: History, level: int, chance: Chance) -> Question:
    direct = chance.settle("direct", (True, False, False, False))
    merge = chance.pick([m for m in scenario.tree.merges if (len(m.members) == 2) == direct])
    pair = sorted((chance.pick(list(merge.left)), chance.pick(list(merge.right))))
    key = "exactly" if direct else _BOUND[scenario.linkage]

    def mistake(option: str) -> str:
        if option == "exactly":
            return "height-as-distance"
        if direct or option == "either":
            return "too-cautious"
        return "bound-from-a-mean" if key == "either" else "bound-reversed"

    options = ("exactly", "at_most", "at_least", "either")
    return Question(
        claims=[Claim(option, option == key, mistake=mistake(option)) for option in options],
        given={"pair": pair},
        facts={"merge": merge, "direct": direct, "cross_pairs": len(merge.left) * len(merge.right)},
    )
