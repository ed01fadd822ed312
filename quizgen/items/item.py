"""The frozen item. It can be shown and graded with no family code, and is stored as it is here."""

import importlib
from typing import Any

from msgspec import Struct

from quizgen.answers import AnyKey, ChoiceKey, SelectKey
from quizgen.content.blocks import Blocks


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
    """`text` is the typed answer that the mistake leads to."""

    id: str
    name: str
    text: str
    why: Blocks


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
    def response(self) -> AnyKey:
        """The key to what the student types: letters, if there are options."""
        return lettered_key(self.options, self.single_choice) if self.options else self.answer

    @property
    def right_text(self) -> str:
        """What a student would type for full marks."""
        response: Any = self.response
        return str(response.show(response.right))

    def _repr_html_(self) -> str:
        # Jupyter asks the object itself, which must reach up to the writer.
        return str(importlib.import_module("quizgen.export.html_page").fragment(self))
