"""Writing a question bank in any format: which writer to use, and which answers it can mark."""

from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias

from quizgen.export.formats import Format
from quizgen.export.lms import writer
from quizgen.items.item import Item

# An LMS would mark some right answers of these kinds wrong: it compares group names, holds one
# order, and cannot follow a slip through. They go as multiple choice, in every format.
NOT_GRADABLE = ("partition", "cluster", "order", "history", "numbers")
CHOICES = 5

# To callers, who choose the format as they run, its variants are opaque.
Pool: TypeAlias = writer.Pool[Any]


def writer_for(format: Format) -> writer.BankWriter[Any]:
    """The format's writer. Each is imported only when used, since its libraries load slowly."""
    match format.name:
        case "moodle":
            from quizgen.export.lms.moodle import MoodleWriter

            return MoodleWriter()
        case "canvas":
            from quizgen.export.lms.canvas import CanvasWriter

            return CanvasWriter()
        case "qti":
            from quizgen.export.lms.qti import QtiWriter

            return QtiWriter()
        case "anki":
            from quizgen.export.lms.anki import AnkiWriter

            return AnkiWriter()
    raise ValueError(f"The {format.name} format is not a bank.")


def gradable(
    format: Format, items: Sequence[Item], as_choices: Sequence[Item | None]
) -> list[Item]:
    """The form of each part that this format can mark."""
    if not format.grades:
        return list(items)
    forms = list(zip(items, as_choices, strict=True))
    cannot_type = len(items) > 1 and not writer_for(format).typed_parts
    # Parts share their data, so if the choices have other data, every part must use them.
    other_data = any(choice and choice.given != item.given for item, choice in forms)
    parts = []
    for item, choice in forms:
        if choice and (cannot_type or other_data or item.answer.kind in NOT_GRADABLE):
            parts.append(choice)
        else:
            parts.append(item)
    return parts


def variant(format: Format, parts: Sequence[Item], points: float) -> Hashable:
    """One question, ready to join a pool."""
    question: Hashable = writer_for(format).question(parts, points)
    return question


def alone(format: Format, item: Item) -> tuple[str, Hashable]:
    """An item as a question for one point, and the name of its pool."""
    return item.family, variant(format, [item], 1)


def package(format: Format, title: str, pools: Sequence[Pool]) -> bytes:
    """The bank's file. A variant that is repeated in its pool is written once."""
    distinct = [pool._replace(variants=list(dict.fromkeys(pool.variants))) for pool in pools]
    return writer_for(format).package(title, distinct)
