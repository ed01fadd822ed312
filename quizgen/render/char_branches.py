"""The lines of a tree in box characters."""

from collections import defaultdict
from itertools import pairwise
from typing import TypeAlias

from quizgen.content.drawing import LOW_EDGE, Stroke
from quizgen.render.char_grid import Canvas, group_role
from quizgen.render.char_scale import CellScale

Cell: TypeAlias = tuple[int, int]  # A row and a column.

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_ALL_ARMS = _UP | _DOWN | _LEFT | _RIGHT
_GLYPHS = " │││─┘┐┤─└┌├─┴┬┼"  # Indexed by the arms that leave a cell.
_ROUNDED = str.maketrans("┌┐└┘", "╭╮╰╯")


class Branches:
    """Lines that are apart in the data may share a cell, so junctions are settled cell by cell."""

    def __init__(self, scale: CellScale) -> None:
        self._scale = scale
        self._arms: defaultdict[Cell, int] = defaultdict(int)
        self._roles: dict[Cell, str] = {}
        self._vertices: set[Cell] = set()
        self._bends: set[Cell] = set()
        self._arrows: dict[Cell, str] = {}
        self._names: set[Cell] = set()

    def add(self, stroke: Stroke) -> None:
        cells = [(self._scale.row(y), self._scale.column(x)) for x, y in stroke.points]
        self._vertices.update(cells)
        self._names.update(
            cell for cell, point in zip(cells, stroke.points, strict=True) if LOW_EDGE in point
        )
        for (start, end), group in zip(pairwise(cells), stroke.groups, strict=True):
            self._join(min(start, end), max(start, end), group_role(group))
        if stroke.role == "descent":
            self._point_the_way(*cells[-2:])

    def write(self, canvas: Canvas) -> None:
        for cell, arms in self._arms.items():
            glyph = _GLYPHS[arms]
            if arms == _ALL_ARMS and cell not in self._vertices:
                glyph = "│"  # A crossing must not look joined.
            elif cell in self._bends:
                glyph = glyph.translate(_ROUNDED)
            elif glyph in "│─":
                glyph = self._arrows.get(cell, glyph)
            if cell not in self._names:
                canvas.write(*cell, glyph, self._roles[cell])

    def _join(self, start: Cell, end: Cell, role: str) -> None:
        """Draw upward or to the right. Where lines meet, the cell has the colour of the bar."""
        if start[0] == end[0]:
            run = [(start[0], column) for column in range(start[1], end[1] + 1)]
            onward, back = _RIGHT, _LEFT
            self._roles.update(dict.fromkeys(run, role))
        else:
            run = [(row, start[1]) for row in range(start[0], end[0] + 1)]
            onward, back = _UP, _DOWN
            for cell in run:
                self._roles.setdefault(cell, role)
        for cell, following in pairwise(run):
            self._arms[cell] |= onward
            self._arms[following] |= back

    def _point_the_way(self, bend: Cell, end: Cell) -> None:
        self._bends.add(bend)
        row, column = end
        if bend[0] > row:
            self._arrows[row + 1, column] = "↓"
        elif bend[1] > column:
            self._arrows[row, column + 1] = "←"
