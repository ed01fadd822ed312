"""Telling whose a row of responses is, and which paper it answers."""

import re
from collections import defaultdict
from collections.abc import Sequence

from quizgen.exams.exam import Cover
from quizgen.marking.responses import Response
from quizgen.tables.columns import heading_key


def id_key(student_id: str) -> str:
    """A spreadsheet drops the leading zeros of a student number."""
    plain = student_id.removeprefix("#").casefold()
    return plain.lstrip("0") or "0" if plain.isdecimal() else plain


def name_key(name: str) -> str:
    """The same for "Arden, Mia" and "mia arden"."""
    if name.isdecimal():
        return id_key(name)
    words = filter(None, map(heading_key, re.split(r"[\s,-]+", name)))
    return " ".join(sorted(words)) or name


class Register:
    """The papers that were printed, and whom each was printed for."""

    def __init__(self, covers: Sequence[Cover]) -> None:
        self.by_code = {cover.code: cover for cover in covers}
        self._by_id: defaultdict[str, list[Cover]] = defaultdict(list)
        self._by_exact_name: defaultdict[str, list[Cover]] = defaultdict(list)
        self._by_name: defaultdict[str, list[Cover]] = defaultdict(list)
        for cover in (cover for cover in covers if cover.student):
            self._by_exact_name[cover.student.casefold()].append(cover)
            self._by_name[name_key(cover.student)].append(cover)
            others = [cell for cell in cover.identity.values() if re.search(r"[@\d]{3}|@", cell)]
            for key in {id_key(each) for each in (cover.student_id, *others) if each}:
                self._by_id[key].append(cover)

    @property
    def has_roster(self) -> bool:
        return bool(self._by_name)

    def version(self, row: Response, owner: Cover | None) -> str:
        """As the exam spells it. Where a row gives none, only one may be possible."""
        code = row.version.upper().removeprefix("VERSION").strip(" -")
        if code:
            return code
        if owner:
            return owner.code
        return next(iter(self.by_code)) if len(self.by_code) == 1 else ""

    def owner(self, row: Response) -> Cover | None:
        """The student on the roster whom the row names. A version settles between namesakes."""
        sat = self.by_code.get(self.version(row, None))
        if not row.student:
            return sat if sat and sat.student else None
        clues = [
            self._by_exact_name.get(row.student.casefold(), []),
            self._by_name.get(name_key(row.student), []),
            *(self._by_id.get(id_key(each), []) for each in (*row.aliases, row.student)),
        ]
        if any(sat is cover for covers in clues for cover in covers):
            return sat
        certain = {covers[0].code for covers in clues if len(covers) == 1}
        return self.by_code[certain.pop()] if len(certain) == 1 else None
