"""Marking the parts of one question together."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from quizgen.answers.letters import LETTERS
from quizgen.content.blocks import paragraph
from quizgen.items.follow_through.quantities import quantities_of
from quizgen.items.follow_through.quantity import Quantity
from quizgen.items.follow_through.workings import Working
from quizgen.items.grading import Verdict
from quizgen.items.item import Item


class Graded(NamedTuple):
    """An answer, and its verdict as a question on its own."""

    text: str
    verdict: Verdict


class FollowedThrough(Verdict):
    """Full marks for a wrong answer that the answer to the part lettered `origin` leads to."""

    origin: str

    @classmethod
    def of(cls, alone: Verdict, origin: str, working: Working) -> FollowedThrough:
        feedback = paragraph(
            f"These marks are for following through from part ({origin}). This is not the right "
            f"answer, but it is what {working.source} in ({origin}) leads to, so that slip costs "
            "you only once."
        )
        verdict = cls(Fraction(1), alone.reading, None, feedback)
        verdict.origin = origin
        return verdict

    @property
    def headline(self) -> str:
        return "Followed through"


def follow_through(items: Sequence[Item], answers: Sequence[Graded | None]) -> list[Verdict | None]:
    """The verdict on each part. A blank or unreadable one has None, and passes nothing on."""
    verdicts = [answer.verdict if answer else None for answer in answers]
    wrong = {
        place: answer
        for place, answer in enumerate(answers)
        if answer and answer.verdict.score not in (None, 1)
    }
    if len(wrong) < 2:
        return verdicts

    quantities = quantities_of(items)
    slips: list[_Slip] = []
    for place, answer in wrong.items():
        quantity = quantities[place]
        if not quantity:
            continue
        part = _WrongPart(items[place], quantity, answer)
        for slip in slips:
            if carried := slip.carry_into(part):
                verdicts[place] = FollowedThrough.of(answer.verdict, slip.letter, carried)
                break
        else:
            slips.append(_Slip(LETTERS[place], part))
    return verdicts


class _WrongPart:
    def __init__(self, item: Item, quantity: Quantity, answer: Graded) -> None:
        self._quantity = quantity
        self.workings = quantity.workings
        self._is_named = answer.verdict.mistake is not None
        self._chosen = next((x for x in item.options if x.letter == answer.verdict.reading), None)
        if self._chosen:
            self._value = quantity.value_of(self._chosen)
        else:
            self._value = quantity.key.read_so_far(answer.text)

    @property
    def shows_working(self) -> bool:
        return self._quantity.shows_working and not self._chosen

    def comes_from(self, working: Working) -> bool:
        value = self._quantity.value(working)
        if value is None:
            return False
        if self._chosen:
            return self._quantity.offers(self._chosen, value)
        return self._quantity.key.matches(self._value, value)

    def explanations(self) -> list[Working]:
        """Every working that gives this answer, the most telling first."""
        typed = not self._chosen
        found = list(filter(self.comes_from, self.workings.by_another_method))
        if self._value is not None:
            found += self._quantity.own_workings(self._value, named=self._is_named, typed=typed)
        if typed:  # Most options are some near miss, so choosing one is no sign of this slip.
            found += filter(self.comes_from, self.workings.overlooking_a_pair)
        return found


class _Slip:
    """A wrong answer that follows from no earlier one, and the workings that may lie behind it."""

    def __init__(self, letter: str, part: _WrongPart) -> None:
        self.letter = letter
        self._part = part
        self._possible: list[Working] | None = None

    def carry_into(self, later: _WrongPart) -> Working | None:
        """The working that gives both answers, if there is one."""
        if later.workings is not self._part.workings:
            return None
        if self._possible is None:
            self._possible = self._part.explanations()
        fitting = [
            working
            for working in self._possible
            if (working.earned or later.shows_working) and later.comes_from(working)
        ]
        if not fitting:
            return None
        self._possible = fitting  # A further part must keep to the same slip.
        return fitting[0]
