"""The application: its first screen, theme and keys."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from quizgen.study.lab import Lab
from quizgen.study.mock import Mock
from quizgen.study.quiz import Quiz
from quizgen.study.store import Store

from .help import HelpScreen
from .home import HomeScreen
from .lab import LabScreen
from .mock import MockScreen
from .quiz import QuizScreen


class QuizgenApp(App[None]):
    """Opens on `activity` and ends with it; without one, opens on the home screen."""

    TITLE = "quizgen"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "help", "Help", id="help"),
        Binding("f2", "toggle_dark", "Light or dark", show=False, id="theme"),
        Binding("ctrl+c,ctrl+q", "quit", "Quit", show=False, priority=True, id="quit"),
    ]

    def __init__(
        self,
        store: Store,
        activity: Quiz | Mock | Lab | None = None,
        keys: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self._store, self._activity, self._keys = store, activity, keys or {}
        self.animation_level = "none"

    def on_mount(self) -> None:
        self.set_keymap(self._keys)
        screen: Screen[None]
        match self._activity:
            case Quiz():
                screen = QuizScreen(self._activity)
            case Mock():
                screen = MockScreen(self._activity)
            case Lab():
                screen = LabScreen(self._activity, self._store)
            case None:
                screen = HomeScreen(self._store)
        self.push_screen(screen, lambda _: self.exit())
        if self._store.notice:
            self.notify(self._store.notice, severity="warning", timeout=20, markup=False)

    def action_help(self) -> None:
        if not isinstance(self.screen, HelpScreen):
            self.push_screen(HelpScreen(lab=isinstance(self.screen, LabScreen)))
