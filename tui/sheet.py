"""Widgets that show lines of content."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from quizgen.render.canvas import Line

# Takes the width and height on offer.
Painter = Callable[[int, int], list[Line]]

_STYLES = {
    "strong": "bold",
    "emphasis": "italic",
    "code": "$text-secondary",
    "axis": "$foreground 65%",
    "cut": "bold $text-warning",
    "right": "bold $text-success",
    "wrong": "bold $text-error",
    "group0": "bold $text-primary",
    "group1": "bold $text-success",
    "group2": "bold $text-error",
    "group3": "bold $text-accent",
    "group4": "bold $text-secondary",
    "group5": "bold $foreground",
}


def content(lines: Iterable[Line]) -> Content:
    """Text is never read as markup."""
    parts = [(text, _STYLES.get(role, "")) for line in lines for text, role in (("\n", ""), *line)]
    return Content.assemble(*parts[1:])


class Sheet(VerticalScroll, can_focus=False):
    """Lays its content out again whenever its size changes."""

    def __init__(self, painter: Painter) -> None:
        super().__init__()
        self._painter = painter
        self._text = Static()

    def compose(self) -> ComposeResult:
        yield self._text

    def on_resize(self) -> None:
        self.repaint()

    def repaint(self) -> None:
        width, height = self.content_size
        if width:
            self._text.update(content(self._painter(max(width - 1, 16), height)))


class TitleBar(Horizontal):
    def __init__(self, left: str = "", right: str = "") -> None:
        super().__init__()
        self._left = Static(Content(left), classes="left")
        self._right = Static(Content(right), classes="right")

    def compose(self) -> ComposeResult:
        yield self._left
        yield self._right

    def show(self, left: str, right: str) -> None:
        self._left.update(Content(left))
        self._right.update(Content(right))
