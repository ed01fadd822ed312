"""What a part asks of a working, and what a wrong answer to it commits a student to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar

from quizgen.answers.key import Key
from quizgen.distractors.ranges import Range
from quizgen.items.follow_through.workings import Working, Workings
from quizgen.items.item import Item, Option


class Quantity:
    """One part's question, as something to read off any working."""

    # Whether a typed answer is itself the whole calculation, and so cannot be copied from a part.
    shows_working: ClassVar[bool] = False

    def __init__(self, item: Item, workings: Workings) -> None:
        self.givens = item.givens
        self.key: Key[Any] = item.answer
        self.workings = workings
        self.right = workings.right

    @staticmethod
    def merges_stated(item: Item) -> int:
        """How many opening merges the question takes as made."""
        return 0

    def value(self, working: Working) -> Any:
        """The answer that the working gives, or None if it gives none."""
        raise NotImplementedError

    def value_of(self, option: Option) -> Any:
        """The one answer that an option stands for. A range or a drawing has none."""
        return self.key.read(option.about["value"]) if "value" in option.about else None

    def offers(self, option: Option, value: Any) -> bool:
        """Whether a student who has that value would choose that option."""
        about = option.about
        if "low" in about:
            return Range(about["low"], about["high"]).holds(float(value))
        return self.key.matches(self.value_of(option), value)

    def own_workings(self, answer: Any, *, named: bool, typed: bool) -> Iterator[Working]:
        """The workings that take a wrong answer as true. A `named` one is a known mistake's."""
        return iter(())
