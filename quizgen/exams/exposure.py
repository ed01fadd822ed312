"""What one question shows that could give away another on the same paper."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from quizgen.items.item import Item
from quizgen.items.parts import gives_away


class Exposure(NamedTuple):
    """Of one question, or of all those before it. Questions on random data expose nothing."""

    on_own_data: tuple[Item, ...] = ()
    statements: frozenset[str] = frozenset()

    @classmethod
    def of(cls, items: Sequence[Item], *, own_data: bool) -> Exposure:
        """A statement and its opposite count as one."""
        shown = (each["id"] for item in items for each in item.given.get("statements", ()))
        names = frozenset(name.removesuffix("-true").removesuffix("-false") for name in shown)
        return cls(tuple(items) if own_data else (), names)

    def joined(self, other: Exposure) -> Exposure:
        return Exposure(self.on_own_data + other.on_own_data, self.statements | other.statements)

    def spoils(self, other: Exposure) -> bool:
        return any(map(gives_away, product(self.on_own_data, other.on_own_data)))

    def repeats(self, other: Exposure) -> bool:
        return not self.statements.isdisjoint(other.statements)
