"""What screens have in common: drawing an activity's view, and scrolling a pane."""

from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from quizgen.study.actions import Action
from quizgen.study.views import Reply, View

from .keys import action_sent
from .widgets import TextPane, TitleBar

V = TypeVar("V", bound=View)

# Takes an action from a screen to the session. It gives None if that screen is out of date.
Dispatch = Callable[[Screen[None], Action], Reply | None]
# Under each heading, a table of keys or terms with their meanings.
HelpSections = dict[str, dict[str, str]]


class ActivityScreen(Screen[None], Generic[V]):
    """Draws the views of one activity, and sends it actions. It knows no other screen."""

    # Shown in place of the help that is made from the screen's bindings.
    OWN_HELP: ClassVar[HelpSections | None] = None

    def __init__(self, view: V, dispatch: Dispatch) -> None:
        super().__init__()
        self.view = view
        self._dispatch = dispatch
        self._has_drawn = False

    @property
    def title_bar(self) -> TitleBar:
        return self.query_one(TitleBar)

    def draw(self, previous: V | None) -> None:
        """Brings the widgets up to date with `self.view`. `previous` is what they show now."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self._has_drawn = True
        self.draw(None)

    def show(self, view: V) -> None:
        previous, self.view = self.view, view
        if self._has_drawn and view != previous:
            self.draw(previous)

    def send(self, action: Action) -> Reply | None:
        return self._dispatch(self, action)

    def action_send(self, encoded: str) -> None:
        self.send(action_sent(encoded))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Hides the keys of the actions that are not open."""
        if action != "send":
            return True
        return action_sent(str(parameters[0])).name() in self.view.actions


class ScrollingScreen(Screen[None]):
    """A screen that is mostly one `TextPane`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll_lines(-1)", "Scroll up", show=False, id="scroll-up"),
        Binding("down", "scroll_lines(1)", "Scroll down", show=False, id="scroll-down"),
        Binding("pageup", "scroll_pages(-1)", "Page up", show=False, id="page-up"),
        Binding("pagedown", "scroll_pages(1)", "Page down", show=False, id="page-down"),
    ]

    @property
    def pane(self) -> TextPane:
        return self.query_one(TextPane)

    def repaint_from_top(self) -> None:
        self.pane.repaint()
        self.pane.scroll_home(animate=False)

    def action_scroll_lines(self, lines: int) -> None:
        self.pane.scroll_relative(y=lines, animate=False)

    def action_scroll_pages(self, pages: int) -> None:
        self.action_scroll_lines(pages * max(1, self.pane.size.height - 2))
