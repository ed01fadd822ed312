"""The application: its first screen, theme and keys."""

from __future__ import annotations

import importlib
from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from quizgen.study.store import Store

from .help import HelpScreen

if TYPE_CHECKING:
    from quizgen.study.lab import Lab
    from quizgen.study.mock import Mock
    from quizgen.study.quiz import Quiz


class QuizgenApp(App[None]):
    """Opens on `activity` and ends with it; without one, opens on the home screen."""

    TITLE = "quizgen"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "help", "Help", id="help"),
        Binding(
            "f2", "toggle_dark", "Light or dark", show=False, id="theme", tooltip="light or dark"
        ),
        Binding(
            "ctrl+c,ctrl+q", "quit", "Quit", show=False, priority=True, id="quit", tooltip="quit"
        ),
    ]

    def __init__(
        self,
        store: Store,
        activity: Quiz | Mock | Lab | None = None,
        keys: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.store, self._activity, self._keys = store, activity, keys or {}
        self.animation_level = "none"

    def on_mount(self) -> None:
        self.set_keymap(self._keys)
        # Only the screen that is wanted is loaded: a Quiz opens quiz.QuizScreen, and so on.
        name = type(self._activity).__name__ if self._activity else "Home"
        module = importlib.import_module(f".{name.lower()}", __package__)
        screen = getattr(module, f"{name}Screen")(*filter(None, [self._activity]))
        self.push_screen(screen, lambda _: self.exit())
        if self.store.notice:
            self.notify(self.store.notice, severity="warning", timeout=20, markup=False)

    def action_help(self) -> None:
        if not isinstance(self.screen, HelpScreen):
            keys: dict[str, str] = {}
            active = self.screen.active_bindings.values()
            for _, binding, *_ in sorted(active, key=lambda each: each.node is self):
                if binding.tooltip and binding.tooltip not in keys.values():
                    keys[binding.key.title().replace("Escape", "Esc")] = binding.tooltip
            self.push_screen(HelpScreen(keys, lab=hasattr(self.screen, "lab")))


@cache
def action_names() -> set[str]:
    """The id of every binding."""
    modules = ("home", "quiz", "mock", "lab", "progress", "results", "builder", "answering", "page")
    things = [vars(importlib.import_module(f".{name}", __package__)).values() for name in modules]
    owners = [QuizgenApp, *(each for each in chain(*things) if isinstance(each, type))]
    bindings = (binding for owner in owners for binding in vars(owner).get("BINDINGS", ()))
    return {binding.id for binding in bindings if isinstance(binding, Binding) and binding.id}
