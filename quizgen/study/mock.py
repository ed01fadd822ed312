"""A mock exam: a clock, free movement, and no feedback until it is handed in."""

from __future__ import annotations

from fractions import Fraction
from time import monotonic
from typing import Literal

import msgspec

from quizgen.content.blocks import Blocks, Table, paragraph
from quizgen.content.notation import decimal
from quizgen.core.exact import rounded
from quizgen.errors import Refusal, Unreadable
from quizgen.exams import blueprint, versions
from quizgen.exams.blueprint import Heading
from quizgen.exams.exam import Version, decode_version
from quizgen.exams.roster import Student
from quizgen.items.catalogue import topics
from quizgen.items.grading import reading
from quizgen.items.selection import new_seed
from quizgen.study.store import Store, StoredMock
from quizgen.study.turn import Turn

_MINUTES_A_QUESTION = 6


class _Paper(msgspec.Struct):
    heading: Heading
    version: Version


class Sitting(msgspec.Struct):
    """The clock runs only while the exam is open, so a crash costs no time."""

    answers: list[str]
    flagged: list[bool]
    seconds: list[float]
    negative_marking: bool
    place: int = 0


def clock_text(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, round(seconds)), 60))


class Mock:
    def __init__(self, stored: StoredMock, store: Store) -> None:
        paper = msgspec.json.decode(stored.paper, type=_Paper)
        self._id, self.store, self._since = stored.id, store, monotonic()
        self.title = paper.heading.title
        self.tasks = list(paper.version.tasks())
        self.allowed = 60 * (paper.heading.minutes or _MINUTES_A_QUESTION * len(self.tasks))
        self.sitting = msgspec.json.decode(stored.state, type=Sitting)
        self.resumed = any(self.sitting.seconds)
        self.turns: list[Turn] = []  # Filled when it is handed in.
        self.accounts: list[str] = []  # What was read from each data file.

    @classmethod
    def open(
        cls,
        name: str,
        store: Store,
        *,
        afresh: bool = False,
        negative_marking: bool = False,
        seed: str | None = None,
    ) -> Mock:
        """Resumes an unfinished sitting of that blueprint, if there is one."""
        key = name if seed is None else f"{name} {seed}"
        stored = None if afresh else store.unfinished_mock(key)
        accounts = []
        if not stored:
            plan = blueprint.load(name)
            accounts = plan.accounts
            version = decode_version(
                versions.draw(plan, [Student()], seed or new_seed()).versions[0]
            )
            count = len(list(version.tasks()))
            negative = negative_marking or plan.heading.negative_marking
            state = Sitting([""] * count, [False] * count, [0.0] * count, negative)
            stored = StoredMock(
                new_seed(),
                msgspec.json.encode(_Paper(plan.heading, version)),
                msgspec.json.encode(state),
            )
            store.start_mock(key, stored)
        mock = cls(stored, store)
        mock.accounts = accounts
        if negative_marking and not mock.sitting.negative_marking:
            raise Refusal("An unfinished sitting has no negative marking. Add --new to replace it.")
        return mock

    @property
    def remaining(self) -> float:
        """Seconds. Reading the clock charges the time to the open question."""
        now = monotonic()
        left = self.allowed - sum(self.sitting.seconds)
        if not self.turns:
            self.sitting.seconds[self.sitting.place] += min(now - self._since, left)
        self._since = now
        return self.allowed - sum(self.sitting.seconds)

    @property
    def over(self) -> bool:
        return self.remaining < 1e-6

    def save(self) -> None:
        self.store.save_mock(self._id, msgspec.json.encode(self.sitting))

    def write(self, text: str) -> None:
        """Keeps the text, readable or not, unless time is up."""
        if not self.over:
            self.sitting.answers[self.sitting.place] = text
        self.save()

    def go(self, place: int) -> None:
        self.remaining  # noqa: B018 - charges the question that is being left
        self.sitting.place = place % len(self.tasks)
        self.save()

    def flag(self) -> None:
        self.sitting.flagged[self.sitting.place] ^= True
        self.save()

    def problem(self, place: int) -> str:
        """Why what is written there cannot be marked, if it cannot."""
        try:
            if text := self.sitting.answers[place].strip():
                reading(self.tasks[place].item, text, handed_in=True)
        except Unreadable as problem:
            return str(problem)
        return ""

    def status(self, place: int) -> Literal["answered", "blank", "unreadable"]:
        if not self.sitting.answers[place].strip():
            return "blank"
        return "unreadable" if self.problem(place) else "answered"

    @property
    def loose_ends(self) -> str:
        places = range(len(self.tasks))
        groups = {
            name: [p for p in places if self.status(p) == name] for name in ("blank", "unreadable")
        }
        groups["flagged"] = [place for place in places if self.sitting.flagged[place]]
        lists = (
            f"{name.capitalize()}: {', '.join(self.tasks[p].label for p in found)}."
            for name, found in groups.items()
            if found
        )
        return " ".join(lists) or "Every question is answered."

    def hand_in(self) -> None:
        """Raises `NotSaved`, and then the exam stays open."""
        self.remaining  # noqa: B018 - charges the open question
        turns = [
            Turn(task.item).answered(text, handed_in=True)
            if self.status(place) == "answered"
            else Turn(task.item, typed=text.strip(), closed=True)
            for place, (task, text) in enumerate(zip(self.tasks, self.sitting.answers, strict=True))
        ]
        self.store.record([turn for turn in turns if turn.verdict], ending_mock=self._id)
        self.turns = turns

    @property
    def earned(self) -> list[Fraction]:
        pairs = zip(self.tasks, self.turns, strict=True)
        return [
            task.earned(turn.verdict, self.sitting.negative_marking)
            if turn.verdict
            else Fraction(0)
            for task, turn in pairs
        ]

    @property
    def score_text(self) -> str:
        return self._share(range(len(self.tasks)))

    def by_topic(self) -> Blocks:
        places: dict[str, list[int]] = {}
        for place, task in enumerate(self.tasks):
            places.setdefault(topics().get(task.item.topic, task.item.topic), []).append(place)
        rows = tuple(
            (title, self._share(found), clock_text(sum(self.sitting.seconds[p] for p in found)))
            for title, found in places.items()
        )
        used = f"Time used: {clock_text(sum(self.sitting.seconds))} of {clock_text(self.allowed)}."
        return (Table(("Topic", "Points", "Time"), rows), *paragraph(used))

    def _share(self, places: range | list[int]) -> str:
        earned = self.earned
        totals = (sum(earned[p] for p in places), sum(self.tasks[p].points for p in places))
        return "/".join(decimal(rounded(total, 2)) for total in totals)
