"""Numbers as an LMS reads them, and the ranges in which it is to accept them."""

from quizgen.answers import NumberKey
from quizgen.items.item import Item


def digits(value: float) -> str:
    """A number with no exponent and no trailing zeros."""
    decimals = 10 if abs(value) >= 1e-4 else 16
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def tolerance(key: NumberKey) -> float:
    """How far a right answer may be out, with a hair to spare for an LMS's floats."""
    if key.counts:
        return key.tolerance
    return key.tolerance + 1e-7 * min(1, 10 * abs(key.value) or 1)


def accepted(key: NumberKey, value: float) -> tuple[str, str]:
    """The ends of the range that counts as `value`."""
    reach = tolerance(key)
    return digits(value - reach), digits(value + reach)


def mistaken_values(item: Item, key: NumberKey) -> list[float]:
    """The value that each of the item's known mistakes leads to."""
    return [float(key.read(mistake.text)) for mistake in item.mistakes]
