"""Answering by hand: picking groups, rotating branches, or building a tree."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click
from textual.widgets import Footer, Input, Static

from quizgen.items.item import Item
from quizgen.render.canvas import Line, group_role
from quizgen.render.text import is_prose
from quizgen.study.builders import Builder

from . import layout
from .page import BACK, Page
from .sheet import Sheet, TitleBar, content, target_at, with_target


class BuilderScreen(Page):
    """Hands the answer's text to `done`, for the student to look over and submit.

    It also says whether that text should replace one that is there already.
    """

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1)", "Left", show=False, id="target-left", tooltip="move left"),
        Binding(
            "right", "move(1)", "Move", key_display="←→", id="target-right", tooltip="move right"
        ),
        Binding("space", "pick", "Pick", id="pick", tooltip="pick what is under the cursor"),
        Binding("backspace", "undo", "Undo", id="undo", tooltip="undo"),
        Binding("enter", "done", "Use this answer", id="use", tooltip="put this in the answer box"),
        BACK,
    ]

    def __init__(self, item: Item, builder: Builder, done: Callable[[str, bool], None]) -> None:
        super().__init__()
        self._item, self._builder, self._done = item, builder, done
        self._cursor, self._opened_on = 0, builder.text
        self._height = Input(placeholder="Height, then Enter", id="height", compact=True)

    def compose(self) -> ComposeResult:
        yield TitleBar(self._builder.advice)
        yield Sheet(self._paint)
        yield Static(id="targets")
        yield self._height
        yield Static(id="reading")
        yield Footer()

    def on_mount(self) -> None:
        self._show()

    def on_click(self, event: Click) -> None:
        if (target := target_at(event)) is not None:
            self._cursor = target
            self.action_pick()

    def on_input_submitted(self) -> None:
        if not self._height.value.strip():
            self._builder.undo()
        elif not self.attempt(lambda: self._builder.enter_height(self._height.value)):
            return
        self.app.clear_notifications()
        self._height.value = ""
        self._show()

    def action_move(self, by: int) -> None:
        self._cursor += by
        self._show()

    def action_pick(self) -> None:
        self._builder.pick(self._cursor)
        self._show()

    def action_undo(self) -> None:
        self._builder.undo()
        self._show()

    def action_done(self) -> None:
        self._done(self._builder.text, self._builder.text != self._opened_on)
        self.leave()

    async def action_dismiss(self, result: None = None) -> None:
        if self._builder.text != self._opened_on:
            self._done(self._builder.text, False)
        self.leave()

    def _paint(self, width: int, height: int) -> list[Line]:
        builder, item = self._builder, self._item
        kept = tuple(
            block for block in item.question if is_prose(block) or not builder.replaces_figure
        )
        return layout.with_figure(kept, builder.figure(self._cursor), width, height)

    def _show(self) -> None:
        builder = self._builder
        self._cursor %= len(builder.targets)
        chips: Line = [
            (
                f"[{caption}]" if index == self._cursor else f" {caption} ",
                with_target(group_role(group) or "strong", index),
            )
            for index, (caption, group) in enumerate(builder.targets)
        ]
        self.query_one("#targets", Static).update(content([chips]))
        self.query_one("#reading", Static).update(Content(f"Answer: {builder.text}"))
        self._height.display = builder.wants_height
        self.set_focus(self._height if builder.wants_height else None)
        self.sheet.repaint()
