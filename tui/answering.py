"""The base of the screens on which an answer is typed."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Footer, Input, Label, Static

from quizgen.errors import Unreadable
from quizgen.items.grading import reading
from quizgen.items.item import Item
from quizgen.render.canvas import Line
from quizgen.study.builders import builder_for

from .builder import BuilderScreen
from .page import Page
from .sheet import Sheet, TitleBar


class Answering(Page):
    AUTO_FOCUS = "#answer"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "ctrl+o",
            "build",
            "By hand",
            id="build",
            tooltip="answer by hand: pick groups, rotate, or build the tree",
        )
    ]

    def __init__(self) -> None:
        super().__init__()
        self.box = Input(id="answer", compact=True, select_on_focus=False)
        self.box.cursor_blink = False
        self._reading = Static(id="reading")

    @property
    def item(self) -> Item:
        raise NotImplementedError

    def paint(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TitleBar()
        sheet = Sheet(self.paint)
        self.watch(sheet, "hides_more", self._show_more, init=False)
        yield sheet
        with Horizontal(id="answer-row"):
            yield Label("Answer: ")
            yield self.box
            yield Label("↓ more below", id="more")
        yield self._reading
        yield Footer()

    def _show_more(self, hidden: bool) -> None:
        self.query_one("#more").display = hidden

    def can_build(self) -> bool:
        return builder_for(self.item) is not None

    def action_build(self) -> None:
        def fill(text: str, replacing: bool) -> None:
            self.app.clear_notifications()
            if replacing or not self.box.value.strip():
                self.box.value = text
                self.box.cursor_position = len(text)

        if builder := builder_for(self.item, self.box.value):
            self.app.push_screen(BuilderScreen(self.item, builder, fill))

    def show_reading(self) -> None:
        try:
            typed = self.box.value.strip()
            self.say(
                f"Read as: {reading(self.item, typed)}" if typed else self.item.response.instruction
            )
        except Unreadable as problem:
            self.say(str(problem))

    def say(self, message: str, *, refused: bool = False) -> None:
        self._reading.update(Content(message))
        self._reading.set_class(refused, "refused")

    def show_afresh(self) -> None:
        self.sheet.repaint()
        self.sheet.scroll_home(animate=False)
        self.call_after_refresh(self.refresh_bindings)  # The footer is slow, and can wait a frame.
