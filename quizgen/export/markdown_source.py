"""A document as one Markdown file. Figures are drawn in characters, so that it stands alone."""

import re
from collections.abc import Iterable

from quizgen.content.blocks import (
    Block,
    Bullets,
    Code,
    Emphasis,
    Listing,
    Paragraph,
    Strong,
    Table,
    Text,
)
from quizgen.content.describe import describe
from quizgen.export.document import Document, Entry
from quizgen.render.text import inline, plain

_SPECIAL = re.compile(r"[\\`*_\[\]<>#|$~&]|^[-+=]|(?<=\d)[.)](?=\s)(?<![^\d.)]\d[.)])")


def source(document: Document) -> str:
    parts = [f"# {_literal(document.title)}", _literal(" · ".join(document.details))]
    parts += [f"{name}: {_literal(value or '_' * 30)}" for name, value in document.fields]
    parts += _blocks(document.preface)
    for section in document.sections:
        parts += [f"## {_literal(section.heading)}"] if section.heading else []
        parts += [part for entry in section.entries for part in _entry(entry)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _entry(entry: Entry) -> list[str]:
    parts = [f"### {_literal(f'{entry.label} {entry.aside}'.strip())}"] if entry.label else []
    parts += _blocks(entry.blocks)
    for option in entry.options:
        gap = " " if isinstance(option.body[0], Paragraph) else "\n\n"
        parts.append(f"**({option.letter})**{gap}" + "\n\n".join(_blocks(option.body)))
    return parts + ([f"*{_literal(entry.instruction)}*"] if entry.instruction else [])


def _blocks(blocks: Iterable[Block]) -> list[str]:
    parts = []
    for block in blocks:
        if isinstance(block, Paragraph):
            parts.append(_inline(block.text))
        elif isinstance(block, Bullets):
            parts.append("\n".join(f"- {_inline(item)}" for item in block.items))
        elif isinstance(block, Table):
            parts.append(_table(block))
        else:
            drawn = plain([block])
            fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", drawn)))
            parts.append(f"{fence}text\n{drawn}\n{fence}")
            if not isinstance(block, Listing):
                parts.append(
                    f"<details>"
                    f"<summary>In words</summary>\n\n{_literal(describe(block))}\n\n</details>"
                )
    return parts


def _table(table: Table) -> str:
    rows = [list(map(_literal, row)) for row in table.rows]
    if table.marked:
        row, column = table.marked
        rows[row][column] = f"**{rows[row][column]}**"
    worded = table.worded_columns
    rule = ["---" if column in worded else "--:" for column in range(len(table.header))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (map(_literal, table.header), rule, *rows))


def _inline(text: Text) -> str:
    parts = []
    for part in text:
        if isinstance(part, Strong | Emphasis):
            stars = "**" if isinstance(part, Strong) else "*"
            parts.append(stars + _inline(part.text) + stars)
        else:
            parts.append(f"`{part.code}`" if isinstance(part, Code) else _literal(inline((part,))))
    return "".join(parts)


def _literal(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
