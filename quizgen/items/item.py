"""The frozen item. It can be shown and graded with no family code, and is stored as it is here."""

from typing import Any

from msgspec import Struct

from quizgen.answers import AnyKey, ChoiceKey, SelectKey
from quizgen.content.blocks import Blocks
from quizgen.items.givens import Givens


class Option(Struct, frozen=True):
    """`about` is what the option claims, as data, so that other software can check it."""

    letter: str
    correct: bool
    mistake: str | None
    body: Blocks
    why: Blocks
    about: dict[str, Any]


def lettered_key(options: tuple[Option, ...], single: bool) -> AnyKey:
    right = tuple(option.letter for option in options if option.correct)
    return ChoiceKey(right[0], len(options)) if single else SelectKey(right, len(options))


class KnownMistake(Struct, frozen=True):
    """A mistake is known by its `id`. `text` is the typed answer that it leads to.

    `name` tells the student what they did, and `label` is a neutral name for reports.
    """

    id: str
    name: str
    text: str
    why: Blocks
    label: str = ""

    @property
    def neutral_name(self) -> str:
        return self.label or neutral_name_of(self.id)


def neutral_name_of(mistake_id: str) -> str:
    """For a mistake whose wording gives no label."""
    return mistake_id.replace("-", " ").capitalize()


class Item(Struct, frozen=True):
    id: str
    family: str
    topic: str
    title: str
    level: int
    given: dict[str, Any]
    answer: AnyKey
    options: tuple[Option, ...]
    mistakes: tuple[KnownMistake, ...]
    question: Blocks
    hints: tuple[Blocks, ...]
    working: Blocks
    single_choice: bool = False

    @property
    def givens(self) -> Givens:
        return Givens(self.given)

    @property
    def mistake_ids(self) -> set[str]:
        """The mistakes that would show on this item."""
        return {mistake.id for mistake in self.mistakes}

    @property
    def suits_an_lms(self) -> bool:
        return self.response.suits_an_lms

    @property
    def response(self) -> AnyKey:
        """The key to what the student types: letters, if there are options."""
        return lettered_key(self.options, self.single_choice) if self.options else self.answer

    @property
    def right_text(self) -> str:
        """What a student would type for full marks."""
        response: Any = self.response
        return str(response.show(response.right))
