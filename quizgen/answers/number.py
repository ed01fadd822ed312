"""One number: a count, a height read off a tree, or a calculated value."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from functools import lru_cache

from quizgen.answers.expression import evaluate
from quizgen.answers.key import Key
from quizgen.content.notation import decimal, decimals_needed, fixed, is_short
from quizgen.core.exact import Real, units
from quizgen.errors import Unreadable
from quizgen.scenarios.chance import Chance

# For a key that floats miss by a last digit.
FLOAT_SLACK = 1e-9
_COMMON = 3600  # A multiple of the denominators that means of a few short decimals have.
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:([,. '_])\d{3})(?:\1\d{3})*")
_DECORATION = re.compile(r"^(?:[a-z]+\s*)?[=≈~]\s*|\s+(?:cluster|merge|order|pair|node)s?$", re.I)


def working_advice(decimals: int | None, delicate: bool) -> str:
    places = "four" if (decimals or 0) < 4 else "six"
    return f" Work in fractions or to {places} decimals." if delicate else ""


def rounding_instruction(decimals: int, delicate: bool) -> str:
    return f"exactly, or to {decimals} decimals.{working_advice(decimals, delicate)}"


def is_within(first: Real, second: Real, tolerance: float) -> bool:
    return abs(float(first) - float(second)) <= tolerance + FLOAT_SLACK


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
        text = _DECORATION.sub("", text)
        grouped = _THOUSANDS.fullmatch(text)
        if grouped and self.counts:
            return evaluate(text.replace(grouped[1], ""))
        if grouped and grouped[1] == "," and self.value >= 100:
            whole, short = text.replace(",", ""), text.replace(",", ".", 1)
            raise Unreadable(f"That has two readings. Type {whole} or {short}.")
        if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+\.\d+", text):
            text = text.replace(",", "")
        return evaluate(text)

    def score(self, answer: Real) -> Fraction:
        return Fraction(is_within(answer, self.value, self.tolerance))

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
        return decimal(answer, 6).rstrip("0") if not is_short(answer) else decimal(answer)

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
