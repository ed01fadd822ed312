"""Dividing a tree that is too long for a page."""

import math
from collections.abc import Iterator

from quizgen.content.drawing import Drawing, Element, SidewaysAxes, Stroke


def page_parts(drawing: Drawing, most_rows: int) -> list[Drawing]:
    """Parts of even length on one scale. A line that runs off one comes in on the next."""
    axes = drawing.axes
    if not isinstance(axes, SidewaysAxes) or len(axes.names) <= most_rows:
        return [drawing]
    count = math.ceil(len(axes.names) / most_rows)
    length = math.ceil(len(axes.names) / count)
    parts = []
    for number, first in enumerate(range(0, len(axes.names), length), 1):
        rows = slice(first, first + length)
        caption = f"Part {number} of {count}"
        part = axes._replace(names=axes.names[rows], groups=axes.groups[rows], caption=caption)
        parts.append(Drawing(part, list(_within(drawing, first, len(part.names)))))
    return parts


def _within(drawing: Drawing, first: int, length: int) -> Iterator[Element]:
    """What lies in `length` rows from `first`, which becomes row 0."""
    top, bottom = first - 0.5, first + length - 0.5
    for element in drawing.elements:
        if not isinstance(element, Stroke):
            x, y = element.at
            if top <= y < bottom:
                yield element._replace(at=(x, y - first))
            continue
        hops = [(x, y - first) for x, y in element.hops]
        for ends, group in zip(element.segments(), element.groups, strict=True):
            low, high = sorted(y for _, y in ends)
            if high >= top and low < bottom:
                points = [(x, min(max(y, top), bottom) - first) for x, y in ends]
                yield Stroke(element.role, points, (group,), hops)
