"""Picks options among which the right ones do not stand out.

Left to itself, a key tends to be the largest value, or the option that all the others resemble.
So the picker first deals a random set, and notes where a random member of it ranks by value, by
length and by likeness to the rest. Then it swaps options until the key ranks just so. The key
thus looks like any other option, to any guesser that goes by those things.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from operator import itemgetter, sub
from typing import NamedTuple

from quizgen.scenarios.chance import Chance

_SWAPS = 90
_FINE = 1e9  # Gaps are counted in such steps, so that floats do not break a tie.
_WORD = re.compile(r"[\w.]+|[{}]")

# Scores each of a set of options, which are given as indexes into the pool.
Measure = Callable[[list[int]], Sequence[float]]


class Candidate(NamedTuple):
    text: str
    right: bool
    named: bool  # Whether it comes from a named mistake.
    value: float | None = None  # Its place on a scale, for options shown in order.
    traits: Iterable[Hashable] = ()


def pick(
    pool: Sequence[Candidate], rights: int, count: int, most_named: int, chance: Chance
) -> list[int]:
    """Indexes of `count` candidates, `rights` of them right, in the order to show them.

    At least one wrong option is a named mistake, and up to `most_named` if the disguise allows.
    """
    right = chance.shuffled(i for i, candidate in enumerate(pool) if candidate.right)
    wrong = chance.shuffled(i for i, candidate in enumerate(pool) if not candidate.right)
    named = [index for index in wrong if pool[index].named]
    others = [index for index in wrong if not pool[index].named]
    most_named = max(most_named, count - rights - len(others))
    chosen = (right[:rights] + named[:most_named] + others)[:count]
    if len(chosen) < len(pool):
        dealt = chance.sample(named[:most_named] + others, len(chosen) - rights)
        model = chance.shuffled(right[:rights] + dealt)
        if rights == len(right) == 1 and pool[0].value is not None:
            model.sort(key=lambda index: not _can_rank_as(pool, right[0], index, right + dealt))
        swaps = [
            (slot, i) for slot in range(len(chosen)) for i in (right if slot < rights else wrong)
        ]
        chosen = _disguised(pool, chosen, model, rights, most_named, chance.shuffled(swaps))
    if pool[0].value is not None:
        return sorted(chosen, key=lambda index: pool[index].value or 0)
    return chance.shuffled(chosen)


def _can_rank_as(pool: Sequence[Candidate], key: int, member: int, dealt: list[int]) -> bool:
    """Whether the key can take that member's place by value, with a named mistake still shown."""
    values = [candidate.value or 0 for candidate in pool]
    below = sum(values[index] < values[member] for index in dealt)
    lower = [c.named for c, value in zip(pool, values, strict=True) if value < values[key]]
    higher = [c.named for c, value in zip(pool, values, strict=True) if value > values[key]]
    sides = ((lower, below), (higher, len(dealt) - 1 - below))
    return all(len(side) >= need for side, need in sides) and any(
        need and any(side) for side, need in sides
    )


def _disguised(
    pool: Sequence[Candidate],
    chosen: list[int],
    model: list[int],
    rights: int,
    most_named: int,
    swaps: list[tuple[int, int]],
) -> list[int]:
    """Swap options in until the first `rights` of `chosen` rank as those of `model` do."""
    goals = [
        (measure, weight, _ranks(measure(model), rights)) for measure, weight in _measures(pool)
    ]

    def miss(indexes: list[int], limit: float) -> int:
        total = 0
        for measure, weight, goal in goals:
            total += weight * sum(map(abs, map(sub, _ranks(measure(indexes), rights), goal)))
            if total > limit:
                break
        return total

    least = miss(chosen, float("inf"))
    names = sum(pool[index].named for index in chosen[rights:])
    for slot, index in (swaps * 2)[:_SWAPS]:
        if least == 0:
            break
        gained = pool[index].named - pool[chosen[slot]].named if slot >= rights else 0
        if index in chosen or not 1 <= names + gained <= most_named:
            continue
        trial = chosen.copy()
        trial[slot] = index
        # A named mistake gives way only to a better disguise.
        if (found := miss(trial, least)) <= least - (gained < 0):
            chosen, least, names = trial, found, names + gained
    return chosen


def _ranks(scores: Sequence[float], leaders: int) -> list[int]:
    """For each of the first `leaders`, how many scores lie below it, and how many not above."""
    rising = sorted(scores)
    ranks: list[int] = []
    for score in sorted(scores[:leaders]):
        ranks += bisect_left(rising, score), bisect_right(rising, score)
    return ranks


def _measures(pool: Sequence[Candidate]) -> list[tuple[Measure, int]]:
    """What can be seen of the options without reading the question, and how much each matters."""
    lengths = [len(candidate.text) for candidate in pool]
    by_length = _scale(lengths)
    if pool[0].value is None:
        views: list[list[Iterable[Hashable]]] = [
            [c.traits for c in pool],
            [_word_pairs(c.text) for c in pool],
        ]
        return [(by_length, 2), *((_unlikeness(traits), 1) for traits in views if any(traits))]
    values = [candidate.value or 0 for candidate in pool]

    gaps = [[round(abs(a - b) * _FINE) for b in values] for a in values]

    def isolation(chosen: list[int]) -> list[int]:
        among = itemgetter(*chosen)
        return [sorted(among(row))[1] for row in among(gaps)]

    def eccentricity(chosen: list[int]) -> list[int]:
        row = itemgetter(*chosen)(values)
        middle = sum(row) / len(row)
        return [round(abs(value - middle) * _FINE) for value in row]

    return [(_scale(values), 8), (eccentricity, 3), (by_length, 1), (isolation, 1)]


def _scale(scores: Sequence[float]) -> Measure:
    return lambda chosen: itemgetter(*chosen)(scores)


def _word_pairs(text: str) -> list[Hashable]:
    words = _WORD.findall(text)
    return [*words, *pairwise(words)]


def _unlikeness(trait_sets: Sequence[Iterable[Hashable]]) -> Measure:
    bits: dict[Hashable, int] = {}
    masks = [sum({bits.setdefault(trait, 1 << len(bits)) for trait in each}) for each in trait_sets]
    gaps = [[(a ^ b).bit_count() for b in masks] for a in masks]

    def measure(chosen: list[int]) -> list[int]:
        among = itemgetter(*chosen)
        return [sum(among(row)) for row in among(gaps)]

    return measure
