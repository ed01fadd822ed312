"""Figures as SVG, in black and grey so that they survive a photocopier. Units are points."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from quizgen.content.blocks import Bars, Dendrogram, Figure, LinePlot, Scatter
from quizgen.content.geometry import axis_labels, grid, places, spread
from quizgen.content.notation import decimal
from quizgen.render.canvas import text_width

BLANK_AXIS_ALT = "Blank axes on which to draw the dendrogram."

_FONT = 10
_LETTER = 5.6  # A generous width for one character.
_WIDEST = 430
_INK = "stroke='#000' stroke-width='1.1'"
_AXIS = "stroke='#000' stroke-width='.6'"
_GUIDE = "stroke='#c4c4c4' stroke-width='.4'"
_CUT = "stroke='#000' stroke-width='.9' stroke-dasharray='4 3'"


class Picture(NamedTuple):
    svg: str
    width: float
    height: float


class _Sketch:
    def __init__(self) -> None:
        self._parts: list[str] = []

    def path(self, moves: str, style: str) -> None:
        if moves:
            self._parts.append(f"<path d='{moves}' fill='none' {style}/>")

    def text(self, x: float, y: float, text: str, anchor: str = "middle", extra: str = "") -> None:
        """Centred vertically on `y`."""
        place = f"x='{x:.1f}' y='{y + _FONT / 3:.1f}' text-anchor='{anchor}'"
        self._parts.append(f"<text {place}{extra}>{escape(text)}</text>")

    def dot(self, x: float, y: float, radius: float = 2.4, fill: str = "#000") -> None:
        self._parts.append(
            f"<circle cx='{x:.1f}' cy='{y:.1f}' r='{radius}' fill='{fill}' {_AXIS}/>"
        )

    def picture(self, width: float, height: float) -> Picture:
        width, height = round(width), round(height)
        return Picture(
            f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}pt' height='{height}pt' "
            f"viewBox='0 0 {width} {height}' font-size='{_FONT}' "
            "font-family='Libertinus Serif,Georgia,serif'>"
            f"<rect width='{width}' height='{height}' fill='#fff'/>{''.join(self._parts)}</svg>",
            width,
            height,
        )


def draw(figure: Figure, *, small: bool = False) -> Picture:
    """`small` suits a figure that is one of several options."""
    if isinstance(figure, Dendrogram):
        return _dendrogram(figure, small)
    if isinstance(figure, Bars):
        return _bars(figure)
    return _scatter(figure) if isinstance(figure, Scatter) else _line_plot(figure)


def blank_axis(leaves: int) -> Picture:
    """Ruled lines for a student to draw a dendrogram on. A scale would hint at the answer."""
    sketch = _Sketch()
    right = 44 + 36 * leaves
    sketch.path("".join(f"M44 {y}H{right}" for y in range(8, 128, 12)), _GUIDE)
    sketch.path(f"M44 2V128H{right}", _AXIS)
    sketch.path("".join(f"M{62 + 36 * leaf} 128v4" for leaf in range(leaves)), _AXIS)
    sketch.text(8, 65, "height", extra=" transform='rotate(-90 8 65)'")
    return sketch.picture(right + 2, 148)


def _dendrogram(figure: Dendrogram, small: bool) -> Picture:
    sketch, count = _Sketch(), len(figure.leaves)
    labels = axis_labels(figure)
    levels = list(labels)
    span = max(60 if small else 96, (11 if small else 16) * len(levels))
    rises = spread(levels, span, 0 if figure.axis == "linear" else _FONT + 2 * (not small))
    base = rises[-1] + 9
    y_of = {0.0: base} | {level: base - rise for level, rise in zip(levels, rises, strict=True)}
    left = 0 if figure.axis == "none" else 8 + _LETTER * max(map(len, labels.values()))
    longest = _LETTER * max(map(text_width, figure.leaves))
    room = ((184 if small else _WIDEST) - left) / count
    # Options are kept narrow, so that two fit side by side even in large print.
    pitch = min(max(min(24, (140 - left) / count) if small else 34, longest + 6), room)
    right = left + pitch * count
    nodes = places(figure)
    xs = [left + pitch * (node.x + 0.5) for node in nodes]
    ys = [base] * count + [y_of[joint.height] for joint in figure.joints]

    if figure.axis != "none":
        sketch.path(
            "".join(f"M{left:.1f} {y_of[h]:.1f}H{right:.1f}" for h in levels if h != figure.cut),
            _GUIDE,
        )
        ticks = "".join(f"M{left:.1f} {y:.1f}h-3" for y in y_of.values())
        sketch.path(f"M{left:.1f} {base:.1f}V3{ticks}", _AXIS)
        for level, label in ({0.0: "0"} | labels).items():
            sketch.text(left - 5, y_of[level], label, "end")
    if figure.cut is not None:
        sketch.path(f"M{left:.1f} {y_of[figure.cut]:.1f}H{right:.1f}", _CUT)
        sketch.text(right + 3, y_of[figure.cut], "cut", "start", " font-style='italic'")
    sketch.path(_branches(figure, xs, ys), _INK + " stroke-linecap='square'")
    for node, joint in enumerate(figure.joints, count):
        if joint.note.isdigit():
            sketch.dot(xs[node], ys[node], 5.2, "#fff")
            sketch.text(xs[node], ys[node] - 0.8, joint.note, extra=" font-size='8'")
        elif joint.note:
            sketch.dot(xs[node], ys[node], 3)

    upright = longest < pitch
    for leaf, x in zip(figure.leaves, xs, strict=False):
        turn = "" if upright else f" transform='rotate(-90 {x:.1f} {base + 4:.1f})'"
        sketch.text(x, base + (9 if upright else 4), leaf, "middle" if upright else "end", turn)
    bottom = base + (17 if upright else longest + 8)
    for first, last in figure.groups:
        start, end = xs[first] - 0.38 * pitch, xs[last] + 0.38 * pitch
        sketch.path(f"M{start:.1f} {bottom - 2:.1f}v4H{end:.1f}v-4", _INK)
    return sketch.picture(
        right + (20 if figure.cut is not None else 2), bottom + 5 * bool(figure.groups)
    )


def _branches(figure: Dendrogram, xs: list[float], ys: list[float]) -> str:
    """A bar hops over any stem that it only crosses, so that no crossing looks like a junction."""
    joints = list(enumerate(figure.joints, len(figure.leaves)))
    stems = [(xs[child], ys[child], ys[node]) for node, j in joints for child in (j.left, j.right)]
    moves = []
    for node, joint in joints:
        start, end, y = xs[joint.left], xs[joint.right], ys[node]
        crossed = sorted(x for x, a, b in stems if start < x < end and (a - y) * (b - y) < 0)
        hops = "".join(f"H{x - 3:.1f}a3 3 0 0 1 6 0" for x in crossed)
        moves.append(
            f"M{start:.1f} {ys[joint.left]:.1f}V{y:.1f}{hops}H{end:.1f}V{ys[joint.right]:.1f}"
        )
    return "".join(moves)


class _Axis(NamedTuple):
    ticks: Sequence[float]
    origin: float
    pitch: float  # Negative for an axis that runs up the page.

    def __call__(self, value: float) -> float:
        return self.origin + (value - self.ticks[0]) / (self.ticks[1] - self.ticks[0]) * self.pitch

    @property
    def end(self) -> float:
        return self(self.ticks[-1])

    def labelled(self, room: float) -> list[float]:
        every = next((step for step in (1, 2, 5) if step * abs(self.pitch) >= room), 10)
        return [t for t in self.ticks if round(t / (self.ticks[1] - self.ticks[0])) % every == 0]


def _y_axis(
    sketch: _Sketch, ticks: Sequence[float], pitch: float, name: str
) -> tuple[_Axis, float]:
    """The axis, and where it stands."""
    y = _Axis(ticks, 22 + pitch * (len(ticks) - 1), -pitch)
    left = 8 + _LETTER * max(len(decimal(tick)) for tick in ticks)
    for tick in y.labelled(_FONT):
        sketch.text(left - 4, y(tick), decimal(tick), "end")
    sketch.text(0, 6, name, "start", " font-style='italic'")
    return y, left


def _scatter(figure: Scatter) -> Picture:
    sketch = _Sketch()
    ticks = grid([dot.x for dot in figure.dots], 22 if figure.y_name else 62)
    if figure.y_name:
        rows = grid([dot.y for dot in figure.dots], 18)
        pitch = min(16, 170 / len(rows), 260 / len(ticks))
        y, left = _y_axis(sketch, rows, pitch, figure.y_name)
        x = _Axis(ticks, left + 6, pitch)
        base = y.origin + 6
        sketch.path("".join(f"M{left:.1f} {y(t):.1f}H{x.end + 6:.1f}" for t in rows), _GUIDE)
        sketch.path("".join(f"M{x(t):.1f} {base:.1f}V16" for t in ticks), _GUIDE)
        sketch.path(f"M{left:.1f} 16V{base:.1f}H{x.end + 6:.1f}", _AXIS)
    else:
        x, base = _Axis(ticks, 12, min(16, 350 / len(ticks))), 32
        sketch.path(f"M6 32H{x.end + 6:.1f}" + "".join(f"M{x(t):.1f} 32v3" for t in ticks), _AXIS)
    for tick in x.labelled(_LETTER * max(len(decimal(tick)) for tick in ticks) + 2):
        sketch.text(x(tick), base + 10, decimal(tick))
    sketch.text(x.end + 14, base, figure.x_name, "start", " font-style='italic'")
    clear_from = 0.0
    for dot in sorted(figure.dots, key=lambda dot: dot.x):
        if figure.y_name:
            sketch.dot(x(dot.x), y(dot.y))
            sketch.text(x(dot.x) + 2.5, y(dot.y) - 5.5, dot.label, "start", " font-size='9'")
        else:
            half = _LETTER * text_width(dot.label) / 2 + 1
            raised = x(dot.x) - half < clear_from
            clear_from = clear_from if raised else x(dot.x) + half
            sketch.dot(x(dot.x), base)
            sketch.text(x(dot.x), 10 if raised else 21, dot.label)
    names = max(text_width(name) for name in (figure.x_name, *(dot.label for dot in figure.dots)))
    return sketch.picture(x.end + 18 + _LETTER * names, base + 18)


def _line_plot(figure: LinePlot) -> Picture:
    """A panel for each series, as in characters."""
    sketch = _Sketch()
    rows = grid([value for _, series in figure.series for value in series], 24)
    y, left = _y_axis(sketch, rows, min(11, 150 / len(rows)), figure.y_name)
    panel = min((_WIDEST - left - 30) / len(figure.series), 26 * len(figure.ticks))
    pitch, base = panel / (len(figure.ticks) + 0.5), y.origin + 6
    right = left + panel * len(figure.series)
    sketch.path("".join(f"M{left:.1f} {y(t):.1f}H{right:.1f}" for t in rows), _GUIDE)
    for index, (name, series) in enumerate(figure.series):
        edge = left + panel * index
        points = [(edge + pitch * (place + 0.75), y(value)) for place, value in enumerate(series)]
        sketch.path(f"M{edge:.1f} 16V{base:.1f}h{panel:.1f}", _AXIS)
        sketch.path("M" + "L".join(f"{a:.1f} {b:.1f}" for a, b in points), _INK)
        for (a, b), tick in zip(points, figure.ticks, strict=True):
            sketch.dot(a, b, 2)
            if not name:
                sketch.text(a, base + 9, tick)
        if name:
            sketch.text(edge + panel / 2, base + 9, name)
    sketch.text(right + 4, base, figure.x_name, "start", " font-style='italic'")
    return sketch.picture(right + 6 + _LETTER * len(figure.x_name), base + 17)


def _bars(figure: Bars) -> Picture:
    sketch = _Sketch()
    left = 6 + _LETTER * max(text_width(name) for name, _ in figure.bars)
    sketch.text(left, 7, figure.title, "start", " font-style='italic'")
    for row, (name, size) in enumerate(figure.bars):
        y, length = 24 + 14 * row, 200 * max(size, 0) / figure.scale
        sketch.text(left - 4, y, name, "end")
        sketch.path(f"M{left:.1f} {y}h{length:.1f}", "stroke='#667' stroke-width='10'")
        sketch.text(left + length + 4, y, decimal(size), "start")
    return sketch.picture(left + 236, 20 + 14 * len(figure.bars))
