"""Items as JSON: the item itself, with plain-text copies of its wording for other software."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Raw, Struct

from quizgen import stored
from quizgen.content.blocks import Blocks, Paragraph
from quizgen.export.text import prompt_text, solution_text
from quizgen.items.grading import Verdict, grade
from quizgen.items.item import Item
from quizgen.render.text import inline, plain

_WHAT = "This file of items"


class ItemFile(Struct):
    """Each of `items` is an encoded `Item`, so that workers can prepare them."""

    format: int
    items: list[Raw]


def flowing(blocks: Blocks) -> str:
    """Plain text with no line breaks inside paragraphs."""
    parts = (inline(b.text) if isinstance(b, Paragraph) else plain([b], 1000) for b in blocks)
    return "\n".join(parts)


def item_data(item: Item) -> dict[str, Any]:
    """The item's own fields, and beside them the copies, which quizgen never reads."""
    data: dict[str, Any] = msgspec.to_builtins(item)
    data["answer"]["text"] = item.right_text
    for entry, option in zip(data["options"], item.options, strict=True):
        entry |= {"text": flowing(option.body), "feedback": flowing(option.why) or "Correct."}
    for entry, mistake in zip(data["mistakes"], item.mistakes, strict=True):
        entry["feedback"] = flowing(grade(item, mistake.text).feedback)
    return data | {"prompt": prompt_text(item), "solution": solution_text(item)}


def verdict_data(verdict: Verdict) -> dict[str, object]:
    return {
        "score": None if verdict.score is None else float(verdict.score),
        "mistake": verdict.mistake and verdict.mistake.id,
        "feedback": flowing(verdict.feedback) or f"{verdict.headline}.",
    }


def encode_item(item: Item) -> bytes:
    return msgspec.json.encode(item_data(item))


def document(encoded: Iterable[bytes]) -> bytes:
    file = ItemFile(stored.ITEMS.version, list(map(stored.on_its_own_line, encoded)))
    return msgspec.json.encode(file) + b"\n"


def load_items(content: bytes) -> list[Item]:
    file = stored.decode_file(content, ItemFile, stored.ITEMS, _WHAT)
    return [stored.decode(item, Item, _WHAT) for item in file.items]
