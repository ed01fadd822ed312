"""One run of questions, with its answers, hints and score."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice

from quizgen.content.blocks import Blocks, Strong, paragraph
from quizgen.content.notation import decimal
from quizgen.core.exact import rounded
from quizgen.errors import Refusal, Unreadable
from quizgen.items.build import build, identity
from quizgen.items.grading import ROUNDING_SLIP
from quizgen.items.item import Item
from quizgen.items.recipe import Recipe, item_seed
from quizgen.items.selection import Selection, stream
from quizgen.study.record import Habit
from quizgen.study.store import Store
from quizgen.study.turn import Turn
from quizgen.study.tutor import Tutor

DRILL_LENGTH = 5


class Quiz:
    def __init__(
        self, selection: Selection, store: Store, items: Iterator[Item] | None = None
    ) -> None:
        """Serves `items`, or else just those that `quizgen generate` writes."""
        self._items = items or stream(selection)
        self._data = selection.data
        self.store = store
        self.count = selection.count
        self.turns = [Turn(next(self._items))]

    @classmethod
    def adaptive(cls, selection: Selection, store: Store) -> Quiz:
        return cls(selection, store, Tutor(selection, store).items())

    @classmethod
    def drill(cls, habit: Habit, store: Store) -> Quiz:
        """Questions on each of which that mistake would show."""
        selection = Selection(families=[habit.family], count=DRILL_LENGTH)
        return cls(selection, store, Tutor(selection, store).items(drilling=habit))

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def closed_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.closed]

    @property
    def score_text(self) -> str:
        """Such as "2.5/3", over the questions closed so far."""
        points = sum((turn.score for turn in self.turns), Fraction(0))
        return f"{decimal(rounded(points, 2))}/{len(self.closed_turns)}"

    def recurring(self) -> list[Habit]:
        """The recurring mistakes that were made in this quiz."""
        made = {t.verdict.mistake.name for t in self.turns if t.verdict and t.verdict.mistake}
        return [habit for habit in self.store.habits() if habit.recurring and habit.name in made]

    def hint(self) -> Blocks:
        if self.turn.hints_shown == len(self.turn.item.hints):
            return paragraph(Strong(("No more hints.",)), " Skip to see the solution.")
        self.turns[-1] = replace(self.turn, hints_shown=self.turn.hints_shown + 1)
        return self.turn.hints[-1]

    def answer(self, text: str) -> None:
        """Raises `Unreadable` or `NotSaved`, and then the question stays open."""
        marked = self.turn.answered(text)
        mistake = marked.verdict and marked.verdict.mistake
        if mistake and mistake.id == ROUNDING_SLIP:
            raise Unreadable(f"Give more decimals. {self.turn.item.response.instruction}")
        self.store.record([marked])
        self.turns[-1] = marked

    def skip(self) -> None:
        self.turns[-1] = replace(self.turn, closed=True)

    def prepare(self) -> None:
        """Build the next question while the student reads this one's solution."""
        try:
            self._items = chain(list(islice(self._items, 1)), self._items)
        except Refusal as refusal:
            self._items = _raising(refusal)

    def advance(self) -> bool:
        """Open the next question; False if there is none."""
        item = next(self._items, None)
        if item:
            self.turns.append(Turn(item))
        return item is not None

    def another(self) -> None:
        """A fresh item like the present one: in its place if it is open, else as an extra."""
        recipe, _ = Recipe.from_id(self.turn.item.id, self._data)
        seen = {identity(turn.item) for turn in self.turns}
        for attempt in range(30):
            with suppress(Refusal):
                item = build(recipe._replace(seed=item_seed(recipe.seed, attempt)))
                if identity(item) not in seen:
                    break
        else:
            raise Refusal("There is no other question like this one.")
        if self.turn.closed:
            self.count += 1
        else:
            self.turns.pop()
        self.turns.append(Turn(item))


def _raising(refusal: Refusal) -> Iterator[Item]:
    yield from ()
    raise refusal
