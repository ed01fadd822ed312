"""Items as the entries of a document."""

import re
from collections.abc import Sequence
from itertools import takewhile

from quizgen.answers import HistoryKey
from quizgen.content.blocks import Blocks, Inline, Paragraph, Table, Text
from quizgen.export.document import Document, Entry, Layout, Section
from quizgen.export.text import answer_blocks
from quizgen.items.item import Item
from quizgen.render.text import is_prose

_CALCULATED = ("points", "matrix", "similarity")


def question(label: str, item: Item, aside: str = "", blocks: Blocks | None = None) -> Entry:
    draws = isinstance(item.answer, HistoryKey) and not item.options
    calculates = any(name in item.given for name in _CALCULATED)
    return Entry(
        label,
        item.question if blocks is None else blocks,
        aside,
        item.options,
        item.response.instruction,
        room=3 + 2 * item.level if calculates and not draws else 1 if item.options else 2,
        axis_leaves=len(item.given["labels"]) if draws else 0,
    )


def solution(label: str, item: Item, aside: str = "") -> Entry:
    return Entry(label, answer_blocks(item) + item.working, aside)


def key_text(item: Item) -> str:
    return item.right_text + (" (or any other order that works)" * (item.response.kind == "order"))


def shared_stem(items: Sequence[Item]) -> tuple[Blocks, list[Blocks]]:
    """What the parts of a question have in common, and what is then left of each."""
    figures = tuple(
        block
        for block in items[0].question
        if not is_prose(block) and all(block in item.question for item in items)
    )
    openings = [_sentences(item.question[0]) for item in items]
    columns = zip(*(sentences[:-1] for sentences in openings), strict=False)
    common = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
    rests = [
        (
            Paragraph(sum(sentences[len(common) :], ())),
            *(b for b in item.question[1:] if b not in figures),
        )
        for item, sentences in zip(items, openings, strict=True)
    ]
    return (*([Paragraph(sum(common, ()))] if common else []), *figures), rests


def practice_sheet(items: Sequence[Item], title: str, layout: Layout) -> Document:
    """Questions, key and solutions. Only the solutions give ids, which lead to the answers."""
    numbered = [(f"{number}.", item) for number, item in enumerate(items, 1)]
    key = Table(("Question", "Answer"), tuple((label[:-1], key_text(i)) for label, i in numbered))
    sections = [
        Section("questions", "", [question(label, item) for label, item in numbered]),
        Section("key", "Answer key", [Entry("", (key,))]),
        Section("solutions", "Worked solutions", [solution(n, i, i.id) for n, i in numbered]),
    ]
    return Document(title, sections, footer=title, layout=layout)


def _sentences(block: object) -> list[Text]:
    sentences: list[list[Inline]] = [[]]
    for part in block.text if isinstance(block, Paragraph) else ():
        first, *others = re.split(r"(?<=\. )", part) if isinstance(part, str) else [part]
        sentences[-1].append(first)
        sentences += ([other] for other in others)
    return list(map(tuple, sentences))
