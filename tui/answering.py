"""What the screens with an answer box have in common."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Footer, Input, Label, Static

from quizgen.render.char_grid import Line
from quizgen.study.actions import Action, AnswerByHand, Submit, Write
from quizgen.study.views import MockView, QuizView, Reply

from .keys import sends
from .screen_bases import ActivityScreen, Dispatch, ScrollingScreen
from .widgets import TextPane, TitleBar

V = TypeVar("V", bound=QuizView | MockView)


class AnswerScreen(ActivityScreen[V], ScrollingScreen):
    AUTO_FOCUS = "#answer"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "ctrl+o",
            sends(AnswerByHand()),
            "By hand",
            id="build",
            tooltip="answer by hand: pick groups, rotate, or build the tree",
        )
    ]

    def __init__(self, view: V, dispatch: Dispatch) -> None:
        super().__init__(view, dispatch)
        self.box = Input(id="answer", compact=True, select_on_focus=False)
        self.box.cursor_blink = False
        self._note = Static(id="reading")

    def paint(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TitleBar()
        pane = TextPane(self.paint)
        self.watch(pane, "hides_more", self._show_more, init=False)
        yield pane
        with Horizontal(id="answer-row"):
            yield Label("Answer: ")
            yield self.box
            yield Label("↓ more below", id="more")
        yield self._note
        yield Footer()

    def send(self, action: Action) -> Reply | None:
        # The box reports typing a moment late, and the next view must not undo that typing.
        self._send_typing()
        return super().send(action)

    def on_input_changed(self) -> None:
        self._send_typing()

    def on_input_submitted(self) -> None:
        self.send(Submit(self.box.value))

    def draw_box(self) -> None:
        box = self.view.box
        if self.box.value != box.text:
            self.box.value = box.text
            self.box.cursor_position = len(box.text)
        self.draw_note(box.note, refused=box.refused)

    def draw_note(self, text: str, *, refused: bool = False) -> None:
        self._note.update(Content(text))
        self._note.set_class(refused, "refused")

    def draw_question_afresh(self) -> None:
        self.box.cursor_position = len(self.box.value)
        self.repaint_from_top()
        self.call_after_refresh(self.refresh_bindings)  # The footer is slow, and can wait a frame.

    def _send_typing(self) -> None:
        if self.box.value != self.view.box.text:
            super().send(Write(self.box.value))

    def _show_more(self, hidden: bool) -> None:
        self.query_one("#more").display = hidden
