"""Marking each student's answers, with the graders of the terminal app."""

import re
from fractions import Fraction
from typing import NamedTuple

from quizgen.answers import NumberKey
from quizgen.content.blocks import Blocks, Strong, paragraph
from quizgen.errors import Unreadable
from quizgen.exams.blueprint import Heading
from quizgen.exams.exam import Task, Version
from quizgen.exams.papers import points_text
from quizgen.exams.responses import Response, looks_like_a_date
from quizgen.export.document import Document, Entry, Section
from quizgen.export.text import answer_blocks
from quizgen.items.grading import grade

_BY_HAND = re.compile(r"points?\s*:\s*(-?\d{1,4}(?:[.,]\d{1,6})?)", re.I)
_DATE_SERIALS = range(40_000, 55_000)  # What a date from this century shows as, unformatted.


class Mark(NamedTuple):
    """`earned` is None until the instructor has dealt with the `problem`."""

    label: str
    slot: str
    family: str
    worth: Fraction
    earned: Fraction | None
    mistake: str = ""
    problem: str = ""


class Script(NamedTuple):
    """One row of responses, marked. It has no marks if its version is unknown."""

    response: Response
    marks: list[Mark]

    @property
    def total(self) -> Fraction | None:
        earned = [mark.earned for mark in self.marks if mark.earned is not None]
        return sum(earned, Fraction(0)) if self.marks and len(earned) == len(self.marks) else None


def mark(heading: Heading, version: Version, response: Response) -> tuple[Script, Document]:
    """The marks, and the student's feedback sheet."""
    marks, entries = [], []
    for task in version.tasks():
        answer = response.answers[task.label]
        marked, comment = _mark(task, answer, heading.negative_marking)
        marks.append(marked)
        earned = (
            "Not yet marked, out"
            if marked.earned is None
            else points_text(marked.earned).split()[0]
        )
        item = task.item
        entries.append(
            Entry(
                f"{task.label}.",
                item.question,
                f"{earned} of {points_text(task.points)}",
                item.options,
            )
        )
        worked = item.working if marked.earned != task.points else ()
        given = paragraph(Strong(("Your answer:",)), f" {answer or '(blank)'}")
        entries.append(Entry("", given + comment + answer_blocks(item) + worked))
    script = Script(response, marks)
    details = [response.student, f"Version {version.code}"]
    if script.total is not None:
        details.append(
            f"{points_text(script.total).split()[0]} of "
            f"{points_text(sum((m.worth for m in marks), Fraction(0)))}"
        )
    sections = [Section("notes", "", entries)]
    return script, Document(
        f"{heading.title}: feedback",
        sections,
        list(filter(None, details)),
        footer=response.student,
        layout=heading.layout,
    )


def _mark(task: Task, answer: str, negative_marking: bool) -> tuple[Mark, Blocks]:
    blank = Mark(task.label, task.slot, task.item.family, task.points, Fraction(0))
    if answer in ("", "-"):
        return blank, ()
    try:
        if by_hand := _BY_HAND.fullmatch(answer):
            earned = Fraction(by_hand[1].replace(",", "."))
            if abs(earned) > task.points:
                raise Unreadable(f"The question is worth only {points_text(task.points)}.")
            if earned < 0 and not negative_marking:
                raise Unreadable("This exam has no negative marking.")
            return blank._replace(earned=earned), ()
        key = task.item.response
        small = isinstance(key, NumberKey) and key.value < 1000
        if looks_like_a_date(answer) or (
            small and len(answer) == 5 and answer.isdecimal() and int(answer) in _DATE_SERIALS
        ):
            raise Unreadable(
                "A spreadsheet may have made a date of a fraction. Type it again as text."
            )
        verdict = grade(task.item, answer, handed_in=True)
    except Unreadable as problem:
        return blank._replace(earned=None, problem=f"'{answer[:40]}': {problem}"), ()
    marked = blank._replace(
        earned=task.earned(verdict, negative_marking),
        mistake=verdict.mistake.name if verdict.mistake else "",
    )
    return marked, paragraph(Strong((f"{verdict.headline}.",))) + verdict.feedback
