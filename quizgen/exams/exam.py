"""A built exam, as `exam.json` stores it. That file alone is enough to reprint and to mark."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec
from msgspec import Raw, Struct

from quizgen.answers.letters import LETTERS
from quizgen.errors import Refusal
from quizgen.exams.blueprint import Heading
from quizgen.export.json_items import decode_stored
from quizgen.items.grading import Verdict
from quizgen.items.item import Item

FORMAT = 1


class Asked(Struct):
    """`slot` is the question's place in the blueprint, the same in every version.

    `as_choices` holds the multiple-choice form of each part that an LMS cannot grade as it is.
    """

    slot: int
    points: float
    items: list[Item]
    as_choices: list[Item | None] = []


class Task(NamedTuple):
    """One thing to answer: a question, or a part of one."""

    label: str  # As printed: "3" or "3b".
    slot: str  # The same for this task in every version.
    points: Fraction
    item: Item

    def earned(self, verdict: Verdict, negative_marking: bool) -> Fraction:
        if negative_marking and self.item.single_choice and verdict.score == 0:
            return -self.points / (len(self.item.options) - 1)  # So that guessing gains nothing.
        return self.points * verdict.score


class Version(Struct):
    code: str
    student: str
    student_id: str
    questions: list[Asked]

    def tasks(self) -> Iterator[Task]:
        for number, asked in enumerate(self.questions, 1):
            points = Fraction(str(asked.points)) / len(asked.items)
            for letter, item in zip(
                LETTERS if asked.items[1:] else [""], asked.items, strict=False
            ):
                yield Task(f"{number}{letter}", f"{asked.slot + 1}{letter}", points, item)


class Exam(Struct):
    """Versions stay encoded until they are needed, since a large class has thousands of items."""

    heading: Heading
    seed: str
    versions: list[Raw]
    format: int = FORMAT

    def save(self, file: BinaryIO) -> None:
        head = msgspec.json.encode(
            {"format": self.format, "heading": self.heading, "seed": self.seed}
        )
        file.write(head[:-1] + b', "versions": [\n')
        for index, version in enumerate(self.versions):
            file.writelines([b",\n" * bool(index), version])
        file.write(b"\n]}\n")

    def encoded_versions(self) -> Iterable[bytes]:
        return map(bytes, self.versions)


def decode_version(encoded: bytes | Raw) -> Version:
    try:
        return msgspec.json.decode(encoded, type=Version)
    except msgspec.DecodeError as error:
        raise Refusal(f"exam.json is damaged: {error}.") from None


def locate(path: Path) -> Path | None:
    """The `exam.json` at or under `path`."""
    candidates = (path / "instructor" / "exam.json", path / "exam.json", path)
    return next((each for each in candidates if each.suffix == ".json" and each.is_file()), None)


def load(path: Path) -> Exam:
    exam = decode_stored(path.read_bytes(), Exam, FORMAT, str(path))
    if not exam.versions:
        raise Refusal(f"{path} holds no versions.")
    return exam
