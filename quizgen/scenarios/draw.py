"""From what a family needs, and what the user asked for, to a random scenario."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple, get_args

from quizgen.core.agglomerate import GEOMETRIC, LINKAGES, suits
from quizgen.core.metrics import METRICS, Rows
from quizgen.errors import Refusal
from quizgen.scenarios import datasets
from quizgen.scenarios.chance import Chance
from quizgen.scenarios.histories import random_history
from quizgen.scenarios.scenario import HISTORY_FORMS, POINT_FORMS, Form, Scenario, is_legible
from quizgen.scenarios.settings import PLAIN, SETTINGS, Setting, draw_labels


class Constraints(NamedTuple):
    """What the user fixed. It overrides a level's own choices."""

    size: int | None = None
    linkage: str | None = None
    metric: str | None = None


@dataclass(frozen=True)
class Needs:
    """What one level of a family asks about. Each tuple is picked from at random."""

    forms: tuple[Form, ...]
    sizes: tuple[int, ...]
    linkages: tuple[str, ...] = ()  # Empty: the data are not clustered, or there are no data.
    metrics: tuple[str, ...] = ("euclidean",)
    dimensions: tuple[int, ...] = (2,)
    inversions: tuple[int, ...] = (0,)
    tied: bool = False
    asks_linkage: bool = False  # The linkage is the answer, so exam versions must not share it.
    layout: datasets.Layout | None = None

    def __post_init__(self) -> None:
        allowed: dict[str, Collection[object]] = {
            "forms": get_args(Form),
            "sizes": range(2, 11),
            "linkages": (*LINKAGES, "diana"),
            "metrics": METRICS,
            "dimensions": range(1, 101),
            "inversions": range(5),
        }
        for name, known in allowed.items():
            values = getattr(self, name)
            if not isinstance(values, tuple | list | range) or (not values and name != "linkages"):
                raise TypeError(f"{name} must be a tuple; one value needs a comma: ({values!r},)")
            if odd := [value for value in values if value not in known]:
                raise ValueError(f"{name} cannot hold {odd[0]!r}")


@dataclass(frozen=True)
class Plan:
    """All that is decided once for an item. Only the numbers change between redraws."""

    blank: Scenario
    dimensions: int
    inversions: int
    tied: bool
    layout: datasets.Layout

    def draw(self, chance: Chance) -> Scenario | None:
        """One candidate, or None if it is not as planned."""
        blank = self.blank
        if blank.form == "labels":
            return blank
        if blank.form not in HISTORY_FORMS:
            return self._with_data(blank, chance)
        if not blank.linkage:
            tree = random_history(blank.labels, chance, self.inversions)
            fits = len(tree.inversions) == self.inversions and is_legible(tree)
            return replace(blank, history=tree) if fits else None
        source = self._with_data(replace(blank, form="points"), chance)
        history = source and source.as_history(blank.form)
        return history if history and is_legible(history.tree) else None

    def _with_data(self, blank: Scenario, chance: Chance) -> Scenario | None:
        values: Rows
        if blank.form == "matrix":
            values = datasets.dissimilarities(blank.size, chance, tied=self.tied)
        elif blank.form == "similarity":
            values = datasets.similarities(blank.size, chance, tied=self.tied)
        else:
            values = self.layout(blank.size, self.dimensions, chance)
            if len(set(values)) < len(values) or _undefined(values, blank.metric):
                return None
        scenario = replace(blank, values=values)
        if scenario.linkage not in LINKAGES:
            return scenario
        if self.tied:
            return scenario if scenario.clustering.ties else None
        tree = scenario.clear_tree()
        if tree is None or bool(tree.inversions) != bool(self.inversions):
            return None
        return scenario if not self.inversions or is_legible(tree) else None


def plan(needs: Needs, fixed: Constraints, chance: Chance, style: Chance | None = None) -> Plan:
    """`style` decides all that bears on difficulty, so that exam versions can share it."""
    style = style or chance
    size = fixed.size or style.pick(needs.sizes)
    inversions = min(chance.pick(needs.inversions), (size - 1) // 2)
    form = style.pick(needs.forms)
    linkage = fixed.linkage or _linkage(needs, fixed, form, chance if needs.asks_linkage else style)
    metric = style.pick(needs.metrics)
    metric = fixed.metric or ("euclidean" if linkage in GEOMETRIC else metric)
    if form in ("matrix", "similarity") and (fixed.metric or linkage in GEOMETRIC):
        form = "points"
    dimensions, layout = _geometry(needs, metric, size, inversions, style)
    if form == "scatter" and (dimensions > 2 or layout in (datasets.roomy, datasets.inverting)):
        form = "points"
    from_points = form in POINT_FORMS or (form in HISTORY_FORMS and bool(linkage))
    setting = PLAIN if layout is datasets.signed else chance.pick(SETTINGS)
    blank = Scenario(
        form,
        draw_labels(setting, size, chance),
        setting,
        features=_features(setting, dimensions) if from_points else (),
        metric=metric if from_points else None,
        linkage=linkage,
    )
    return Plan(blank, dimensions, inversions, needs.tied, layout)


def _linkage(needs: Needs, fixed: Constraints, form: Form, chance: Chance) -> str:
    if needs.linkages:
        usable = [name for name in needs.linkages if suits(name, fixed.metric)]
        return chance.pick(usable or ["average"])
    if fixed.metric and form in HISTORY_FORMS:
        return "centroid" if any(needs.inversions) else chance.pick(("complete", "average"))
    return ""


def _geometry(
    needs: Needs, metric: str, size: int, inversions: int, chance: Chance
) -> tuple[int, datasets.Layout]:
    dimensions = chance.pick(needs.dimensions)
    if needs.layout:
        return dimensions, needs.layout
    if inversions:
        if metric != "euclidean":
            raise Refusal(f"Only Euclidean distance gives inversions, not {metric}.")
        return 2, datasets.inverting
    if metric in ("jaccard", "hamming"):
        return max(dimensions, 2 * size), datasets.binary
    if metric in ("cosine", "correlation"):
        return max(dimensions, 3 + (metric == "correlation")), datasets.signed
    if metric != "euclidean":
        dimensions = max(dimensions, 2)  # On a line the metrics would not differ.
    if needs.tied:
        return dimensions, datasets.crowded
    whole = metric in ("manhattan", "chebyshev")
    return dimensions, datasets.roomy if whole and size > 6 else datasets.scattered


def _features(setting: Setting, dimensions: int) -> tuple[str, ...]:
    if dimensions == 1:
        return (setting.wide_feature,)
    if dimensions <= len(setting.features):
        return setting.features[:dimensions]
    return tuple(f"f{number}" for number in range(1, dimensions + 1))


def _undefined(points: datasets.Grid, metric: str | None) -> bool:
    if metric == "correlation":
        return any(len(set(point)) == 1 for point in points)
    return metric in ("cosine", "jaccard") and not all(map(any, points))
