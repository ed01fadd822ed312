"""Class lists that were typed, or pasted from an email, with no columns of their own."""

import re

from quizgen.errors import Refusal
from quizgen.tables.grid import Grid, Row

_ADDRESSEE = re.compile(r"(?:(?:to|cc|bcc): )?(?P<name>[^<>]*?) ?<(?P<id>\S+@\S+)>", re.I)
_LISTED = re.compile(r"(?:\d{1,4}[.)]|[-*•]) ?(?P<name>[^\W\d].*)")
_WITH_AN_ID = (
    re.compile(r"(?P<name>\D+?) (?:[-–] )?\(?(?P<id>[A-Za-z]{0,3}\d{4,}|\S+@[^\s)]+)\)?"),
    re.compile(r"(?P<id>[A-Za-z]{0,3}\d{4,}) (?:[-–] )?(?P<name>\D+)"),
)


def in_columns(grid: Grid) -> Grid:
    """With a row for each student, and a cell each for the name and the ID."""
    cells = [(row.number, cell) for row in grid.rows for cell in row.cells if cell]
    addressees = [(number, _ADDRESSEE.fullmatch(cell[:300])) for number, cell in cells]
    if all(match for _, match in addressees):
        rows = [Row(number, [match["name"], match["id"]]) for number, match in addressees if match]
        return grid._replace(rows=rows, separator="")
    if len(grid.rows) == 1 and len(cells) > 1 and all(_is_whole_name(cell) for _, cell in cells):
        raise Refusal("All the names are on one line. If each is a student, add --transpose.")
    rows = _split_up(grid.rows, _LISTED)
    if len(cells) == len(rows):
        for pattern in _WITH_AN_ID:
            rows = _split_up(rows, pattern)
    return grid._replace(rows=rows)


def _is_whole_name(cell: str) -> bool:
    return " " in cell and not re.search(r"[\d@]", cell)


def _split_up(rows: list[Row], pattern: re.Pattern[str]) -> list[Row]:
    """Where most rows open with `pattern`, its named parts take the place of their first cells."""
    matches = [pattern.fullmatch(row.cells[0][:300]) for row in rows]
    if 2 * sum(map(bool, matches)) <= len(rows):
        return rows
    return [
        Row(row.number, [*match.groupdict().values(), *row.cells[1:]]) if match else row
        for row, match in zip(rows, matches, strict=True)
    ]
