"""The one line in which a reader says what it read, and what it left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

_UNICODE = ("ascii", "utf")


@dataclass
class Account:
    file: str
    decoding: str = ""
    left_out: dict[str, list[str]] = field(default_factory=dict)  # By the reason.

    def leave_out(self, what: str, reason: str) -> None:
        self.left_out.setdefault(reason, []).append(what)

    def note_encoding(self, encoding: str, text: str) -> None:
        """Code pages can be told apart only by likelihood, so the user is shown the outcome."""
        if not encoding.lower().startswith(_UNICODE):
            accented = dict.fromkeys(
                word for word in re.findall(r"\w+", text) if not word.isascii()
            )
            sample = some([word[:20] for word in accented], 4) or "plain letters"
            self.decoding = f" (as {encoding}, giving {sample}; --encoding sets another)"

    def line(self, found: str, advice: str = "") -> str:
        """`found` completes "Read ...", and `advice` is any further sentence."""
        source = self.file + self.decoding
        omitted = "; ".join(f"{some(what)} ({reason})" for reason, what in self.left_out.items())
        return f"Read {source}: {found}. Left out: {omitted or 'nothing'}. {advice}".strip()


def some(names: Sequence[str], most: int = 6) -> str:
    """A list that stays short."""
    if len(names) <= most:
        return ", ".join(names)
    return f"{', '.join(names[: most - 1])} and {len(names) - most + 1:,} more"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
