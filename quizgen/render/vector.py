"""Drawings as artwork: how each role looks in print, whichever format then writes it."""

from quizgen.content.drawing import LOW_EDGE, Drawing, Label, Marker, Stroke
from quizgen.render.artwork import (
    AXIS,
    BLACK,
    GUIDE,
    INK,
    WHITE,
    Artwork,
    Disc,
    Lettering,
    Pen,
    Polyline,
)
from quizgen.render.vector_axes import PointScale, draw_axes, lettering_width

_PENS = {
    "branch": INK._replace(square_ends=True),
    "cut": Pen(BLACK, 0.9, dashes=(4, 3)),
    "series": INK,
    "bar": Pen("#667", 10),
}
_POINT_RADIUS = 2.4
_BRACKET_REACH = 0.38  # Of a column, beyond the first and last name.


def artwork_of(drawing: Drawing, *, small: bool = False) -> Artwork:
    """Scale a drawing for print. `small` suits a figure that is one of several options."""
    art = Artwork()
    scale = draw_axes(art, drawing, small)
    for stroke in drawing.strokes():
        art.add(_bracket(stroke, scale) if stroke.role == "group" else _polyline(stroke, scale))
    # Markers come after every stroke, so that no stem runs through a step's number.
    on_axis = []
    for marker in drawing.markers():
        if marker.role == "point" and marker.at[1] == LOW_EDGE:
            on_axis.append(marker)
        else:
            _marker(art, marker, scale)
    _points_on_axis(art, on_axis, scale)
    for label in drawing.labels():
        art.add(_label(label, scale))
    return art


def blank_axis(leaves: int) -> Artwork:
    """Ruled lines for a student to draw a dendrogram on. A scale would hint at the answer."""
    art = Artwork()
    left, base, pitch = 44, 128, 36
    right = left + pitch * leaves
    for y in range(8, base, 12):
        art.line(GUIDE, (left, y), (right, y))
    art.line(AXIS, (left, 2), (left, base), (right, base))
    for x in range(left + pitch // 2, right, pitch):
        art.line(AXIS, (x, base), (x, base + 4))
    art.add(Lettering(8, 65, "height", turned=True))
    art.resize(right + 2, base + 20)
    return art


def _polyline(stroke: Stroke, scale: PointScale) -> Polyline:
    points = [(scale.x(x), scale.y(y)) for x, y in stroke.points]
    return Polyline(_PENS[stroke.role], points, tuple(map(scale.x, stroke.hops)))


def _bracket(stroke: Stroke, scale: PointScale) -> Polyline:
    (first, _), (last, _) = stroke.points
    start, end = scale.x(first - _BRACKET_REACH), scale.x(last + _BRACKET_REACH)
    top, bottom = scale.under_names - 2, scale.under_names + 2
    return Polyline(INK, ((start, top), (start, bottom), (end, bottom), (end, top)))


def _marker(art: Artwork, marker: Marker, scale: PointScale) -> None:
    x, y = scale.x(marker.at[0]), scale.y(marker.at[1])
    match marker.role:
        case "point":
            art.add(Disc(x, y, _POINT_RADIUS))
            art.add(Lettering(x + 2.5, y - 5.5, marker.text, "start", size=9))
        case "vertex":
            art.add(Disc(x, y, 2))
        case "step":
            art.add(Disc(x, y, 5.2, WHITE))
            art.add(Lettering(x, y - 0.8, marker.text, size=8))
        case "pointer":
            art.add(Disc(x, y, 3))


def _points_on_axis(art: Artwork, markers: list[Marker], scale: PointScale) -> None:
    """Each name stands over its point, a line higher if it would touch the one before."""
    clear_from = 0.0
    for marker in sorted(markers, key=lambda marker: marker.at):
        x, y = scale.x(marker.at[0]), scale.y(LOW_EDGE)
        half = lettering_width(marker.text) / 2 + 1
        art.add(Disc(x, y, _POINT_RADIUS))
        if x - half < clear_from:
            art.add(Lettering(x, y - 22, marker.text))
        else:
            art.add(Lettering(x, y - 11, marker.text))
            clear_from = x + half


def _label(label: Label, scale: PointScale) -> Lettering:
    x, y = scale.x(label.at[0]), scale.y(label.at[1])
    if label.role == "cut":
        return Lettering(x + 3, y, label.text, "start", italic=True)
    return Lettering(x + 4, y, label.text, "start")
