"""The one line in which a reader says what it read, and what it left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

_UNICODE = ("ascii", "utf")


@dataclass
class Account:
    file: str
    encoding: str = "utf-8"
    left_out: dict[str, list[str]] = field(default_factory=dict)  # By the reason.

    def leave_out(self, what: str, reason: str) -> None:
        self.left_out.setdefault(reason, []).append(what)

    def line(self, found: str, advice: str = "") -> str:
        """`found` completes "Read ...", and `advice` is any further sentence."""
        source = self.file
        if not self.encoding.lower().startswith(_UNICODE):
            source += f" (as {self.encoding}; --encoding sets another)"
        omitted = "; ".join(f"{some(what)} ({reason})" for reason, what in self.left_out.items())
        return f"Read {source}: {found}. Left out: {omitted or 'nothing'}. {advice}".strip()


def some(names: Sequence[str], most: int = 6) -> str:
    """A list that stays short."""
    if len(names) <= most:
        return ", ".join(names)
    return f"{', '.join(names[: most - 1])} and {len(names) - most + 1:,} more"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
