"""Where a roster's titles end, and whether a header follows them."""

import re

from quizgen.errors import Refusal
from quizgen.exams.people import is_id, is_known_heading, is_surely_a_heading
from quizgen.tables.columns import heading_key
from quizgen.tables.grid import Grid, Row

LOOK_AHEAD = 15
_TITLE_WORDS = re.compile(r"[\d:]|\b(?:class|list|roster|course|students|section|exam)\b", re.I)


def header_and_rows(grid: Grid, has_header: bool | None) -> tuple[list[str], list[Row]]:
    rows = []
    for row in grid.rows:
        if len(row.cells) == 1 and re.match(r"# |sep=", row.cells[0]):
            grid.account.leave_out(f"row {row.number}", "a note")
        else:
            rows.append(row)
    if not rows:
        raise Refusal("It lists no students.")
    start = None if has_header is False else _known_header(rows)
    headed = start is not None
    if start is None:
        start = _first_after_titles(rows, settled=has_header is not None)
        headed = _heads_the_rest(rows[start:]) if has_header is None else has_header
    for row in rows[:start]:
        grid.account.leave_out(f"row {row.number}", "a title")
    header = rows[start].cells if headed else []
    return header, rows[start + headed :]


def _known_header(rows: list[Row]) -> int | None:
    """The row with the most usual headings, if they cannot be somebody's name."""
    counts = {}
    for index, row in enumerate(rows[:LOOK_AHEAD]):
        cells = [cell for cell in row.cells if cell]
        known = sum(map(is_known_heading, cells))
        sure = any(map(is_surely_a_heading, cells)) or (
            known == len(cells) and (index == 0 or known > 1)
        )
        if sure and not any(map(is_id, cells)):
            counts[index] = known
    return max(counts, key=counts.__getitem__, default=None)


def _first_after_titles(rows: list[Row], *, settled: bool) -> int:
    """A title shows two of three signs: it stands apart, is narrower, or is worded unlike a name.

    With one sign alone it may be a student.
    """
    for index, row in enumerate(rows[:-1]):
        below = rows[index + 1 :]
        span = below[-1].number - below[0].number + 1
        apart = below[0].number > row.number + 1 and len(below) > 2 and span == len(below)
        narrower = len(row.cells) < min(len(other.cells) for other in below[-3:])
        worded = _is_worded_as_a_title(row) and 2 * sum(map(_is_worded_as_a_title, below)) < len(
            below
        )
        signs = apart + narrower + worded
        if signs > 1 or (narrower and _heads_by_shape(below)):
            continue
        if not signs or settled or any(map(is_id, row.cells)):
            return index
        raise Refusal(
            f"Row {row.number} ('{row.cells[0][:40]}') may be a title, or a student. "
            "Remove a title; for a student, add --no-header."
        )
    return len(rows) - 1


def _is_worded_as_a_title(row: Row) -> bool:
    first, *others = row.cells[0].split() or [""]
    ends_in_lower_case = first.istitle() and bool(others) and others[-1].islower()
    return not is_id(first) and (ends_in_lower_case or bool(_TITLE_WORDS.search(row.cells[0])))


def _heads_by_shape(rows: list[Row]) -> bool:
    """Whether the first row has a word above a column of numbers or email addresses."""
    first, *below = rows
    for index, heading in enumerate(first.cells):
        cells = [row.cell(index) for row in below if row.cell(index)]
        numbered = cells and all(is_id(cell) or cell.isdigit() for cell in cells)
        if numbered and heading and not re.search(r"[\d@]", heading):
            return True
    return False


def _heads_the_rest(rows: list[Row]) -> bool:
    first, *below = rows
    if not below or any(map(is_id, first.cells)):
        return False
    if _heads_by_shape(rows):
        return True
    in_other_case = first.cells[0].islower() and not any(r.cells[0].islower() for r in below)
    if any(map(is_known_heading, first.cells)) or in_other_case or _share_a_stem(first.cells):
        raise Refusal(
            f"Row {first.number} ('{', '.join(first.cells)[:60]}') may be a header, or a student. "
            "Say which, with --header or --no-header."
        )
    return False


def _share_a_stem(cells: list[str]) -> bool:
    """In many languages, the words for a first and a last name end alike."""
    if len(cells) < 2:
        return False
    shorter, longer = sorted(map(heading_key, cells[:2]), key=len)
    return len(shorter) >= 3 and shorter != longer and longer.endswith(shorter[-4:])
