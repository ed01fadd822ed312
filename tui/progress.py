"""The screen of mastery and recurring mistakes."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from quizgen.render.char_grid import Line
from quizgen.study.actions import OfferReset, ShowMissed
from quizgen.study.views import ProgressRow, ProgressView

from .keys import BACK, sends, with_keys
from .menu import ListLine, ListScreen

_BAR_CELLS = 10


class ProgressScreen(ListScreen[ProgressView]):
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("m", sends(ShowMissed()), "Missed questions", id="missed"),
        Binding("r", sends(OfferReset()), "Reset", id="reset"),
    ]

    def heading(self) -> tuple[str, str]:
        return self.view.title, with_keys(self.view.guidance)

    def preface(self) -> list[Line]:
        return [[(self.view.overview, "strong")], [(self.view.advice, "")]]

    def list_lines(self) -> list[ListLine]:
        lines = []
        for section in self.view.sections:
            lines.append(ListLine([(section.heading, "cut")]))
            lines += [ListLine(_row_line(row), row.id) for row in section.rows]
        return lines


def _row_line(row: ProgressRow) -> Line:
    if row.mastery is None:
        return [(f" {row.name}", "")]
    filled = round(_BAR_CELLS * row.mastery)
    return [
        (f" {row.name:<36}", ""),
        ("█" * filled, "group0"),
        ("░" * (_BAR_CELLS - filled), "axis"),
        (f" {row.mastery:>4.0%}  {row.note}", ""),
    ]
