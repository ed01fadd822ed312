"""Gathering each student's answers from all the files that hold some of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from quizgen.exams.exam import Cover
from quizgen.marking.ledger import Ledger, LedgerEntry
from quizgen.marking.matching import Register, id_key, name_key
from quizgen.marking.responses import Cell, Response

_HAND_MARK = re.compile(
    r"[\s;,(\[]*\bpoints?\s*:\s*(-?\d{1,4}(?:[.,]\d{1,6})?)(?!\S*\d)[\s;,)\]]*", re.I
)
_ABSENT = ("", "absent", "abs")


class _Origin(NamedTuple):
    """A file that is given again must not undo corrections with cells that it has not changed."""

    since: int
    file: str


@dataclass
class Script:
    """All that one student handed in. Answers and hand marks go by the task's label."""

    student: str
    student_id: str
    version: str
    owner: Cover | None  # The student's own paper, if they are on the roster.
    doubt: str = ""  # Why the roster gives no owner.
    rows: dict[str, int] = field(default_factory=dict)  # The row in each file.
    answers: dict[str, str] = field(default_factory=dict)
    hand_marks: dict[str, str] = field(default_factory=dict)
    other: dict[str, str] = field(default_factory=dict)
    changes: list[str] = field(default_factory=list)
    _origins: dict[str, _Origin] = field(default_factory=dict)

    @property
    def is_absent(self) -> bool:
        return not self.hand_marks and all(x.casefold() in _ABSENT for x in self.answers.values())

    @property
    def keys(self) -> list[str]:
        """Any of these that two scripts share may make them one student's."""
        if self.owner:
            return [f"roster {self.owner.code}"]
        by_id = [f"id {id_key(self.student_id)}"] if self.student_id else []
        by_name = [f"name {name_key(self.student)}", f"id {id_key(self.student)}"]
        return by_id + (by_name if self.student else [])

    def is_by_same_student(self, other: "Script") -> bool:
        if self.student_id and other.student_id and not (self.owner or other.owner):
            return id_key(self.student_id) == id_key(other.student_id)
        return not set(self.keys).isdisjoint(other.keys)

    def take(self, row: Response, file: str, since: Mapping[Cell, int]) -> None:
        """A later cell fills in and corrects an earlier one, but a blank erases nothing."""
        self.rows[file] = row.row
        for label, cell in row.answers.items():
            origin = _Origin(since.get(Cell(row.student, label, cell), 0), file)
            by_hand = _HAND_MARK.search(cell)
            answer = _HAND_MARK.sub(" ", cell).strip()
            if answer and self.answers.get(label) not in (None, "", answer) and not by_hand:
                self._note_hand_mark(label)
            self._set(self.answers, label, answer, f"q{label}", origin)
            if by_hand:
                self._set(self.hand_marks, label, by_hand[1], f"The hand mark for q{label}", origin)
        for heading, cell in row.other.items():
            origin = _Origin(since.get(Cell(row.student, heading, cell), 0), file)
            self._set(self.other, heading, cell, f"The column '{heading}'", origin)

    def _note_hand_mark(self, label: str) -> None:
        if label in self.hand_marks:
            self.changes.append(f"q{label} keeps its hand mark, though its answer has changed.")

    def _set(self, cells: dict[str, str], key: str, cell: str, what: str, origin: _Origin) -> None:
        held = cells.setdefault(key, "")
        if not cell:
            return
        given = [(self._origins[what], held)] if held else []
        given = sorted([*given, (origin, cell)], key=lambda each: each[0].since)
        (first, old), (last, new) = given[0], given[-1]
        if old != new:
            self.changes.append(
                f"{what} changed from '{old[:40]}' in {first.file} "
                f"to '{new[:40]}' in {last.file}, which counts."
            )
        cells[key], self._origins[what] = new, last


class Scripts:
    """The scripts that some entries of the ledger make up, in the order of their first rows."""

    def __init__(
        self, entries: Sequence[LedgerEntry], register: Register, ledger: Ledger | None = None
    ) -> None:
        """Without the `ledger` to date each cell, the last entry's counts."""
        self.all: list[Script] = []
        self._register = register
        self._by_key: defaultdict[str, list[Script]] = defaultdict(list)
        for entry, file in zip(entries, _file_names(entries), strict=True):
            since = ledger.since_when(entry.source) if ledger and len(entries) > 1 else {}
            for row in entry.rows:
                self._script_for(row, file).take(row, file, since)

    def by_same_student(self, script: Script) -> Iterator[Script]:
        sharing = {id(each): each for key in script.keys for each in self._by_key.get(key, ())}
        return (each for each in sharing.values() if each.is_by_same_student(script))

    def restore_answers_under_hand_marks(self, earlier: "Scripts") -> None:
        """A hand mark is often typed over the answer, which an earlier entry still holds."""
        for script in self.all:
            for label in script.hand_marks:
                known = (each.answers.get(label) for each in earlier.by_same_student(script))
                script.answers[label] = script.answers[label] or next(filter(None, known), "")

    def _script_for(self, row: Response, file: str) -> Script:
        owner = self._register.owner(row)
        new = Script(row.student, row.student_id, self._register.version(row, owner), owner)
        if owner:
            new.student, new.student_id = owner.student, owner.student_id or row.student_id
        else:
            new.doubt = self._register.doubt(row)
        script = next(
            (s for s in self.by_same_student(new) if self._continues(s, new, row, file)), new
        )
        if script is new:
            self.all.append(new)
        elif new.version in self._register.by_code and (row.version or not script.version):
            script.version = new.version
        script.student_id = script.student_id or new.student_id
        for key in new.keys:
            self._by_key[key].append(script)
        return script

    def _continues(self, script: Script, new: Script, row: Response, file: str) -> bool:
        """Two rows of one file, or of two different papers, are never run together."""
        known = all(each.version in self._register.by_code for each in (script, new))
        differ = known and row.version and script.version != new.version
        return file not in script.rows and not (differ and not script.is_absent)


def _file_names(entries: Sequence[LedgerEntry]) -> list[str]:
    """As short as tells them apart."""
    paths = [PurePosixPath(entry.source.absolute) for entry in entries]
    for depth in range(1, max((len(path.parts) for path in paths), default=0)):
        names = ["/".join(path.parts[-depth:]) for path in paths]
        if len(set(names)) == len(names):
            return names
    return [f"{path} ({number})" for number, path in enumerate(paths, 1)]
