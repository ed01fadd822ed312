"""Chooses each next question from what the student has done so far."""

from collections.abc import Iterator
from itertools import count, islice

from quizgen.errors import Refusal
from quizgen.items.build import build, identity
from quizgen.items.catalogue import topics
from quizgen.items.exposure import Exposure
from quizgen.items.family import LEVELS, Family
from quizgen.items.item import Item
from quizgen.items.recipe import item_seed
from quizgen.items.selection import Selection
from quizgen.study.record import SHAKY, Habit
from quizgen.study.store import Store

_MOST_SHAKY = 3  # With this many families going badly, no new one is brought in.
_PROBE_TRIES = 80
_AUDITIONS = 10
_REST = 3  # Questions before a family, or a known mistake, comes round again.


def course(families: list[Family]) -> list[Family]:
    """A spiral: the first idea of every topic, then the second of each, and so on."""
    order = list(topics())
    return sorted(families, key=lambda family: (family.position, order.index(family.topic)))


class Tutor:
    """In order of priority: a mistake to confirm, a review, a new family, the weakest family."""

    def __init__(self, selection: Selection, store: Store) -> None:
        self._selection = selection
        self._store = store
        eligible = selection.eligible
        self._families = {
            family.name: family for family in (course(eligible) if eligible[1:] else eligible)
        }
        self._served: list[Item] = []
        self._were_probes: list[bool] = []
        self._seen: set[str] = set()
        self._shown = Exposure()
        self._probed: dict[str, int] = {}
        self._seeds = (item_seed(selection.seed, number) for number in count())

    def items(self, drilling: Habit | None = None) -> Iterator[Item]:
        """Lazily: each is chosen after the answer before it has been stored."""
        for _ in range(self._selection.count):
            probes = map(self._probe, [drilling] if drilling else self._habits_to_probe())
            probe = next(filter(None, probes), None)
            item = probe or self._practice()
            self._were_probes.append(bool(probe))
            self._served.append(item)
            self._seen.add(identity(item))
            self._shown.add(self._exposure(item))
            yield item

    def _habits_to_probe(self) -> Iterator[Habit]:
        # Two confirm a mistake. More would keep a student who errs often on one family.
        if sum(self._were_probes[-_REST - 1 :]) >= 2:
            return
        now = len(self._served)
        for habit in sorted(self._store.habits(), key=lambda habit: -sum(habit.recent)):
            rested = now - self._probed.get(habit.name, -_REST - 1) > _REST
            if habit.family in self._families and (habit.suspected or (habit.recurring and rested)):
                self._probed[habit.name] = now
                yield habit

    def _probe(self, habit: Habit) -> Item | None:
        """An item on which the mistake gives a different answer from the key."""
        try:
            fresh = self._fresh(habit.family, self._selection.level or habit.level, _PROBE_TRIES)
            return next((item for item in fresh if _offers(item, habit)), None)
        except Refusal:
            return None

    def _practice(self) -> Item:
        refusal = Refusal(
            f"Only about {len(self._served)} different items exist for that selection."
        )
        standings = self._store.standings()
        for name in self._priorities():
            own = standings[name].level if name in standings else 1
            for level in (
                [self._selection.level]
                if self._selection.level
                else sorted(LEVELS, key=lambda x: abs(x - own))
            ):
                try:
                    items = list(
                        islice(self._fresh(name, level, 40), _AUDITIONS if self._served else 3)
                    )
                except Refusal as error:
                    refusal = error
                    continue
                if items:
                    return max(items, key=self._untested)
        raise refusal

    def _untested(self, item: Item) -> int:
        """How many mistakes would get their first chance to show."""
        tested = {mistake.name for served in self._served for mistake in served.mistakes}
        return len({mistake.name for mistake in item.mistakes} - tested)

    def _priorities(self) -> list[str]:
        now = self._store.clock()
        known = {name: s for name, s in self._store.standings().items() if name in self._families}
        served = [item.family for item in self._served]
        due = sorted(
            (name for name in known if known[name].due <= now), key=lambda name: known[name].due
        )
        shaky = sorted(
            (name for name in known if known[name].last_credit < SHAKY), key=served.count
        )
        new = sorted((name for name in self._families if name not in known), key=served.count)
        weakest = sorted(known, key=lambda name: known[name].mastery(now))
        ranked = due + (shaky + new if len(shaky) >= _MOST_SHAKY else new + shaky) + weakest
        resting = served[-min(_REST, len(self._families) - 1) :] if len(self._families) > 1 else []
        return sorted(dict.fromkeys(ranked), key=resting.__contains__)

    def _fresh(self, family: str, level: int, tries: int) -> Iterator[Item]:
        for seed in islice(self._seeds, tries):
            item = build(self._selection.recipe(family, level, seed))
            if identity(item) not in self._seen and not self._shown.spoils(self._exposure(item)):
                yield item

    def _exposure(self, item: Item) -> Exposure:
        return Exposure([item], own_data=bool(self._selection.data))


def _offers(item: Item, habit: Habit) -> bool:
    return any(mistake.name == habit.name for mistake in item.mistakes)
