"""The first screen: what to work on today."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from quizgen.exams.blueprint import built_in
from quizgen.items.catalogue import topics
from quizgen.items.selection import Selection
from quizgen.render.canvas import Line
from quizgen.study.lab import Lab
from quizgen.study.lessons import lesson
from quizgen.study.mock import Mock
from quizgen.study.progress import summarise
from quizgen.study.quiz import Quiz

from .lab import LabScreen
from .menu import Choice, FixedMenu, Menu
from .mock import MockScreen
from .page import Reading
from .progress import ProgressScreen
from .quiz import QuizScreen


class HomeScreen(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "level", "Level", id="level"),
        Binding("c", "choices", "Typed or choice", id="choices"),
        Binding("q", "app.quit", "Quit", id="leave"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._level = 0
        self._as_choices = False

    def heading(self) -> tuple[str, str]:
        level = f"Level {self._level}" if self._level else "Level adapts"
        return (
            "Choose, and press Enter",
            f"{level} · {'multiple choice' if self._as_choices else 'typed answers'}",
        )

    def preface(self) -> list[Line]:
        return [
            [("  ┌──┴──┐   ", "group0"), ("quizgen", "strong")],
            [(" ┌┴┐  ┌─┴┐  ", "group0"), ("Hierarchical clustering and dendrograms,", "")],
            [(" │ │ ┌┴┐ │  ", "group0"), ("on fresh data every time.", "")],
            [],
            [(summarise(self.store).advice, "cut")],
        ]

    def choices(self) -> Sequence[Choice]:
        store = self.store
        rows: list[tuple[str, str, Callable[[], Screen[None]]]] = [
            ("Practise", "ten questions, chosen for you", self._practice),
            (
                "Practise a topic",
                "the same, on one topic",
                partial(self._by_topic, "Practise a topic", self._practice),
            ),
            (
                "Mixed quiz",
                "ten at random, from every topic",
                lambda: QuizScreen(Quiz(self._selection(), store)),
            ),
            (
                "Lessons",
                "a page on each topic",
                partial(self._by_topic, "Lessons", lambda topic: Reading(*lesson(topic))),
            ),
            (
                "Lab",
                "move points, and watch the tree change",
                lambda: LabScreen(Lab.of_preset()),
            ),
            ("Mock exam", "against the clock", self._mocks),
            ("Progress", "mastery, mistakes and missed questions", ProgressScreen),
        ]
        return [
            ([(f" {name:<18}", "strong"), (about, "")], partial(self.open, screen))
            for name, about, screen in rows
        ]

    def action_level(self) -> None:
        self._level = (self._level + 1) % 4
        self.on_screen_resume()

    def action_choices(self) -> None:
        self._as_choices = not self._as_choices
        self.on_screen_resume()

    def _selection(self, *topic: str) -> Selection:
        return Selection(topic, level=self._level or None, choices=4 if self._as_choices else None)

    def _practice(self, *topic: str) -> Screen[None]:
        return QuizScreen(Quiz.adaptive(self._selection(*topic), self.store))

    def _by_topic(self, title: str, screen: Callable[[str], Screen[None]]) -> Screen[None]:
        return FixedMenu(
            title,
            [
                (f" {name}", partial(self.open, partial(screen, topic)))
                for topic, name in topics().items()
            ],
        )

    def _mocks(self) -> Screen[None]:
        def sit(name: str, negative: bool) -> None:
            self.app.switch_screen(
                MockScreen(Mock.open(name, self.store, negative_marking=negative))
            )

        rows: list[Choice] = []
        for name in sorted(built_in(), key=lambda name: name != "srm"):
            if self.store.unfinished_mock(name):
                rows.append((f" {name}: carry on where you left off", partial(sit, name, False)))
            else:
                rows.append((f" {name}", partial(sit, name, False)))
                rows.append((f" {name}, with negative marking", partial(sit, name, True)))
        return FixedMenu(
            "Mock exam",
            rows,
            [[("The clock starts at once. There is no feedback until you hand in.", "")]],
        )
