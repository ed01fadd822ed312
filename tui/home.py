"""The first screen: what to practise."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from quizgen.items.catalogue import TOPICS, families
from quizgen.items.selection import Selection, stream
from quizgen.study.quiz import Quiz

from .quiz import QuizScreen
from .sheet import TitleBar, content

_WELCOME = [
    [(" ┌──┴──┐   ", "group0"), ("quizgen", "strong")],
    [("┌┴┐  ┌─┴┐  ", "group0"), ("Hierarchical clustering and dendrograms,", "")],
    [("│ │ ┌┴┐ │  ", "group0"), ("on fresh data every time.", "")],
]


class HomeScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "level", "Level", id="level"),
        Binding("c", "choices", "Typed or choice", id="choices"),
        Binding("q", "app.quit", "Quit", id="leave"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._level = 0
        self._choices = False

    def compose(self) -> ComposeResult:
        topics = dict.fromkeys(family.topic for family in families())
        yield TitleBar()
        yield Static(content(_WELCOME), id="welcome")
        yield OptionList(
            Option(Content(" Ten questions on everything"), id=""),
            None,
            *(Option(Content(f" {TOPICS[topic]}"), id=topic) for topic in topics),
            id="menu",
        )
        yield Footer()

    def on_mount(self) -> None:
        level = f"Level {self._level}" if self._level else "Mixed levels"
        form = "multiple choice" if self._choices else "typed answers"
        self.query_one(TitleBar).show("Choose a quiz and press Enter", f"{level} · {form}")

    def action_level(self) -> None:
        self._level = (self._level + 1) % 4
        self.on_mount()

    def action_choices(self) -> None:
        self._choices = not self._choices
        self.on_mount()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        selection = Selection(
            topics=[event.option_id] if event.option_id else [],
            level=self._level or None,
            choices=4 if self._choices else None,
        )
        self.app.push_screen(QuizScreen(Quiz(stream(selection), selection.count)))
