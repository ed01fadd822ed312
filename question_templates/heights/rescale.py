"""A height in new units: scaled, also shifted, then with negative factors and squares."""

from fractions import Fraction

from quizgen.authoring import (
    Chance,
    History,
    Mistake,
    Needs,
    NumberKey,
    Question,
    Real,
    divide,
    family,
    magnitude,
    square,
)

from ..shared.slips import Slip

_METRICS = ("manhattan", "euclidean")
_FACTORS: tuple[Real, ...] = (2, 3, 4, 5, 10, 12, Fraction(1, 2), Fraction(3, 2), Fraction(9, 5))


@family(
    "Heights after a change of units",
    "number",
    Needs(("tree",), (4, 5), ("single", "complete", "average"), _METRICS),
    Needs(("tree",), (5, 6), ("single", "complete", "average"), _METRICS),
    Needs(("tree",), (6, 7), ("single", "complete", "ward-sse"), _METRICS),
    position=4,
    metrics=_METRICS,
)
def ask(scenario: History, level: int, chance: Chance) -> Question | None:
    if not scenario.metric:  # A user's matrix has no values to change the units of.
        return None
    merge = chance.pick(scenario.tree.merges)
    factor = chance.pick(_FACTORS)
    shift = 0 if level == 1 else chance.between(2, 32)
    if level == 2 and chance.flip(0.25):
        factor = 1
    if level == 3 and chance.flip(0.3):
        factor = -factor
    # Only a least or greatest distance keeps its rank when all are squared.
    squared = level == 3 and scenario.linkage in ("single", "complete")
    old, stretch = merge.height, magnitude(factor)
    quadratic = scenario.linkage == "ward-sse"
    scaled = old * (square(stretch) if quadratic else stretch)
    new = square(scaled) if squared else scaled
    mistakes = _mistakes(old, scaled, stretch, shift, squared=squared, quadratic=quadratic)
    for other in scenario.tree.heights:
        slip = Slip("wrong-merge", {"taken": other, "asked": old})
        ratio = divide(other, old)
        mistakes.append(slip.giving(new * (square(ratio) if squared else ratio)))

    def vary(near: Real, chance: Chance) -> Real:
        """Another merge, or another factor: as round a number as the key."""
        height = chance.pick(scenario.tree.heights)
        other = height * (stretch if chance.flip(0.6) else chance.pick(_FACTORS))
        if squared:
            return square(other)
        return other * stretch if quadratic else other

    given = {
        "pair": (merge.left.first, merge.right.first),
        "factor": factor,
        "shift": shift,
        "squared": squared,
    }
    facts = {"old": old, "stretch": stretch, "scaled": scaled, "quadratic": quadratic}
    return Question(NumberKey.calculated(new), mistakes, given=given, facts=facts, vary=vary)


def _mistakes(
    old: Real, scaled: Real, stretch: Real, shift: int, *, squared: bool, quadratic: bool
) -> list[Mistake]:
    shifted = scaled + shift
    if squared:
        shifted, wrong_power = square(shifted), square(old) * stretch
    elif quadratic:
        wrong_power = old * stretch
    else:
        wrong_power = old * square(stretch)
    return [
        Mistake("heights-are-absolute", old),
        Mistake("shift-moves-heights", shifted),
        Mistake("wrong-power", wrong_power),
        Mistake("forgets-the-squaring", scaled),
    ]
