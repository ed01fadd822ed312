"""A list of marked questions, and each one to look at again."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from quizgen.render.canvas import Line
from quizgen.study.turn import Turn

from . import layout
from .menu import FixedMenu
from .page import Reading
from .sheet import TitleBar


def results(
    title: str,
    summary: list[Line],
    turns: Sequence[Turn],
    labels: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> FixedMenu:
    """`notes` has a few words for each row, such as the time taken."""
    labels = labels or [str(number) for number in range(1, len(turns) + 1)]

    def row(index: int, turn: Turn) -> Line:
        role = "right" if turn.score == 1 else "wrong"
        note = f"{notes[index]}  " if notes else ""
        mistake = f" · {turn.verdict.mistake.name}" if turn.verdict and turn.verdict.mistake else ""
        return [
            (f"{labels[index]:>{max(2, *map(len, labels))}}  {note}", ""),
            (f"{turn.headline:<19}", role),
            (turn.item.title + mistake, ""),
        ]

    def review(index: int) -> None:
        menu.open(lambda: ReviewScreen(turns, labels, index))

    advice: Line = [("Choose a question to go over it.", "axis")]
    menu = FixedMenu(
        title,
        [(row(i, turn), partial(review, i)) for i, turn in enumerate(turns)],
        [*summary, advice],
    )
    return menu


class ReviewScreen(Reading):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1)", "Previous", id="previous", tooltip="the question before"),
        Binding("right", "move(1)", "Next", id="following", tooltip="the next question"),
    ]

    def __init__(self, turns: Sequence[Turn], labels: Sequence[str], index: int) -> None:
        super().__init__("", lambda width, _: layout.marked(turns[self._index], width))
        self._turns, self._labels, self._index = turns, labels, index

    def on_mount(self) -> None:
        self.action_move(0)

    def action_move(self, by: int) -> None:
        self._index = (self._index + by) % len(self._turns)
        item = self._turns[self._index].item
        self.query_one(TitleBar).show(f"{self._labels[self._index]} · {item.title}", item.id)
        self.sheet.repaint()
        self.sheet.scroll_home(animate=False)
