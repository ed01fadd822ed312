"""Naming the points of a plot in characters, so that no two names touch."""

import textwrap
from collections.abc import Sequence

from quizgen.content.drawing import LOW_EDGE, Drawing, Marker
from quizgen.content.notation import decimal
from quizgen.render.char_grid import Canvas, group_role, text_width
from quizgen.render.char_scale import CellScale


def name_points(canvas: Canvas, drawing: Drawing, scale: CellScale, width: int) -> None:
    """A name replaces its point's dot. Where it has no room, it is listed under the plot."""
    points = [marker for marker in drawing.markers() if marker.role == "point"]
    cells = [(scale.row(point.at[1]), scale.column(point.at[0])) for point in points]
    crowded = []
    for point, (row, column) in zip(points, cells, strict=True):
        end = column + text_width(point.text)
        if point.at[1] == LOW_EDGE:
            row += 1
            while not canvas.is_free(row, column - 1, end + 1):
                row += 1
        elif sum(r == row and column - 1 <= c <= end for r, c in cells) > 1:
            crowded.append(point)
            continue
        canvas.write(row, column, point.text, group_role(point.group) or "strong")
    if crowded:
        _list_under(canvas, crowded, width)


def _list_under(canvas: Canvas, points: Sequence[Marker], width: int) -> None:
    entries = [
        f"{point.text} ({decimal(point.at[0])}, {decimal(point.at[1])})".replace(" ", "\u00a0")
        for point in points
    ]
    for line in textwrap.wrap(f"● {', '.join(entries)}", width, subsequent_indent="  "):
        canvas.write(canvas.bottom_row - 1, 0, line.replace("\u00a0", " "))
