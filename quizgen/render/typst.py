"""Blocks as Typst markup. It calls the functions that `export/paper.typ` defines."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import dropwhile, groupby

from quizgen.content.blocks import (
    Block,
    Bullets,
    Code,
    Emphasis,
    Frac,
    Listing,
    Paragraph,
    Root,
    Strong,
    Table,
    Text,
)
from quizgen.content.describe import describe
from quizgen.render import svg
from quizgen.render.canvas import text_width
from quizgen.render.text import inline as as_characters
from quizgen.render.text import is_prose

# All that Typst could take for markup or a shorthand, wherever it stands.
_SPECIAL = re.compile(r"""[\\#*_$@<>\[\]`~/=+\-'"]|\.(?=\.|\s|$)""")
_NARROW = re.compile(r"[!-~−]{0,16}")
_EMS = {
    "M": 1.0,
    "W": 1.05,
    "m": 0.9,
    "w": 0.8,
    ".": 0.25,
    ",": 0.25,
    "{": 0.35,
    "}": 0.35,
    " ": 0.25,
}
_EMPTY = '""'
_CLUSTER_COMMA = re.compile(r", (?=[^{}]{1,14}\})")


def string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def literal(text: str) -> str:
    """Markup that prints as typed."""
    return _CLUSTER_COMMA.sub(",~", _SPECIAL.sub(r"\\\g<0>", text.replace("\n", " ")))


def inline(text: Text) -> str:
    parts = []
    for part in text:
        if isinstance(part, str):
            parts.append(literal(part))
        elif isinstance(part, (Strong, Emphasis)):
            parts.append(
                f"#{'strong' if isinstance(part, Strong) else 'emph'}[{inline(part.text)}];"
            )
        elif isinstance(part, Code):
            parts.append(f"#raw({string(part.code)});")
        else:
            parts.append(f"#formula({string(as_characters((part,)))}, {_math((part,))});")
    return "".join(parts)


def blocks(content: Iterable[Block], *, small: bool = False) -> str:
    parts = []
    for prose, run in groupby(content, is_prose):
        group = [_block(block, small) for block in run]
        parts += group if prose else [f"#displayed({', '.join(group)})"]
    return "\n\n".join(parts)


def picture(drawn: svg.Picture, alt: str, *, small: bool = False) -> str:
    return f"picture({drawn.width}pt, {64 if small else 146}mm, {string(alt)}, {string(drawn.svg)})"


def _block(block: Block, small: bool) -> str:
    """Prose as markup; anything else as an expression."""
    match block:
        case Paragraph():
            return inline(block.text)
        case Bullets():
            return "\n".join(f"- {inline(item)}" for item in block.items)
        case Listing():
            lines = "\n".join(block.lines)
            return f"raw(block: true, {string(lines)})"
        case Table():
            return _table(block)
    return picture(svg.draw(block, small=small), describe(block), small=small)


def _table(table: Table) -> str:
    rows = [[string(cell) for cell in row] for row in table.rows]
    if table.marked:
        i, j = table.marked
        rows[i][j] = f"marked({rows[i][j]})"
    worded = [str(i) for i in table.worded_columns]
    for row in rows:  # A triangle's empty cells become one, since every cell costs time.
        if (empty := len(row) - len(list(dropwhile(_EMPTY.__eq__, reversed(row))))) > 1:
            row[-empty:] = [f"table.cell(colspan: {empty})[]"]
    cells = ", ".join(cell for row in rows for cell in row)
    header = ", ".join(map(string, table.header))
    return f"data(({header},), ({', '.join(worded)},), {_widths(table)}, {cells})"


def _widths(table: Table) -> str:
    """Each column's natural and least width, and whether those estimates can be relied on."""
    columns = [set(column) for column in zip(table.header, *table.rows, strict=True)]
    words = [{word for cell in column for word in cell.split(" ")} for column in columns]
    natural, least = (
        "".join(f"{1.1 + max(map(_ems, texts)):.1f}, " for texts in each)
        for each in (columns, words)
    )
    simple = all(_NARROW.fullmatch(cell) for column in columns for cell in column)
    return f"({natural}), ({least}), {str(simple).lower()}"


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    return sum(_EMS.get(c, 0.78 if c.isupper() else 0.56 * text_width(c)) for c in text)


def _math(text: Text) -> str:
    parts = []
    for part in text:
        if isinstance(part, Frac):
            parts.append(f"math.frac({_math(part.top)}, {_math(part.bottom)})")
        elif isinstance(part, Root):
            parts.append(f"math.sqrt({_math(part.text)})")
        else:
            parts.append(f"plain({string(as_characters((part,)))})")
    return " + ".join(parts)
