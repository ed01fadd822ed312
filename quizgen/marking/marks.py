"""Marking each student's answers, with the graders of the terminal app."""

import re
from fractions import Fraction
from typing import NamedTuple

from quizgen.content.blocks import Blocks, Strong, paragraph
from quizgen.content.notation import decimal
from quizgen.core.exact import rounded
from quizgen.errors import Unreadable
from quizgen.exams.blueprint import Heading
from quizgen.exams.exam import Task, Version
from quizgen.exams.papers import points_text
from quizgen.export.document import Document, Entry, Section
from quizgen.export.text import answer_blocks
from quizgen.items.follow_through.verdicts import FollowedThrough, Graded
from quizgen.items.grading import Verdict, grade
from quizgen.items.item import KnownMistake
from quizgen.marking.scripts import Script
from quizgen.tables.text import tidy
from quizgen.tables.workbooks import error_advice, is_error

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?(?:[ T][\d:]+)?|\d\d?([-/.])\d\d?\1(?:\d\d|\d{{4}})(?: [\d:]+)?"
    rf"|\d\d?[-/. ]+{_MONTH}(?:[-/ ]+\d+)?|{_MONTH}[-/ ]+\d+(?:, \d+)?|0[1-9][/.]\d\d\.?",
    re.I,
)
_LIKE_A_HAND_MARK = re.compile(r"(\d{1,4}(?:[.,]\d{1,6})?) ?(points?|pts?|marks?)\.?", re.I)


class Mark(NamedTuple):
    """`earned` is None until an answer is given, and any `problem` with it is dealt with."""

    label: str
    slot: str
    family: str
    worth: Fraction
    earned: Fraction | None = None
    mistake: KnownMistake | None = None
    problem: str = ""
    follows: str = ""  # The letter of the part from which it follows through, if it does.


class Result(NamedTuple):
    """It has no marks if the student was absent, or the version is unknown."""

    script: Script
    marks: list[Mark]

    @property
    def total(self) -> Fraction | None:
        earned = [mark.earned for mark in self.marks if mark.earned is not None]
        is_complete = self.marks and len(earned) == len(self.marks)
        return sum(earned, Fraction(0)) if is_complete else None


def mark_script(heading: Heading, version: Version, script: Script) -> tuple[Result, Document]:
    """The marks, and the student's feedback sheet."""
    marks, entries = [], []
    for task, outcome in zip(version.tasks(), _outcomes(version, script), strict=True):
        mark, comment = _mark(task, script, outcome, heading.negative_marking)
        marks.append(mark)
        item = task.item
        share = _share(mark.earned, task.points)
        entries.append(Entry(f"{task.label}.", item.question, share, item.options))
        feedback = _your_answer(script, task.label) + comment + answer_blocks(item)
        is_right = mark.earned == task.points and not mark.follows
        entries.append(Entry("", feedback if is_right else feedback + item.working))
    result = Result(script, marks)
    details = [script.student, f"Version {version.code}"]
    if result.total is not None:
        details.append(_share(result.total, sum((mark.worth for mark in marks), Fraction(0))))
    return result, Document(
        f"{heading.title}: feedback",
        [Section("notes", "", entries)],
        list(filter(None, details)),
        footer=script.student,
        setup=heading.setup,
    )


def _share(earned: Fraction | None, worth: Fraction) -> str:
    if earned is None:
        return f"Not yet marked, out of {points_text(worth)}"
    return f"{decimal(rounded(earned, 2))} of {points_text(worth)}"


def _your_answer(script: Script, label: str) -> Blocks:
    answer = tidy(script.answers.get(label, "").replace("\n", " / "))
    if not answer and (label in script.hand_marks or label not in script.answers):
        return ()
    return paragraph(Strong(("Your answer:",)), f" {answer or '(blank)'}")


def _graded(task: Task, script: Script) -> Graded | Unreadable | None:
    """The answer marked on its own, or why it cannot be. None if there is no answer."""
    answer = script.answers.get(task.label, "")
    if answer in ("", "-"):
        return None
    try:
        _require_unspoilt(task, answer)
        return Graded(answer, grade(task.item, answer, handed_in=True))
    except Unreadable as problem:
        return problem


def _outcomes(version: Version, script: Script) -> list[Verdict | Unreadable | None]:
    """An answer under a hand mark is still the student's, and later parts may follow from it."""
    alone = [_graded(task, script) for task in version.tasks()]
    verdicts = version.verdicts([each if isinstance(each, Graded) else None for each in alone])
    return [
        each if isinstance(each, Unreadable) else verdict
        for each, verdict in zip(alone, verdicts, strict=True)
    ]


def _mark(
    task: Task, script: Script, outcome: Verdict | Unreadable | None, negative_marking: bool
) -> tuple[Mark, Blocks]:
    unmarked = Mark(task.label, task.slot, task.item.family, task.points)
    answer = script.answers.get(task.label)
    if answer is None:
        return unmarked, ()
    if by_hand := script.hand_marks.get(task.label):
        try:
            earned = _hand_mark(task, by_hand, negative_marking)
        except Unreadable as problem:
            return unmarked._replace(problem=f"'points: {by_hand}': {problem}"), ()
        return unmarked._replace(earned=earned), paragraph(Strong(("Marked by hand.",)))
    if outcome is None:
        return unmarked._replace(earned=Fraction(0)), ()
    if isinstance(outcome, Unreadable):
        return unmarked._replace(problem=f"'{tidy(answer)[:40]}': {outcome}"), ()
    mark = unmarked._replace(
        earned=task.earned(outcome, negative_marking),
        mistake=outcome.mistake,
        follows=outcome.origin if isinstance(outcome, FollowedThrough) else "",
    )
    return mark, paragraph(Strong((f"{outcome.headline}.",))) + outcome.feedback


def _hand_mark(task: Task, points: str, negative_marking: bool) -> Fraction:
    earned = Fraction(points.replace(",", "."))
    if abs(earned) > task.points:
        raise Unreadable(f"The question is worth only {points_text(task.points)}.")
    if earned < 0 and not negative_marking:
        raise Unreadable("This exam has no negative marking.")
    return earned


def _require_unspoilt(task: Task, answer: str) -> None:
    """A spreadsheet turns 1/2 into a date, and 01/02/27 would then be read as a division."""
    if is_error(answer):
        raise Unreadable(error_advice(answer))
    if like := _LIKE_A_HAND_MARK.fullmatch(answer):
        number, word = like.groups()
        if "point" not in word.lower() or Fraction(number.replace(",", ".")) <= task.points:
            raise Unreadable(f"Type 'points: {number}' for a mark, or {number} for an answer.")
    if _DATE.fullmatch(answer) or task.item.response.is_date_in_disguise(answer):
        raise Unreadable("A spreadsheet may have made a date of a fraction. Type it again as text.")
