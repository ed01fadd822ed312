"""The keys, and how to type each kind of answer."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer

from quizgen.render.canvas import Line
from quizgen.render.text import wrap

from .page import Page
from .sheet import Sheet, TitleBar

_SECTIONS = {
    "Answers (case and spacing are free; an unreadable one costs nothing)": {
        "a number": "6.5   or   13/2   or   sqrt(8)",
        "numbers": "4 7.5 9",
        "a cluster": "A, C",
        "clusters": "{A,B} {C}   or   AB|C",
        "an order": "B A D C",
        "merges": "A+B @ 2; C+D @ 3; AB+CD @ 8",
        "options": "b   or, to select several,   a, c",
    },
    "Keys": {
        "Enter": "mark the answer, then go on",
        "Ctrl+T": "a hint; there are two",
        "Ctrl+N": "skip, and see the solution",
        "Ctrl+R": "another question like this one",
        "↑ ↓ PgUp PgDn": "scroll",
        "Esc": "end the quiz, or go back",
        "F2": "light or dark",
        "Ctrl+C": "quit",
    },
}


class HelpScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Back", id="back")]

    def compose(self) -> ComposeResult:
        yield TitleBar("Help")
        yield Sheet(_paint)
        yield Footer()


def _paint(width: int, height: int) -> list[Line]:
    lines: list[Line] = []
    for heading, rows in _SECTIONS.items():
        lines += [[], *([(text, "cut") for text, _ in line] for line in wrap((heading,), width))]
        for name, meaning in rows.items():
            lines += wrap((meaning,), width, f"  {name:<15}")
    return lines
