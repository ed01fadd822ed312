"""The instructor's report on a class."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np

from quizgen.content.blocks import Bars, Block, Bullets, Listing, Paragraph, Strong, Table
from quizgen.core.clusters import natural
from quizgen.export import html_page
from quizgen.export.document import Document, Entry, Section
from quizgen.marking import statistics
from quizgen.marking.marks import Mark, Result
from quizgen.marking.statistics import FEWEST_PER_VERSION, FEWEST_STUDENTS, Points

HOW_TO_FIX = (
    "Correct the responses and mark again. To mark an answer yourself, "
    "add 'points: 1.5' or the like to its cell."
)


def page(title: str, results: Sequence[Result], problems: Sequence[str]) -> str:
    counted = [result for result in results if result.total is not None]
    parts: dict[str, Iterator[Block] | list[Block]] = {}
    if problems:
        parts["Needs your attention"] = [Bullets(tuple((p,) for p in problems)), _says(HOW_TO_FIX)]
    if counted:
        ordered = [sorted(result.marks, key=lambda mark: natural(mark.slot)) for result in counted]
        points = np.array([[float(mark.earned or 0) for mark in marks] for marks in ordered])
        parts["Scores"] = _scores(
            points, float(sum(mark.worth for mark in ordered[0])), len(results)
        )
        parts["Questions"] = _questions(points, ordered[0])
        parts["Versions"] = _versions(
            points.sum(axis=1), [result.script.version for result in counted]
        )
    else:
        parts["Scores"] = [
            _says("No row has answers that are all marked, so there are no statistics.")
        ]
    parts["Mistakes"] = _mistakes(results)
    if any(mark.follows for result in results for mark in result.marks):
        parts["Follow-through"] = _follow_through(results)
    sections = [
        Section("notes", name, [Entry("", tuple(blocks))]) for name, blocks in parts.items()
    ]
    return html_page.page(Document(f"{title}: class report", sections, footer=title))


def _says(text: str) -> Paragraph:
    return Paragraph((text,))


def _too_few(what: str, students: int) -> Paragraph:
    return _says(
        f"{what} left out: that takes {FEWEST_STUDENTS} students, and there are {students}."
    )


def _scores(points: Points, most: float, rows: int) -> Iterator[Block]:
    totals = points.sum(axis=1)
    yield _says(
        f"{len(totals)} of {rows} rows count here. Out "
        f"of {most:g}, the mean is {totals.mean():.1f}, "
        f"the median {median(totals):.4g}, and the range {totals.min():.4g} to {totals.max():.4g}."
    )
    bands = Counter(min(9, max(0, math.floor(10 * total / most + 1e-9))) for total in totals)
    names = ["under 10%", *(f"{10 * band}–{10 * band + 9}%" for band in range(1, 9)), "90–100%"]
    yield Bars(tuple((name, bands[band]) for band, name in enumerate(names)), "Students by score")
    if len(totals) < FEWEST_STUDENTS:
        yield _too_few("Reliability is", len(totals))
    elif (alpha := statistics.reliability(points)) is None:
        yield _says("Reliability is left out: it takes two questions, and totals that differ.")
    else:
        yield Paragraph(
            (
                Strong((f"Reliability (Cronbach's alpha): {alpha:.2f}.",)),
                " From about 0.7, the total ranks students "
                "consistently. A short exam seldom gets there.",
            )
        )


def _questions(points: Points, marks: Sequence[Mark]) -> Iterator[Block]:
    enough = len(points) >= FEWEST_STUDENTS
    shares = [float(points[:, i].mean() / float(mark.worth)) for i, mark in enumerate(marks)]
    yield _says(
        "Difficulty is the mean share of the points earned, so a low one is a hard question."
    )
    rows = []
    for index, (mark, share) in enumerate(zip(marks, shares, strict=True)):
        r = statistics.point_biserial(points, index) if enough else None
        rows.append(
            (f"{mark.slot} {mark.family}", f"{share:.2f}", "no spread" if r is None else f"{r:.2f}")
        )
    columns = 3 if enough else 2
    yield Table(
        ("Question", "Difficulty", "Point-biserial")[:columns], tuple(row[:columns] for row in rows)
    )
    yield Bars(
        tuple((row[0], round(share, 2)) for row, share in zip(rows, shares, strict=True)),
        "Share of the points earned",
        full=1,
    )
    if enough:
        yield _says(
            "The point-biserial is a question's correlation with "
            "the rest of the exam. Look again at any below 0.15."
        )
    else:
        yield _too_few("The point-biserial is", len(points))


def _versions(totals: Points, versions: list[str]) -> Iterator[Block]:
    sizes = {
        code: size for code, size in sorted(Counter(versions).items()) if size >= FEWEST_PER_VERSION
    }
    if len(sizes) < 2:
        yield _says(
            f"Versions are not compared: that takes two, each with {FEWEST_PER_VERSION} students."
        )
        return
    compared = np.isin(versions, list(sizes))
    means = {code: float(totals[np.array(versions) == code].mean()) for code in sizes}
    chance = statistics.chance_of_version_gaps(
        totals[compared], [v for v in versions if v in sizes]
    )
    hardest = min(means, key=means.__getitem__)
    verdict = (
        f"Version {hardest} seems to have been harder."
        if chance < 0.05
        else "No version was clearly harder."
    )
    yield Paragraph(
        (
            Strong((verdict,)),
            f" Dealing the versions at random gives gaps this large with probability {chance:.3f}.",
        )
    )
    yield Bars(
        tuple((f"{code} ({sizes[code]} students)", round(mean, 1)) for code, mean in means.items()),
        "Mean score",
    )


def _follow_through(results: Sequence[Result]) -> Iterator[Block]:
    marks = [mark for result in results for mark in result.marks if mark.follows]
    marks.sort(key=lambda mark: (natural(mark.slot), mark.follows))
    counts = Counter((f"{mark.slot} {mark.family}", f"({mark.follows})") for mark in marks)
    yield _says(
        "These answers are wrong, but earn full marks as what a slip in an earlier part leads to. "
        "They count as earned in the statistics, and the slip is counted where it was made."
    )
    rows = tuple((*place, str(students)) for place, students in counts.items())
    yield Table(("Question", "From part", "Students"), rows)


def _mistakes(results: Sequence[Result]) -> Iterator[Block]:
    """Mistakes are counted by id, so that differently worded versions add up."""
    students: defaultdict[str, set[int]] = defaultdict(set)
    families: defaultdict[str, set[str]] = defaultdict(set)
    names: dict[str, str] = {}
    for student, result in enumerate(results):
        for mark in result.marks:
            if mark.mistake:
                students[mark.mistake.id].add(student)
                families[mark.mistake.id].add(mark.family)
                names[mark.mistake.id] = mark.mistake.neutral_name
    if not students:
        yield _says("No answer matched a named mistake.")
        return
    commonest = sorted(students, key=lambda each: (-len(students[each]), each))[:12]
    rows = (
        (names[each], str(len(students[each])), ", ".join(sorted(families[each])))
        for each in commonest
    )
    yield Table(("Mistake", "Students", "In"), tuple(rows))
    to_practise = list(dict.fromkeys(f for each in commonest[:4] for f in sorted(families[each])))[
        :5
    ]
    options = " ".join(f"--family {family}" for family in to_practise)
    count = max(6, 2 * len(to_practise))
    yield _says("For a remedial sheet on the commonest:")
    yield Listing((f"quizgen generate {options} --count {count} -o remedial.pdf",))
