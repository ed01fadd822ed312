"""Marking a class: from an exam folder and its ledger to scores, feedback and a report."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from msgspec import Raw

from quizgen.errors import Refusal
from quizgen.exams import exam
from quizgen.exams.blueprint import Heading
from quizgen.exams.folder import file_stem
from quizgen.export.formats import PageFormat, choose
from quizgen.items.workers import in_order
from quizgen.marking import notes, report
from quizgen.marking.ledger import Ledger, LedgerEntry
from quizgen.marking.marks import Mark, Result, mark_script
from quizgen.marking.matching import Register
from quizgen.marking.outputs import SET_ASIDE, Outputs
from quizgen.marking.responses import Responses, read_responses
from quizgen.marking.scores import scores_csv
from quizgen.marking.scripts import Script, Scripts
from quizgen.stored import LEDGER
from quizgen.tables.account import counted, some
from quizgen.tables.grid import ReadingOptions

ProgressBar = Callable[[str, int], AbstractContextManager[Callable[[], None]]]

_SCRIPTS_A_JOB = 20


def feedback_format(name: str) -> PageFormat | None:
    if name.lower() == "none":
        return None
    format = choose(name, None)
    if not isinstance(format, PageFormat):
        raise Refusal(f"Feedback sheets cannot be written as {format.name}.")
    return format


class Marking:
    """One exam's folder. Each method returns what to tell the instructor."""

    def __init__(self, folder: Path) -> None:
        stored = exam.locate(folder)
        if not stored:
            raise Refusal(
                f"There is no exam.json in '{folder}'. Name the folder that `quizgen exam` wrote."
            )
        self._folder = stored.parent
        self._exam = exam.load(stored)
        self._labels = [task.label for task in exam.decode_version(self._exam.versions[0]).tasks()]
        self._register = Register(self._exam.covers())
        self._ledger = Ledger(self._folder / "ledger")

    def add(self, files: Sequence[Path], options: ReadingOptions | None = None) -> list[str]:
        """Enter files of responses in the ledger: all of them or, if one is refused, none."""
        read = [self._read(file, options) for file in files]
        said = []
        for file, responses in zip(files, read, strict=True):
            source = self._ledger.source(file)
            before = self._ledger.latest(source)
            self._ledger.add(source, responses.rows)
            said.append(responses.account)
            if before and (changes := self._changes(before, self._ledger.entries[-1])):
                said += [f"This replaces what {file.name} gave before.", *changes]
        return said

    def forget(self, file: Path) -> str:
        source = self._ledger.source(file)
        if not any(source.is_same(entry.source) for entry in self._ledger.current):
            known = ", ".join(entry.source.absolute for entry in self._ledger.current)
            raise Refusal(f"No responses come from '{file}'. They come from: {known or 'no file'}.")
        self._ledger.add(source, [])
        return f"The responses in {file.name} no longer count."

    def mark(self, feedback: PageFormat | None, progress: ProgressBar) -> list[str]:
        """Mark all that the ledger holds, and write the results beside it."""
        if not self._ledger.entries:
            raise Refusal("There are no responses yet. Name a file of them after the folder.")
        scripts = Scripts(self._ledger.current, self._register, self._ledger)
        scripts.restore_answers_under_hand_marks(Scripts(self._ledger.replaced, self._register))
        outputs = Outputs(self._folder, self._ledger.folder / "written.json")
        try:
            with progress("Marking", len(scripts.all)) as tick, exam.blaming_damage():
                results = self._results(scripts.all, feedback, outputs, tick)
            problems = self._write_results(results, scripts, outputs)
        finally:
            outputs.save_record()
        return [*self._summary(results, outputs), *_attention(problems)]

    def _read(self, file: Path, options: ReadingOptions | None) -> Responses:
        if file.resolve() in (self._folder.resolve() / f"scores{x}.csv" for x in ("", "-before")):
            raise Refusal("That is the file of scores. Name the file of responses.")
        responses = read_responses(file, self._labels, options)
        codes = self._register.by_code
        if self._register.has_roster or len(codes) == 1:
            responses = self._register.without_foreign_versions(responses)
        if not (responses.has_versions or self._register.has_roster or len(codes) == 1):
            known = Scripts(self._ledger.current, self._register)
            given = Scripts(
                [LedgerEntry(LEDGER.version, self._ledger.source(file), responses.rows)],
                self._register,
            )
            if not any(any(known.by_same_student(script)) for script in given.all):
                raise Refusal(
                    f"{file.name} has no column headed 'version', and this exam has {len(codes)}."
                )
        return responses

    def _changes(self, before: LedgerEntry, after: LedgerEntry) -> list[str]:
        old, new = (Scripts([entry], self._register) for entry in (before, after))
        return [f"  {change}" for change in notes.changes_between(old, new)]

    def _results(
        self,
        scripts: list[Script],
        feedback: PageFormat | None,
        outputs: Outputs,
        tick: Callable[[], None],
    ) -> list[Result]:
        batches = list(self._batches(scripts))
        jobs = ((bytes(version), batch) for version, batch in batches)
        work = partial(_mark_batch, self._exam.heading, feedback)
        done = in_order(work, jobs, len(scripts), worth_a_worker=_SCRIPTS_A_JOB)
        marks: dict[int, list[Mark]] = {}
        stems: Counter[str] = Counter()
        for (_, batch), marked in zip(batches, done, strict=True):
            for script, (own_marks, sheet) in zip(batch, marked, strict=True):
                marks[id(script)] = own_marks
                if feedback:
                    stem = file_stem(script.version, script.student)
                    stems[stem.casefold()] += 1  # Some file systems ignore case.
                    repeat = f"-{stems[stem.casefold()]}" if stems[stem.casefold()] > 1 else ""
                    outputs.write(f"feedback/{stem}{repeat}{feedback.suffix}", sheet)
                tick()
        if feedback:
            outputs.set_aside_stale(f"feedback/*{feedback.suffix}")
        return [Result(script, marks.get(id(script), [])) for script in scripts]

    def _batches(self, scripts: list[Script]) -> Iterator[tuple[Raw, list[Script]]]:
        """Each version is decoded once for several scripts."""
        by_version: defaultdict[str, list[Script]] = defaultdict(list)
        for script in scripts:
            if not script.is_absent:
                by_version[script.version].append(script)
        for code, version in zip(self._register.by_code, self._exam.versions, strict=True):
            for start in range(0, len(by_version[code]), _SCRIPTS_A_JOB):
                yield version, by_version[code][start : start + _SCRIPTS_A_JOB]

    def _write_results(
        self, results: list[Result], scripts: Scripts, outputs: Outputs
    ) -> list[str]:
        several_files = len(self._ledger.current) > 1
        problems, in_scores = [], []
        for result in results:
            own = list(notes.problems_of(result, scripts, self._register))
            problems += [f"{notes.place(result.script, several_files)}: {each}" for each in own]
            in_scores.append(" ".join([*own, *notes.remarks_on(result)]))
        problems += notes.problems_of_class(results, self._register)

        scores, earlier = scores_csv(results, self._labels, in_scores), self._folder / "scores.csv"
        if earlier.is_file() and earlier.read_bytes() != scores:
            outputs.write("scores-before.csv", earlier.read_bytes())
        outputs.write("scores.csv", scores)
        outputs.write(
            "report.html", report.page(self._exam.heading.title, results, problems).encode()
        )
        return problems

    def _summary(self, results: list[Result], outputs: Outputs) -> Iterator[str]:
        done = sum(result.total is not None for result in results)
        files = counted(len(self._ledger.current), "file")
        yield (
            f"Marked {done} of {len(results)} rows in full, from {files}. "
            f"See scores.csv and report.html in {self._folder}."
        )
        if outputs.edited:
            yield (
                f"Not as the last marking left them, and so kept in {self._folder / SET_ASIDE}: "
                f"{some(outputs.edited)}."
            )
        sheets = (f"feedback/{path.name}" for path in self._folder.glob("feedback/[!.]*"))
        if untouched := [name for name in sheets if name not in outputs.written]:
            yield f"{counted(len(untouched), 'file')} in feedback/ did not come from this marking."


def _attention(problems: list[str]) -> list[str]:
    return ["", "These need your attention:", *problems, "", report.HOW_TO_FIX] if problems else []


def _mark_batch(
    heading: Heading, feedback: PageFormat | None, job: tuple[bytes, list[Script]]
) -> list[tuple[list[Mark], bytes]]:
    """Each script's marks, and its feedback sheet if one is wanted."""
    encoded, scripts = job
    version = exam.decode_version(encoded)
    marked = (mark_script(heading, version, script) for script in scripts)
    return [(result.marks, feedback.write(sheet) if feedback else b"") for result, sheet in marked]
