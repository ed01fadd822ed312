"""A sheet of students' answers, as a spreadsheet may have left it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from quizgen.errors import Refusal
from quizgen.exams.roster import heading_key
from quizgen.tables import read_table

_STUDENT = ("student", "name", "studentname", "studentid", "id")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?(?:[ T][\d:]+)?|\d\d?([-/.])\d\d?\1(?:\d\d|\d{{4}})(?: [\d:]+)?"
    rf"|\d\d?[-/. ]+{_MONTH}(?:[-/ ]+\d+)?|{_MONTH}[-/ ]+\d+(?:, \d+)?|0[1-9][/.]\d\d\.?",
    re.I,
)


class Response(NamedTuple):
    row: int
    student: str
    version: str
    answers: dict[str, str]  # By the task's label.


def looks_like_a_date(answer: str) -> bool:
    """A spreadsheet turns 1/2 into one, and 01/02/27 would then be read as a division."""
    return bool(_DATE.fullmatch(answer))


def read_responses(path: Path, labels: Sequence[str]) -> list[Response]:
    rows = read_table(path).rows
    start = next(
        (i for i, row in enumerate(rows[:10]) if "version" in map(heading_key, row.cells)), None
    )
    if start is None:
        raise Refusal(f"{path.name} has no column headed 'version'. Start from responses.csv.")
    headings = [
        re.sub(r"^(?:question|q)?0*(?=\d)", "q", heading_key(cell)) for cell in rows[start].cells
    ]
    student = next((name for name in _STUDENT if name in headings), "student")
    wanted = [student, "version", *(f"q{label}" for label in labels)]
    for name in wanted:
        if headings.count(name) != 1:
            raise Refusal(
                f"{path.name} needs one column headed '{name}', and has {headings.count(name)}."
            )
    if extra := next(
        (h for h in headings if re.fullmatch(r"q\d+[a-h]?", h) and h not in wanted), None
    ):
        raise Refusal(f"{path.name} has a column '{extra}', but this exam has no such question.")
    columns = [headings.index(name) for name in wanted]
    responses = []
    for number, cells in rows[start + 1 :]:
        if len(cells) > len(headings):
            raise Refusal(
                f"{path.name}, row {number}, has more cells than the header. "
                "Put quotes around an answer that holds the separator."
            )
        name, version, *answers = (cells[i] if i < len(cells) else "" for i in columns)
        if name or any(answers):  # Else it is a spare row of the template.
            responses.append(
                Response(number, name, version, dict(zip(labels, answers, strict=True)))
            )
    if not responses:
        raise Refusal(f"{path.name} holds no students and no answers.")
    return responses
