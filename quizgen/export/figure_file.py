"""A figure alone, as a file for slides or notes."""

from pathlib import Path

from quizgen.content.blocks import Figure
from quizgen.content.describe import describe
from quizgen.errors import Refusal
from quizgen.render import svg
from quizgen.render.typst import string

_SUFFIXES = (".svg", ".png", ".pdf")
_PIXELS_PER_INCH = 200


def figure_suffix(path: Path | None) -> str:
    """The suffix that sets the format of a figure's file."""
    if path is None or path.suffix.lower() not in _SUFFIXES:
        raise Refusal("A figure alone needs a file. Name one with -o: .svg, .png or .pdf.")
    return path.suffix.lower()


def figure_file(figure: Figure, suffix: str, title: str) -> bytes:
    """The whole figure in one piece, however long it is."""
    picture = svg.draw(figure)
    if suffix == ".svg":
        return picture.svg.encode()

    from quizgen.render import compiler

    if suffix == ".png":
        return compiler.pngs([picture], _PIXELS_PER_INCH)[0]
    return compiler.pdf(
        f"#set document(title: {string(title)})\n"
        "#set page(width: auto, height: auto, margin: 6pt)\n"
        f"#image(bytes({string(picture.svg)}), alt: {string(describe(figure))})"
    )
