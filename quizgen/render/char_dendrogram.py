"""A dendrogram in box-drawing characters."""

import textwrap

from rich.cells import chop_cells

from quizgen.content.blocks import Dendrogram
from quizgen.content.geometry import axis_labels, linear_span, places, spread
from quizgen.render.canvas import Canvas, Line, group_role, text_width

_WIDEST_PITCH = 8
_STRETCHED = "not to scale"


def draw(figure: Dendrogram, width: int, height: int) -> list[Line]:
    """Within `height` rows if it can be; every labelled height gets a row regardless."""
    labels = axis_labels(figure)
    levels = list(labels)
    span = min(height - 1 - bool(figure.groups), 2 * len(levels) + 1)
    if figure.axis == "linear":
        span = max(len(levels), min(linear_span(levels), 40))
    row_of = {
        level: int(row + 0.5) for level, row in zip(levels, spread(levels, span, 1), strict=True)
    }
    row_of.setdefault(0, 0)

    margin = 0 if figure.axis == "none" else max(map(len, labels.values())) + 2
    longest = max(map(text_width, figure.leaves))
    room = width - margin - (5 if figure.cut is not None else 0)
    pitch = max(2, min(max(_WIDEST_PITCH, longest + 2), room // len(figure.leaves)) // 2 * 2)
    indent = margin + max(1, min(longest, pitch - 1) // 2 + 1)
    nodes = places(figure)
    columns = [indent + round(node.x * pitch) for node in nodes]
    rows = [0] * len(figure.leaves) + [row_of[joint.height] for joint in figure.joints]

    right = columns[len(figure.leaves) - 1] + 3

    canvas = Canvas()
    if figure.axis != "none":
        for row in range(1, max(row_of.values()) + 1):
            canvas.write(row, margin - 1, "│", "axis")
        for level, label in labels.items():
            canvas.write(row_of[level], 0, f"{label:>{margin - 2}} ┤", "axis")
        top = row_of[levels[-1]]
        stretched = any(abs(row_of[h] * levels[-1] - h * top) > levels[-1] for h in levels)
        # Marked clusters belong to solutions and the lab, where the room is better spent.
        has_room = figure.cut != levels[-1] and right + len(_STRETCHED) <= width
        if stretched and has_room and not figure.groups:
            canvas.write(top, right, _STRETCHED, "axis")
    if figure.cut is not None:
        canvas.write(row_of[figure.cut], margin, "╌" * (right - margin) + " cut", "cut")

    joints = list(enumerate(figure.joints, len(figure.leaves)))
    for node, joint in joints:
        bar = "─" * (columns[joint.right] - columns[joint.left])
        canvas.write(rows[node], columns[joint.left], bar, group_role(nodes[node].group))
    bars = [(rows[node], columns[joint.left], columns[joint.right]) for node, joint in joints]
    stem_tops: set[tuple[int, int]] = set()  # At a tied height, one may lie under another stem.
    # Stems go over bars unbroken, so that a crossing never looks like a junction.
    for node, joint in joints:
        for child, corners in ((joint.left, "┌└"), (joint.right, "┐┘")):
            low, high = sorted((rows[child], rows[node]))
            hangs = rows[child] > rows[node]
            role = group_role(nodes[child].group)
            for row in range(low + 1, high):
                canvas.write(row, columns[child], "│", role)
            if low < high and child >= len(figure.leaves):
                over_stem = (rows[child], columns[child]) in stem_tops
                canvas.write(rows[child], columns[child], "┼" if over_stem else "┴┬"[hangs], role)
            if low < high:
                # At a tied height, a longer bar runs on past this corner.
                through = any(r == rows[node] and a < columns[child] < b for r, a, b in bars)
                corner = "┬" if through and not hangs else corners[hangs]
                canvas.write(rows[node], columns[child], corner, group_role(nodes[node].group))
                stem_tops.add((rows[node], columns[child]))
        if joint.note:
            canvas.write(rows[node], columns[node] - len(joint.note), joint.note, "strong")

    depth = 0
    for leaf, column, place in zip(figure.leaves, columns, nodes, strict=False):
        pieces = [leaf] if text_width(leaf) < pitch else _folded(leaf, max(pitch - 1, 2))
        depth = max(depth, len(pieces))
        for row, piece in enumerate(pieces):
            canvas.centre(-row, column, piece, group_role(place.group) or "strong")
    for group, (first, last) in enumerate(figure.groups):
        start, end = columns[first] - (pitch > 2), columns[last] + (pitch > 2)
        bracket = "╰" + "─" * (end - start - 1) + "╯" if end > start else "╵"
        canvas.write(-depth, start, bracket, group_role(group))
    return canvas.lines()


def _folded(name: str, width: int) -> list[str]:
    """At its spaces, and inside a word only if that is too long by itself."""
    lines = textwrap.wrap(name, width, break_long_words=False)
    return [piece for line in lines for piece in chop_cells(line, width)]
