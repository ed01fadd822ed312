"""The screen on which practice questions are answered and marked."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from quizgen.errors import Refusal
from quizgen.items.item import Item
from quizgen.render.canvas import Line
from quizgen.study.lessons import lesson
from quizgen.study.quiz import Quiz

from . import layout
from .answering import Answering
from .page import Reading
from .results import results
from .sheet import TitleBar


class QuizScreen(Answering):
    # Control keys that neither a text box nor a terminal has a use for.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next", "Next", priority=True, id="next", tooltip="go on"),
        Binding("ctrl+t", "hint", "Hint", id="hint", tooltip="a hint; there are two"),
        Binding("ctrl+n", "skip", "Skip", id="skip", tooltip="skip, and see the solution"),
        Binding(
            "ctrl+r", "another", "Another", id="another", tooltip="another question like this one"
        ),
        Binding("ctrl+l", "lesson", "Lesson", id="lesson", tooltip="the lesson on this topic"),
        Binding(
            "escape", "finish", "End", id="finish", tooltip="clear the answer, or end the quiz"
        ),
    ]

    def __init__(self, quiz: Quiz) -> None:
        super().__init__()
        self.quiz = quiz

    @property
    def item(self) -> Item:
        return self.quiz.turn.item

    def on_mount(self) -> None:
        self._show_turn()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        closed = self.quiz.turn.closed
        if action in ("next", "hint", "skip"):
            return closed == (action == "next")
        return action != "build" or (not closed and self.can_build())

    def on_input_changed(self) -> None:
        if not self.quiz.turn.closed:
            self.show_reading()

    def on_input_submitted(self) -> None:
        if self.quiz.turn.closed:
            return
        try:
            self.quiz.answer(self.box.value)
        except Refusal as problem:
            self.say(f"Not marked. {problem}", refused=True)
        else:
            self._show_turn()

    def action_hint(self) -> None:
        if len(self.quiz.turn.hints) == len(self.item.hints):
            self.say("There are no more hints. Skip to see the solution.", refused=True)
        self.quiz.hint()
        self.sheet.repaint()
        self.sheet.scroll_end(animate=False)

    def action_skip(self) -> None:
        self.quiz.skip()
        self._show_turn()

    def action_another(self) -> None:
        if self.attempt(self.quiz.another):
            self._show_turn()

    def action_lesson(self) -> None:
        self.open(lambda: Reading(*lesson(self.item.topic, self.item.family)))

    def action_next(self) -> None:
        self.attempt(self.quiz.advance)
        if self.quiz.turn.closed:
            self.action_finish()
        else:
            self._show_turn()

    def action_finish(self) -> None:
        quiz = self.quiz
        if self.box.value and not quiz.turn.closed:  # One key too many must not end the quiz.
            self.box.value = ""
            return
        if not quiz.closed_turns:
            self.leave()
            return
        summary: list[Line] = [[(f"Score: {quiz.score_text}", "strong")]]
        self.attempt(
            lambda: summary.extend(
                [("Recurring: ", "cut"), (f"{habit.name}.", "")] for habit in quiz.recurring()
            )
        )
        self.app.push_screen(results("Results", summary, quiz.closed_turns), self.leave)

    def paint(self, width: int, height: int) -> list[Line]:
        turn = self.quiz.turn
        if turn.closed:
            return layout.marked(turn, width)
        return layout.question(
            turn.item, width, height, tuple(block for hint in turn.hints for block in hint)
        )

    def _show_turn(self) -> None:
        quiz, item, closed = self.quiz, self.item, self.quiz.turn.closed
        title = f"{len(quiz.turns)} of {quiz.count} · {item.title} · level {item.level}"
        self.query_one(TitleBar).show(title, f"Score {quiz.score_text}")
        self.query_one("#answer-row").display = not closed
        self.set_focus(None if closed else self.box)
        if closed:
            self.say(f"↑ ↓ scroll · Enter goes on · {item.id}")
            self.call_after_refresh(quiz.prepare)
        else:
            self.box.value = ""
            self.show_reading()
        self.show_afresh()
