"""Which runs of heights a linkage can give: longer runs and more linkages by level."""

from fractions import Fraction

from quizgen.authoring import (
    Chance,
    Claim,
    Question,
    Real,
    divide,
    family,
    rounded,
)

# The least ratio of a height to the one before it that each linkage allows, nearly.
_FLOORS = {
    "single": 1,
    "complete": 1,
    "average": 1,
    "centroid": 0.866,
    "ward": 1,
    "median": 0.866,
    "weighted": 1,
    "squared centroid": 0.75,
}
# Last height over the one before, in percent: rising, a slight fall, a deeper one, and too deep.
_ENDINGS = ((104, 130), (89, 94), (78, 84), (55, 71))


@family(
    "Which linkages can invert",
    "select",
    position=6,
)
def ask(level: int, chance: Chance) -> Question:
    """Pairs far apart give any rising heights, and one more point then gives any allowed fall."""
    runs = []
    for low, high in chance.shuffled(
        (*_ENDINGS[:2] * 2, _ENDINGS[2 if level == 3 else 3], _ENDINGS[3])
    ):
        tenths = sorted([*chance.sample(range(10, 50), level), chance.between(50, 99)])
        heights: list[Real] = [Fraction(each, 10) for each in tenths]
        runs.append([*heights, rounded(heights[-1] * Fraction(chance.between(low, high), 100), 1)])
    # Asked both ways round, or the one run that suits every linkage would stand out.
    negated = chance.alike("negated", (False, True))
    claims: list[Claim] = []
    for linkage, floor in list(_FLOORS.items())[: {1: 4, 2: 6, 3: 8}[level]]:
        verdicts: dict[bool, list[Claim]] = {True: [], False: []}
        for number, run in chance.shuffled(enumerate(runs, 1)):
            ratio = divide(run[-1], run[-2])
            possible = ratio >= floor
            mistake = "any-linkage-inverts" if floor == 1 else "any-depth"
            if possible:
                mistake = "heights-cannot-fall" if ratio < 1 else "must-invert"
            facts = {"run": run, "ratio": ratio, "floor": floor}
            claim = Claim(
                "source",
                possible != negated,
                {"number": number, "linkage": linkage},
                mistake,
                facts,
                [number],
            )
            verdicts[possible].append(claim)
        # As many true as false, so that no name is a safe bet; two, so that wrong ones pair up too.
        each = min(2, *map(len, verdicts.values()))
        claims += verdicts[True][:each] + verdicts[False][:each]
    return Question(claims=claims, given={"runs": runs, "negated": negated})
