"""The score at the end of a quiz, and each question to look at again."""

from collections import Counter
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from quizgen.render.canvas import Line
from quizgen.study.quiz import Quiz, Turn

from . import layout
from .page import Page
from .sheet import Sheet, TitleBar, content


class ResultsScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Done", id="back")]

    def __init__(self, quiz: Quiz) -> None:
        super().__init__()
        self._quiz = quiz

    def compose(self) -> ComposeResult:
        turns = self._quiz.closed_turns
        yield TitleBar("Results")
        yield Static(content(self._summary()), id="summary")
        yield OptionList(*(content([_row(i, turn)]) for i, turn in enumerate(turns, 1)), id="turns")
        yield Footer()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.push_screen(ReviewScreen(self._quiz.closed_turns, event.option_index))

    def _summary(self) -> list[Line]:
        verdicts = [turn.verdict for turn in self._quiz.turns if turn.verdict]
        names = Counter(verdict.mistake.name for verdict in verdicts if verdict.mistake)
        lines: list[Line] = [[(f"Score: {self._quiz.score_text}", "strong")]]
        for name, times in names.most_common(3):
            lines.append([(f"• {name}{f' ({times} times)' if times > 1 else ''}.", "")])
        return [*lines, [("Choose a question and press Enter to go over it.", "axis")]]


class ReviewScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1)", "Previous", id="previous"),
        Binding("right", "move(1)", "Next", id="following"),
        Binding("escape", "dismiss", "Back", id="back"),
    ]

    def __init__(self, turns: list[Turn], index: int) -> None:
        super().__init__()
        self._turns = turns
        self._index = index

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Sheet(lambda width, _: layout.marked(self._turns[self._index], width))
        yield Footer()

    def on_mount(self) -> None:
        self.action_move(0)

    def action_move(self, by: int) -> None:
        self._index = (self._index + by) % len(self._turns)
        item = self._turns[self._index].item
        self.query_one(TitleBar).show(f"{self._index + 1} · {item.title}", item.id)
        self.sheet.repaint()
        self.sheet.scroll_home(animate=False)


def _row(number: int, turn: Turn) -> Line:
    role = "right" if turn.score == 1 else "wrong"
    return [(f"{number:>2}  ", ""), (f"{turn.headline:<20}", role), (turn.item.title, "")]
