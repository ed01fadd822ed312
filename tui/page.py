"""The bases of all screens."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from quizgen.content.blocks import Blocks
from quizgen.errors import Refusal
from quizgen.render.text import lay_out
from quizgen.study.store import Store

from .sheet import Painter, Sheet, TitleBar

if TYPE_CHECKING:
    from .app import QuizgenApp

BACK = Binding("escape", "dismiss", "Back", id="back", tooltip="go back")


class Base(Screen[None]):
    @property
    def store(self) -> Store:
        return cast("QuizgenApp", self.app).store

    def attempt(self, action: Callable[[], object]) -> bool:
        """Runs it, and shows a refusal instead of raising it. True if it went through."""
        try:
            action()
        except Refusal as refusal:
            self.app.clear_notifications()
            self.notify(str(refusal), severity="warning", markup=False)
            return False
        return True

    def open(self, screen: Callable[[], Screen[None]]) -> None:
        self.attempt(lambda: self.app.push_screen(screen()))

    def leave(self, _: object = None) -> None:
        self.dismiss()


class Page(Base):
    """Mostly one scrolling sheet."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "roll(-1)", "Scroll up", show=False, id="scroll-up"),
        Binding("down", "roll(1)", "Scroll down", show=False, id="scroll-down"),
        Binding("pageup", "turn(-1)", "Page up", show=False, id="page-up"),
        Binding("pagedown", "turn(1)", "Page down", show=False, id="page-down"),
    ]

    @property
    def sheet(self) -> Sheet:
        return self.query_one(Sheet)

    def action_roll(self, lines: int) -> None:
        self.sheet.scroll_relative(y=lines, animate=False)

    def action_turn(self, pages: int) -> None:
        self.action_roll(pages * max(1, self.sheet.size.height - 2))


class Reading(Page):
    """A page that is only read."""

    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, title: str, content: Blocks | Painter) -> None:
        super().__init__()
        self._heading = title
        self._painter: Painter = (
            content if callable(content) else lambda width, _: lay_out(content, min(width, 96))
        )

    def compose(self) -> ComposeResult:
        yield TitleBar(self._heading)
        yield Sheet(self._painter)
        yield Footer()
