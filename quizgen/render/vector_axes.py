"""Choosing a scale in points for each kind of axes, and ruling and labelling them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quizgen.content.drawing import (
    HIGH_EDGE,
    LOW_EDGE,
    Drawing,
    LevelAxes,
    LineAxis,
    PanelAxes,
    PlaneAxes,
    RowAxes,
)
from quizgen.content.geometry import grid, labelled_ticks, spread, steps_along
from quizgen.content.notation import decimal
from quizgen.render.artwork import AXIS, FONT_SIZE, GUIDE, Artwork, Lettering
from quizgen.render.canvas import text_width

_LETTER = 5.6  # A generous width for one character.
_WIDEST = 430
_WIDEST_OPTION = 184
_TOP = 16  # Of a ruled area, under the name of its y axis.


class PointScale(NamedTuple):
    """From data coordinates to the page. `under_names` is the y just clear of the x labels."""

    x: Callable[[float], float]
    y: Callable[[float], float]
    under_names: float = 0


def lettering_width(*texts: str) -> float:
    """The room to leave for the longest of `texts`."""
    return _LETTER * max(map(text_width, texts))


def draw_axes(art: Artwork, drawing: Drawing, small: bool) -> PointScale:
    """Size `art` for the drawing, draw the axes on it, and give the scale that was chosen."""
    match axes := drawing.axes:
        case LevelAxes():
            return _levels(art, axes, drawing, small)
        case PlaneAxes():
            return _plane(art, axes, drawing)
        case LineAxis():
            return _line(art, axes, drawing)
        case PanelAxes():
            return _panels(art, axes)
        case RowAxes():
            return _rows(art, axes)


def _levels(art: Artwork, axes: LevelAxes, drawing: Drawing, small: bool) -> PointScale:
    y_of = _level_positions(axes, small)
    base = y_of[LOW_EDGE]
    left = 0.0
    if axes.y_axis != "none":
        left = 8 + lettering_width(*axes.levels.values())
    pitch = _column_pitch(axes.names, left, small)
    right = left + pitch * len(axes.names)
    edges = {LOW_EDGE: left, HIGH_EDGE: right}

    def x_of(column: float) -> float:
        return edges.get(column, left + pitch * (column + 0.5))

    cuts = drawing.cut_levels()
    if axes.y_axis != "none":
        for level in axes.levels:
            if level not in cuts:
                art.line(GUIDE, (left, y_of[level]), (right, y_of[level]))
        _level_axis(art, axes, y_of, left)
    bottom = _column_names(art, axes.names, x_of, pitch, base)

    right_margin = 20 if cuts else 2
    bottom_margin = 5 if drawing.has_brackets() else 0
    art.resize(right + right_margin, bottom + bottom_margin)
    return PointScale(x_of, y_of.__getitem__, bottom)


def _level_positions(axes: LevelAxes, small: bool) -> dict[float, float]:
    """The y of each level, of zero and of the floor."""
    levels = list(axes.levels)
    if small:
        span, gap = max(60, 11 * len(levels)), FONT_SIZE
    else:
        span, gap = max(96, 16 * len(levels)), FONT_SIZE + 2
    rises = spread(levels, span, 0 if axes.y_axis == "linear" else gap)
    base = rises[-1] + 9
    positions = {level: base - rise for level, rise in zip(levels, rises, strict=True)}
    return {LOW_EDGE: base, 0.0: base} | positions


def _column_pitch(names: Sequence[str], left: float, small: bool) -> float:
    count = len(names)
    if small:
        # Options are kept narrow, so that two fit side by side even in large print.
        usual, widest = min(24, (140 - left) / count), _WIDEST_OPTION
    else:
        usual, widest = 34, _WIDEST
    wanted = max(usual, lettering_width(*names) + 6)
    return min(wanted, (widest - left) / count)


def _level_axis(art: Artwork, axes: LevelAxes, y_of: dict[float, float], left: float) -> None:
    labels = {0.0: "0"} | axes.levels
    art.line(AXIS, (left, y_of[LOW_EDGE]), (left, 3))
    for level in labels:
        art.line(AXIS, (left, y_of[level]), (left - 3, y_of[level]))
    for level, label in labels.items():
        art.add(Lettering(left - 5, y_of[level], label, "end"))


def _column_names(
    art: Artwork, names: Sequence[str], x_of: Callable[[float], float], pitch: float, base: float
) -> float:
    """Write the names, turned if they are too long to stand level. Gives the y below them."""
    longest = lettering_width(*names)
    if longest < pitch:
        for column, name in enumerate(names):
            art.add(Lettering(x_of(column), base + 9, name))
        return base + 17
    for column, name in enumerate(names):
        art.add(Lettering(x_of(column), base + 4, name, "end", turned=True))
    return base + longest + 8


@dataclass(frozen=True)
class _Graduation:
    """Evenly spaced ticks along the page. Call it for the position of a value."""

    ticks: Sequence[float]
    origin: float
    pitch: float  # Negative for an axis that runs up the page.

    def __call__(self, value: float) -> float:
        return self.origin + steps_along(self.ticks, value) * self.pitch

    @property
    def end(self) -> float:
        return self(self.ticks[-1])


def _y_ruler(
    art: Artwork, ticks: Sequence[float], pitch: float, name: str
) -> tuple[_Graduation, float]:
    """Label a y axis. Gives its scale, and the x at which it stands."""
    y = _Graduation(ticks, 22 + pitch * (len(ticks) - 1), -pitch)
    labels = {tick: decimal(tick) for tick in ticks}
    left = 8 + lettering_width(*labels.values())
    for tick in labelled_ticks(ticks, pitch, FONT_SIZE):
        art.add(Lettering(left - 4, y(tick), labels[tick], "end"))
    art.add(Lettering(0, 6, name, "start", italic=True))
    return y, left


def _x_ruler(art: Artwork, x: _Graduation, base: float, name: str, drawing: Drawing) -> None:
    """Label an x axis, and size the artwork so that no name runs off its right edge."""
    labels = {tick: decimal(tick) for tick in x.ticks}
    for tick in labelled_ticks(x.ticks, x.pitch, lettering_width(*labels.values()) + 2):
        art.add(Lettering(x(tick), base + 10, labels[tick]))
    art.add(Lettering(x.end + 14, base, name, "start", italic=True))
    overhang = lettering_width(name, *(marker.text for marker in drawing.markers()))
    art.resize(x.end + 18 + overhang, base + 18)


def _plane(art: Artwork, axes: PlaneAxes, drawing: Drawing) -> PointScale:
    columns, rows = grid(axes.x.values, 22), grid(axes.y.values, 18)
    pitch = min(16, 170 / len(rows), 260 / len(columns))
    y, left = _y_ruler(art, rows, pitch, axes.y.name)
    x = _Graduation(columns, left + 6, pitch)
    base, right = y.origin + 6, x.end + 6
    for row in map(y, rows):
        art.line(GUIDE, (left, row), (right, row))
    for column in map(x, columns):
        art.line(GUIDE, (column, base), (column, _TOP))
    art.line(AXIS, (left, _TOP), (left, base), (right, base))
    _x_ruler(art, x, base, axes.x.name, drawing)
    return PointScale(x, y)


def _line(art: Artwork, axes: LineAxis, drawing: Drawing) -> PointScale:
    ticks = grid(axes.x.values, 62)
    x = _Graduation(ticks, 12, min(16, 350 / len(ticks)))
    base = 32
    art.line(AXIS, (6, base), (x.end + 6, base))
    for column in map(x, ticks):
        art.line(AXIS, (column, base), (column, base + 3))
    _x_ruler(art, x, base, axes.x.name, drawing)
    return PointScale(x, lambda _: base)


def _panels(art: Artwork, axes: PanelAxes) -> PointScale:
    rows, count = grid(axes.y.values, 24), len(axes.ticks)
    y, left = _y_ruler(art, rows, min(11, 150 / len(rows)), axes.y.name)
    panel_width = min((_WIDEST - left - 30) / len(axes.panels), 26 * count)
    pitch = panel_width / (count + 0.5)
    base, right = y.origin + 6, left + panel_width * len(axes.panels)

    def x_of(value: float) -> float:
        panel, place = divmod(value, count)
        return left + panel_width * panel + pitch * (place + 0.75)

    for row in map(y, rows):
        art.line(GUIDE, (left, row), (right, row))
    for panel, name in enumerate(axes.panels):
        edge = left + panel_width * panel
        art.line(AXIS, (edge, _TOP), (edge, base), (edge + panel_width, base))
        if name:
            art.add(Lettering(edge + panel_width / 2, base + 9, name))
        else:
            for place, tick in enumerate(axes.ticks, panel * count):
                art.add(Lettering(x_of(place), base + 9, tick))
    art.add(Lettering(right + 4, base, axes.x_name, "start", italic=True))
    art.resize(right + 6 + _LETTER * len(axes.x_name), base + 17)
    return PointScale(x_of, y)


def _rows(art: Artwork, axes: RowAxes) -> PointScale:
    left = 6 + lettering_width(*axes.names)
    scale = PointScale(lambda value: left + 200 * value / axes.full, lambda row: 24 + 14 * row)
    art.add(Lettering(left, 7, axes.title, "start", italic=True))
    for row, name in enumerate(axes.names):
        art.add(Lettering(left - 4, scale.y(row), name, "end"))
    art.resize(left + 236, 20 + 14 * len(axes.names))
    return scale
