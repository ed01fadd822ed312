"""The lab's screen: a scatter plot and its dendrogram, linked."""

import textwrap
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click
from textual.widgets import Footer, Static

from quizgen.render.char_grid import Line
from quizgen.study import actions
from quizgen.study.actions import Action, Move, MovePoint
from quizgen.study.views import LabView

from .keys import BACK, sends, with_keys
from .lab_layout import panel_lines
from .screen_bases import ActivityScreen, HelpSections, ScrollingScreen
from .widgets import TextPane, TitleBar, target_at

_KEYS_LINE = "Tab picks a point, arrows move it · a add · x remove · r rotate · s standardise"
_MOST_ACCOUNT_LINES = 2  # More would take too many of the figure's rows at 80 × 24.


def _unlisted(key: str, action: Action, description: str, binding_id: str) -> Binding:
    """A key for which the footer has no room."""
    return Binding(key, sends(action), description, show=False, id=binding_id)


class LabScreen(ActivityScreen[LabView], ScrollingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "plus,equals_sign",
            sends(actions.MoreClusters()),
            "Cut",
            key_display="+−",
            id="more-clusters",
        ),
        _unlisted("minus", actions.FewerClusters(), "Fewer", "fewer-clusters"),
        Binding("l", sends(actions.NextLinkage()), "Linkage", id="linkage"),
        Binding("m", sends(actions.NextMetric()), "Metric", id="metric"),
        Binding("v", sends(actions.NextPanel()), "View", id="view"),
        Binding("p", sends(actions.NextPreset()), "Preset", id="preset"),
        Binding("q", sends(actions.StartQuiz()), "Quiz", id="quiz"),
        _unlisted("s", actions.ToggleStandardise(), "Standardise", "standardise"),
        _unlisted("c", actions.NextRival(), "Compare", "compare"),
        _unlisted("r", actions.Rotate(), "Rotate", "rotate"),
        _unlisted("a", actions.AddPoint(), "Add", "add"),
        _unlisted("x,delete", actions.RemovePoint(), "Remove", "remove"),
        _unlisted("tab", Move(1), "Next point", "next-point"),
        _unlisted("shift+tab", Move(-1), "Previous point", "previous-point"),
        _unlisted("left", MovePoint(-1, 0), "Left", "point-left"),
        _unlisted("right", MovePoint(1, 0), "Right", "point-right"),
        _unlisted("up", MovePoint(0, 1), "Up", "point-up"),
        _unlisted("down", MovePoint(0, -1), "Down", "point-down"),
        BACK,
    ]
    OWN_HELP: ClassVar[HelpSections | None] = {
        "In the lab": {
            "+ −": "move the cut; in the steps view, undo or make a merge",
            "l  m  s": "change the linkage, the metric, or standardising",
            "Tab, or a click": "pick a point; the arrow keys move it",
            "a  x": "add a point beside it, or remove it",
            "r": "rotate the merge that next takes in its cluster",
            "v": "the next view: tree, steps, compare, heights",
            "c": "compare with another linkage",
            "p": "the next preset",
            "q": "a quiz on these data",
            "PgUp PgDn": "scroll",
        }
    }

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield TextPane(self._paint)
        yield Static(id="remarks")
        yield Footer()

    def on_click(self, event: Click) -> None:
        if (target := target_at(event)) is not None:
            self.send(actions.SelectPoint(target))

    def on_resize(self) -> None:
        self._draw_remarks()

    def draw(self, previous: LabView | None) -> None:
        self.title_bar.show(self.view.settings, self.view.panel_name)
        self._draw_remarks()
        self.pane.repaint()

    def _draw_remarks(self) -> None:
        view = self.view
        if view.account:
            width = max(self.app.size.width - 1, 16)
            advice = textwrap.wrap(
                view.account, width, max_lines=_MOST_ACCOUNT_LINES, placeholder=" …"
            )
        else:
            advice = [with_keys(view.advice)]
        lines = [view.remark, *advice, _KEYS_LINE]
        remarks = self.query_one("#remarks", Static)
        remarks.styles.height = len(lines)
        remarks.update(Content("\n".join(lines)), layout=False)

    def _paint(self, width: int, height: int) -> list[Line]:
        return panel_lines(self.view.panel, width, height)
