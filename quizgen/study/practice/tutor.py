"""Chooses each next question from what the student has done so far."""

from quizgen.errors import Refusal
from quizgen.items.build import build, identity
from quizgen.items.catalogue import topics
from quizgen.items.family import LEVELS, Family
from quizgen.items.giveaways import ShownSoFar
from quizgen.items.item import Item
from quizgen.items.recipe import item_seed
from quizgen.items.selection import Selection
from quizgen.study.record import SHAKY, Habit
from quizgen.study.store import Store

_MOST_SHAKY = 3  # With this many families going badly, no new one is brought in.
_PROBE_TRIES = 80
_PRACTICE_TRIES = 40
_CANDIDATES = 10
_FIRST_CANDIDATES = 3  # Fewer, since the student is waiting for the first question.
_REST = 3  # Questions before a family, or a known mistake, comes round again.


def teaching_order(families: list[Family]) -> list[Family]:
    """A spiral: the first idea of every topic, then the second of each, and so on."""
    order = list(topics())
    return sorted(families, key=lambda family: (family.position, order.index(family.topic)))


class Tutor:
    """In order of priority: a mistake to confirm, a review, a new family, the weakest family.

    A probe is an item on which a given mistake leads to a different answer from the key.
    """

    def __init__(self, selection: Selection, store: Store, drilling: Habit | None = None) -> None:
        """When `drilling` a habit, every question is a probe for it, if one can be found."""
        self._selection = selection
        self._store = store
        self._drilling = drilling
        families = selection.eligible
        if len(families) > 1:  # Ordering loads the whole catalogue, which one family need not.
            families = teaching_order(families)
        self._families = [family.name for family in families]
        self._served: list[Item] = []
        self._were_probes: list[bool] = []
        self._seen: set[str] = set()
        self._shown = ShownSoFar()
        self._last_probed: dict[str, int] = {}
        self._seeds_used = 0

    def next_item(self) -> Item | None:
        """Chooses a question from the answers stored so far, or gives None after the last."""
        if len(self._served) == self._selection.count:
            return None
        probe = self._next_probe()
        item = probe or self._practice()
        self._were_probes.append(probe is not None)
        self._served.append(item)
        self._seen.add(identity(item))
        self._shown.add(self._shown_by(item))
        return item

    def _next_probe(self) -> Item | None:
        if self._drilling:
            return self._probe(self._drilling)
        # Two confirm a mistake. More would keep a student who errs often on one family.
        if sum(self._were_probes[-_REST - 1 :]) >= 2:
            return None
        for habit in sorted(self._store.habits(), key=lambda habit: -sum(habit.recent)):
            if self._is_worth_probing(habit):
                self._last_probed[habit.id] = len(self._served)
                if probe := self._probe(habit):
                    return probe
        return None

    def _is_worth_probing(self, habit: Habit) -> bool:
        if habit.family not in self._families:
            return False
        last_probed = self._last_probed.get(habit.id)
        has_rested = last_probed is None or len(self._served) - last_probed > _REST
        return habit.suspected or (habit.recurring and has_rested)

    def _probe(self, habit: Habit) -> Item | None:
        level = self._selection.level or habit.level
        for _ in range(_PROBE_TRIES):
            try:
                item = self._draw(habit.family, level)
            except Refusal:
                return None
            if item and habit.id in item.mistake_ids:
                return item
        return None

    def _practice(self) -> Item:
        refusal = Refusal(
            f"Only about {len(self._served)} different items exist for that selection."
        )
        standings = self._store.standings()
        for family in self._priorities():
            own_level = standings[family].level if family in standings else 1
            for level in self._levels_nearest(own_level):
                try:
                    candidates = self._candidates(family, level)
                except Refusal as error:
                    refusal = error
                    continue
                if candidates:
                    return max(candidates, key=self._count_untested)
        raise refusal

    def _levels_nearest(self, own_level: int) -> list[int]:
        if self._selection.level:
            return [self._selection.level]
        return sorted(LEVELS, key=lambda level: abs(level - own_level))

    def _candidates(self, family: str, level: int) -> list[Item]:
        wanted = _CANDIDATES if self._served else _FIRST_CANDIDATES
        candidates: list[Item] = []
        for _ in range(_PRACTICE_TRIES):
            if item := self._draw(family, level):
                candidates.append(item)
            if len(candidates) == wanted:
                break
        return candidates

    def _count_untested(self, item: Item) -> int:
        """How many mistakes would get their first chance to show."""
        tested = {key for served in self._served for key in served.mistake_ids}
        return len(item.mistake_ids - tested)

    def _priorities(self) -> list[str]:
        """The families, most pressing first."""
        now = self._store.clock()
        standings = self._store.standings()
        served = [item.family for item in self._served]
        started = [name for name in standings if name in self._families]

        due = [name for name in started if standings[name].due <= now]
        due.sort(key=lambda name: standings[name].due)
        shaky = [name for name in started if standings[name].last_credit < SHAKY]
        shaky.sort(key=served.count)
        new = [name for name in self._families if name not in standings]
        new.sort(key=served.count)
        weakest = sorted(started, key=lambda name: standings[name].mastery(now))

        if len(shaky) >= _MOST_SHAKY:
            ranked = due + shaky + new + weakest
        else:
            ranked = due + new + shaky + weakest
        rest = min(_REST, len(self._families) - 1)
        resting = served[-rest:] if rest else []
        return sorted(dict.fromkeys(ranked), key=lambda name: name in resting)

    def _draw(self, family: str, level: int) -> Item | None:
        """Builds an item from the next seed. None if it is a repeat, or has been given away."""
        seed = item_seed(self._selection.seed, self._seeds_used)
        self._seeds_used += 1
        item = build(self._selection.recipe(family, level, seed))
        if identity(item) in self._seen or self._shown.spoils(self._shown_by(item)):
            return None
        return item

    def _shown_by(self, item: Item) -> ShownSoFar:
        return ShownSoFar([item], own_data=bool(self._selection.data))
