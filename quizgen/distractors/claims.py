"""What a family supplies for its options and its feedback: mistakes, and claims."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any


class Mistake:
    """The wrong answer that a named mistake leads to, and the facts that its feedback quotes.

    An `answer` of None means that the mistake cannot be made here.
    """

    def __init__(self, name: str, answer: Any, /, **facts: Any) -> None:
        self.id = name
        self.answer = answer
        self.facts = facts


@dataclass(frozen=True)
class Claim:
    """A possible option of a choice or select question.

    `wording` names a block whose first paragraph or figure is the option; the rest says why it is
    right or wrong. `mistake` is what leads a student to misjudge it, either way. `about` is what
    it claims, as data. That is stored with the option and, like `facts`, is passed to the block.
    """

    wording: str
    right: bool
    about: Mapping[str, Any] = field(default_factory=dict)
    mistake: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    traits: Iterable[Hashable] = ()  # What makes two figures look alike.
