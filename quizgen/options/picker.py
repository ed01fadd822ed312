"""Picks options among which the right ones do not stand out.

Left to itself, a key tends to be the largest value, or the option that all the others resemble.
So the picker first deals a model set at random, and notes where a random member of it ranks by
each of the `looks`. Then it swaps options until the key ranks just so. The key thus looks like
any other option, to any guesser that goes by those things.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from quizgen.options.looks import Candidate, looks_of
from quizgen.scenarios.chance import Chance

_MOST_SWAPS = 90


class Quota(NamedTuple):
    """How many options in all, how many of them right, and how many named mistakes at most."""

    size: int
    rights: int
    most_named: int


def pick(
    pool: Sequence[Candidate], quota: Quota, chance: Chance, shuffle: int | None = None
) -> list[int]:
    """Indexes into `pool`, in the order to show them. At least one is a named mistake.

    Each number for `shuffle` gives the same options in another order, unless they have their own.
    """
    chosen = _Picker(pool, quota, chance).choose()
    if pool[0].value is not None:
        return sorted(chosen, key=lambda index: pool[index].value or 0)
    chosen = chance.shuffled(chosen)
    return chosen if shuffle is None else Chance("deal", shuffle, *chosen).shuffled(chosen)


class _Picker:
    """A set of options is a list of indexes into the pool, with the right ones first."""

    def __init__(self, pool: Sequence[Candidate], quota: Quota, chance: Chance) -> None:
        self._pool, self._chance, self._size, self._rights = pool, chance, quota.size, quota.rights
        self._right = chance.shuffled(i for i, each in enumerate(pool) if each.right)
        self._wrong = chance.shuffled(i for i, each in enumerate(pool) if not each.right)
        named = [index for index in self._wrong if pool[index].named]
        unnamed = [index for index in self._wrong if not pool[index].named]
        self._most_named = max(quota.most_named, quota.size - quota.rights - len(unnamed))
        self._preferred = named[: self._most_named] + unnamed

    def choose(self) -> list[int]:
        chosen = (self._right[: self._rights] + self._preferred)[: self._size]
        if len(chosen) == len(self._pool):
            return chosen
        return self._disguised(chosen, self._model(len(chosen)))

    def _model(self, size: int) -> list[int]:
        """A random set, whose first members show how the right options are to look."""
        wrong = self._chance.sample(self._preferred, size - self._rights)
        model = self._chance.shuffled(self._right[: self._rights] + wrong)
        if len(self._right) == 1 and self._pool[0].value is not None:
            model.sort(key=lambda member: not self._key_can_rank_as(member, self._right + wrong))
        return model

    def _key_can_rank_as(self, member: int, model: list[int]) -> bool:
        """Whether the key can take that member's place by value, with a named mistake shown."""
        values = [candidate.value or 0 for candidate in self._pool]
        key = values[self._right[0]]
        below = sum(values[index] < values[member] for index in model)
        above = len(model) - 1 - below
        lower = [c.named for c, value in zip(self._pool, values, strict=True) if value < key]
        higher = [c.named for c, value in zip(self._pool, values, strict=True) if value > key]
        has_enough = len(lower) >= below and len(higher) >= above
        return has_enough and ((below > 0 and any(lower)) or (above > 0 and any(higher)))

    def _disguised(self, chosen: list[int], model: list[int]) -> list[int]:
        """Swap options in until the right ones rank as the model's first members do."""
        swaps = self._chance.shuffled(
            (place, index)
            for place in range(len(chosen))
            for index in (self._right if place < self._rights else self._wrong)
        )
        goal = _Goal(self._pool, model, self._rights)
        miss, named = goal.miss(chosen), self._count_named(chosen)
        for place, index in (swaps * 2)[:_MOST_SWAPS]:
            if miss == 0:
                break
            if index in chosen:
                continue
            trial = [*chosen[:place], index, *chosen[place + 1 :]]
            trial_named = self._count_named(trial)
            if not 1 <= trial_named <= self._most_named:
                continue
            # A named mistake gives way only to a better disguise.
            needed = miss - 1 if trial_named < named else miss
            if (trial_miss := goal.miss(trial, give_up_above=miss)) <= needed:
                chosen, miss, named = trial, trial_miss, trial_named
        return chosen

    def _count_named(self, options: list[int]) -> int:
        return sum([self._pool[index].named for index in options[self._rights :]])


class _Goal:
    """The ranks that the right options are to have, by each look."""

    def __init__(self, pool: Sequence[Candidate], model: list[int], rights: int) -> None:
        self._rights = rights
        self._ranks = [(look, self._ranks_in(look.scores(model))) for look in looks_of(pool)]

    def miss(self, options: list[int], give_up_above: float = math.inf) -> int:
        """How far the right options of that set are from those ranks."""
        total = 0
        for look, wanted in self._ranks:
            ranks = self._ranks_in(look.scores(options))
            total += look.weight * sum(map(abs, map(sub, ranks, wanted)))
            if total > give_up_above:
                break
        return total

    def _ranks_in(self, scores: Sequence[float]) -> list[int]:
        """For each right option, how many scores lie below its own, and how many not above."""
        rising = sorted(scores)
        ranks: list[int] = []
        for score in sorted(scores[: self._rights]):
            ranks += bisect_left(rising, score), bisect_right(rising, score)
        return ranks
