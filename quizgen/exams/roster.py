"""A class list: bare names, or a gradebook as an LMS downloads it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from quizgen.errors import Refusal
from quizgen.tables import Row, is_summary, read_table

# Beside a column of first names or of last names, one of these holds the other half.
_EITHER = ("name", "nom", "nombre", "nome", "naam")
_WHOLE = (
    *("fullname", "studentname", "vollständigername", "nomcomplet", "nombrecompleto", *_EITHER),
    *("names", "student", "students", "displayname", "фио", "姓名", "氏名"),
)
_FIRST = (
    *("firstname", "givenname", "first", "forename"),
    *("vorname", "prénom", "prenom", "voornaam", "imię", "имя"),
)
_LAST = (
    *("lastname", "surname", "familyname", "last", "nachname", "familienname", "nomdefamille"),
    *("apellidos", "apellido", "cognome", "sobrenome", "achternaam", "nazwisko", "фамилия"),
)
_ID = (
    *("studentid", "studentnumber", "idnumber", "sisuserid", "orgdefinedid"),
    *("matrikelnummer", "idnummer", "numérodidentification", "númerodeid", "matricola", "学号"),
    *("id", "username", "emailaddress", "email"),
)
# Rows that Canvas adds to a gradebook, and ruled lines.
_NOT_STUDENTS = ("pointspossible", "studenttest", "teststudent", "")
_LONGEST = 120


class Student(NamedTuple):
    name: str = ""
    student_id: str = ""


def heading_key(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell.casefold())


def read_roster(path: Path) -> list[Student]:
    rows = [row for row in read_table(path).rows if not _is_total(next(filter(None, row.cells)))]
    known = {*_WHOLE, *_FIRST, *_LAST, *_ID}
    start = next(
        (i for i, row in enumerate(rows[:10]) if known & set(map(heading_key, row.cells))), None
    )
    if start is None:
        _require_bare_names(rows, path)
        students = [_bare(row.cells) for row in rows]
    else:
        students = _headed(list(map(heading_key, rows[start].cells)), rows[start + 1 :])
    students = [
        Student(s.name or s.student_id, s.student_id if s.name else "") for s in students if any(s)
    ]
    students = [student for student in students if heading_key(student.name) not in _NOT_STUDENTS]
    if not students:
        raise Refusal(f"{path.name} lists no students.")
    if long := next(
        (student for student in students if len(student.name + student.student_id) > _LONGEST), None
    ):
        raise Refusal(f"{path.name}: '{long.name[:30]}...' is over {_LONGEST} characters long.")
    return students


def _is_total(cell: str) -> bool:
    """Other words for a summary, such as Sum and Suma, are also people's names."""
    return is_summary(cell) and (":" in cell or cell.casefold() == "total")


def _require_bare_names(rows: Sequence[Row], path: Path) -> None:
    if wide := next((row for row in rows if len(row.cells) > 3), None):
        raise Refusal(
            f"{path.name}: Row {wide.number} has several columns. Head the right one 'name'."
        )
    odd = [row for row in rows if re.search(r"[\d:]", _bare(row.cells).name)]
    if 0 < 2 * len(odd) <= len(rows) and (
        stray := next((r for r in (rows[0], rows[-1]) if r in odd), None)
    ):
        raise Refusal(
            f"{path.name}: Row {stray.number} ('{stray.cells[0][:40]}') may be a title or a note. "
            "Put a line 'name' just above the first student, and nothing below the last."
        )


def _headed(headings: list[str], rows: Sequence[Row]) -> list[Student]:
    either, whole, first, last, number = (
        [headings.index(name) for name in names if name in headings]
        for names in (_EITHER, _WHOLE, _FIRST, _LAST, _ID)
    )
    halves = (first or either)[:1] + (last or either)[:1]
    name = halves if len(set(halves)) == 2 else (whole or first or last or number)[:1]
    numbers = [column for column in number if column not in name]
    joined = " ".join if first and last else _joined
    return [
        _bare(cells)
        if len(cells) > len(headings) == 1
        else Student(
            joined(_cells(cells, name)), next(iter(_cells(cells, numbers)), "").removeprefix("#")
        )
        for _, cells in rows
    ]


def _cells(cells: Sequence[str], columns: Sequence[int]) -> list[str]:
    return [cells[column] for column in columns if column < len(cells) and cells[column]]


def _joined(halves: list[str]) -> str:
    """A column headed "name" may hold the whole name, even beside one of last names."""
    words = sorted((re.findall(r"[^\s,]+", half) for half in halves), key=len)
    repeated = words[1:] and set(words[0]) < set(words[1])
    return max(halves, key=len) if repeated else " ".join(halves)


def _bare(cells: Sequence[str]) -> Student:
    """A line such as "Doe, Jane" arrives as two cells."""
    numbers = [cell for cell in cells if re.fullmatch(r"[A-Za-z]{0,3}\d{3,}|\S+@\S+", cell)]
    return Student(
        ", ".join(cell for cell in cells if cell and cell not in numbers), " ".join(numbers)
    )
