"""The screen on which a mock exam is sat."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from quizgen.exams.papers import points_text
from quizgen.items.item import Item
from quizgen.render.canvas import Line
from quizgen.render.text import lay_out
from quizgen.study.mock import Mock, clock_text

from . import layout
from .answering import Answering
from .menu import Confirm
from .results import results
from .sheet import TitleBar

_SIGNS = {"answered": "●", "blank": "○", "unreadable": "?"}
_SAVE_EVERY = 5


class MockScreen(Answering):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "move(-1)", "Back", id="earlier", tooltip="the question before"),
        Binding(
            "ctrl+n", "move(1)", "On", id="later", tooltip="the next question; Enter goes there too"
        ),
        Binding(
            "ctrl+t",
            "flag",
            "Flag",
            id="flag",
            tooltip="flag or unflag; at the top, ! is flagged, ● answered, ○ blank, ? unreadable",
        ),
        Binding(
            "ctrl+g", "hand_in", "Hand in", id="hand-in", tooltip="hand in, and see your marks"
        ),
        Binding(
            "escape",
            "pause",
            "Pause",
            id="pause",
            tooltip="stop the clock and leave; you can resume",
        ),
    ]

    def __init__(self, mock: Mock) -> None:
        super().__init__()
        self.mock = mock

    @property
    def item(self) -> Item:
        return self.mock.tasks[self.mock.sitting.place].item

    def on_mount(self) -> None:
        self._clock = self.set_interval(1, self._tick)
        self._show_question()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "build" or self.can_build()

    def paint(self, width: int, height: int) -> list[Line]:
        return layout.question(self.item, width, height)

    def on_input_changed(self) -> None:
        if self.box.value != self.mock.sitting.answers[self.mock.sitting.place]:
            self.attempt(lambda: self.mock.write(self.box.value))
        self.show_reading()
        self._show_title()

    def on_input_submitted(self) -> None:
        place = self.mock.sitting.place
        if problem := self.mock.problem(place):
            self.say(f"As it stands, this would earn nothing. {problem}", refused=True)
        elif place + 1 == len(self.mock.tasks):
            self.action_hand_in()
        else:
            self.action_move(1)

    def action_move(self, by: int) -> None:
        self.attempt(lambda: self.mock.write(self.box.value))
        self.attempt(lambda: self.mock.go(self.mock.sitting.place + by))
        self._show_question()

    def action_flag(self) -> None:
        self.attempt(self.mock.flag)
        self._show_title()

    def action_pause(self) -> None:
        self.action_move(0)
        self.notify("The clock is stopped. Choose the same exam to carry on.")
        self.leave()

    def action_hand_in(self) -> None:
        self.app.push_screen(
            Confirm("Hand in?", self.mock.loose_ends, " Not yet", " Hand in", self._hand_in)
        )

    def _tick(self) -> None:
        self._show_title()
        if self.mock.over and self.is_active:
            self._clock.stop()
            self.notify("Time is up.")
            self._hand_in()
        elif round(self.mock.remaining) % _SAVE_EVERY == 0:
            self.attempt(self.mock.save)

    def _hand_in(self) -> None:
        mock = self.mock
        if mock.turns or not self.attempt(mock.hand_in):
            return
        self._clock.stop()
        summary: list[Line] = [
            [(f"Score: {mock.score_text}", "strong")],
            *filter(None, lay_out(mock.by_topic(), 76)),
        ]
        times = [f"{clock_text(seconds):>5}" for seconds in mock.sitting.seconds]
        labels = [task.label for task in mock.tasks]
        self.app.push_screen(results(mock.title, summary, mock.turns, labels, times), self.leave)

    def _show_question(self) -> None:
        self.box.value = self.mock.sitting.answers[self.mock.sitting.place]
        self.box.cursor_position = len(self.box.value)
        self.show_reading()
        self._show_title()
        self.show_afresh()

    def _show_title(self) -> None:
        mock, sitting = self.mock, self.mock.sitting
        task = mock.tasks[sitting.place]
        signs = [
            "!" if flagged else _SIGNS[mock.status(place)]
            for place, flagged in enumerate(sitting.flagged)
        ]
        signs[sitting.place] = f"[{signs[sitting.place]}]"
        flag = " · flagged" * sitting.flagged[sitting.place]
        left = f"Question {task.label} · {points_text(task.points)}{flag}  {''.join(signs)}"
        self.query_one(TitleBar).show(left, f"{clock_text(mock.remaining)} left")
