"""Blocks as well-formed HTML, without styles, so that an LMS has nothing to strip."""

from collections.abc import Callable, Iterable
from html import escape
from typing import NamedTuple

from quizgen.content.blocks import (
    Block,
    Bullets,
    Code,
    Emphasis,
    Figure,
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


class Html(NamedTuple):
    """`source` gives the address of a picture. Without `mathml`, formulas are Unicode text."""

    source: Callable[[svg.Picture], str]
    mathml: bool = True
    table_attributes: str = ""

    def blocks(self, blocks: Iterable[Block], *, small: bool = False) -> str:
        return "".join([self.block(block, small=small) for block in blocks])

    def block(self, block: Block, *, small: bool = False) -> str:
        match block:
            case Paragraph():
                return f"<p>{self.inline(block.text)}</p>"
            case Bullets():
                return f"<ul>{''.join([f'<li>{self.inline(i)}</li>' for i in block.items])}</ul>"
            case Listing():
                lines = "\n".join(block.lines)
                return f"<pre>{escape(lines)}</pre>"
            case Table():
                return self._table(block)
        return f"<p>{self.figure(block, small=small)}</p>"

    def figure(self, figure: Figure, *, small: bool = False) -> str:
        return self.picture(svg.draw(figure, small=small), describe(figure))

    def picture(self, picture: svg.Picture, alt: str) -> str:
        size = f'width="{round(picture.width * 1.5)}" height="{round(picture.height * 1.5)}"'
        return f'<img src="{self.source(picture)}" alt="{escape(alt)}" {size}/>'

    def inline(self, text: Text) -> str:
        parts = []
        for part in text:
            if isinstance(part, str):
                parts.append(escape(part, quote=False))
            elif isinstance(part, (Strong, Emphasis)):
                tag = "strong" if isinstance(part, Strong) else "em"
                parts.append(f"<{tag}>{self.inline(part.text)}</{tag}>")
            elif isinstance(part, Code):
                parts.append(f"<code>{escape(part.code)}</code>")
            elif self.mathml:
                parts.append(f'<math displaystyle="true">{_math((part,))}</math>')
            else:
                parts.append(escape(as_characters((part,)), quote=False))
        return "".join(parts)

    def _table(self, table: Table) -> str:
        lefts = " ".join(f"words-{column + 1}" for column in table.worded_columns if 0 < column < 3)
        style = f' class="{lefts}"' * bool(lefts) + self.table_attributes
        head = "".join([f'<th scope="col">{escape(cell)}</th>' for cell in table.header])
        body = []
        for index, (name, *cells) in enumerate(table.rows):
            cells = list(map(escape, cells))
            if table.marked and table.marked[0] == index:
                column = table.marked[1] - 1
                cells[column] = f"<strong>[{cells[column]}]</strong>"
            body.append(
                f'<tr><th scope="row">{escape(name)}</th><td>{"</td><td>".join(cells)}</td></tr>'
            )
        return f"<table{style}><thead><tr>{head}</tr></thead><tbody>{''.join(body)}</tbody></table>"


def _math(text: Text) -> str:
    parts = []
    for part in text:
        if isinstance(part, Frac):
            parts.append(f"<mfrac>{_math(part.top)}{_math(part.bottom)}</mfrac>")
        elif isinstance(part, Root):
            parts.append(f"<msqrt>{_math(part.text)}</msqrt>")
        else:
            spaced = escape(as_characters((part,))).replace(" ", "\u00a0")
            parts.append(f"<mtext>{spaced}</mtext>")
    return f"<mrow>{''.join(parts)}</mrow>"
