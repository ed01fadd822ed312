"""The screen on which questions are answered."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Footer, Input, Label, Static

from quizgen.errors import Refusal, Unreadable
from quizgen.items.grading import reading
from quizgen.render.canvas import Line
from quizgen.study.quiz import Quiz

from . import layout
from .page import Page
from .results import ResultsScreen
from .sheet import Sheet, TitleBar


class QuizScreen(Page):
    AUTO_FOCUS = "#answer"
    # Control keys that neither a text box nor a terminal has a use for.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next", "Next", priority=True, id="next"),
        Binding("ctrl+t", "hint", "Hint", id="hint"),
        Binding("ctrl+n", "skip", "Skip", id="skip"),
        Binding("ctrl+r", "another", "Another like this", id="another"),
        Binding("escape", "finish", "End", id="finish"),
    ]

    def __init__(self, quiz: Quiz) -> None:
        super().__init__()
        self.quiz = quiz
        self._box = Input(id="answer", compact=True, select_on_focus=False)
        self._reading = Static(id="reading")

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Sheet(self._paint)
        with Horizontal(id="answer-row"):
            yield Label("Answer: ")
            yield self._box
        yield self._reading
        yield Footer()

    def on_mount(self) -> None:
        self._show_turn()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("next", "hint", "skip"):
            return self.quiz.turn.closed == (action == "next")
        return True

    def on_input_changed(self) -> None:
        item = self.quiz.turn.item
        if self.quiz.turn.closed:
            return
        if not self._box.value.strip():
            self._say(item.response.instruction)
            return
        try:
            self._say(f"Read as: {reading(item, self._box.value)}")
        except Unreadable as problem:
            self._say(str(problem))

    def on_input_submitted(self) -> None:
        try:
            self.quiz.answer(self._box.value)
        except Unreadable as problem:
            self._say(f"Not marked. {problem}", refused=True)
        else:
            self._show_turn()

    def action_hint(self) -> None:
        if len(self.quiz.turn.hints) == len(self.quiz.turn.item.hints):
            self._say("There are no more hints. Skip to see the solution.", refused=True)
        self.quiz.hint()
        self.sheet.repaint()
        self.sheet.scroll_end(animate=False)

    def action_skip(self) -> None:
        self.quiz.skip()
        self._show_turn()

    def action_another(self) -> None:
        self.quiz.another()
        self._show_turn()

    def action_next(self) -> None:
        try:
            more = self.quiz.advance()
        except Refusal as refusal:
            self.notify(str(refusal), markup=False)
            more = False
        if more:
            self._show_turn()
        else:
            self.action_finish()

    def action_finish(self) -> None:
        if self.quiz.closed_turns:
            self.app.push_screen(ResultsScreen(self.quiz), lambda _: self._leave())
        else:
            self._leave()

    def _leave(self) -> None:
        self.dismiss()

    def _paint(self, width: int, height: int) -> list[Line]:
        turn = self.quiz.turn
        if turn.closed:
            return layout.marked(turn, width)
        hints = tuple(block for hint in turn.hints for block in hint)
        return layout.question(turn.item, width, height, hints)

    def _show_turn(self) -> None:
        quiz, turn = self.quiz, self.quiz.turn
        title = f"{len(quiz.turns)} of {quiz.count} · {turn.item.title} · level {turn.item.level}"
        self.query_one(TitleBar).show(title, f"Score {quiz.score_text}")
        self.query_one("#answer-row").display = not turn.closed
        if turn.closed:
            self.set_focus(None)
            self._say(f"↑ ↓ scroll · Enter goes on · {turn.item.id}")
        else:
            self._box.value = ""
            self.set_focus(self._box)
            self._say(turn.item.response.instruction)
        self.sheet.repaint()
        self.sheet.scroll_home(animate=False)
        self.refresh_bindings()

    def _say(self, message: str, *, refused: bool = False) -> None:
        self._reading.update(Content(message))
        self._reading.set_class(refused, "refused")
