"""Labelled data or a bare merge history, with its exact tree."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from quizgen.core.agglomerate import GEOMETRIC, Clustering, Stage, agglomerate
from quizgen.core.diana import diana
from quizgen.core.exact import Real, Surd, rounded
from quizgen.core.metrics import Distances, Point, Rows
from quizgen.core.tree import Merge, Tree
from quizgen.scenarios.settings import PLAIN, Setting

# How the scenario is shown. "labels" shows nothing but the observations' names.
Form: TypeAlias = Literal[
    "labels", "tree", "merges", "points", "scatter", "profiles", "matrix", "similarity"
]
HISTORY_FORMS = ("tree", "merges")
POINT_FORMS = ("points", "scatter", "profiles")
VISIBLE_DROP = 0.05
SMALLEST_HEIGHT = 1e-8  # Below this, an answer's tolerance would be lost in rounding errors.
_FARTHEST = {"jaccard": 1, "hamming": 1, "cosine": 2, "correlation": 2}


@dataclass(frozen=True)
class DataFile:
    """Where a user's data came from. `account` says in a line what was read and left out."""

    path: Path
    account: str
    is_whole: bool  # Whether nothing was left out.
    classes: tuple[str, ...] = ()  # Each observation's true class, if the file gives them.


@dataclass(frozen=True)
class Scenario:
    """`values` holds points, distances or similarities, as `form` says; else there is `history`."""

    form: Form
    labels: tuple[str, ...]
    setting: Setting = PLAIN
    values: Rows = ()
    features: tuple[str, ...] = ()
    metric: str | None = None
    linkage: str = ""
    history: Tree | None = None
    borrowed: bool = False  # From a user's own data.
    file: DataFile | None = None

    @property
    def size(self) -> int:
        return len(self.labels)

    @cached_property
    def points(self) -> dict[str, Point]:
        return dict(zip(self.labels, self.values, strict=True))

    @cached_property
    def distances(self) -> Distances:
        return self._measure(self.values)

    @cached_property
    def rough_distances(self) -> Distances:
        return self._measure([list(map(float, row)) for row in self.values])

    @cached_property
    def clustering(self) -> Clustering:
        return agglomerate(self.distances, self.linkage)

    @cached_property
    def tree(self) -> Tree:
        if self.history:
            return self.history
        return diana(self.distances) if self.linkage == "diana" else self.clustering.tree

    @cached_property
    def margin(self) -> float:
        """A lead that working to two decimals cannot reverse."""
        largest = max(max(map(float, row)) for row in self.rough_distances.rows)
        return 0.0199 if largest <= 2 else 0.0499

    def margin_at(self, height: Real) -> float:
        """A user's data come in any units, so there the lead is five in the third figure."""
        if not self.borrowed or height < SMALLEST_HEIGHT:
            return self.margin
        return min(self.margin, 4.99 * 10.0 ** (math.floor(math.log10(height) + 1e-9) - 2))

    @property
    def bounds(self) -> tuple[float, float | None]:
        """The range in which any distance of this kind lies."""
        if self.form == "similarity":
            return 0, 1 if min(map(min, self.values)) >= 0 else 2
        return 0, _FARTHEST.get(self.metric or "")

    @property
    def delicate(self) -> bool:
        """Whether rounding along the way could move a height by more than the tolerance."""
        if self.linkage in ("single", "complete"):
            return False
        return self.linkage in GEOMETRIC or any(
            isinstance(value, Surd) or (value * 100) != rounded(value * 100, 0)
            for value in self.distances.within(self.labels)
        )

    def clear_tree(self, linkage: str = "", distances: Distances | None = None) -> Tree | None:
        """The tree in floats, or None unless every merge beats its runner-up by the margin."""
        if not linkage and not distances:
            return self._own_clear_tree
        merges = []
        stage = Stage.start(distances or self.rough_distances, linkage or self.linkage)
        while True:
            pairs = stage.nearest(2)
            best, *others = (stage.height(*pair) for pair in pairs)
            margin = self.margin_at(best)
            if best < margin or (others and others[0] - best < margin):
                return None
            merges.append(Merge(*pairs[0], best))
            if not others:
                return Tree(self.labels, tuple(merges))
            stage = stage.merging(*pairs[0])

    @cached_property
    def _own_clear_tree(self) -> Tree | None:
        return self.clear_tree(self.linkage, self.rough_distances)

    def as_history(self, form: Form) -> Scenario:
        """The tree alone, with its heights rounded as they will be shown."""
        heights, decimals = self.tree.heights, 2
        if self.borrowed and min(heights) < 0.1 and max(heights) >= SMALLEST_HEIGHT:
            decimals = max(3, 2 - math.floor(math.log10(max(heights))))
        tree = self.tree.with_heights(rounded(height, decimals) for height in heights)
        return replace(self, form=form, values=(), features=(), history=tree)

    def given(self) -> dict[str, object]:
        """What the student is shown, under the names of an item's `given`."""
        facts: dict[str, object] = {"labels": self.labels}
        if self.history:
            facts["merges"] = self.history.merges
            if self.form == "tree":
                facts["leaf_order"] = self.history.order
        elif self.values:
            facts["points" if self.form in POINT_FORMS else self.form] = self.values
        stated = {"metric": self.metric, "linkage": self.linkage}
        return facts | {name: value for name, value in stated.items() if value}

    def _measure(self, values: Rows) -> Distances:
        if self.form == "matrix":
            return Distances(self.labels, values)
        if self.form == "similarity":
            return Distances.from_similarities(self.labels, values)
        return Distances.from_points(self.labels, values, self.metric or "euclidean")


def is_legible(tree: Tree) -> bool:
    """Whether no two heights are equal, and every inversion is deep enough to see."""
    heights: list[Real] = sorted(tree.heights)
    return len(set(map(float, heights))) == len(heights) and all(
        not 1 - VISIBLE_DROP < float(merge.height) / float(child.height) <= 1
        for merge in tree.merges
        for child in tree.children(merge)
    )
