"""Matching rows of responses to the papers that were printed, and noting what does not fit."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from quizgen.exams.marking import Script
from quizgen.exams.responses import Response


class Cover(msgspec.Struct):
    code: str
    student: str
    student_id: str


def _same_name(name: str) -> str:
    """A spreadsheet drops the leading zeros of a student number."""
    return name.lstrip("0") if name.isdecimal() else name.casefold()


def with_version(row: Response, covers: Sequence[Cover]) -> Response:
    """The version as the exam spells it. On a roster, a name that is unique can stand in."""
    code = row.version.upper().removeprefix("VERSION").strip(" -")
    name = _same_name(row.student)
    owners = [c for c in covers if c.code == code or not code] if name or code else []
    owners = [
        c for c in owners if name in (_same_name(c.student), _same_name(c.student_id)) or not name
    ]
    if len(owners) == 1 and owners[0].student:
        numeric = row.student.isdecimal() and not owners[0].student.isdecimal()
        return row._replace(
            student=owners[0].student_id if numeric else owners[0].student, version=owners[0].code
        )
    return row._replace(version=code)


def namesakes(rows: Sequence[Response], covers: Sequence[Cover]) -> Iterator[list[int]]:
    """For each row, the rows that may be the same student. A roster tells namesakes apart."""
    enrolled = Counter(_same_name(cover.student) for cover in covers)
    groups: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    keys = [
        (name, row.version * (enrolled[name] > 1))
        for row in rows
        for name in [_same_name(row.student)]
    ]
    for row, key in zip(rows, keys, strict=True):
        groups[key].append(row.row)
    return (groups[key] if key[0] else [] for key in keys)


def notes_on(script: Script, alike: list[int], covers: Sequence[Cover]) -> Iterator[str]:
    row = script.response
    cover = next((cover for cover in covers if cover.code == row.version), None)
    if not cover:
        yield (
            f"The version '{row.version}' is unknown, so nothing is marked."
            if row.version
            else "There is no version, so nothing is marked."
        )
    elif cover.student and row.student not in (cover.student, cover.student_id):
        yield (
            f"Version {cover.code} was printed for {cover.student}. "
            f"It is marked as version {cover.code}."
        )
    if not row.student:
        yield "There is no name."
    if alike[1:]:
        yield (
            f"This student is repeated, in rows "
            f"{', '.join(map(str, alike[:10]))}. Each row is marked."
        )
    if not any(row.answers.values()):
        yield "Every answer is blank. The row is left out of the statistics."
    yield from (
        f"q{mark.label} is unreadable. {mark.problem}" for mark in script.marks if mark.problem
    )
