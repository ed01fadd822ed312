"""A class list: bare names, or a gradebook as an LMS downloads it."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from quizgen.errors import Refusal, located
from quizgen.exams.people import (
    People,
    find_people,
    is_id,
    is_identity,
    is_known_heading,
    is_surely_a_heading,
)
from quizgen.tables.account import counted, some
from quizgen.tables.columns import Column, chosen, columns_of, heading_key
from quizgen.tables.grid import SEPARATORS, Grid, ReadingOptions, Row, read_grid, transposed
from quizgen.tables.workbooks import error_advice, is_error

MOST_STUDENTS = 2000
_LONGEST = 120
_LOOK_AHEAD = 15
_TITLE_WORDS = re.compile(r"[\d:]|\b(?:class|list|roster|course|students|section|exam)\b", re.I)
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.*")
_FIGURES = re.compile(r"[\d.,%/]+")
_NOTE = re.compile(r".*:")
# What gradebooks put in the place of a name. Max, Sum and Suma alone are people.
_NOT_A_STUDENT = re.compile(
    r"(?:max\w*|total|possible|points?|punkte|marks|score|due|dates?|deadline|weights?|class"
    r"|overall|group|average|mean|median|out|of|test|student|view|[\W\d])+",
    re.I,
)


class Student(NamedTuple):
    """`identity` holds the roster's own cells, under their own headings."""

    name: str = ""
    student_id: str = ""
    identity: Mapping[str, str] = MappingProxyType({})


class Roster(NamedTuple):
    students: list[Student]
    account: str


def read_roster(path: Path, options: ReadingOptions | None = None) -> Roster:
    options = options or ReadingOptions()
    grid = read_grid(path, options.encoding, SEPARATORS + ":")
    if options.transpose:
        grid = transposed(grid)
    with located(grid.account.file):
        if len(grid.rows) > MOST_STUDENTS + _LOOK_AHEAD:
            raise Refusal(f"A roster has at most {MOST_STUDENTS:,} students.")
        header, rows = _header_and_rows(grid, options.header)
        rows = _student_rows(grid, header, rows, options)
        columns = columns_of(header, rows, grid.margin)
        people = _people(grid, header, columns, options)
        kept = _kept_columns(grid, columns, people, options)
        students = [_student(people, kept, index, row) for index, row in enumerate(rows)]
    found = f"{counted(len(students), 'student')} ({_first_and_last(students)})"
    if people.ids and people.names:
        found += f", with IDs from {people.ids[0].title}"
    return Roster(students, grid.account.line(found))


def names_a_student(name: str) -> bool:
    """Unlike "Points Possible", "Student, Test" or "Total: 31"."""
    is_numbered = re.fullmatch(r"(?:student|test)?[\W\d]*\d[\W\d]*", name, re.I)
    is_max = re.fullmatch(r"max\w{0,9}", name, re.I) and name.casefold() != "maximum"
    return bool(is_numbered or is_max) or not _NOT_A_STUDENT.fullmatch(name[:40])


def _first_and_last(students: Sequence[Student]) -> str:
    names = [f"'{student.name}'" for student in students]
    return some(names) if len(names) < 3 else f"{names[0]} to {names[-1]}"


def _header_and_rows(grid: Grid, has_header: bool | None) -> tuple[list[str], list[Row]]:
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
    for index, row in enumerate(rows[:_LOOK_AHEAD]):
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


def _student_rows(
    grid: Grid, header: list[str], rows: list[Row], options: ReadingOptions
) -> list[Row]:
    """Without the rows of points, dates and totals that a gradebook has."""
    if not rows:
        raise Refusal("It lists no students.")
    people = _people(grid, header, columns_of(header, rows, grid.margin), options)
    kept = []
    for index, row in enumerate(rows):
        name = people.name(index)
        if row.cells == header:
            grid.account.leave_out(f"row {row.number}", "the header again")
        elif not name and (index < 3 or index == len(rows) - 1):
            grid.account.leave_out(f"row {row.number}", "no name or ID")
        elif not name:
            raise Refusal(f"Row {row.number} has no name or ID. Fill one in, or remove the row.")
        elif not names_a_student(name):
            grid.account.leave_out(f"row {row.number} '{name[:30]}'", "not a student")
        else:
            if options.header is None and index in (0, 1, len(rows) - 1):
                _require_like_the_rest(rows, index, people)
            kept.append(row)
    if not kept:
        raise Refusal("It lists no students.")
    return kept


def _require_like_the_rest(rows: list[Row], index: int, people: People) -> None:
    """A row at the edge of the list that is unlike all the others may be no student."""
    row, others = rows[index], rows[:index] + rows[index + 1 :]

    def is_alone_with(pattern: re.Pattern[str], place: int) -> bool:
        alike = any(pattern.match(other.cell(place)) for other in others)
        return bool(pattern.match(row.cell(place))) and not alike

    has_id = any(column.cells[index] for column in people.ids)
    name = {column.cells[index] for column in people.names}
    rest = [cell for cell in row.cells if cell and cell not in name]
    only_figures = bool(rest) and all(map(_FIGURES.fullmatch, rest))
    has_date = any(is_alone_with(_DATE, place) for place in range(len(row.cells)))
    is_odd = is_alone_with(_NOTE, 0) or has_date or (bool(people.ids) and only_figures)
    if others and is_odd and not has_id:
        raise Refusal(
            f"Row {row.number} ('{people.name(index)[:40]}') may hold dates, points or a note, not "
            "a student. Remove it or, for a student, add --header (--no-header if there is none)."
        )


def _people(
    grid: Grid, header: list[str], columns: list[Column], options: ReadingOptions
) -> People:
    people = find_people(columns, options.names, by_shape=True)
    unheaded = [
        column for column in columns if header and column.number > grid.margin + len(header)
    ]
    if options.names:
        return people
    if len(header) == 1 and unheaded and grid.separator.strip() == ",":
        ids = [column for column in people.ids if column in unheaded]
        return People([column for column in columns if column not in ids], ids, ", ")
    if unheaded and grid.separator.strip() == ",":
        raise Refusal(
            "A row has more cells than the header. Put quotes around a name that holds a comma, "
            "or give every column a heading."
        )
    if header:
        return people
    if grid.separator == ", ":  # As in "Doe, Jane".
        return people._replace(joiner=", ")
    is_whole = people.names[1:] and all(" " in cell for cell in people.names[0].cells)
    return people._replace(names=people.names[:1]) if is_whole else people


def _kept_columns(
    grid: Grid, columns: list[Column], people: People, options: ReadingOptions
) -> list[Column]:
    """The identity columns, and any that the user asks for. Marks and the like are left out."""
    wanted = [
        *people.names,
        *people.ids,
        *(chosen(columns, options.columns) if options.columns else ()),
    ]
    kept = [column for column in columns if column in wanted or is_identity(column)]
    for column in columns:
        if column not in kept:
            grid.account.leave_out(column.title, "no name, ID or section")
    return kept


def _student(people: People, kept: list[Column], index: int, row: Row) -> Student:
    for column in kept:
        if is_error(cell := column.cells[index]):
            raise Refusal(
                f"Row {row.number}, column {column.number} holds '{cell}'. {error_advice(cell)}"
            )
    name, student_id = people.name(index), people.student_id(index)
    if len(name + student_id) > _LONGEST:
        raise Refusal(f"Row {row.number}: '{name[:30]}...' is over {_LONGEST} characters long.")
    identity: dict[str, str] = {}
    for column in kept if len(kept) > 1 else ():
        is_free = column.heading and column.heading not in identity
        identity[column.heading if is_free else f"column {column.number}"] = column.cells[index]
    return Student(name, student_id, identity)
