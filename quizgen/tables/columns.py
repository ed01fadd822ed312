"""The columns of a table, once its header and its rows are known."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from quizgen.errors import Refusal
from quizgen.tables.account import some
from quizgen.tables.grid import Row


@dataclass(frozen=True, eq=False)
class Column:
    """`number` is the column as a spreadsheet counts it, from 1."""

    number: int
    heading: str
    cells: list[str]

    @cached_property
    def key(self) -> str:
        return heading_key(self.heading)

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_distinct(self) -> bool:
        """Whether every row has a cell of its own."""
        return len(set(self.filled)) == len(self.cells)

    @property
    def title(self) -> str:
        """How a message names it."""
        return f"'{self.heading[:40]}'" if self.heading else f"column {self.number}"


def heading_key(heading: str) -> str:
    """Without case, accents, spaces or punctuation, none of which change what it means."""
    plain = unicodedata.normalize("NFKD", heading.casefold().replace("ı", "i"))
    return unicodedata.normalize("NFC", re.sub(r"[\W_]+", "", plain))


def columns_of(header: Sequence[str], rows: Sequence[Row], margin: int) -> list[Column]:
    """Every column that has a heading or a cell."""
    lines = [list(header), *(row.cells for row in rows)]
    width = max(map(len, lines))
    padded = (line + [""] * (width - len(line)) for line in lines)
    return [
        Column(number, heading, cells)
        for number, (heading, *cells) in enumerate(zip(*padded, strict=True), margin + 1)
        if heading or any(cells)
    ]


def chosen(columns: Sequence[Column], names: str) -> list[Column]:
    """The columns that a user names, by heading or by number, with commas between."""
    whole = [column for column in columns if column.heading == names]
    found = whole[:1] or [_named(columns, name.strip()) for name in names.split(",")]
    return list(dict.fromkeys(found))


def _named(columns: Sequence[Column], name: str) -> Column:
    exact = [column for column in columns if column.heading == name]
    alike = [column for column in columns if column.key and column.key == heading_key(name)]
    numbered = [column for column in columns if str(column.number) == name]
    found = exact or alike or numbered
    if len(found) > 1:
        raise Refusal(f"Several columns are headed '{name}'. Name one by its number.")
    if not found:
        known = some([column.heading or str(column.number) for column in columns], 12)
        raise Refusal(f"There is no column '{name[:40]}'. There are: {known}.")
    return found[0]
