"""What a user asks for, and the run of fresh items that answers it."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import zip_longest
from typing import TypeVar

from quizgen.answers.letters import LETTERS
from quizgen.core.agglomerate import require_geometry
from quizgen.errors import Refusal, known_name
from quizgen.items import catalogue
from quizgen.items.build import build, identity
from quizgen.items.catalogue import BrokenFamily
from quizgen.items.family import LEVELS, Family
from quizgen.items.item import Item
from quizgen.items.recipe import LINKAGE_NAMES, METRIC_NAMES, Recipe, item_seed
from quizgen.items.workers import in_order
from quizgen.scenarios.chance import Chance
from quizgen.scenarios.draw import Constraints
from quizgen.scenarios.scenario import Scenario

T = TypeVar("T")

MOST_ITEMS = 100_000
_MOST_REPEATS = 400  # In a row, before a family is taken to have nothing new left.


def new_seed() -> str:
    return secrets.token_hex(16)


def constraints(size: int | None, linkage: str | None, metric: str | None) -> Constraints:
    """From what a user typed."""
    if size is not None and size < 2:
        raise Refusal(f"The size is a number of observations, at least 2, not {size}.")
    linkage = linkage and known_name(linkage, LINKAGE_NAMES, "linkage")
    metric = metric and known_name(metric, METRIC_NAMES, "metric")
    require_geometry(linkage, metric)
    return Constraints(size, linkage, metric)


@dataclass(frozen=True)
class Selection:
    topics: Sequence[str] = ()
    families: Sequence[str] = ()
    level: int | None = None
    count: int = 10
    choices: int | None = None
    ranges: bool = False
    fixed: Constraints = field(default_factory=Constraints)
    seed: str = field(default_factory=new_seed)
    data: Scenario | None = None
    kinds_as_choices: Sequence[str] = ()  # Even if `choices` is not set.

    def __post_init__(self) -> None:
        if self.level not in (None, *LEVELS):
            raise Refusal(f"The level is 1, 2 or 3, not {self.level!r}.")
        if self.count not in range(1, MOST_ITEMS + 1):
            raise Refusal(f"The count runs from 1 to {MOST_ITEMS:,}, not {self.count!r}.")
        if self.choices is not None and self.choices not in range(2, len(LETTERS) + 1):
            raise Refusal(f"Choices run from 2 to {len(LETTERS)}, not {self.choices!r}.")

    @cached_property
    def eligible(self) -> list[Family]:
        """A family asked for by name must suit the constraints; one from a topic may drop out."""
        named = list(map(catalogue.family_named, self.families))
        for family in named:
            if objection := family.objection(self.fixed, self.data, self.level):
                raise Refusal(f"That cannot be asked: {objection}.")
        topics = [known_name(topic, catalogue.topics(), "topic") for topic in self.topics]
        wide = [] if named and not topics else catalogue.families()
        wide = [family for family in wide if not topics or family.topic in topics]
        found = named + [
            family for family in wide if not family.objection(self.fixed, self.data, self.level)
        ]
        if not found:
            reason = (
                wide[0].objection(self.fixed, self.data, self.level)
                if wide
                else "the topic has no families"
            )
            raise Refusal(f"No family can be asked that way. For instance, {reason}.")
        return list({family.name: family for family in found}.values())

    @cached_property
    def _rotation(self) -> list[str]:
        """Every family once, taking turns between topics so that a short run is varied."""
        by_topic: dict[str, list[str]] = {}
        for family in Chance("rotation", self.seed).shuffled(self.eligible):
            by_topic.setdefault(family.topic, []).append(family.name)
        return [name for turn in zip_longest(*by_topic.values()) for name in turn if name]

    def recipe(self, name: str, level: int, seed: str) -> Recipe:
        family = catalogue.family_named(name)
        choices = self.choices or (family.options if family.kind in self.kinds_as_choices else None)
        return Recipe(name, level, seed, self.fixed, choices, self.ranges, data=self.data)

    def recipes(self, index: int, spent: set[tuple[str, int]]) -> Iterator[Recipe]:
        """What to try for one place in the run, best first, until `spent` rules all out.

        A family and level are added to `spent` once they have had all their tries.
        """
        names = self._rotation
        lap, start = divmod(index, len(names))
        # Each family meets each level once in three laps, and neighbours differ.
        first = (lap + start + int(item_seed(self.seed), 36)) % 3
        levels = [self.level] if self.level else [*LEVELS[first:], *LEVELS[:first]]
        for name in names[start:] + names[:start]:
            for level in levels:
                for attempt in range(_MOST_REPEATS):
                    if (name, level) in spent:
                        break
                    yield self.recipe(name, level, item_seed(self.seed, index, attempt))
                spent.add((name, level))


def stream(selection: Selection) -> Iterator[Item]:
    """Each item is built when it is asked for."""
    return generate(selection, itself, workers=1)


def generate(
    selection: Selection, convert: Callable[[Item], T], workers: int | None = None
) -> Iterator[T]:
    """The same items as `stream`, each put through `convert`, on every core if that pays."""
    places = range(selection.count)
    firsts = (next(selection.recipes(index, set())) for index in places)
    attempt = partial(_attempt, convert)
    seen: set[str] = set()
    spent: set[tuple[str, int]] = set()
    refusal = None
    broken: set[str] = set()
    # Repeats are dropped here, in order, so the number of workers cannot change the result.
    for index, (first, early) in enumerate(in_order(attempt, firsts, selection.count, workers)):
        for recipe in selection.recipes(index, spent):
            outcome = early if recipe == first else attempt(recipe)[1]
            if isinstance(outcome, Refusal):
                if isinstance(outcome, BrokenFamily) and recipe.family not in broken:
                    if len(selection.eligible) == 1:
                        raise outcome
                    broken.add(recipe.family)
                    catalogue.warn(str(outcome))
                refusal = outcome
                spent.add((recipe.family, recipe.level))
            elif outcome[0] not in seen:
                seen.add(outcome[0])
                yield outcome[1]
                break
        else:
            if refusal and not seen:
                raise refusal
            raise Refusal(f"Only about {index} different items exist for that selection.")


def itself(item: Item) -> Item:
    return item


def _attempt(
    convert: Callable[[Item], T], recipe: Recipe
) -> tuple[Recipe, tuple[str, T] | Refusal]:
    try:
        item = build(recipe)
    except Refusal as refusal:
        return recipe, refusal
    return recipe, (identity(item), convert(item))
