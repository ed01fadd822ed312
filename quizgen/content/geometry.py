"""Where the parts of a figure go, whether it is drawn in characters or as vectors."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from quizgen.content.blocks import Dendrogram
from quizgen.content.notation import decimal, decimals_shown
from quizgen.core.exact import units


class Place(NamedTuple):
    """A leaf or joint. `x` counts leaves; `first` and `last` are the leaves under it."""

    x: float
    height: float
    first: int
    last: int
    group: int | None


def places(figure: Dendrogram) -> list[Place]:
    """One for each node: the leaves, then the joints."""
    count = len(figure.leaves)
    heights = [0.0] * count + [joint.height for joint in figure.joints]
    inverted = any(max(heights[j.left], heights[j.right]) > j.height for j in figure.joints)

    def place(x: float, height: float, first: int, last: int) -> Place:
        holding = (i for i, (a, b) in enumerate(figure.groups) if a <= first and last <= b)
        return Place(x, height, first, last, next(holding, None))

    nodes = [place(leaf, 0, leaf, leaf) for leaf in range(count)]
    for joint in figure.joints:
        left, right = nodes[joint.left], nodes[joint.right]
        # A stem that runs downward must miss every other, so each gets a gap between leaves.
        x = left.last + 0.5 if inverted else (left.x + right.x) / 2
        nodes.append(place(x, joint.height, left.first, right.last))
    return nodes


def axis_labels(figure: Dendrogram) -> dict[float, str]:
    """The heights that need a line of their own, lowest first."""
    labels = {joint.height: joint.label for joint in figure.joints}
    if figure.cut is not None:
        labels.setdefault(figure.cut, decimal(figure.cut))
    return dict(sorted(labels.items()))


def spread(levels: Sequence[float], span: float, gap: float) -> list[float]:
    """Positions up to `span` for rising `levels`: in proportion, but at least `gap` apart."""
    span = max(span, gap * len(levels))
    positions: list[float] = []
    for below, level in enumerate(levels):
        ceiling = span - gap * (len(levels) - 1 - below)
        floor = (positions[-1] if positions else 0) + gap
        positions.append(min(max(level / (levels[-1] or 1) * span, floor), ceiling))
    return positions


def linear_span(levels: Sequence[float]) -> int:
    """The fewest rows on which the heights, as they are labelled, all lie exactly to scale."""
    decimals = max(map(decimals_shown, levels))
    steps = [units(level, decimals) for level in levels]
    return steps[-1] // (math.gcd(*steps) or 1)


def grid(values: Sequence[float], most: int) -> list[float]:
    """Evenly spaced round ticks that cover `values`, at most `most` of them where possible."""
    low, high = min(values), max(values)
    power = math.floor(math.log10((high - low or 1) / most))
    if all(value == int(value) for value in values):
        power = max(power, 0)
    for multiple in (1, 2, 5, 10, 20):
        step = multiple * 10.0**power
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        if last - first < most:
            break
    return [round(index * step, 10) for index in range(first, max(last, first + 1) + 1)]
