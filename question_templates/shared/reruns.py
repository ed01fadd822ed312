"""What a clustering comes to when it is run on a misunderstanding."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from quizgen.authoring import GEOMETRIC, Dataset, Distances, Mistake, Tree, suits

_CONFUSED_WITH = {
    "single": ("complete", "average"),
    "complete": ("single", "average"),
    "average": ("single", "complete", "centroid"),
    "weighted": ("average", "single", "complete"),
    "centroid": ("average", "single", "complete"),
    "median": ("centroid", "average", "complete"),
    "ward": ("centroid", "complete"),
    "ward-sse": ("centroid",),
}
_OTHER_METRIC = {"euclidean": "manhattan", "manhattan": "euclidean", "chebyshev": "euclidean"}


def rival_linkages(scenario: Dataset) -> list[str]:
    measure = scenario.metric or scenario.form
    return [name for name in _CONFUSED_WITH[scenario.linkage] if suits(name, measure)]


def misreadings(scenario: Dataset) -> Iterator[tuple[str, Distances, str, dict[str, str]]]:
    """Each mistake's id, the distances and linkage that it works with, and its facts."""
    distances, linkage = scenario.rough_distances, scenario.linkage
    if scenario.form == "similarity":
        as_distances = Distances(
            scenario.labels, [list(map(float, row)) for row in scenario.values]
        )
        yield "similarity-as-distance", as_distances, linkage, {}
    if linkage == "average":
        yield "averages-averages", distances, "weighted", {}
    if linkage == "centroid":
        yield "unweighted-midpoint", distances, "median", {}
    for other in rival_linkages(scenario):
        yield "other-linkage", distances, other, {"used": other}
    if linkage in ("ward", "ward-sse"):
        yield "other-ward", distances, "ward" if linkage == "ward-sse" else "ward-sse", {}
    metric = _OTHER_METRIC.get(scenario.metric or "")
    if metric and linkage not in GEOMETRIC and scenario.dimensions > 1:
        yield (
            "other-metric",
            replace(scenario, metric=metric).rough_distances,
            linkage,
            {"used": metric},
        )


def rerun_mistakes(scenario: Dataset, answer_from: Callable[[Tree], Any]) -> list[Mistake]:
    """A rerun that meets a near tie is left out: nobody can say where it would lead."""
    mistakes = []
    for name, distances, linkage, facts in misreadings(scenario):
        if tree := scenario.clear_tree(linkage, distances):
            mistakes.append(Mistake(name, answer_from(tree), **facts))
    return mistakes


def rooted(scenario: Dataset) -> bool:
    """Whether each height is one square root, which a student might forget to take."""
    curved = scenario.metric == "euclidean" and scenario.dimensions > 1
    return curved and scenario.linkage in ("single", "complete", "centroid", "median")
