"""What every activity provides: a view of itself, and an outcome for each action."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.errors import Refusal
from quizgen.study.actions import Action
from quizgen.study.store import NotSaved
from quizgen.study.views import AnyView, Notice


@dataclass(frozen=True)
class Outcome:
    """Where an action leads, which the session carries out.

    An activity that `closes` may pass an action on to the one beneath it. One that both closes and
    `opens` another is replaced by it.
    """

    closes: bool = False
    passes_on: Action | None = None
    opens: Activity | None = None
    notices: tuple[Notice, ...] = ()


STAY = Outcome()
CLOSE = Outcome(closes=True)


class Activity(ABC):
    """One thing that a student is doing, such as a quiz or a menu."""

    @abstractmethod
    def view(self) -> AnyView:
        """What to draw now. It changes nothing."""

    @abstractmethod
    def open_actions(self) -> Sequence[type[Action]]:
        """The kinds of action that can be taken now."""

    @abstractmethod
    def _perform(self, action: Action) -> Outcome:
        """Carries out an action that is open. It may raise `Refusal`."""

    def act(self, action: Action) -> Outcome:
        """Carries out an action, and turns a refusal into a notice.

        An action that is not open is ignored, since a click may arrive after the view has changed.
        """
        if type(action) not in self.open_actions():
            return STAY
        try:
            return self._perform(action)
        except Refusal as refusal:
            return Outcome(notices=(notice_of(refusal),))

    def refresh(self) -> None:  # noqa: B027 - most activities have nothing to read
        """Reads again what other activities may have changed. It may raise `Refusal`."""

    def _action_names(self) -> tuple[str, ...]:
        return tuple(action.name() for action in self.open_actions())


def notice_of(refusal: Refusal) -> Notice:
    if isinstance(refusal, NotSaved):
        return Notice(str(refusal), "failure")
    return Notice(str(refusal), "refusal")
