"""The base of every screen that is mostly one scrolling sheet."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from .sheet import Sheet


class Page(Screen[None]):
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
