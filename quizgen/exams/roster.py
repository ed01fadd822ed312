"""A class list: bare names, or a gradebook as an LMS downloads it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from quizgen.errors import Refusal
from quizgen.tables import read_table

_WHOLE = ("fullname", "studentname", "name", "names", "student", "students", "displayname")
_FIRST = ("firstname", "givenname", "first", "forename")
_LAST = ("lastname", "surname", "familyname", "last")
_ID = (
    "studentid",
    "studentnumber",
    "idnumber",
    "sisuserid",
    "orgdefinedid",
    "id",
    "username",
    "emailaddress",
    "email",
)
# Rows that Canvas adds to a gradebook.
_NOT_STUDENTS = ("points possible", "student, test", "test student")
_LONGEST = 120


class Student(NamedTuple):
    name: str = ""
    number: str = ""


def heading_key(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell.casefold())


def read_roster(path: Path) -> list[Student]:
    rows = read_table(path).rows
    for index, row in enumerate(rows[:10]):
        headings = list(map(heading_key, row.cells))
        whole, first, last, number = (
            [headings.index(n) for n in names if n in headings]
            for names in (_WHOLE, _FIRST, _LAST, _ID)
        )
        if whole or first or last or number:
            name = (
                first[:1] + last[:1] if first and last else (whole or first or last or number)[:1]
            )
            numbers = [column for column in number if column not in name]
            students = [
                Student(
                    " ".join(_cells(cells, name)),
                    next(iter(_cells(cells, numbers)), "").removeprefix("#"),
                )
                for _, cells in rows[index + 1 :]
            ]
            break
    else:
        wide = next((row for row in rows if len(row.cells) > 3), None)
        if wide:
            raise Refusal(
                f"{path.name}: Row {wide.number} has several columns. Head the right one 'name'."
            )
        students = [_bare(row.cells) for row in rows]
    students = [Student(s.name or s.number, s.number if s.name else "") for s in students if any(s)]
    students = [student for student in students if student.name.casefold() not in _NOT_STUDENTS]
    if not students:
        raise Refusal(f"{path.name} lists no students.")
    if long := next(
        (student for student in students if len(student.name + student.number) > _LONGEST), None
    ):
        raise Refusal(f"{path.name}: '{long.name[:30]}...' is over {_LONGEST} characters long.")
    return students


def _cells(cells: Sequence[str], columns: Sequence[int]) -> list[str]:
    return [cells[column] for column in columns if column < len(cells) and cells[column]]


def _bare(cells: Sequence[str]) -> Student:
    """A line such as "Doe, Jane" arrives as two cells."""
    numbers = [cell for cell in cells if re.fullmatch(r"[A-Za-z]{0,3}\d{3,}|\S+@\S+", cell)]
    return Student(
        ", ".join(cell for cell in cells if cell and cell not in numbers), " ".join(numbers)
    )
