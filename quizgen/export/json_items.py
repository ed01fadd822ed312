"""Items as JSON: the item itself, with plain-text copies of its wording for other software."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec

from quizgen.content.blocks import Blocks, Paragraph
from quizgen.errors import Refusal
from quizgen.export.text import prompt_text, solution_text
from quizgen.items.grading import Verdict, grade
from quizgen.items.item import Item
from quizgen.render.text import inline, plain

T = TypeVar("T")

FORMAT = 1


class _Numbered(msgspec.Struct):
    format: int


class _Items(msgspec.Struct):
    items: list[Item]


def flowing(blocks: Blocks) -> str:
    """Plain text with no line breaks inside paragraphs."""
    parts = (inline(b.text) if isinstance(b, Paragraph) else plain([b], 1000) for b in blocks)
    return "\n".join(parts)


def item_data(item: Item) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(item)
    data["answer"]["text"] = item.right_text
    for entry, option in zip(data["options"], item.options, strict=True):
        entry |= {"text": flowing(option.body), "feedback": flowing(option.why) or "Correct."}
    for entry, mistake in zip(data["mistakes"], item.mistakes, strict=True):
        entry["feedback"] = flowing(grade(item, mistake.text).feedback)
    return data | {"prompt": prompt_text(item), "solution": solution_text(item)}


def verdict_data(verdict: Verdict) -> dict[str, object]:
    return {
        "score": float(verdict.score),
        "mistake": verdict.mistake and verdict.mistake.id,
        "feedback": flowing(verdict.feedback) or "Correct.",
    }


def encode_item(item: Item) -> bytes:
    return msgspec.json.encode(item_data(item))


def document(encoded: Iterable[bytes]) -> bytes:
    """One item to a line."""
    return b'{"format": %d, "items": [\n%b\n]}\n' % (FORMAT, b",\n".join(encoded))


def load_items(content: bytes | str) -> list[Item]:
    return decode_stored(content, _Items, FORMAT, "This file of items").items


def decode_stored(content: bytes | str, shape: type[T], newest: int, what: str) -> T:
    """A file of ours, unless a later release wrote it or it is damaged."""
    try:
        if (found := msgspec.json.decode(content, type=_Numbered).format) > newest:
            raise Refusal(f"{what} is in format {found}. Upgrade quizgen to read it.")
        return msgspec.json.decode(content, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(f"{what} is not one that quizgen wrote, or is damaged: {error}.") from None
