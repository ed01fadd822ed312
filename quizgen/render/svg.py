"""Artwork as SVG. It is written as text, so that a web page needs no XML library to load."""

from functools import cache
from html import escape
from typing import NamedTuple

from quizgen.content.blocks import Figure
from quizgen.content.figure_layout import drawing_of
from quizgen.render import vector
from quizgen.render.artwork import (
    AXIS,
    FONT_SIZE,
    HOP_RADIUS,
    WHITE,
    Artwork,
    Disc,
    Lettering,
    Pen,
    Polyline,
)

BLANK_AXIS_ALT = "Blank axes on which to draw the dendrogram."

_HOP = f"a{HOP_RADIUS} {HOP_RADIUS} 0 0 1 {2 * HOP_RADIUS} 0"


class Picture(NamedTuple):
    """An SVG image, and its size in points."""

    svg: str
    width: float
    height: float


def draw(figure: Figure, *, small: bool = False) -> Picture:
    """A figure as SVG. `small` suits one that is among several options."""
    return picture_of(vector.artwork_of(drawing_of(figure), small=small))


def blank_axis(leaves: int) -> Picture:
    """Axes for a student to draw a dendrogram on."""
    return picture_of(vector.blank_axis(leaves))


def picture_of(art: Artwork) -> Picture:
    """Write artwork out. A run of lines in one pen shares a path, which keeps banks small."""
    parts = []
    run: list[Polyline] = []
    for shape in art.shapes:
        if run and not (isinstance(shape, Polyline) and shape.pen == run[0].pen):
            parts.append(_path(run))
            run = []
        if isinstance(shape, Polyline):
            run.append(shape)
        elif isinstance(shape, Disc):
            parts.append(_circle(shape))
        elif shape.text:
            parts.append(_text(shape))
    if run:
        parts.append(_path(run))

    width, height = art.width, art.height
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}pt' height='{height}pt' "
        f"viewBox='0 0 {width} {height}' font-size='{FONT_SIZE}' text-anchor='middle' "
        "font-family='Libertinus Serif,Georgia,serif'>"
        f"<rect width='{width}' height='{height}' fill='{WHITE}'/>{''.join(parts)}</svg>"
    )
    return Picture(svg, width, height)


def _path(lines: list[Polyline]) -> str:
    moves = []
    for line in lines:
        last_x, last_y = line.points[0]
        moves.append(f"M{last_x:.1f} {last_y:.1f}")
        for x, y in line.points[1:]:
            if x == last_x:
                moves.append(f"V{y:.1f}")
            elif y == last_y:
                for hop in line.hops:
                    if last_x < hop < x:
                        moves.append(f"H{hop - HOP_RADIUS:.1f}{_HOP}")
                moves.append(f"H{x:.1f}")
            else:
                moves.append(f"L{x:.1f} {y:.1f}")
            last_x, last_y = x, y
    return f"<path d='{''.join(moves)}' fill='none' {_stroke(lines[0].pen)}/>"


@cache
def _stroke(pen: Pen) -> str:
    attributes = f"stroke='{pen.colour}' stroke-width='{pen.width}'"
    if pen.dashes:
        attributes += f" stroke-dasharray='{' '.join(map(str, pen.dashes))}'"
    if pen.square_ends:
        attributes += " stroke-linecap='square'"
    return attributes


def _circle(disc: Disc) -> str:
    place = f"cx='{disc.x:.1f}' cy='{disc.y:.1f}' r='{disc.radius}'"
    return f"<circle {place} fill='{disc.fill}' {_stroke(AXIS)}/>"


def _text(lettering: Lettering) -> str:
    x, y = lettering.x, lettering.y
    attributes = f"x='{x:.1f}' y='{y + FONT_SIZE / 3:.1f}'"
    if lettering.anchor != "middle":
        attributes += f" text-anchor='{lettering.anchor}'"
    if lettering.size != FONT_SIZE:
        attributes += f" font-size='{lettering.size}'"
    if lettering.italic:
        attributes += " font-style='italic'"
    if lettering.turned:
        attributes += f" transform='rotate(-90 {x:.1f} {y:.1f})'"
    return f"<text {attributes}>{escape(lettering.text)}</text>"
