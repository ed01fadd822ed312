"""A small grammar for typed numbers. Nothing typed is ever evaluated as code."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from quizgen.core.exact import Surd, sqrt
from quizgen.errors import Unreadable

Value = Fraction | float

_TOKEN = re.compile(r"\s*((?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d{1,2}(?!\d))?|[-+*/^()√%])", re.A)
_SPELLINGS = {
    "**": "^",
    "sqrt": "√",
    "−": "-",
    "–": "-",
    "×": "*",
    "·": "*",
    "÷": "/",
    "\u2044": "/",
}
_RAISED = re.compile(r"[⁻⁺]?[⁰¹²³⁴-⁹]+")
_FRACTION_SIGN = re.compile(r"(?:(?<![\d.,])(\d+) ?|(?<![\d.,)])(?<!\d ))([¼-¾⅐-⅞])")
_RAISED_POINT = re.compile(r"(?<![\d.,])(\d+)·(\d+)(?![\d.,])")
_MOST_TOKENS = 80
_LARGEST = 10**30
_HOW = "Type a number such as 6.5, 13/2 or sqrt(8)."


@lru_cache(maxsize=256)  # Grading reads the same mistakes again for every student.
def evaluate(text: str) -> Value:
    """Exact, unless an irrational root is taken."""
    if doubtful := _RAISED_POINT.search(text):
        whole, part = doubtful.groups()
        raise Unreadable(f"That has two readings. Type {whole}.{part} or {whole}*{part}.")
    spelt = _RAISED.sub(_as_power, text.lower().strip())
    spelt = _FRACTION_SIGN.sub(_as_sum, spelt)
    for variant, plain in _SPELLINGS.items():
        spelt = spelt.replace(variant, plain)
    tokens = _TOKEN.findall(spelt)
    if not tokens or _TOKEN.sub("", spelt).strip():
        raise Unreadable(f"'{text[:30]}' is not a number. {_HOW}")
    if len(tokens) > _MOST_TOKENS:
        raise Unreadable("That expression is too long. Work it out and type the result.")
    parser = _Parser(tokens)
    try:
        value = parser.sum()
    except ZeroDivisionError:
        raise Unreadable("That divides by zero.") from None
    if parser.next:
        raise Unreadable(f"'{text[:30]}' is not one number. {_HOW}")
    return value


def _as_power(raised: re.Match[str]) -> str:
    return f"^({unicodedata.normalize('NFKC', raised[0])})"


def _as_sum(mixed: re.Match[str]) -> str:
    whole, sign = mixed.groups()
    return f"({whole or 0}+{unicodedata.normalize('NFKC', sign)})"


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._waiting = ["", *reversed(tokens)]

    @property
    def next(self) -> str:
        return self._waiting[-1]

    def _take(self, *wanted: str) -> str:
        return self._waiting.pop() if self.next in wanted else ""

    def sum(self) -> Value:
        value = self._product()
        while sign := self._take("+", "-"):
            value = _bounded(value + self._product() * (1 if sign == "+" else -1))
        return value

    def _product(self) -> Value:
        value, operator = self._signed(), ""
        while self.next in ("*", "/", "√", "("):
            if operator == "/" and self.next in "√(":
                raise Unreadable("That has two readings. Use brackets to show what divides.")
            operator = self._take("*", "/")
            value = _bounded(value / self._signed() if operator == "/" else value * self._signed())
        return value

    def _signed(self) -> Value:
        if sign := self._take("+", "-"):
            return self._signed() * (1 if sign == "+" else -1)
        base = self._atom()
        if not self._take("^"):
            return base
        exponent = self._signed()
        if exponent == Fraction(1, 2):
            return _root(base)
        if not -64 <= exponent <= 64 or exponent != int(exponent):
            raise Unreadable("A power must be a whole number up to 64, or 0.5.")
        return _bounded(Fraction(base) ** int(exponent))

    def _atom(self) -> Value:
        if self._take("√"):
            return _root(self._atom())
        if self._take("("):
            value = self.sum()
            if not self._take(")"):
                raise Unreadable("A bracket is not closed.")
            return value
        if not any(character.isdigit() for character in self.next):
            raise Unreadable(f"A number is missing. {_HOW}")
        number = _bounded(Fraction(self._waiting.pop().replace(",", ".")))
        return number / 100 if self._take("%") else number


def _root(value: Value) -> Value:
    if value < 0:
        raise Unreadable("That takes the root of a negative number.")
    root = sqrt(value)
    return float(root) if isinstance(root, Surd | float) else Fraction(root)


def _bounded(value: Value) -> Value:
    if not -_LARGEST <= value <= _LARGEST:
        raise Unreadable("That number is too large.")
    return float(value) if isinstance(value, Fraction) and value.denominator > _LARGEST else value
