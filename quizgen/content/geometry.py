"""The arithmetic of figures: where a tree's nodes lie, and where an axis has its ticks."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from quizgen.content.blocks import Dendrogram
from quizgen.content.notation import decimals_shown
from quizgen.core.exact import units


class Place(NamedTuple):
    """A leaf or joint. `x` counts leaves; `first` and `last` are the leaves under it."""

    x: float
    height: float
    first: int
    last: int
    group: int | None


def is_inverted(figure: Dendrogram) -> bool:
    """Whether some merge lies below one of its children."""
    heights = [0.0] * len(figure.leaves) + [joint.height for joint in figure.joints]
    return any(
        max(heights[joint.left], heights[joint.right]) > joint.height for joint in figure.joints
    )


def places(figure: Dendrogram) -> list[Place]:
    """Where each node lies: the leaves, then the joints."""
    inverted = is_inverted(figure)

    def place(x: float, height: float, first: int, last: int) -> Place:
        holding = (i for i, (a, b) in enumerate(figure.groups) if a <= first and last <= b)
        return Place(x, height, first, last, next(holding, None))

    nodes = [place(leaf, 0, leaf, leaf) for leaf in range(len(figure.leaves))]
    for joint in figure.joints:
        left, right = nodes[joint.left], nodes[joint.right]
        # A stem that runs downward must miss every other, so each gets a gap between leaves.
        x = left.last + 0.5 if inverted else (left.x + right.x) / 2
        nodes.append(place(x, joint.height, left.first, right.last))
    return nodes


def spread(levels: Sequence[float], span: float, gap: float) -> list[float]:
    """Positions up to `span` for rising `levels`: in proportion, but at least `gap` apart."""
    span = max(span, gap * len(levels))
    positions: list[float] = []
    position = 0.0
    for below, level in enumerate(levels):
        to_scale = level / (levels[-1] or 1) * span
        ceiling = span - gap * (len(levels) - 1 - below)
        position = min(max(to_scale, position + gap), ceiling)
        positions.append(position)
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


def steps_along(ticks: Sequence[float], value: float) -> float:
    """How many steps of a grid `value` lies beyond its first tick."""
    return (value - ticks[0]) / (ticks[1] - ticks[0])


def labelled_ticks(ticks: Sequence[float], pitch: float, room: float) -> list[float]:
    """The round ticks to label, if ticks are `pitch` apart and a label needs `room`."""
    every = next((count for count in (1, 2, 5) if count * pitch >= room), 10)
    step = ticks[1] - ticks[0]
    return [tick for tick in ticks if round(tick / step) % every == 0]
