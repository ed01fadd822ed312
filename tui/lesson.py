"""The screen on which a lesson is read."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Footer

from quizgen.render.char_grid import Line
from quizgen.render.text import lay_out
from quizgen.study.views import LessonView

from .keys import BACK
from .layout import LONGEST_LINE
from .screen_bases import ActivityScreen, ScrollingScreen
from .widgets import TextPane, TitleBar


class LessonScreen(ActivityScreen[LessonView], ScrollingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield TextPane(self._paint)
        yield Footer()

    def draw(self, previous: LessonView | None) -> None:
        self.title_bar.show(self.view.title)
        self.repaint_from_top()

    def _paint(self, width: int, height: int) -> list[Line]:
        return lay_out(self.view.blocks, min(width, LONGEST_LINE))
