"""Blocks as Typst markup. It calls the functions that `export/paper.typ` defines."""

import re
from collections.abc import Iterable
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
from quizgen.render.text import inline as as_characters
from quizgen.render.text import is_prose

# All that Typst could take for markup or a shorthand, wherever it stands.
_SPECIAL = re.compile(r"""[\\#*_$@<>\[\]`~/=+\-'"]|\.(?=\.|\s|$)""")
_NARROW = re.compile(r"[!-~−]{0,16}")
_EMS = {"M": 1.0, "W": 1.05, "m": 0.9, "w": 0.8, ".": 0.25, ",": 0.25, "{": 0.35, "}": 0.35}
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
        elif isinstance(part, (Frac, Root)):
            parts.append(f"#formula({string(as_characters((part,)))}, {_math((part,))});")
        else:
            parts.append(f"#sub[{literal(part.text)}];")
    return "".join(parts)


def blocks(content: Iterable[Block], *, small: bool = False) -> str:
    parts = []
    for prose, run in groupby(content, is_prose):
        group = [_block(block, small) for block in run]
        parts += group if prose else [f"#displayed({', '.join(group)})"]
    return "\n\n".join(parts)


def picture(drawn: svg.Picture, alt: str, *, small: bool = False) -> str:
    return f"picture({drawn.width}pt, {62 if small else 146}mm, {string(alt)}, {string(drawn.svg)})"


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
    worded = [
        str(i)
        for i, cells in enumerate(zip(*table.rows, strict=True))
        if i == 0 or any(map(_is_worded, cells))
    ]
    for row in rows:  # A triangle's empty cells become one, since every cell costs time.
        if (empty := len(row) - len(list(dropwhile(_EMPTY.__eq__, reversed(row))))) > 1:
            row[-empty:] = [f"table.cell(colspan: {empty})[]"]
    cells = ", ".join(cell for row in rows for cell in row)
    header = ", ".join(map(string, table.header))
    return f"data(({header},), ({', '.join(worded)},), {_widths(table)}, {cells})"


def _widths(table: Table) -> str:
    """Typst lays out a table a third faster if it need not measure the cells."""
    columns = list(zip(table.header, *table.rows, strict=True))
    if not all(_NARROW.fullmatch(cell) for column in columns for cell in column):
        return "auto"
    ems = [
        1.1 + max(sum(_EMS.get(c, 0.78 if c.isupper() else 0.56) for c in cell) for cell in column)
        for column in columns
    ]
    return f"({''.join(f'{em:.1f}em, ' for em in ems)})" if sum(ems) < 25 else "auto"


def _is_worded(cell: str) -> bool:
    return any(map(str.isalpha, cell))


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
