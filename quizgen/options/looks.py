"""What can be seen of a set of options without reading the question."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple, TypeAlias

_FINE = 1e9  # Gaps are counted in such steps, so that floats do not break a tie.
_TOKEN = re.compile(r"[\w.]+|[{}]")

# Scores each of a set of options, which are given as indexes into the pool.
Scorer: TypeAlias = Callable[[list[int]], Sequence[float]]


class Candidate(NamedTuple):
    """A possible option. `notation` spells out its data, and is never its wording."""

    notation: str
    right: bool
    named: bool  # Whether it comes from a named mistake.
    value: float | None = None  # Its place on a scale, for options shown in order.
    traits: Iterable[Hashable] = ()


class Look(NamedTuple):
    scores: Scorer
    weight: int  # How much it matters to get this one right.


def looks_of(pool: Sequence[Candidate]) -> list[Look]:
    length = _own_score([len(candidate.notation) for candidate in pool])
    if pool[0].value is not None:
        values = [candidate.value or 0 for candidate in pool]
        return [
            Look(_own_score(values), 8),
            Look(_distance_from_the_mean(values), 3),
            Look(length, 1),
            Look(_distance_to_the_nearest(values), 1),
        ]
    views: list[list[Iterable[Hashable]]] = [
        [candidate.traits for candidate in pool],
        [_tokens_and_pairs(candidate.notation) for candidate in pool],
    ]
    return [Look(length, 2), *(Look(_unlikeness(traits), 1) for traits in views if any(traits))]


def _own_score(scores: Sequence[float]) -> Scorer:
    return lambda options: itemgetter(*options)(scores)


def _distance_from_the_mean(values: Sequence[float]) -> Scorer:
    def scores(options: list[int]) -> list[int]:
        shown = itemgetter(*options)(values)
        middle = sum(shown) / len(shown)
        return [round(abs(value - middle) * _FINE) for value in shown]

    return scores


def _distance_to_the_nearest(values: Sequence[float]) -> Scorer:
    gaps = [[round(abs(a - b) * _FINE) for b in values] for a in values]

    def scores(options: list[int]) -> list[int]:
        shown = itemgetter(*options)
        return [sorted(shown(row))[1] for row in shown(gaps)]

    return scores


def _tokens_and_pairs(notation: str) -> list[Hashable]:
    tokens = _TOKEN.findall(notation)
    return [*tokens, *pairwise(tokens)]


def _unlikeness(trait_sets: Sequence[Iterable[Hashable]]) -> Scorer:
    """How many traits an option does not share with each of the others, in all."""
    bits: dict[Hashable, int] = {}
    masks = [sum({bits.setdefault(trait, 1 << len(bits)) for trait in each}) for each in trait_sets]
    gaps = [[(a ^ b).bit_count() for b in masks] for a in masks]

    def scores(options: list[int]) -> list[int]:
        shown = itemgetter(*options)
        return [sum(shown(row)) for row in shown(gaps)]

    return scores
