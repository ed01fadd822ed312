"""What a family of questions is, and what it hands to the builder."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from quizgen.answers import AnyKey
from quizgen.core.agglomerate import LINKAGES
from quizgen.core.metrics import METRICS
from quizgen.scenarios.chance import Chance
from quizgen.scenarios.draw import Constraints, Needs
from quizgen.scenarios.scenario import POINT_FORMS, Scenario

LEVELS = (1, 2, 3)


class Mistake:
    """The wrong answer that a named mistake leads to, and the facts that its feedback quotes.

    An `answer` of None means that the mistake cannot be made here.
    """

    def __init__(self, name: str, answer: Any, /, **facts: Any) -> None:
        self.id = name
        self.answer = answer
        self.facts = facts


@dataclass(frozen=True)
class Claim:
    """A possible option of a choice or select question.

    `wording` names a block whose first paragraph or figure is the option; the rest says why it is
    right or wrong. `mistake` is what leads a student to misjudge it, either way. `about` is stored
    with the option and, like `facts`, is passed to the block.
    """

    wording: str
    right: bool
    about: Mapping[str, Any] = field(default_factory=dict)
    mistake: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    traits: Iterable[Hashable] = ()  # What makes two figures look alike.


@dataclass(frozen=True)
class Question:
    """Either a `key` with its `mistakes`, likeliest first, or a pool of `claims`."""

    key: AnyKey | None = None
    mistakes: Sequence[Mistake] = ()
    claims: Sequence[Claim] = ()
    given: Mapping[str, Any] = field(default_factory=dict)  # Added to the scenario's own.
    withheld: Collection[str] = ()  # The scenario's facts that the student is not shown.
    facts: Mapping[str, Any] = field(default_factory=dict)  # For the wording only.
    ordered: bool = False  # Claims keep their order, as steps and intervals should.
    only: Sequence[Any] = ()  # Every answer that can be a key, where there are few.
    # Mistakes fill up to half of a typed answer's options. Lower that where they look unlike keys.
    most_named: int | None = None
    vary: Callable[[Any, Chance], Any] | None = None  # Better near misses than the kind's own.


# None declines the scenario.
Ask: TypeAlias = Callable[[Scenario, int, Chance], Question | None]


@dataclass(frozen=True)
class Family:
    """`sizes`, `linkages` and `metrics` bound what a user may ask for; `levels` are defaults."""

    ask: Ask
    title: str
    kind: str
    levels: tuple[Needs, Needs, Needs]
    position: int
    sizes: tuple[int, int] | None
    linkages: Collection[str]
    metrics: Collection[str]
    options: int
    borrows: bool
    topic: str
    name: str = ""
    template: str = ""

    @property
    def needs_points(self) -> bool:
        return all(form in POINT_FORMS for needs in self.levels for form in needs.forms)

    def objection(
        self, fixed: Constraints, data: Scenario | None = None, level: int | None = None
    ) -> str | None:
        """Why this family cannot be asked under those constraints, or about those data."""
        if data:
            levels = [self.levels[level - 1]] if level else self.levels
            if not (self.borrows and self.sizes) or all(n.forms == ("labels",) for n in levels):
                return f"{self.name} makes up its own numbers, so it cannot use a data file"
            if self.needs_points and data.form != "points":
                return f"{self.name} needs points, not a matrix"
            if data.size < (least := fixed.size or self.sizes[0]):
                return f"{self.name} needs {least} observations, and the data have {data.size}"
        if fixed.size and not self.sizes:
            return f"{self.name} has no number of observations to choose"
        if fixed.size and self.sizes and not self.sizes[0] <= fixed.size <= self.sizes[1]:
            low, high = self.sizes
            return f"{self.name} takes {low} to {high} observations, not {fixed.size}"
        for what, wanted, allowed in (
            ("linkage", fixed.linkage, self.linkages),
            ("metric", fixed.metric, self.metrics),
        ):
            if wanted and not allowed:
                return f"{self.name} has no {what} to choose"
            if wanted and wanted not in allowed:
                return f"the {what} of {self.name} can be {', '.join(allowed)}, but not {wanted}"
        return None


def family(
    title: str,
    kind: str,
    *levels: Needs,
    position: int = 99,
    sizes: tuple[int, int] | None = (4, 10),
    linkages: Collection[str] = tuple(LINKAGES),
    metrics: Collection[str] = tuple(METRICS),
    options: int = 5,
    borrows: bool = True,
    topic: str = "",
) -> Callable[[Ask], Family]:
    """Turn a module's `ask` function into its family.

    `position` orders it within its topic. `borrows` is false if it alters the data that it is
    given, and so can neither use a user's own nor share a dataset.
    """
    first, second, third = levels
    return lambda ask: Family(
        ask,
        title,
        kind,
        (first, second, third),
        position,
        sizes,
        linkages,
        metrics,
        options,
        borrows,
        topic,
    )
