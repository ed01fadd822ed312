"""From a blueprint to versions that differ only in their data."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from quizgen import stored
from quizgen.errors import Refusal, located
from quizgen.exams.blueprint import Blueprint, Request
from quizgen.exams.exam import Asked, Cover, Exam, encode_version
from quizgen.exams.roster import Student
from quizgen.export.banks import CHOICES
from quizgen.items.build import build_parts, identity
from quizgen.items.giveaways import ShownSoFar
from quizgen.items.item import Item
from quizgen.items.recipe import Recipe, item_seed
from quizgen.items.workers import in_order
from quizgen.scenarios.chance import Chance

MOST_VERSIONS = 2000
MOST_ITEMS = 40_000
_MOST_REPEATS = 200
_PATIENCE = 30  # Tries after which a long paper may use a statement again.
_STYLES_TO_TRY = 10
_SPOILT = (
    "On these data, this question and an earlier one would give each other away. "
    "Give them different linkages, or a smaller size so that they can use different rows."
)


class Slot(NamedTuple):
    """All that is fixed about a question for every version."""

    number: int
    recipe: Recipe
    points: float
    place: str


class _BuiltQuestion(NamedTuple):
    identity: str
    encoded: bytes
    shown: ShownSoFar


def draw(
    blueprint: Blueprint,
    students: Sequence[Student],
    seed: str,
    tick: Callable[[], None] = lambda: None,
) -> Exam:
    """A version for each student. `tick` is called after each."""
    if not 1 <= len(students) <= MOST_VERSIONS:
        raise Refusal(f"An exam has 1 to {MOST_VERSIONS:,} versions, not {len(students):,}.")
    slots = _slots(blueprint.requests, seed)
    if len(students) * sum(len(slot.recipe.parts) or 1 for slot in slots) > MOST_ITEMS:
        raise Refusal(f"An exam holds at most {MOST_ITEMS:,} items over all its versions.")
    papers = _Papers(slots, len(students), seed, blueprint.heading.same_data)
    versions = []
    for code, student, questions in zip(_codes(students, seed), students, papers, strict=True):
        cover = Cover(
            code=code,
            student=student.name,
            student_id=student.student_id,
            identity=dict(student.identity),
        )
        versions.append(encode_version(cover, questions))
        tick()
    return Exam(stored.EXAM.version, blueprint.heading, seed, versions)


class _Papers:
    """Gives each version's questions, encoded and in the order in which they are printed."""

    def __init__(self, slots: list[Slot], count: int, seed: str, same_data: bool) -> None:
        self._slots, self._count, self._seed, self._same_data = slots, count, seed, same_data
        self._on_any_paper: set[str] = set()

    def __iter__(self) -> Iterator[list[bytes]]:
        slots, versions = self._slots, range(self._count)
        first_tries = (self._attempt(slot, version, 0) for version in versions for slot in slots)
        built = in_order(_question, first_tries, self._count * len(slots), worth_a_worker=40)
        for version in versions:
            questions = self._paper(version, [next(built) for _ in slots])
            if self._same_data:
                order = _shuffled(slots, Chance("order", self._seed, version))
                questions = [questions[index] for index in order]
            yield questions

    def _attempt(self, slot: Slot, version: int, tries: int) -> Slot:
        if self._same_data:
            return slot._replace(recipe=slot.recipe._replace(shuffle=version))
        seed = item_seed(self._seed, slot.number, version, tries)
        return slot._replace(recipe=slot.recipe._replace(seed=seed))

    def _paper(self, version: int, first_tries: list[_BuiltQuestion]) -> list[bytes]:
        on_this_paper: set[str] = set()
        earlier = ShownSoFar()
        questions = []
        for slot, first in zip(self._slots, first_tries, strict=True):
            # A user's own data may not stretch to a different question for everyone.
            may_share = self._same_data or slot.recipe.data
            taken = on_this_paper if may_share else self._on_any_paper
            question = self._fresh(slot, version, first, taken, earlier)
            taken.add(question.identity)
            earlier.add(question.shown)
            questions.append(question.encoded)
        return questions

    def _fresh(
        self,
        slot: Slot,
        version: int,
        question: _BuiltQuestion,
        taken: set[str],
        earlier: ShownSoFar,
    ) -> _BuiltQuestion:
        """That question, or another in its place if it repeats or gives away an earlier one."""
        for tries in range(1, _MOST_REPEATS):
            echoes = tries < _PATIENCE and not self._same_data and earlier.repeats(question.shown)
            if not (question.identity in taken or echoes or earlier.spoils(question.shown)):
                return question
            question = _question(self._attempt(slot, version, tries))
        if question.identity not in taken:
            raise Refusal(f"{slot.place}: {_SPOILT}")
        raise Refusal(
            f"{slot.place}: {slot.recipe.family} has too few different questions for "
            f"{self._count} versions. Raise its level, or set same_data = true."
        )


def _slots(requests: Sequence[Request], seed: str) -> list[Slot]:
    slots: list[Slot] = []
    earlier = ShownSoFar()
    seen: set[str] = set()
    for number, request in enumerate(requests):
        selection = replace(request.selection, seed=f"{seed}/{number}")
        spent: set[tuple[str, int]] = set()
        for index in range(selection.count):
            with located(request.place):
                recipe, shown = _workable(
                    selection.recipes(index, spent), request.parts, spent, seen, earlier
                )
            earlier.add(shown)
            slots.append(Slot(len(slots), recipe, request.points, request.place))
    return slots


def _workable(
    recipes: Iterator[Recipe],
    parts: tuple[str, ...],
    spent: set[tuple[str, int]],
    seen: set[str],
    earlier: ShownSoFar,
) -> tuple[Recipe, ShownSoFar]:
    refusal = Refusal("There are not that many different questions.")
    failures: Counter[tuple[str, int]] = Counter()
    for tries, plain in enumerate(recipes):
        recipe = plain._replace(parts=parts, style=int(plain.seed, 36) % 1000)
        try:
            items = build_parts(recipe).items
        except Refusal as error:
            refusal = error
            failures[recipe.family, recipe.level] += 1
            if failures[recipe.family, recipe.level] == (_STYLES_TO_TRY if parts else 2):
                spent.add((recipe.family, recipe.level))
            continue
        shown = ShownSoFar(items, own_data=bool(recipe.data))
        echoes = tries < _PATIENCE and earlier.repeats(shown)
        if earlier.spoils(shown):
            refusal = Refusal(_SPOILT)
        elif not echoes and identity(items[0]) not in seen:
            seen.add(identity(items[0]))
            return recipe, shown
    raise refusal


def _question(slot: Slot) -> _BuiltQuestion:
    with located(slot.place):
        items = build_parts(slot.recipe).items
        asked = Asked(slot.number, slot.points, items, _as_choices(slot.recipe, items))
    shown = ShownSoFar(items, own_data=bool(slot.recipe.data))
    return _BuiltQuestion(identity(items[0]), asked.encoded(), shown)


def _as_choices(recipe: Recipe, items: list[Item]) -> list[Item | None]:
    """The multiple-choice form of each part that some LMS needs one for."""
    # Canvas has only drop-downs for a question in parts.
    needed = [
        not item.single_choice and (len(items) > 1 or not item.suits_an_lms) for item in items
    ]
    if not any(needed):
        return []
    choices = build_parts(recipe._replace(choices=CHOICES)).items
    return [
        choice if is_needed or choice.given != item.given else None
        for item, choice, is_needed in zip(items, choices, needed, strict=True)
    ]


def _codes(students: Sequence[Student], seed: str) -> list[str]:
    """Letters only, which a spreadsheet leaves alone. Among many, a slip seldom hits another."""
    if len(students) <= len(ascii_uppercase) and not students[0].name:
        return list(ascii_uppercase[: len(students)])
    chance = Chance("codes", seed)
    halves = ["".join(pair) for pair in product("BCDFGHJKLMNPQRSTVWXZ", repeat=2)]
    codes: dict[str, None] = {}
    while len(codes) < len(students):
        codes[chance.pick(halves) + chance.pick(halves)] = None
    return list(codes)


def _shuffled(slots: Sequence[Slot], chance: Chance) -> list[int]:
    """Questions with parts keep their places, so that one sheet of responses fits every version."""
    moving = iter(chance.shuffled(slot.number for slot in slots if not slot.recipe.parts))
    return [slot.number if slot.recipe.parts else next(moving) for slot in slots]
