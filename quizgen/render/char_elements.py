"""Strokes, markers and labels in characters: how each role looks on a canvas."""

from collections.abc import Iterator
from itertools import pairwise

from quizgen.content.drawing import LOW_EDGE, XY, Drawing, Label, Marker, Stroke
from quizgen.render.canvas import Canvas, group_role, text_width
from quizgen.render.char_axes import CellScale

_LEVEL_GLYPHS = {"branch": "─", "cut": "╌", "bar": "█"}
_CORNERS = {
    ("down", "right"): "┌",
    ("down", "left"): "┐",
    ("up", "right"): "└",
    ("up", "left"): "┘",
}
_TEES = {"up": "┴", "down": "┬"}


def write_elements(canvas: Canvas, drawing: Drawing, scale: CellScale) -> None:
    """Write all that stands on the axes."""
    branches = _Branches(canvas, scale)
    # Level lines go first, and uprights over them unbroken: a crossing must not look joined.
    for stroke in drawing.strokes():
        if stroke.role in _LEVEL_GLYPHS:
            _level_segments(canvas, stroke, scale)
        if stroke.role == "branch":
            branches.note_bars(stroke)
    for element in drawing.elements:
        if isinstance(element, Marker):
            _marker(canvas, element, scale)
        elif isinstance(element, Label):
            _label(canvas, element, scale)
        elif element.role == "branch":
            branches.write_uprights(element)
        elif element.role == "series":
            _dotted(canvas, element, scale)
        elif element.role == "group":
            _bracket(canvas, element, scale)


def _segments(stroke: Stroke) -> Iterator[tuple[tuple[XY, XY], int | None]]:
    """The ends and the group of each segment."""
    return zip(pairwise(stroke.points), stroke.groups, strict=True)


def _level_segments(canvas: Canvas, stroke: Stroke, scale: CellScale) -> None:
    for ((start, y), (end, _)), group in _segments(stroke):
        if start != end:
            column = scale.column(start)
            line = _LEVEL_GLYPHS[stroke.role] * (scale.column(end) - column)
            role = "cut" if stroke.role == "cut" else group_role(group)
            canvas.write(scale.row(y), column, line, role)


class _Branches:
    """Writes the upright segments of branches, with the box character for each junction.

    Lines that are apart in the data may share a cell, so junctions are settled cell by cell.
    """

    def __init__(self, canvas: Canvas, scale: CellScale) -> None:
        self._canvas = canvas
        self._scale = scale
        self._bars: dict[int, list[range]] = {}  # By row, the columns inside each level segment.
        self._corners: set[tuple[int, int]] = set()

    def note_bars(self, stroke: Stroke) -> None:
        for (start, y), (end, _) in pairwise(stroke.points):
            if start != end:
                inside = range(self._scale.column(start) + 1, self._scale.column(end))
                self._bars.setdefault(self._scale.row(y), []).append(inside)

    def write_uprights(self, stroke: Stroke) -> None:
        rows = [self._scale.row(y) for _, y in stroke.points]
        for index, group in enumerate(stroke.groups):
            if rows[index] == rows[index + 1]:
                continue
            column = self._scale.column(stroke.points[index][0])
            lower, upper = sorted((index, index + 1), key=rows.__getitem__)
            for row in range(rows[lower] + 1, rows[upper]):
                self._canvas.write(row, column, "│", group_role(group))
            self._junction(stroke, index, lower, "up", (rows[lower], column))
            self._junction(stroke, index, upper, "down", (rows[upper], column))

    def _junction(
        self, stroke: Stroke, segment: int, point: int, arm: str, cell: tuple[int, int]
    ) -> None:
        """Write one end of an upright segment, which leaves that cell in the direction `arm`."""
        x, y = stroke.points[point]
        if y == LOW_EDGE:
            return
        if point in (0, len(stroke.points) - 1):
            # At a tied height, a stroke may end just where another has turned.
            glyph = "┼" if cell in self._corners else _TEES[arm]
            self._canvas.write(*cell, glyph, group_role(stroke.groups[segment]))
            return
        if point == segment:
            beyond, group = stroke.points[point - 1], stroke.groups[segment - 1]
        else:
            beyond, group = stroke.points[point + 1], stroke.groups[segment + 1]
        glyph = _CORNERS[arm, "right" if beyond[0] > x else "left"]
        if arm == "down" and self._bar_passes(*cell):
            glyph = "┬"
        self._canvas.write(*cell, glyph, group_role(group))
        self._corners.add(cell)

    def _bar_passes(self, row: int, column: int) -> bool:
        """Whether a longer bar at a tied height runs on through this cell."""
        return any(column in inside for inside in self._bars.get(row, ()))


def _dotted(canvas: Canvas, stroke: Stroke, scale: CellScale) -> None:
    for ((start_x, start_y), (end_x, end_y)), group in _segments(stroke):
        left, right = scale.column(start_x), scale.column(end_x)
        steps = max(right - left, abs(scale.row(end_y) - scale.row(start_y)))
        for step in range(1, steps):
            share = step / steps
            row = scale.row(start_y + (end_y - start_y) * share)
            canvas.write(row, round(left + (right - left) * share), "·", group_role(group))


def _bracket(canvas: Canvas, stroke: Stroke, scale: CellScale) -> None:
    (first, _), (last, _) = stroke.points
    reach = 1 if scale.pitch > 2 else 0
    start, end = scale.column(first) - reach, scale.column(last) + reach
    bracket = "╰" + "─" * (end - start - 1) + "╯" if end > start else "╵"
    canvas.write(scale.under_names, start, bracket, group_role(stroke.groups[0]))


def _marker(canvas: Canvas, marker: Marker, scale: CellScale) -> None:
    row, column = scale.row(marker.at[1]), scale.column(marker.at[0])
    match marker.role:
        case "point":
            _named_point(canvas, marker, row, column)
        case "vertex":
            canvas.write(row, column, "●", group_role(marker.group))
        case "step" | "pointer":
            canvas.write(row, column - len(marker.text), marker.text, "strong")


def _named_point(canvas: Canvas, marker: Marker, row: int, column: int) -> None:
    """A name stands for its point, moved right if crowded; on an axis it stands over a dot."""
    role, width = group_role(marker.group) or "strong", text_width(marker.text)
    if marker.at[1] == LOW_EDGE:
        canvas.write(row, column, "●", role)
        row += 1
        while not canvas.is_free(row, column, column + width):
            row += 1
    else:
        while not canvas.is_free(row, column, column + width):
            column += 1
    canvas.write(row, column, marker.text, role)


def _label(canvas: Canvas, label: Label, scale: CellScale) -> None:
    role = "cut" if label.role == "cut" else ""
    canvas.write(scale.row(label.at[1]), scale.column(label.at[0]), f" {label.text}", role)
