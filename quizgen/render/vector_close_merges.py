"""Keeping merges legible in print where a true scale puts them almost on one line."""

import textwrap
from itertools import pairwise
from typing import NamedTuple

from quizgen.content.drawing import Drawing
from quizgen.render.artwork import Artwork, Lettering, PointScale, lettering_width
from quizgen.render.vector_labels import LabelPlacer

_CLEAR_GAP = 4  # Bars that are nearer than this cannot be told apart by their guides.
_VISIBLE_STEM = 2
_NOTE_SIZE = 8


class _Bar(NamedTuple):
    height: float
    left: float
    right: float
    title: str


def explain_close_merges(
    art: Artwork, drawing: Drawing, labels: dict[float, str], scale: PointScale
) -> None:
    """Write its height on each bar that the axis cannot tell from another, or from the cut.

    Bars that run into each other are spelt out under the figure instead.
    """
    crowded = {
        level
        for low, high in pairwise(labels)
        if scale.y(low) - scale.y(high) < _CLEAR_GAP
        for level in (low, high)
    }
    bars = sorted(
        _Bar(height, left, right, stroke.title)
        for stroke in drawing.strokes()
        for (left, height), (right, _) in stroke.segments()
        if stroke.role == "branch" and left != right and height in crowded
    )
    if not bars:
        return

    def touch(one: _Bar, other: _Bar) -> bool:
        gap = abs(scale.y(one.height) - scale.y(other.height))
        return 0 < gap < _VISIBLE_STEM and one.left <= other.right and other.left <= one.right

    blurred = [bar for bar in bars if any(touch(bar, other) for other in bars)]
    placer = LabelPlacer(art)
    for bar in bars:
        if bar not in blurred:
            left, right = scale.x(bar.left), scale.x(bar.right)
            placer.label_bar(left, right, scale.y(bar.height), labels[bar.height])
    if blurred:
        merges = "; ".join(f"{bar.title} at {labels[bar.height]}" for bar in blurred)
        _write_under(art, f"Too close to draw apart: {merges}.")


def _write_under(art: Artwork, note: str) -> None:
    characters = int(art.width / lettering_width("n", size=_NOTE_SIZE))
    for line in textwrap.wrap(note, characters):
        art.add(Lettering(2, art.height + 6, line, "start", _NOTE_SIZE, italic=True))
        art.resize(art.width, art.height + _NOTE_SIZE + 3)
