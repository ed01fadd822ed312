"""The application: its screens, theme and keys."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from quizgen.study.quiz import Quiz

from .help import HelpScreen
from .home import HomeScreen
from .quiz import QuizScreen


class QuizgenApp(App[None]):
    TITLE = "quizgen"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "help", "Help", id="help"),
        Binding("f2", "toggle_dark", "Light or dark", show=False, id="theme"),
        Binding("ctrl+c,ctrl+q", "quit", "Quit", show=False, priority=True, id="quit"),
    ]

    def __init__(self, quiz: Quiz | None = None) -> None:
        super().__init__()
        self._quiz = quiz
        self.animation_level = "none"

    def on_mount(self) -> None:
        if self._quiz:
            self.push_screen(QuizScreen(self._quiz), lambda _: self.exit())
        else:
            self.push_screen(HomeScreen())

    def action_help(self) -> None:
        if not isinstance(self.screen, HelpScreen):
            self.push_screen(HelpScreen())
