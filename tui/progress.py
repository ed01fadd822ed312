"""Mastery and recurring mistakes, each one key away from practice."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from quizgen.items.selection import Selection
from quizgen.render.canvas import Line
from quizgen.study.progress import summarise
from quizgen.study.quiz import DRILL_LENGTH, Quiz
from quizgen.study.record import Habit

from .menu import Choice, Confirm, Menu
from .page import BACK
from .quiz import QuizScreen
from .results import results

_MISSED = 30


class ProgressScreen(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("m", "missed", "Missed questions", id="missed"),
        Binding("r", "reset", "Reset", id="reset"),
    ]

    def refill(self) -> None:
        self._progress = summarise(self.store)
        super().refill()

    def heading(self) -> tuple[str, str]:
        return "Progress", "Enter practises the chosen row"

    def preface(self) -> list[Line]:
        return [[(self._progress.overview, "strong")], [(self._progress.advice, "")]]

    def choices(self) -> Sequence[Choice]:
        progress = self._progress
        rows: list[Choice] = [("Recurring mistakes", None)] if progress.recurring_mistakes else []
        rows += [
            (f" {h.name} ({h.times} times)", partial(self._drill, h))
            for h in progress.recurring_mistakes
        ]
        rows.append(("Topics", None))
        for topic in progress.topics:
            rows.append(
                (
                    _bar(topic.title, topic.mastery, topic.trend),
                    partial(self._practise, topics=[topic.topic]),
                )
            )
        started = [family for family in progress.families if family.attempts]
        rows += [("Families", None)] if started else []
        for family in started:
            line = _bar(
                family.title, family.mastery, f"level {family.level}{', review due' * family.due}"
            )
            rows.append(
                (line, partial(self._practise, families=[family.family], count=DRILL_LENGTH))
            )
        return rows

    def action_missed(self) -> None:
        self.open(lambda: results("Missed questions, newest first", [], self.store.missed(_MISSED)))

    def action_reset(self) -> None:
        def reset() -> None:
            self.attempt(self.store.reset)
            self.on_screen_resume()

        detail = f"All {self._progress.attempts:,} answers will be gone for good."
        self.app.push_screen(
            Confirm("Reset your progress?", detail, " Keep it", " Delete it", reset)
        )

    def _drill(self, habit: Habit) -> None:
        self.app.push_screen(QuizScreen(Quiz.drill(habit, self.store)))

    def _practise(
        self, topics: Sequence[str] = (), families: Sequence[str] = (), count: int = 10
    ) -> None:
        self.app.push_screen(
            QuizScreen(Quiz.adaptive(Selection(topics, families, count=count), self.store))
        )


def _bar(title: str, mastery: float, note: str) -> Line:
    filled = round(10 * mastery)
    return [
        (f" {title:<36}", ""),
        ("█" * filled, "group0"),
        ("░" * (10 - filled), "axis"),
        (f" {mastery:>4.0%}  {note}", ""),
    ]
