"""The one object that a front end talks to."""

from quizgen.errors import Refusal
from quizgen.study.actions import Action, Tick
from quizgen.study.activity import Activity, notice_of
from quizgen.study.views import Notice, Reply


class Session:
    """A stack of activities. Actions go to the one on top, and its view comes back."""

    def __init__(self, first: Activity, warning: str = "") -> None:
        """`warning` is shown at the start, and says for instance that nothing is being saved."""
        self._warning = warning
        self._stack = {0: first}
        self._last_number = 0

    def start(self) -> Reply:
        """The first view."""
        notices = self._refresh()
        if self._warning:
            notices.append(Notice(self._warning, "warning"))
        return self._reply(notices)

    def act(self, action: Action) -> Reply:
        notices: list[Notice] = []
        if isinstance(action, Tick):
            # A mock's clock runs on beneath whatever the mock has opened.
            for covered in self._activities()[:-1]:
                notices += covered.act(Tick(hidden=True)).notices
        notices += self._deliver(action)
        return self._reply(notices)

    def _activities(self) -> list[Activity]:
        return list(self._stack.values())

    def _deliver(self, action: Action) -> list[Notice]:
        if not self._stack:
            return []
        outcome = self._activities()[-1].act(action)
        notices = list(outcome.notices)
        if outcome.closes:
            self._stack.popitem()
        if outcome.opens:
            self._last_number += 1
            self._stack[self._last_number] = outcome.opens
        elif outcome.passes_on:
            notices += self._deliver(outcome.passes_on)
        elif outcome.closes and self._stack:
            notices += self._refresh()
        return notices

    def _refresh(self) -> list[Notice]:
        try:
            self._activities()[-1].refresh()
        except Refusal as refusal:
            return [notice_of(refusal)]
        return []

    def _reply(self, notices: list[Notice]) -> Reply:
        view = self._activities()[-1].view() if self._stack else None
        return Reply(view, tuple(self._stack), tuple(notices))
