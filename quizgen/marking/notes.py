"""What an instructor should know about a marking: about each script, and about the class."""

from collections.abc import Iterator, Sequence

from quizgen.marking.marks import Result
from quizgen.marking.matching import Register
from quizgen.marking.scripts import Script, Scripts
from quizgen.tables.account import some
from quizgen.tables.text import tidy

_FEWEST_TO_MISS_A_COLUMN = 5


def place(script: Script, several_files: bool) -> str:
    """Such as "Row 3 (Ann)"."""
    rows = [
        f"{file}, row {row}" if several_files else f"Row {row}" for file, row in script.rows.items()
    ]
    return f"{' and '.join(rows)} ({script.student or 'no name'})"


def problems_of(result: Result, scripts: Scripts, register: Register) -> Iterator[str]:
    """What needs the instructor's attention."""
    script = result.script
    cover = register.by_code.get(script.version)
    if script.is_absent:
        yield "Absent, or every answer is blank, so there is no mark. To give 0, type - in a cell."
    elif not script.version:
        yield f"{script.doubt} There is no version, so nothing is marked.".lstrip()
    elif not cover:
        yield f"The version '{script.version}' is unknown, so nothing is marked."
    elif cover.student and cover is not script.owner:
        yield f"Version {cover.code} was printed for {cover.student}. It is marked as that version."
    if not script.student:
        yield "There is no name."
    namesakes = list(scripts.by_same_student(script))
    if len(namesakes) > 1:
        rows = some([str(row) for each in namesakes for row in each.rows.values()], 10)
        yield f"This student is repeated, in rows {rows}. Each row is marked."
    yield from script.changes
    for mark in result.marks:
        if mark.problem:
            yield f"q{mark.label} is unreadable. {mark.problem}"
        elif mark.earned is None and mark.label in script.answers:
            yield f"q{mark.label} waits for your mark."


def remarks_on(result: Result) -> Iterator[str]:
    """What belongs beside the marks, but needs nothing done."""
    script = result.script
    for label in script.hand_marks:
        answer = tidy(script.answers[label])
        yield f"q{label} is marked by hand" + (f"; the answer was '{answer}'." if answer else ".")
    for mark in result.marks:
        if mark.follows:
            yield f"q{mark.label} earns its marks by following through from part ({mark.follows})."
    if awaited := _awaited(result):
        yield f"No file has answered {some(awaited)} yet."


def problems_of_class(results: Sequence[Result], register: Register) -> Iterator[str]:
    waiting = [result for result in results if _awaited(result)]
    if waiting:
        tasks = list(dict.fromkeys(task for result in waiting for task in _awaited(result)))
        names = some([result.script.student or "no name" for result in waiting])
        yield f"No file has a column for {some(tasks)} yet, so there is no total for {names}."
    sat = [result.script for result in results if result.marks]
    if len(sat) >= _FEWEST_TO_MISS_A_COLUMN:
        for label in sat[0].answers:
            if all(s.answers.get(label) == "" and label not in s.hand_marks for s in sat):
                yield f"Nobody has an answer to q{label}. It counts as 0 until a file gives one."
    present = {result.script.version for result in results}
    present |= {result.script.owner.code for result in results if result.script.owner}
    for cover in register.by_code.values():
        if cover.student and cover.code not in present:
            yield f"{cover.student} (version {cover.code}) has no row."


def changes_between(before: Scripts, after: Scripts) -> Iterator[str]:
    """What a file that is given again no longer says."""
    for old in before.all:
        same = [
            new for new in after.by_same_student(old) if len(list(before.by_same_student(old))) == 1
        ]
        if old.student and not old.is_absent and not any(after.by_same_student(old)):
            yield f"{old.student} is no longer in it."
        for new in same[:1]:
            for label, was in old.answers.items():
                now = new.answers.get(label, "")
                if was and now != was and label not in new.hand_marks:
                    was, now = tidy(was)[:40], tidy(now)[:40]
                    yield f"{old.student}: q{label} changed from '{was}' to '{now}'."


def _awaited(result: Result) -> list[str]:
    return [f"q{m.label}" for m in result.marks if m.label not in result.script.answers]
