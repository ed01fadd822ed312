"""Writing an exam folder: `papers/` for students, and `instructor/` for everything else."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from quizgen.exams import papers
from quizgen.exams.blueprint import Heading
from quizgen.exams.exam import Exam, Version, decode_version
from quizgen.export.formats import Format
from quizgen.export.lms import bank
from quizgen.files import safe_name
from quizgen.items.workers import in_order
from quizgen.tables import csv_bytes


def write(
    exam: Exam, folder: Path, format: Format, tick: Callable[[], None] = lambda: None
) -> None:
    private = folder / "instructor"
    private.mkdir()
    with (private / "exam.json").open("wb") as file:
        exam.save(file)
    if format.bank:
        rows = _write_bank(exam, private, format, tick)
    elif format.writer:
        rows = _write_papers(exam, folder, format, tick)
    else:
        rows = [papers.key_row(decode_version(version)) for version in exam.versions]
    header = ["student", "version", *(f"q{label}" for label in rows[0].answers)]
    blanks = ([row.student, row.code, *[""] * len(row.answers)] for row in rows)
    (private / "responses.csv").write_bytes(csv_bytes([header, *blanks]))


def file_stem(code: str, student: str) -> str:
    return "-".join(filter(None, (safe_name(student) or "version", safe_name(code))))


def _write_papers(
    exam: Exam, folder: Path, format: Format, tick: Callable[[], None]
) -> list[papers.KeyRow]:
    (folder / "papers").mkdir()
    (folder / "instructor" / "solutions").mkdir()
    work = partial(_print_version, exam.heading, folder, format)
    rows = []
    for row in in_order(work, exam.encoded_versions(), len(exam.versions), worth_a_worker=3):
        rows.append(row)
        tick()
    (folder / "instructor" / f"key{format.suffix}").write_bytes(
        format.write(papers.key(exam.heading, rows))
    )
    if format.name == "pdf":
        paths = [folder / "papers" / f"{file_stem(row.code, row.student)}.pdf" for row in rows]
        _combine(paths, folder / "papers" / "all-double-sided.pdf")
    return rows


def _print_version(heading: Heading, folder: Path, format: Format, encoded: bytes) -> papers.KeyRow:
    version = decode_version(encoded)
    name = file_stem(version.code, version.student) + format.suffix
    (folder / "papers" / name).write_bytes(format.write(papers.paper(heading, version)))
    (folder / "instructor" / "solutions" / name).write_bytes(
        format.write(papers.solutions(heading, version))
    )
    return papers.key_row(version)


def _combine(paths: Sequence[Path], target: Path) -> None:
    """Each paper starts on a new sheet."""
    from pypdfium2 import PdfDocument

    with PdfDocument.new() as stack:
        for path in paths:
            with PdfDocument(path) as paper:
                stack.import_pages(paper)
                if len(paper) % 2:
                    stack.new_page(*paper.get_page_size(0))
        stack.save(target)


def _write_bank(
    exam: Exam, private: Path, format: Format, tick: Callable[[], None]
) -> list[papers.KeyRow]:
    """A bank holds the keys, so it goes to the instructor. Each question's versions form a pool."""
    pools: dict[int, bank.Pool] = {}
    rows = []
    for row, questions in in_order(
        partial(_bank_version, format),
        exam.encoded_versions(),
        len(exam.versions),
        worth_a_worker=20,
    ):
        for slot, pool in questions.items():
            pools.setdefault(slot, pool._replace(variants=[])).variants.extend(pool.variants)
        rows.append(row)
        tick()
    content = bank.package(format, exam.heading.title, [pools[slot] for slot in sorted(pools)])
    (private / f"{format.name}{format.suffix}").write_bytes(content)
    return rows


def _bank_version(format: Format, encoded: bytes) -> tuple[papers.KeyRow, dict[int, bank.Pool]]:
    version: Version = decode_version(encoded)
    pools = {}
    for asked in version.questions:
        forms = asked.as_choices or [None] * len(asked.items)
        name = f"{asked.slot + 1:02} {' + '.join(item.family for item in asked.items)}"
        variant = bank.variant(format, bank.gradable(format, asked.items, forms), asked.points)
        pools[asked.slot] = bank.Pool(name, asked.points, [variant])
    return papers.key_row(version), pools
