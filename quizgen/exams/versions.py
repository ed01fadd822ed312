"""From a blueprint to versions that differ only in their data."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

import msgspec
from msgspec import Raw

from quizgen.errors import Refusal, located
from quizgen.exams.blueprint import Blueprint, Request
from quizgen.exams.exam import Exam
from quizgen.exams.roster import Student
from quizgen.export.json_items import item_data
from quizgen.export.lms.bank import CHOICES, NOT_GRADABLE
from quizgen.items.build import build_parts, identity
from quizgen.items.exposure import Exposure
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


class _Built(NamedTuple):
    identity: str
    encoded: bytes
    exposure: Exposure


def draw(
    blueprint: Blueprint,
    students: Sequence[Student],
    seed: str,
    tick: Callable[[], None] = lambda: None,
) -> Exam:
    if not 1 <= len(students) <= MOST_VERSIONS:
        raise Refusal(f"An exam has 1 to {MOST_VERSIONS:,} versions, not {len(students):,}.")
    slots = _slots(blueprint.requests, seed)
    if len(students) * sum(len(slot.recipe.parts) or 1 for slot in slots) > MOST_ITEMS:
        raise Refusal(f"An exam holds at most {MOST_ITEMS:,} items over all its versions.")
    same_data = blueprint.heading.same_data

    def attempt(slot: Slot, version: int, again: int = 0) -> Slot:
        if same_data:
            return slot._replace(recipe=slot.recipe._replace(deal=version))
        return slot._replace(
            recipe=slot.recipe._replace(seed=item_seed(seed, slot.number, version, again))
        )

    firsts = (attempt(slot, version) for version in range(len(students)) for slot in slots)
    built = in_order(_question, firsts, len(students) * len(slots), worth_a_worker=40)
    seen: set[str] = set()
    versions = []
    for version, (code, student) in enumerate(zip(_codes(students, seed), students, strict=True)):
        on_this_paper: set[str] = set()
        earlier = Exposure()
        questions = []
        for slot in slots:
            # A user's own data may not stretch to a different question for everyone.
            taken = on_this_paper if same_data or slot.recipe.data else seen
            question = next(built)
            for again in range(1, _MOST_REPEATS):
                echoes = again < _PATIENCE and not same_data and earlier.repeats(question.exposure)
                if not (question.identity in taken or echoes or earlier.spoils(question.exposure)):
                    break
                question = _question(attempt(slot, version, again))
            else:
                if question.identity not in taken:
                    raise Refusal(f"{slot.place}: {_SPOILT}")
                raise Refusal(
                    f"{slot.place}: {slot.recipe.family} has too few different questions for "
                    f"{len(students)} versions. Raise its level, or set same_data = true."
                )
            taken.add(question.identity)
            earlier.add(question.exposure)
            questions.append(Raw(question.encoded))
        order = _shuffled(slots, Chance("order", seed, version)) if same_data else range(len(slots))
        stored = {"code": code, "student": student.name, "student_id": student.student_id}
        cover = stored | {"identity": dict(student.identity)} if student.identity else stored
        versions.append(
            Raw(msgspec.json.encode({**cover, "questions": [questions[i] for i in order]}))
        )
        tick()
    return Exam(blueprint.heading, seed, versions)


def _slots(requests: Sequence[Request], seed: str) -> list[Slot]:
    slots: list[Slot] = []
    earlier = Exposure()
    seen: set[str] = set()
    for number, request in enumerate(requests):
        selection = replace(request.selection, seed=f"{seed}/{number}")
        spent: set[tuple[str, int]] = set()
        for index in range(selection.count):
            with located(request.place):
                recipe, exposure = _workable(
                    selection.recipes(index, spent), request.parts, spent, seen, earlier
                )
            earlier.add(exposure)
            slots.append(Slot(len(slots), recipe, request.points, request.place))
    return slots


def _workable(
    recipes: Iterator[Recipe],
    parts: tuple[str, ...],
    spent: set[tuple[str, int]],
    seen: set[str],
    earlier: Exposure,
) -> tuple[Recipe, Exposure]:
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
        exposure = Exposure(items, own_data=bool(recipe.data))
        echoes = tries < _PATIENCE and earlier.repeats(exposure)
        if earlier.spoils(exposure):
            refusal = Refusal(_SPOILT)
        elif not echoes and identity(items[0]) not in seen:
            seen.add(identity(items[0]))
            return recipe, exposure
    raise refusal


def _question(slot: Slot) -> _Built:
    with located(slot.place):
        items = build_parts(slot.recipe).items

        def typed(item: Item) -> bool:
            return not item.single_choice and (bool(items[1:]) or item.answer.kind in NOT_GRADABLE)

        as_choices: list[Item | None] = []
        if any(map(typed, items)):
            forms = build_parts(slot.recipe._replace(choices=CHOICES)).items
            as_choices = [
                form if typed(item) or form.given != item.given else None
                for item, form in zip(items, forms, strict=True)
            ]
    stored = {
        "slot": slot.number,
        "points": slot.points,
        "items": list(map(item_data, items)),
        "as_choices": as_choices,
    }
    return _Built(
        identity(items[0]),
        msgspec.json.encode(stored),
        Exposure(items, own_data=bool(slot.recipe.data)),
    )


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
