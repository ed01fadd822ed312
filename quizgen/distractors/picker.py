"""Picks options among which the right ones do not stand out.

Left to itself, a key tends to be the middle value, or the option that all the others resemble.
So the picker draws many possible sets, and builds from them a deck in which the key has each look
just as often as any other option has. Then it deals one set from the deck. A guesser who goes by
those looks has nothing to learn.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import cycle
from operator import add, itemgetter
from typing import NamedTuple, TypeAlias

from quizgen.distractors.looks import Appearance, Candidate, Table
from quizgen.scenarios.chance import Chance

_SETS = 56
_DECK = 40
_FEWEST = 3
_WHOLE = 840  # Every number of options divides it.
# In the units of a look that only the key has.
_PRICE_OF_PADDING = 5 * _WHOLE**2
_PRICE_OF_A_GAP = 9 * _WHOLE**2
_WORTH_OF_A_LIKELY_MISTAKE = 8 * _WHOLE**2

# Indexes into the pool, with the right ones first.
OptionSet: TypeAlias = tuple[int, ...]


class Quota(NamedTuple):
    """How many options in all, how many of them right, and how many named mistakes at most."""

    size: int
    rights: int
    most_named: int


def pick(
    pool: Sequence[Candidate],
    quota: Quota,
    chance: Chance,
    shuffle: int | None = None,
    *,
    is_a_menu: bool = False,
) -> list[int]:
    """Indexes into `pool`, in the order to show them. At least one is a named mistake.

    Each number for `shuffle` gives the same options in another order, unless they have their own.
    A pool `is_a_menu` if any of it might as well have been the key. Then any set is fair.
    """
    dealer = _Dealer(pool, quota, chance)
    if is_a_menu or len(pool) <= quota.size:
        chosen = list(dealer.any_set())
    else:
        appearance = Appearance(pool)
        sets = dealer.varied_sets(appearance.gaps)
        chosen = list(chance.pick(_balanced_deck(sets, pool, quota.rights, appearance)))
    if pool[0].value is not None:
        return sorted(chosen, key=lambda index: pool[index].value or 0)
    chosen = chance.shuffled(chosen)
    return chosen if shuffle is None else Chance("deal", shuffle, *chosen).shuffled(chosen)


class _Dealer:
    """Draws sets of options that differ in how the key stands among them."""

    def __init__(self, pool: Sequence[Candidate], quota: Quota, chance: Chance) -> None:
        self._pool, self._quota, self._chance = pool, quota, chance
        self._right = [index for index, each in enumerate(pool) if each.right]
        self._wrong = [index for index, each in enumerate(pool) if not each.right]
        self._named = {index for index in self._wrong if pool[index].named}
        self._wanted = min(quota.size - quota.rights, len(self._wrong))
        self._most_named = max(quota.most_named, self._wanted - len(self._wrong) + len(self._named))

    def any_set(self) -> OptionSet:
        right = self._chance.sample(self._right, self._quota.rights)
        return (*right, *self._within_quota(self._chance.shuffled(self._wrong), self._wanted))

    def varied_sets(self, gaps: Table) -> list[OptionSet]:
        """Some are short, for where too few look like keys. Numbers never run out."""
        odd = sum(self._pool[index].is_odd for index in self._wrong)
        runs_out = self._pool[0].value is None and odd and len(self._wrong) - odd <= self._wanted
        missing = (0, 0, 0, 0, 1, 1, 2) if runs_out else (0,)
        fewest = min(self._wanted, max(1, _FEWEST - self._quota.rights))
        sizes = cycle(max(fewest, self._wanted - count) for count in missing)
        return list(dict.fromkeys(self._draw(number, next(sizes), gaps) for number in range(_SETS)))

    def _draw(self, number: int, wanted: int, gaps: Table) -> OptionSet:
        """The set's `number` decides what it leans to, so that every mixture comes up."""
        right = self._chance.sample(self._right, self._quota.rights)
        order = self._chance.shuffled(self._wrong)
        if number % 2:  # Options that gather round a wrong one, as they would round a key.
            away = gaps[order[0]]
            order.sort(key=lambda index: away[index] * (0.3 + self._chance.uniform()))
        if number % 3:
            order.sort(key=lambda index: index not in self._named)
        if number % 11 > 2:
            order.sort(key=lambda index: self._pool[index].is_odd)
        if number % 5 < 2:
            likely = next((index for index in order if self._pool[index].is_likely), None)
            order.sort(key=lambda index: index != likely)
        key = self._pool[right[0]].value
        if key is not None and not number % 2:
            order = self._with_some_below(order, key, number // 2 % (wanted + 1))
        return (*sorted(right), *sorted(self._within_quota(order, wanted)))

    def _with_some_below(self, order: list[int], key: float, count: int) -> list[int]:
        lower = [index for index in order if (self._pool[index].value or 0) < key]
        higher = [index for index in order if index not in lower]
        return lower[:count] + higher + lower[count:]

    def _within_quota(self, order: list[int], wanted: int) -> list[int]:
        """The first in that order, with at least one named mistake and no more than are allowed."""
        named = [index for index in order if index in self._named]
        surplus = named[self._most_named :]
        chosen = [index for index in order if index not in surplus][:wanted]
        return chosen if named[0] in chosen else [*chosen[:-1], named[0]]


def _balanced_deck(
    sets: list[OptionSet], pool: Sequence[Candidate], rights: int, appearance: Appearance
) -> list[OptionSet]:
    """Each set that is added is the one that best cancels what the deck so far would betray.

    All is in whole numbers, so that every machine builds the same deck.
    """
    betrayals = [_betrayal(options, rights, appearance) for options in sets]
    fullest = max(map(len, sets))
    costs = [
        sum(count * count for count in betrayal.values())
        + _PRICE_OF_PADDING * sum(not pool[index].named for index in options[rights:])
        + _PRICE_OF_A_GAP * (fullest - len(options))
        - _WORTH_OF_A_LIKELY_MISTAKE * any(pool[index].is_likely for index in options)
        for options, betrayal in zip(sets, betrayals, strict=True)
    ]
    sets_with: defaultdict[Hashable, list[tuple[int, int]]] = defaultdict(list)
    for place, betrayal in enumerate(betrayals):
        for cue, count in betrayal.items():
            sets_with[cue].append((place, 2 * count))

    @cache  # The same few sets are added again and again.
    def overlaps(added: int) -> list[int]:
        totals = [0] * len(sets)
        for cue, count in betrayals[added].items():
            for place, own in sets_with[cue]:
                totals[place] += count * own
        return totals

    deck = []
    for _ in range(_DECK):
        best = costs.index(min(costs))
        deck.append(sets[best])
        costs = list(map(add, costs, overlaps(best)))
    return deck


def _betrayal(options: OptionSet, rights: int, appearance: Appearance) -> dict[Hashable, int]:
    """For each look, how much more the right options have it than their share."""
    members = itemgetter(*options)
    share = _WHOLE * rights // len(options)
    excess: defaultdict[Hashable, int] = defaultdict(int)
    for number, (look, weight) in enumerate(appearance.looks.items()):
        for place, cue in enumerate(look(members)):
            excess[number, cue] += weight * (_WHOLE - share if place < rights else -share)
    return {cue: count for cue, count in excess.items() if count}
