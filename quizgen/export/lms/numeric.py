"""Numbers as an LMS reads them, and the ranges in which it is to accept them."""

from typing import Any

from quizgen.answers.forms import NumberBox
from quizgen.answers.key import Key
from quizgen.items.item import Item


def digits(value: float) -> str:
    """A number with no exponent and no trailing zeros."""
    decimals = 10 if abs(value) >= 1e-4 else 16
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def accepted(box: NumberBox, value: float) -> tuple[str, str]:
    """The ends of the range that counts as `value`."""
    return digits(value - box.tolerance), digits(value + box.tolerance)


def mistaken_values(item: Item) -> list[float]:
    """The value that each of the item's known mistakes leads to."""
    key: Key[Any] = item.response
    return [float(key.read(mistake.text)) for mistake in item.mistakes]
