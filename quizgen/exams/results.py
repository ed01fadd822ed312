"""Marking a class: from an exam folder and responses to scores, feedback and a report."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import partial
from pathlib import Path

import msgspec

from quizgen.errors import Refusal
from quizgen.exams import exam, report
from quizgen.exams.blueprint import Heading
from quizgen.exams.folder import file_stem
from quizgen.exams.marking import Script, mark
from quizgen.exams.matching import Cover, namesakes, notes_on, with_version
from quizgen.exams.responses import Response, read_responses
from quizgen.export.formats import Format, choose
from quizgen.files import write_whole
from quizgen.items.workers import in_order
from quizgen.tables import csv_bytes

Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]

MOST_ROWS = 5000
_SHEET_LIST = ".written-by-quizgen"


def mark_class(folder: Path, responses: Path, feedback: str, progress: Progress) -> str:
    """Writes beside `exam.json`, and returns a summary with whatever needs the instructor."""
    stored = exam.locate(folder)
    if not stored:
        raise Refusal(
            f"There is no exam.json in '{folder}'. Name the folder that `quizgen exam` wrote."
        )
    format = None if feedback.lower() == "none" else choose(feedback, None)
    if format and (format.bank or not format.writer):
        raise Refusal(f"Feedback sheets cannot be written as {format.name}.")
    private = stored.parent
    if responses.resolve() == (private / "scores.csv").resolve():
        raise Refusal("That is the file of scores. Name the file of responses.")
    loaded = exam.load(stored)
    labels = [task.label for task in exam.decode_version(loaded.versions[0]).tasks()]
    try:
        covers = [msgspec.json.decode(version, type=Cover) for version in loaded.versions]
    except msgspec.DecodeError as error:
        raise Refusal(f"{stored} is damaged: {error}.") from None
    rows = [with_version(row, covers) for row in read_responses(responses, labels)]
    if len(rows) > MOST_ROWS:
        raise Refusal(f"At most {MOST_ROWS:,} rows can be marked at once, not {len(rows):,}.")

    by_version: defaultdict[str, list[Response]] = defaultdict(list)
    for row in rows:
        by_version[row.version].append(row)
    jobs = (
        (bytes(version), group[start : start + 20])
        for cover, version in zip(covers, loaded.versions, strict=True)
        for group in [by_version[cover.code]]
        for start in range(0, len(group), 20)
    )
    sheets = private / "feedback"
    if format:
        sheets.mkdir(exist_ok=True)
    marked: dict[int, Script] = {}
    written = []
    with progress("Marking", len(rows)) as tick:
        for batch in in_order(
            partial(_mark_rows, loaded.heading, sheets, format), jobs, len(rows), worth_a_worker=20
        ):
            for script, name in batch:
                marked[script.response.row] = script
                written.append(name)
                tick()
    _remove_stale_sheets(sheets, set(filter(None, written)))

    scripts = [marked.get(row.row, Script(row, [])) for row in rows]
    notes = {
        script.response.row: list(notes_on(script, rows_like, covers))
        for script, rows_like in zip(scripts, namesakes(rows, covers), strict=True)
    }
    problems = [
        f"Row {row.row} ({row.student or 'no name'}): {note}"
        for row in rows
        for note in notes[row.row]
    ]
    present = {row.version for row in rows}
    problems += [
        f"{c.student} (version {c.code}) has no row."
        for c in covers
        if c.student and c.code not in present
    ]
    _write_scores(private / "scores.csv", scripts, labels, notes, covers)
    write_whole(
        private / "report.html", report.page(loaded.heading.title, scripts, problems).encode()
    )
    done = sum(script.total is not None for script in scripts)
    lines = [
        f"Marked {done} of {len(rows)} rows in full. See scores.csv and report.html in {private}."
    ]
    return "\n".join(
        lines
        + (["", "These need your attention:", *problems, "", report.HOW_TO_FIX] if problems else [])
    )


def _mark_rows(
    heading: Heading, sheets: Path, format: Format | None, job: tuple[bytes, list[Response]]
) -> list[tuple[Script, str]]:
    version = exam.decode_version(job[0])
    results = []
    for response in job[1]:
        script, sheet = mark(heading, version, response)
        name = (
            f"{file_stem(version.code, response.student)}-row-{response.row}{format.suffix}"
            if format
            else ""
        )
        if format:
            write_whole(sheets / name, format.write(sheet))
        results.append((script, name))
    return results


def _remove_stale_sheets(sheets: Path, current: set[str]) -> None:
    """Sheets from an earlier marking would show old marks. Other files there are left alone."""
    record = sheets / _SHEET_LIST
    for name in set(record.read_text("utf-8").splitlines() if record.exists() else ()) - current:
        (sheets / Path(name).name).unlink(missing_ok=True)
    if sheets.exists():
        write_whole(record, "\n".join(sorted(current)).encode())


def _write_scores(
    path: Path,
    scripts: Sequence[Script],
    labels: Sequence[str],
    notes: dict[int, list[str]],
    covers: Sequence[Cover],
) -> None:
    def cell(points: Fraction | None) -> object:
        return (
            ""
            if points is None
            else int(points)
            if points.denominator == 1
            else round(float(points), 4)
        )

    rows: list[list[object]] = [
        ["student", "version", "total", *(f"q{label}" for label in labels), "notes"]
    ]
    for script in scripts:
        row = script.response
        marks = [cell(mark.earned) for mark in script.marks] or [""] * len(labels)
        rows.append(
            [row.student, row.version, cell(script.total), *marks, " ".join(notes[row.row])]
        )
    if any(cover.student_id for cover in covers):
        # A student who sat another's version must not get the other's number.
        numbers = {(n, c.code): c.student_id for c in covers for n in (c.student, c.student_id)}
        rows[0].append("student_id")
        for cells, (response, _) in zip(rows[1:], scripts, strict=True):
            cells.append(numbers.get((response.student, response.version), ""))
    content = csv_bytes(rows)
    if path.exists() and (earlier := path.read_bytes()) != content:
        write_whole(path.with_name("scores-before.csv"), earlier)  # It may have been edited.
    write_whole(path, content)
