"""The lab: a scatter plot and its dendrogram, linked."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click
from textual.widgets import Footer, Static

from quizgen.content.blocks import LinePlot, Scatter
from quizgen.core.tree import Tree
from quizgen.render import char_plots
from quizgen.render.canvas import Line, beside, widest
from quizgen.render.text import block_lines, lay_out, stack
from quizgen.study import lab_views
from quizgen.study.lab import Lab
from quizgen.study.quiz import Quiz

from .page import BACK, Page
from .quiz import QuizScreen
from .sheet import Sheet, TitleBar, target_at, with_target

_GAP = 2
_NARROWEST = 26


class LabScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus,equals_sign", "cut(1)", "Cut", key_display="+−", id="more-clusters"),
        Binding("minus", "cut(-1)", "Fewer", show=False, id="fewer-clusters"),
        Binding("l", "change('next_linkage')", "Linkage", id="linkage"),
        Binding("m", "change('next_metric')", "Metric", id="metric"),
        Binding("v", "change('next_view')", "View", id="view"),
        Binding("p", "change('next_preset')", "Preset", id="preset"),
        Binding("q", "quiz", "Quiz", id="quiz"),
        Binding("s", "change('toggle_standardise')", "Standardise", show=False, id="standardise"),
        Binding("c", "change('next_rival')", "Compare", show=False, id="compare"),
        Binding("r", "change('rotate')", "Rotate", show=False, id="rotate"),
        Binding("a", "change('add')", "Add", show=False, id="add"),
        Binding("x,delete", "change('remove')", "Remove", show=False, id="remove"),
        Binding("tab", "select(1)", "Next point", show=False, id="next-point"),
        Binding("shift+tab", "select(-1)", "Previous point", show=False, id="previous-point"),
        Binding("left", "move(-1, 0)", "Left", show=False, id="point-left"),
        Binding("right", "move(1, 0)", "Right", show=False, id="point-right"),
        Binding("up", "move(0, 1)", "Up", show=False, id="point-up"),
        Binding("down", "move(0, -1)", "Down", show=False, id="point-down"),
        BACK,
    ]

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab = lab

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Sheet(self._paint)
        yield Static(id="remarks")
        yield Footer()

    def on_mount(self) -> None:
        self._show()

    def on_click(self, event: Click) -> None:
        if (target := target_at(event)) is not None:
            self.action_select(target - self.lab.selected)

    def action_change(self, name: str) -> None:
        linkage = self.lab.linkage
        self._become(getattr(self.lab, name))
        if name == "next_metric" and self.lab.linkage != linkage:
            self.notify(f"The {linkage} linkage needs Euclidean distance, so it is changed too.")

    def action_cut(self, by: int) -> None:
        self._become(lambda: self.lab.cut_by(by))

    def action_move(self, across: int, up: int) -> None:
        self._become(lambda: self.lab.move(across, up))

    def action_select(self, by: int) -> None:
        self._become(lambda: self.lab.selecting(self.lab.selected + by))

    def action_quiz(self) -> None:
        self.open(lambda: QuizScreen(Quiz(self.lab.as_quiz(), self.store)))

    def _become(self, change: Callable[[], Lab]) -> None:
        self.attempt(lambda: setattr(self, "lab", change()))
        self._show()

    def _show(self) -> None:
        about, advice = lab_views.remarks(self.lab)
        keys = "Tab picks a point, arrows move it · a add · x remove · r rotate · s standardise"
        self.query_one(TitleBar).show(lab_views.settings(self.lab), f"view: {self.lab.view}")
        self.query_one("#remarks", Static).update(
            Content(f"{about}\n{advice}\n{keys}"), layout=False
        )
        self.sheet.repaint()

    def _paint(self, width: int, height: int) -> list[Line]:
        lab = self.lab

        def tree(tree: Tree, rows: int = height) -> list[Line]:
            return block_lines(
                lab_views.tree_figure(tree, lab.k, rows), (width - _GAP) // 2 + 4, rows
            )

        if lab.view == "heights":
            plot, verdict = lab_views.choosing_k(lab)
            assert isinstance(plot, LinePlot)
            left = char_plots.line_plot(plot, width // 2 + 4, height - 2)
            return _pair(
                left, lay_out(verdict, max(width - widest(left) - _GAP, _NARROWEST)), width
            )
        if lab.view == "compare":
            named = ((lab.linkage, lab.tree), (f"{lab.rival} (c changes it)", lab.rival_tree))
            left, right = (
                [
                    [(name, "strong")],
                    *block_lines(
                        lab_views.tree_figure(each, lab.k, height - 1),
                        (width - _GAP) // 2,
                        height - 1,
                    ),
                ]
                for name, each in named
            )
            return _pair(left, right, width)
        right = tree(lab.tree)
        room = width - widest(right) - _GAP
        room = room if room >= _NARROWEST else width
        figure = lab_views.data_figure(lab)
        if lab.view == "steps" or not figure:
            return _pair(lay_out(lab_views.next_step(lab), room), right, width)
        if isinstance(figure, Scatter):
            return _pair(
                char_plots.cloud(figure, room, height, lab.selected, with_target), right, width
            )
        rows = (height - 2) // 2
        right = tree(lab.tree, rows + 2)
        assert isinstance(figure, LinePlot)
        return char_plots.line_plot(figure, width, max(height - len(right) - 1, 5)) + right


def _pair(left: list[Line], right: list[Line], width: int) -> list[Line]:
    return (
        beside([left, right], _GAP)
        if widest(left) + _GAP + widest(right) <= width
        else stack([left, right])
    )
