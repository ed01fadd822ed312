"""A user's table as numbered rows of cells, before anything is made of them."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from quizgen.errors import Refusal, located
from quizgen.tables.account import Account
from quizgen.tables.text import decode, read_bytes, tidy
from quizgen.tables.workbooks import MOST_CELLS, file_and_sheet, is_workbook, read_worksheet
from quizgen.tables.writing import unguarded

SEPARATORS = "\t;|,"
_SPACED_CELL = re.compile(r'"([^"]*)"|(\S+)')
# The fence around a pasted table, and the rule under its header.
_DECORATION = re.compile(r"```\w*|[-=+|: ]*[-=]{3}[-=+|: ]*|(?:\| ?:?-+:? ?)+\|")
_TERMINAL_CODE = re.compile(r"\x00|\x1b\[[\d;]*m")
_SAMPLE_LINES, _SAMPLE_LINE_LENGTH = 40, 600


@dataclass(frozen=True)
class ReadingOptions:
    """What a user says to settle a file that has two readings.

    A column is named by its heading, or by its number from 1.
    """

    names: str | None = None
    columns: str | None = None
    header: bool | None = None
    transpose: bool = False
    encoding: str | None = None


class Row(NamedTuple):
    """`number` is the row as an editor or a spreadsheet counts it."""

    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Grid(NamedTuple):
    """No row is empty or ends in an empty cell. `margin` empty columns are cut off at the left."""

    rows: list[Row]
    separator: str  # Empty for a spreadsheet; ", " if a space follows every comma.
    margin: int
    ending_in_blanks: set[int]  # The numbers of the rows that did.
    account: Account


def read_grid(
    path: Path,
    encoding: str | None = None,
    separators: str = SEPARATORS,
    *,
    lines: bool = False,
    rewrite: Callable[[str], str] = str,
) -> Grid:
    """With `lines`, a cell keeps its line breaks. `rewrite` sees a text file before it is split."""
    path, sheet = file_and_sheet(path)
    content, account = read_bytes(path), Account(path.name)
    if is_workbook(content):
        (cells, other_sheets), separator = read_worksheet(content, path, sheet), ""
        for name in other_sheets:
            account.leave_out(f"sheet '{name}'", "notes")
    else:
        text, encoding = decode(content, path.name, encoding)
        account.note_encoding(encoding, text)
        with located(path.name):
            text = rewrite(text)
        cells, separator = _split(text, path.name, separators)
    clean = _tidy_lines if lines else tidy
    rows, ending_in_blanks = [], set()
    for number, row in enumerate(cells, 1):
        row = [unguarded(clean(cell)) for cell in row]
        while row and not row[-1]:
            row.pop()
            ending_in_blanks.add(number)
        if row:
            rows.append(Row(number, row))
    if not rows:
        raise Refusal(f"{path.name} is empty.")
    if len(rows) * max(len(row.cells) for row in rows) > MOST_CELLS:
        raise Refusal(f"{path.name} is over the limit of {MOST_CELLS:,} cells.")
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    rows = [Row(number, row[margin:]) for number, row in rows]
    return Grid(rows, separator, margin, ending_in_blanks, account)


def transposed(grid: Grid) -> Grid:
    width = max(len(row.cells) for row in grid.rows)
    rows = [Row(i + 1, [row.cell(i) for row in grid.rows]) for i in range(width)]
    return grid._replace(rows=[row for row in rows if any(row.cells)], margin=0)


def _tidy_lines(cell: str) -> str:
    return "\n".join(filter(None, map(tidy, cell.splitlines())))


def _split(text: str, name: str, separators: str) -> tuple[list[list[str]], str]:
    if re.match(r"\s*<(?:!doctype|html|table|\?xml)", text, re.I):
        raise Refusal(f"{name} is a web page or XML, not a table. Save it as CSV or xlsx.")
    lines = io.StringIO(_TERMINAL_CODE.sub("", text), newline=None).readlines()
    # A blank line takes the place of decoration, so that rows keep their numbers.
    lines = ["\n" if len(x) < 999 and _DECORATION.fullmatch(x.strip()) else x for x in lines]
    separator = _separator(lines, separators)
    if text.count(separator) + len(lines) > (8 if separator == " " else 1) * MOST_CELLS:
        raise Refusal(f"{name} is over the limit of {MOST_CELLS:,} cells.")
    if separator == " ":
        return list(map(_spaced_cells, lines)), separator
    try:
        cells = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Refusal(f"{name} cannot be read as a table: {error}.") from None
    as_in_prose = separator == "," and text.count(",") == text.count(", ")
    return cells, ", " if as_in_prose else separator


def _spaced_cells(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [quoted or bare for quoted, bare in _SPACED_CELL.findall(line)]


def _separator(lines: list[str], candidates: str) -> str:
    """The one that gives the most regular rows. A tie goes to the earlier candidate."""
    from clevercsv.consistency import ConsistencyDetector
    from clevercsv.dialect import SimpleDialect

    filled = [line.strip("\n ") for line in lines[:999] if line.strip()]
    table = [_opening(line) for line in filled if not line.startswith("# ")][:_SAMPLE_LINES]
    sample = "\n".join(table)
    present = [each for each in candidates if any(_parts(each, line) for line in table)]
    # A name may hold spaces and colons, so these count only if nothing else is on most lines.
    usual = [each for each in present if each in SEPARATORS]
    if any(2 * sum(_parts(each, line) for line in table) > len(table) for each in usual):
        present = usual
    if len(present) < 2:
        return present[0] if present else "\t"
    dialects = {each: SimpleDialect(each, '"', "") for each in present}
    scores = ConsistencyDetector(False).compute_consistency_scores(sample, [*dialects.values()])
    return max(present, key=lambda each: scores[dialects[each]].Q or 0)


def _parts(separator: str, line: str) -> bool:
    """Whether it separates cells here, and is not just a decimal comma among spaces."""
    if separator == "," and re.search(r"(?:^| )-?\d+,\d+ -?\d+,\d+(?: |$)|\[\d*,\d*\]", line):
        return False
    return separator in line


def _opening(line: str) -> str:
    """The start of a long line, with no quote left open."""
    line = re.sub("  +", " ", line[:_SAMPLE_LINE_LENGTH])
    return line + '"' * (line.count('"') % 2)
