"""The first menu: what to work on today."""

from collections.abc import Callable, Sequence
from functools import partial

from quizgen.items.catalogue import topics
from quizgen.items.family import LEVELS
from quizgen.items.selection import Selection
from quizgen.study.actions import Action, Choose, NextLevel, ToggleChoices
from quizgen.study.activity import STAY, Activity, Outcome
from quizgen.study.lab.activity import LabActivity
from quizgen.study.lab.state import Lab
from quizgen.study.lessons import LessonActivity
from quizgen.study.menus import Menu, MenuEntry, opening, outcome_of_choosing
from quizgen.study.mock.menu import mock_menu
from quizgen.study.mock.sitting import Clock
from quizgen.study.practice.activity import QuizActivity
from quizgen.study.practice.quiz import Quiz
from quizgen.study.progress.activity import ProgressActivity
from quizgen.study.progress.summary import summarise
from quizgen.study.store import Store
from quizgen.study.views import Control, HomeView, MenuRow

_TAGLINE = ("Hierarchical clustering and dendrograms,", "on fresh data every time.")
_LEVEL_SETTINGS = (None, *LEVELS)  # With None, the level adapts.
_OPTIONS_A_QUESTION = 4


class HomeActivity(Activity):
    def __init__(self, store: Store, clock: Clock) -> None:
        """`clock` times any mock that is started from here."""
        self._store = store
        self._clock = clock
        self._level: int | None = None
        self._as_choices = False
        self._advice = ""

    def refresh(self) -> None:
        self._advice = summarise(self._store).advice

    def view(self) -> HomeView:
        level = f"Level {self._level}" if self._level else "Level adapts"
        answers = "multiple choice" if self._as_choices else "typed answers"
        return HomeView(
            title=("Choose, and press ", Control(Choose.name())),
            settings=f"{level} · {answers}",
            tagline=_TAGLINE,
            advice=self._advice,
            rows=tuple(entry.row for entry in self._entries()),
            actions=self._action_names(),
        )

    def open_actions(self) -> Sequence[type[Action]]:
        return (Choose, NextLevel, ToggleChoices)

    def _perform(self, action: Action) -> Outcome:
        match action:
            case Choose(row):
                return outcome_of_choosing(row, self._entries())
            case NextLevel():
                following = _LEVEL_SETTINGS.index(self._level) + 1
                self._level = _LEVEL_SETTINGS[following % len(_LEVEL_SETTINGS)]
            case ToggleChoices():
                self._as_choices = not self._as_choices
        return STAY

    def _entries(self) -> list[MenuEntry]:
        return [
            opening(
                MenuRow("practise", "Practise", "ten questions, chosen for you"), self._practice
            ),
            opening(
                MenuRow("topic", "Practise a topic", "the same, on one topic"),
                lambda: _topic_menu("Practise a topic", self._practice),
            ),
            opening(
                MenuRow("mixed", "Mixed quiz", "ten at random, from every topic"),
                lambda: QuizActivity(Quiz(self._selection(), self._store)),
            ),
            opening(
                MenuRow("lessons", "Lessons", "a page on each topic"),
                lambda: _topic_menu("Lessons", LessonActivity),
            ),
            opening(
                MenuRow("lab", "Lab", "move points, and watch the tree change"),
                lambda: LabActivity(Lab.of_preset(), self._store),
            ),
            opening(
                MenuRow("mock", "Mock exam", "against the clock"),
                lambda: mock_menu(self._store, self._clock),
            ),
            opening(
                MenuRow("progress", "Progress", "mastery, mistakes and missed questions"),
                lambda: ProgressActivity(self._store),
            ),
        ]

    def _selection(self, topic: str | None = None) -> Selection:
        choices = _OPTIONS_A_QUESTION if self._as_choices else None
        return Selection([topic] if topic else [], level=self._level, choices=choices)

    def _practice(self, topic: str | None = None) -> Activity:
        return QuizActivity(Quiz.adaptive(self._selection(topic), self._store))


def _topic_menu(title: str, start: Callable[[str], Activity]) -> Menu:
    entries = [
        opening(MenuRow(topic, name), partial(start, topic)) for topic, name in topics().items()
    ]
    return Menu(title, entries)
