"""Finding the header and the rows of values, among titles, units and notes."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from quizgen.datafiles.headings import heads_names, is_unit_or_type
from quizgen.datafiles.numbers import is_meant_as_number, is_missing, is_number
from quizgen.errors import Refusal
from quizgen.tables.grid import Grid, Row
from quizgen.tables.workbooks import is_error

_LOOK_AHEAD = 12


class Body(NamedTuple):
    """`counted` says that a line above gives the number of rows, as PHYLIP's does."""

    header: list[str]
    rows: list[Row]
    counted: bool


def find_body(grid: Grid, has_header: bool | None) -> Body:
    """Whatever else the file holds goes into its account."""
    rows = _without_notes(grid)
    counted = _opens_with_a_count(rows)
    start = 1 if counted else _first_with_values(rows)
    above, below = rows[:start], rows[start:]
    if not below:
        raise Refusal("No row of numbers was found.")
    if grid.separator == " ":
        below = _with_whole_names(below)

    header = None if counted else _worded_header(above, below, grid.separator)
    if header and has_header is False:
        above, below, header = above[: above.index(header)], rows[rows.index(header) :], None
    elif header:
        under = above[above.index(header) + 1 :]
        above = above[: above.index(header)]
        units = list(takewhile(lambda row: _gives_units(row, below[0]), under))
        below = under[len(units) :] + below
        for row in units:
            grid.account.leave_out(f"row {row.number}", "units or types")
    elif len(below) > 1 and (has_header or (has_header is None and _heads_the_rest(below))):
        header, *below = below
    elif above and _names_the_first_row(above[-1], below):
        below.insert(0, above.pop())
    elif above:
        _require_no_decimal_commas(above[-1], below, grid.separator)
    if not header and grid.separator.strip() == ",":
        _require_one_separator(below)
    for row in above:
        grid.account.leave_out(f"row {row.number}", "a count" if counted else "a title")
    return Body(_aligned(header, below, grid) if header else [], below, counted)


def _without_notes(grid: Grid) -> list[Row]:
    """Without comments, and without a line of text that stands apart at the foot."""
    rows = list(grid.rows)
    notes = [row for row in rows if " ".join(row.cells).startswith("# ") and _is_comment(row, grid)]
    rows = [row for row in rows if row not in notes]
    while len(rows) > 2 and _is_footnote(rows[-1], rows[-2], grid.separator):
        notes.append(rows.pop())
    for row in sorted(notes):
        grid.account.leave_out(f"row {row.number}", "a note")
    return rows


def _is_comment(row: Row, grid: Grid) -> bool:
    """A cell of just "#" heads a column of row numbers."""
    return grid.separator == " " or row.cells[0] != "#"


def _is_footnote(row: Row, above: Row, separator: str) -> bool:
    if separator == " ":
        return row.cells[0].startswith("[") and row.cells[-1] == "columns]"
    apart = row.number > above.number + 1 or ":" in row.cells[0] or row.cells[0].count(" ") > 3
    return len(row.cells) == 1 and apart and " " in row.cells[0] and not is_number(row.cells[0])


def _opens_with_a_count(rows: list[Row]) -> bool:
    first, *rest = rows
    return first.cells == [str(len(rest))] and not any(is_number(row.cells[0]) for row in rest)


def _is_worded(row: Row) -> bool:
    """Whether it holds no values. A name such as "NA" may be a word, but not two of them."""
    if any(is_number(cell) or is_error(cell) for cell in row.cells):
        return False
    return not all(map(is_missing, row.cells[1:] or row.cells))


def _width(rows: list[Row]) -> int:
    return max(len(row.cells) for row in rows)


def _first_with_values(rows: list[Row]) -> int:
    """A title may hold a number too, such as a year. Then a header follows it."""
    start = next((i for i, row in enumerate(rows) if not _is_worded(row)), len(rows))
    for index in range(start + 1, min(start + _LOOK_AHEAD, len(rows) - 1)):
        row, titles = rows[index], rows[:index]
        if not _is_worded(row) or len(row.cells) < max(2, _width(rows[index + 1 :]) - 1):
            continue
        unlike_titles = all(len(title.cells) != len(row.cells) for title in titles)
        set_apart = row.number > titles[-1].number + 1 and heads_names(row.cells[0])
        if unlike_titles or set_apart:
            return index + _first_with_values(rows[index:])
    return start


def _with_whole_names(rows: list[Row]) -> list[Row]:
    """Where spaces separate the columns, a name of several words has come apart."""
    counts = [len(list(takewhile(lambda cell: not is_number(cell), row.cells))) for row in rows]
    if len(set(counts)) == 1 or min(counts) == 0:
        return rows
    return [
        Row(number, [" ".join(cells[:words]), *cells[words:]])
        for (number, cells), words in zip(rows, counts, strict=True)
    ]


def _worded_header(above: list[Row], below: list[Row], separator: str) -> Row | None:
    """The row with the most different headings, among those that touch each other at the end."""
    width = _width(below)
    numeric = max(sum(map(is_number, row.cells)) for row in below[:_LOOK_AHEAD] + below[-1:])
    if width == 1:
        return above[-1] if above else None
    fewest = 1 if separator == " " else 2
    fitting = [
        row
        for row in above
        if max(fewest, numeric - 1) <= len(row.cells)
        and (separator != " " or len(row.cells) <= width + 1)
    ]
    last_run = fitting[-1:]
    for earlier, later in reversed(list(pairwise(fitting))):
        if later.number > earlier.number + 1:
            break
        last_run.insert(0, earlier)

    def merit(row: Row) -> tuple[int, bool]:
        return len(set(filter(None, row.cells[1:]))), heads_names(row.cells[0])

    return max(last_run, key=merit, default=None)


def _gives_units(row: Row, first: Row) -> bool:
    """Under the header, a row of words is an observation only if it has a name of its own."""
    if any(map(is_missing, row.cells)):
        return False
    if len(row.cells) == 1:
        return is_unit_or_type(row.cells[0])
    name_cells = [row.cell(i) for i, cell in enumerate(first.cells) if not is_number(cell)]
    return all(cell in ("", "-") or is_unit_or_type(cell) for cell in name_cells)


def _heads_the_rest(rows: list[Row]) -> bool:
    """Whether a first row that holds numbers is a header all the same."""
    (number, (corner, *rest)), *below = rows
    firsts = [row.cells[0] for row in below]
    if not rest:
        return False
    if len(firsts) > 2 and _repeats_the_first_column([corner, *rest], below):
        return True
    if not corner:
        return all(firsts)
    if not is_meant_as_number(corner) and not is_missing(corner) and all(map(is_number, firsts)):
        return True
    if not is_number(corner) and _looks_like(corner, firsts):
        return False
    known = heads_names(corner)
    if known and (_rises(rest) or not all(map(is_number, rest))):
        return True
    if (
        known
        or (_rises(rest) and _is_odd_name_out(corner, firsts))
        or _stands_out(rows[0].cells if is_number(corner) else rest, below)
    ):
        raise Refusal(
            f"Row {number} may be a header of years or other numbers, or an observation. "
            "Say which, with --header or --no-header."
        )
    return False


def _repeats_the_first_column(cells: list[str], below: list[Row]) -> bool:
    """As over a matrix: with a corner, without one, or shifted as R prints a triangle."""
    firsts = [row.cells[0] for row in below]
    if not is_number(cells[0]) and cells[1:] == firsts:
        return True
    short = len(cells) == _width(below) - 1
    return short and (cells == firsts or cells[1:] == firsts[:-1])


def _looks_like(name: str, others: list[str]) -> bool:
    """As NO does among SE, DK and FI."""
    return all(len(other) == len(name) and other.isupper() == name.isupper() for other in others)


def _is_odd_name_out(name: str, others: list[str]) -> bool:
    """A word above names that are all letters, or all numbered."""
    coded = all(len(other) == 1 or other[-1:].isdigit() for other in others)
    return coded and len(name) > 2 and name.isalpha()


def _rises(cells: list[str]) -> bool:
    whole = all(cell.isascii() and cell.isdigit() and len(cell) < 9 for cell in cells)
    return whole and all(int(a) < int(b) for a, b in pairwise(cells))


def _stands_out(cells: list[str], below: list[Row]) -> bool:
    """Years above other numbers, or rising whole numbers above decimals."""
    if len(cells) < 2 or not _rises(cells):
        return False
    if all(map(_is_year, cells)):
        return not all(map(_is_year, below[-1].cells[1:]))
    consecutive = int(cells[0]) < 2 and int(cells[-1]) - int(cells[0]) == len(cells) - 1
    all_decimals = not any(cell.isdigit() for row in below for cell in row.cells[1:])
    return (consecutive or len(cells) > 2) and all_decimals


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and "1900" < cell < "2100"


def _names_the_first_row(row: Row, below: list[Row]) -> bool:
    """In a lower triangle without its diagonal, the first observation has only its name."""
    triangle = all(len(each.cells) == length for length, each in enumerate(below, 2))
    has_diagonal = len({each.cells[-1] for each in below}) == 1
    named = not is_number(below[0].cells[0])
    return len(row.cells) == 1 and triangle and named and not has_diagonal


def _require_no_decimal_commas(heading: Row, below: list[Row], separator: str) -> None:
    one_word = len(heading.cells) == len(heading.cells[0].split()) == 1
    digits = all(cell.lstrip("-").isdigit() for row in below for cell in row.cells)
    if separator == "," and one_word and digits and _width(below) == 2:
        raise Refusal(
            "There is one heading, over two columns. If those are decimal commas, use "
            "points; if not, head both columns."
        )


def _require_one_separator(rows: list[Row]) -> None:
    """In "A 2,10" the name is not "A 2". Unlike that, "Site 1" and "Site 2" share their word."""
    parts = [row.cells[0].rpartition(" ") for row in rows]
    words = {word for word, _, number in parts if word and is_number(number)}
    if len(words) == len(rows):
        raise Refusal(
            f"In '{','.join(rows[0].cells)[:40]}', the comma may be a separator or a decimal mark. "
            "Put a comma after each name, and write decimals with points."
        )


def _aligned(header: Row, rows: list[Row], grid: Grid) -> list[str]:
    """R and pandas print no heading over the row names, so the others stand one to the left."""
    widest = max(rows, key=lambda row: len(row.cells))
    all_wider = all(len(row.cells) > len(header.cells) for row in rows)
    one_short = len(widest.cells) == len(header.cells) + 1
    if not (one_short and (all_wider or is_number(widest.cells[-1]))):
        return header.cells
    # Where the header ends in an empty cell, it is the last column that has no heading.
    numbers_first = any(is_number(row.cells[0]) for row in rows)
    if numbers_first and header.number in grid.ending_in_blanks:
        return header.cells
    numbered_names = numbers_first and not any(is_number(row.cell(1)) for row in rows)
    headed = not header.cells[0] or (heads_names(header.cells[0]) and not numbered_names)
    return header.cells if headed else ["", *header.cells]
