"""One number: a count, a height read off a tree, or a calculated value."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from functools import lru_cache

from quizgen.answers.key import Key, Shown
from quizgen.answers.spelling import read_number
from quizgen.content.notation import decimal, decimals_needed, fixed, full_decimals, is_short
from quizgen.core.exact import Real, units
from quizgen.errors import Unreadable
from quizgen.scenarios.chance import Chance

_FLOAT_SLACK = 1e-9  # For a key that floats miss by a last digit.
_COMMON = 3600  # A multiple of the denominators that means of a few short decimals have.
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:([,. '_])\d{3})(?:\1\d{3})*(?![\d.,/])")
_THOUSANDS_WITH_DECIMALS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+\.\d+")


def working_advice(decimals: int | None, delicate: bool) -> str:
    if not delicate:
        return ""
    asked = decimals or 0
    places = "four" if asked < 4 else "six" if asked == 4 else str(asked + 2)
    return f" Work in fractions or to {places} decimals."


def rounding_instruction(decimals: int, delicate: bool) -> str:
    return f"exactly, or to {decimals} decimals.{working_advice(decimals, delicate)}"


def is_within(first: Real, second: Real, tolerance: float) -> bool:
    a, b = float(first), float(second)
    # The slack shrinks with the numbers, or it would swamp the tolerance of tiny ones.
    slack = _FLOAT_SLACK * min(1, abs(a) + abs(b) + 1e-5)
    return abs(a - b) <= tolerance + slack


def is_rounding_of(answer: Real, value: Real, decimals: int) -> bool:
    """Whether `answer` is `value` to fewer than `decimals` decimals, but two figures at least."""
    coarser = ((units(value, places), places) for places in range(decimals))
    return any(
        abs(scaled) >= 10 and is_within(answer, scaled / 10**places, 0)
        for scaled, places in coarser
    )


class NumberKey(Key[Real], frozen=True, tag="number"):
    """Without `decimals` the answer must be exact. `bounds` hold any answer that makes sense."""

    value: int | float
    decimals: int | None = None
    counts: bool = False
    delicate: bool = False
    bounds: tuple[float, float | None] = (0, None)

    @classmethod
    def count(cls, value: int, low: int = 1, high: int | None = None) -> NumberKey:
        return cls(value, counts=True, bounds=(low, high))

    @classmethod
    def exact(cls, value: Real) -> NumberKey:
        if not is_short(value):
            raise ValueError(f"{value!r} is too long to ask for exactly")
        return cls(plain_number(value))

    @classmethod
    def calculated(
        cls, value: Real, *, delicate: bool = False, bounds: tuple[float, float | None] = (0, None)
    ) -> NumberKey:
        decimals = decimals_needed(value)
        return cls(plain_number(value), decimals, delicate=delicate, bounds=bounds)

    @property
    def right(self) -> Real:
        return self.value

    @property
    def tolerance(self) -> float:
        return 0 if self.decimals is None else 10.0**-self.decimals

    @property
    def instruction(self) -> str:
        if self.decimals is None:
            return "Give a whole number." if self.counts else "Give the exact number."
        return "Answer " + rounding_instruction(self.decimals, self.delicate)

    def parse(self, text: str) -> Real:
        grouped = _THOUSANDS.search(text)
        if grouped and self.counts:
            text = text.replace(grouped[0], grouped[0].replace(grouped[1], ""))
        elif grouped and grouped[1] == "," and self.value >= 100:
            whole, short = grouped[0].replace(",", ""), grouped[0].replace(",", ".", 1)
            raise Unreadable(f"That has two readings. Type {whole} or {short}.")
        return read_number(_THOUSANDS_WITH_DECIMALS.sub(lambda x: x[0].replace(",", ""), text))

    def score(self, answer: Real) -> Fraction:
        return Fraction(is_within(answer, self.value, self.tolerance))

    def is_too_rough(self, answer: Real) -> bool:
        return is_rounding_of(answer, self.value, self.decimals or 0)

    def explain(self, answer: Real) -> list[str]:
        if self.decimals and is_within(answer, self.value, abs(self.value) / 100):
            close = f"{decimal(answer)} is close, but the answer is {self.show(self.value)}."
            return [f"{close} Look for a slip, or for rounding too early."]
        side = "high" if answer > self.value else "low"
        return [f"{decimal(answer)} is too {side}: the answer is {self.show(self.value)}."]

    def show(self, answer: Real) -> str:
        if self.decimals is not None:
            return fixed(answer, self.decimals)
        return decimal(answer)

    def echo(self, answer: Real) -> str:
        if is_short(answer):
            return decimal(answer)
        return fixed(answer, max(6, full_decimals(answer))).rstrip("0")

    def is_given_away_by(self, shown: Shown) -> bool:
        if not shown.to_work_out:
            return self.value in shown.stated
        return not self.counts and any(map(self.score, shown.heights))

    def is_wrong(self, answer: Real) -> bool:
        places, reach = self.decimals, 2 * self.tolerance
        shown = answer if places is None else units(answer, places) / 10**places
        return not (is_within(answer, self.value, reach) or is_within(shown, self.value, reach))

    def follows(self, answer: Real, mistake: Real) -> bool:
        return is_within(answer, mistake, self.tolerance)

    def confusable(self, first: Real, second: Real) -> bool:
        return is_within(first, second, 2 * self.tolerance) or self.show(first) == self.show(second)

    def resembles(self, answer: Real) -> bool:
        near = abs(float(answer) - self.value) <= 2 * self._reach(self.value)
        return near and _sort(float(answer)) == _sort(self.value)

    def vary(self, answer: Real, chance: Chance) -> Real | None:
        """Of the same sort as the key (whole, a third, a root), so that it cannot stand out."""
        low, high = self.bounds
        varied = float(answer)
        varied += self._reach(varied) * (2 * chance.uniform() - 1)
        power, grain = sort = _sort(self.value)
        if power == 1 and self.value < 1 and not self.counts and grain < 6:
            # Below 1, a round key is mere luck, and its rivals need finer steps.
            grain = math.lcm(grain, 20)
            varied = (round(varied * grain) + chance.between(-1, 1)) / grain
        elif grain:
            size = abs(round(abs(varied) ** power * grain) + chance.between(-2, 2)) / grain
            varied = math.copysign(size if power == 1 else math.sqrt(size), varied)
            # Now and then another sort is let in, since a narrow range may hold too few.
            if _sort(varied) != sort and not chance.flip(0.05):
                return None
        return varied if varied != 0 and low <= varied <= (high or math.inf) else None

    def _reach(self, value: float) -> float:
        """Over a wider range, the commonest values of keys would be a good guess."""
        low, high = self.bounds
        return 0.2 * max(abs(value), (high - low) / 3 if high is not None else 0)


def plain_number(value: Real) -> int | float:
    """For JSON: whole numbers stay whole."""
    if isinstance(value, (int, Fraction)) and value.denominator == 1:
        return value.numerator
    return float(value)


@lru_cache(maxsize=4096)
def _sort(value: float) -> tuple[int, int]:
    """The power of `value`, 1 or 2, that is a simple fraction, and its denominator; else zeros."""
    for power in (1, 2):
        whole = value**power * _COMMON
        if is_within(whole / _COMMON, round(whole) / _COMMON, 0):
            return power, _COMMON // math.gcd(round(whole), _COMMON)
    return 0, 0
