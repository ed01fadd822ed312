"""Picks options among which the right ones do not stand out.

Left to itself, a key tends to be the largest value, or the option that all the others resemble.
So the picker first deals a random set, and notes where a random member of it ranks by value, by
length and by likeness to the rest. Then it swaps options until the key ranks just so. The key
thus looks like any other option, to any guesser that goes by those things.
"""

import math
import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from quizgen.scenarios.chance import Chance

_SWAPS = 90


class Candidate(NamedTuple):
    text: str
    right: bool
    named: bool  # Whether it comes from a named mistake.
    value: float | None = None  # Its place on a scale, for options shown in order.
    traits: Iterable[Hashable] = ()


def pick(pool: Sequence[Candidate], rights: int, count: int, chance: Chance) -> list[int]:
    """Indexes of `count` candidates, `rights` of them right, in the order to show them."""
    right = chance.shuffled(i for i, candidate in enumerate(pool) if candidate.right)
    wrong = chance.shuffled(i for i, candidate in enumerate(pool) if not candidate.right)
    wrongs = min(count - rights, len(wrong))
    dealt = right[:rights] + wrong[:wrongs]
    wrong.sort(key=lambda index: not pool[index].named)
    chosen = right[:rights] + wrong[:wrongs]
    if len(chosen) < len(pool):
        looks = _Looks(pool)
        target = looks.standing(chance.shuffled(dealt), rights)
        chosen = _disguised(pool, chosen, rights, target, looks, chance)
    if pool[0].value is not None:
        return sorted(chosen, key=lambda index: pool[index].value or 0)
    return chance.shuffled(chosen)


class _Looks:
    """What can be seen of the options without reading the question."""

    def __init__(self, pool: Sequence[Candidate]) -> None:
        self._scales: list[Sequence[float]] = [[len(candidate.text) for candidate in pool]]
        if pool[0].value is not None:
            values = [candidate.value or 0 for candidate in pool]
            self._scales.append(values)
            # The root makes near neighbours count; whole numbers make sums tie exactly.
            unit = 1e12 / (max(values) - min(values) or 1)
            self._gaps = [[[int(math.sqrt(abs(a - b) * unit)) for b in values] for a in values]]
        else:
            views: Iterable[Sequence[Iterable[Hashable]]] = (
                [c.traits for c in pool],
                [_word_pairs(c.text) for c in pool],
            )
            self._gaps = [gaps for gaps in map(_differences, views) if any(gaps[0])]

    def standing(self, chosen: list[int], leaders: int) -> list[int]:
        """On each measure, how many options lie below and above each of the first `leaders`."""
        measures = [[scale[i] for i in chosen] for scale in self._scales]
        for gaps in self._gaps:
            measures.append([sum(map(gaps[i].__getitem__, chosen)) for i in chosen])
        standing: list[int] = []
        for scores in measures:
            ranked = sorted(scores)
            for score in sorted(scores[:leaders]):
                below = ranked.index(score)
                standing += below, len(ranked) - below - ranked.count(score)
        return standing


def _disguised(
    pool: Sequence[Candidate],
    chosen: list[int],
    rights: int,
    target: list[int],
    looks: _Looks,
    chance: Chance,
) -> list[int]:
    def cost(indexes: list[int]) -> tuple[int, int]:
        miss = sum(abs(a - b) for a, b in zip(looks.standing(indexes, rights), target, strict=True))
        return miss, -sum(pool[index].named for index in indexes[rights:])

    best = cost(chosen)
    swaps = [
        (slot, index)
        for slot in range(len(chosen))
        for index, candidate in enumerate(pool)
        if candidate.right == (slot < rights)
    ]
    for slot, index in (chance.shuffled(swaps) * 2)[:_SWAPS]:
        if best[0] == 0:
            break
        if index not in chosen:
            trial = [*chosen[:slot], index, *chosen[slot + 1 :]]
            found = cost(trial)
            if found <= best and (found[1] or not best[1]):
                chosen, best = trial, found
    return chosen


def _word_pairs(text: str) -> list[Hashable]:
    words = re.findall(r"[\w.]+|[{}]", text)
    return [*words, *pairwise(words)]


def _differences(trait_sets: Iterable[Iterable[Hashable]]) -> list[list[int]]:
    sets = [frozenset(traits) for traits in trait_sets]
    return [[len(a ^ b) for b in sets] for a in sets]
