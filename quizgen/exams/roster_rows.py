"""Which rows of a roster are students, and which are points, totals, notes or staff."""

import re

from quizgen.errors import Refusal
from quizgen.exams.people import People
from quizgen.tables.account import Account
from quizgen.tables.columns import Column
from quizgen.tables.grid import Row

_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.*")
_FIGURES = re.compile(r"[\d.,%/]+")
_NOTE = re.compile(r".*:")
_TEST_STUDENT = re.compile(r"test\W*student|student\W*(?:test|view)", re.I)
# What gradebooks put in the place of a name. Max, Sum and Suma alone are people.
_NOT_A_STUDENT = re.compile(
    r"(?:max\w*|total|possible|points?|punkte|marks|score|due|dates?|deadline|weights?|class"
    r"|overall|group|average|mean|median|out|of|test|student|view|[\W\d])+",
    re.I,
)
_ABOUT_THE_LIST = re.compile(
    r"(?:section|group|class|tutorial|lab|page) (?:\d+\w?|\w\d*)\b.*|.*\bstudents\b.*|.*:.*\d.*"
    r"|(?:printed|generated|exported|downloaded|updated)\b.*\d.*",
    re.I,
)
_STAFF = re.compile(
    r"(?:[\w-]+ )*(?:instructor|teacher|lecturer|professor|ta|assistant|tutor|grader|marker|reader"
    r"|designer|observer|manager|staff)(?:enrollment)?",
    re.I,
)


def names_a_student(name: str, *, has_id: bool) -> bool:
    """Unlike "Points Possible" or "Total: 31". Of such rows, only an LMS's dummy has an ID."""
    if has_id:
        return not _TEST_STUDENT.fullmatch(name)
    is_numbered = re.fullmatch(r"(?:student|test|group)?[\W\d]*\d[\W\d]*", name, re.I)
    is_max = re.fullmatch(r"max\w{0,9}", name, re.I) and name.casefold() != "maximum"
    return bool(is_numbered or is_max) or not _NOT_A_STUDENT.fullmatch(name[:40])


def student_rows(
    rows: list[Row], columns: list[Column], people: People, account: Account, *, settled: bool
) -> list[Row]:
    """Every other row goes into the account. `settled` keeps a row that is in doubt."""
    reasons = _no_students(rows, columns, people)
    reasons |= _repeats(rows, people, reasons)
    kept = []
    for index, row in enumerate(rows):
        name = people.name(index)
        if index in reasons:
            account.leave_out(f"row {row.number} '{name[:30]}'", reasons[index])
        elif not name and (index < 3 or index == len(rows) - 1):
            account.leave_out(f"row {row.number}", "no name or ID")
        elif not name:
            raise Refusal(f"Row {row.number} has no name or ID. Fill one in, or remove the row.")
        else:
            if not settled and index in (0, 1, len(rows) - 1):
                _require_like_the_rest(index, rows, columns, people)
            kept.append(row)
    return kept


def _no_students(rows: list[Row], columns: list[Column], people: People) -> dict[int, str]:
    """The reason for each row that is plainly no student's."""
    names = [people.name(index) for index in range(len(rows))]
    notes = {
        index
        for index, name in enumerate(names)
        if _ABOUT_THE_LIST.fullmatch(name[:80]) and not people.has_id(index)
    }
    if len(notes) == len(rows):  # Such as a paper for each of Group 1, Group 2 and Group 3.
        notes = set()
    roles = [column for column in columns if "role" in column.key]
    reasons = {}
    for index, name in enumerate(names):
        if all(column.cells[index] == column.heading for column in columns):
            reasons[index] = "the header again"
        elif any(_STAFF.fullmatch(column.cells[index][:80]) for column in roles):
            reasons[index] = "staff"
        elif index in notes or (name and not names_a_student(name, has_id=people.has_id(index))):
            reasons[index] = "not a student"
    return reasons


def _repeats(rows: list[Row], people: People, left_out: dict[int, str]) -> dict[int, str]:
    """A student in two sections is listed twice. Namesakes have different IDs."""
    first_with: dict[str, int] = {}
    repeats = {}
    for index, row in enumerate(rows):
        student_id = people.student_id(index)
        if not student_id or index in left_out:
            continue
        first = first_with.setdefault(student_id, index)
        if people.name(first).casefold() != people.name(index).casefold():
            raise Refusal(
                f"Rows {rows[first].number} and {row.number} give the ID '{student_id[:40]}' "
                "to different names. Correct one of them."
            )
        if first != index:
            repeats[index] = "listed before"
    return repeats


def _require_like_the_rest(
    index: int, rows: list[Row], columns: list[Column], people: People
) -> None:
    """A row at the edge of the list that is unlike all the others may be no student."""

    def is_alone_with(pattern: re.Pattern[str], column: Column) -> bool:
        matching = [place for place, cell in enumerate(column.cells) if pattern.match(cell)]
        return matching == [index]

    is_numbered = all(map(str.isdigit, columns[0].cells))
    others = [c for c in (columns[1:] if is_numbered else columns) if c not in people.names]
    rest = [column.cells[index] for column in others if column.cells[index]]
    only_figures = bool(people.ids and rest) and all(map(_FIGURES.fullmatch, rest))
    has_date = any(is_alone_with(_DATE, column) for column in columns)
    is_odd = is_alone_with(_NOTE, columns[0]) or has_date or only_figures
    if len(rows) > 1 and is_odd and not people.has_id(index):
        raise Refusal(
            f"Row {rows[index].number} ('{people.name(index)[:40]}') may hold dates, points or a "
            "note, not a student. Remove it or, for a student, add --header (--no-header if there "
            "is none)."
        )
