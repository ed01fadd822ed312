"""Numeric options as ranges of equal width, as the CAS MAS-II exam words them."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from quizgen.answers import NumberKey
from quizgen.content.notation import decimal
from quizgen.scenarios.chance import Chance


class Span(NamedTuple):
    low: float | None
    high: float | None

    def holds(self, value: float) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value < self.high)

    @property
    def text(self) -> str:
        if self.low is None or self.high is None:
            edge = decimal(self.high or self.low or 0)
            return f"Less than {edge}" if self.low is None else f"At least {edge}"
        return f"At least {decimal(self.low)}, but less than {decimal(self.high)}"


def bins(key: NumberKey, mistakes: Sequence[float], count: int, chance: Chance) -> list[Span]:
    """The key's place is drawn first. Empty if no width keeps it clear of edges and a mistake."""
    place = chance.settle("range", range(count))
    low, high = key.bounds
    power = math.floor(math.log10(abs(key.value) or 1))
    widths = [unit * 10.0 ** (power - drop) for drop in (0, 1, 2) for unit in (5, 2, 1)]
    for width in (w for w in widths if w < max(abs(key.value), key.tolerance * 100) / 2):
        for shift in chance.shuffled((0, 0.5)):
            start = (math.floor(key.value / width - shift) + shift - place) * width
            edges = [round(start + width * index, 8) for index in range(1, count)]
            spans = [Span(*pair) for pair in pairwise([None, *edges, None])]
            clear = all(abs(edge - key.value) > max(2 * key.tolerance, 1e-6) for edge in edges)
            sensible = low < edges[0] and (high is None or edges[-1] < high)
            if clear and sensible and not all(map(spans[place].holds, mistakes)):
                return spans
    return []
