"""A built exam, as `exam.json` stores it. That file alone is enough to reprint and to mark."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

import msgspec
from msgspec import Raw, Struct

from quizgen.answers.letters import LETTERS
from quizgen.errors import Refusal
from quizgen.exams.blueprint import Heading
from quizgen.export.json_items import decode_stored
from quizgen.items.grading import Verdict
from quizgen.items.item import Item

FORMAT = 1

Encoded: TypeAlias = bytes | Raw
T = TypeVar("T")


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


class Cover(Struct, kw_only=True):
    """Whom a version is for. `identity` holds the roster's own cells, under their headings."""

    code: str
    student: str
    student_id: str
    identity: dict[str, str] = {}


class Version(Cover, kw_only=True):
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

    def encoded(self) -> bytes:
        """One version to a line."""
        head = {"format": self.format, "heading": self.heading, "seed": self.seed}
        versions = b",\n".join(self.versions)
        return b'%b, "versions": [\n%b\n]}\n' % (msgspec.json.encode(head)[:-1], versions)

    def encoded_versions(self) -> Iterable[bytes]:
        return map(bytes, self.versions)

    def covers(self) -> list[Cover]:
        covers = [_decoded(version, Cover) for version in self.versions]
        if len({cover.code for cover in covers}) < len(covers):
            raise Refusal("exam.json is damaged: two versions have the same code.")
        return covers


def decode_version(encoded: Encoded) -> Version:
    version = _decoded(encoded, Version)
    sound = (asked.items and 0 < asked.points < 10**6 for asked in version.questions)
    if not version.questions or not all(sound):
        raise Refusal(
            f"exam.json is damaged: version {version.code} lacks a question or its points."
        )
    return version


@contextmanager
def blaming_damage() -> Iterator[None]:
    """For work on stored items: damage can leave one well formed, and yet make no sense."""
    try:
        yield
    except Refusal:
        raise
    except (
        ArithmeticError,
        AssertionError,
        LookupError,
        RuntimeError,
        StopIteration,
        TypeError,
        ValueError,
    ) as error:
        raise Refusal(
            f"exam.json seems to be damaged: a question in it cannot be used ({error!r:.80}). "
            "Restore it from a copy."
        ) from error


def locate(path: Path) -> Path | None:
    """The `exam.json` at or under `path`."""
    candidates = (path / "instructor" / "exam.json", path / "exam.json", path)
    return next((each for each in candidates if each.suffix == ".json" and each.is_file()), None)


def load(path: Path) -> Exam:
    exam = decode_stored(path.read_bytes(), Exam, FORMAT, str(path))
    if not exam.versions:
        raise Refusal(f"{path} holds no versions.")
    return exam


def _decoded(encoded: Encoded, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(encoded, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(f"exam.json is damaged: {error}.") from None
