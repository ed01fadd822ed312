"""What a question is about. Each form of it is a type:

Scenario            observations that have only their names
  History           a merge history, without the data behind it
  Dataset           data, from which the tree is worked out
    Points
    Matrix          of distances
    Similarities
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from quizgen.core.agglomerate import GEOMETRIC, Clustering, Stage, agglomerate
from quizgen.core.diana import diana
from quizgen.core.exact import Real, Surd, rounded
from quizgen.core.metrics import Distances, Point, Rows
from quizgen.core.orders import untangled
from quizgen.core.tree import Merge, Tree
from quizgen.scenarios.settings import PLAIN, Setting

# How a scenario is shown.
HistoryForm: TypeAlias = Literal["tree", "merges"]
PointForm: TypeAlias = Literal["points", "scatter", "profiles"]
Form: TypeAlias = Literal["labels", "matrix", "similarity", HistoryForm, PointForm]
HISTORY_FORMS: tuple[HistoryForm, ...] = ("tree", "merges")
POINT_FORMS: tuple[PointForm, ...] = ("points", "scatter", "profiles")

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


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """Named observations in a setting, and how they are clustered if they are."""

    labels: tuple[str, ...]
    setting: Setting = PLAIN
    linkage: str = ""
    metric: str | None = None
    borrowed: bool = False  # A user's, which cannot be drawn again.

    @property
    def form(self) -> Form:
        return "labels"

    @property
    def size(self) -> int:
        return len(self.labels)

    def given(self) -> dict[str, object]:
        """What the student is shown, under the names of an item's `given`."""
        stated = {"metric": self.metric, "linkage": self.linkage}
        method = {name: value for name, value in stated.items() if value}
        return {"labels": self.labels, **self._shown(), **method}

    def _shown(self) -> dict[str, object]:
        return {}


@dataclass(frozen=True, kw_only=True)
class History(Scenario):
    tree: Tree
    shown_as: HistoryForm = "tree"

    @property
    def form(self) -> Form:
        return self.shown_as

    def _shown(self) -> dict[str, object]:
        if self.shown_as == "tree":
            return {"merges": self.tree.merges, "leaf_order": self.tree.order}
        return {"merges": self.tree.merges}


@dataclass(frozen=True, kw_only=True)
class Dataset(Scenario):
    """`values` has a row for each observation."""

    values: Rows
    file: DataFile | None = None

    @cached_property
    def distances(self) -> Distances:
        return self._measure(self.values)

    @cached_property
    def rough_distances(self) -> Distances:
        """In floats, to screen candidates cheaply."""
        return self._measure([list(map(float, row)) for row in self.values])

    @cached_property
    def clustering(self) -> Clustering:
        return agglomerate(self.distances, self.linkage)

    @cached_property
    def tree(self) -> Tree:
        return diana(self.distances) if self.linkage == "diana" else self.clustering.tree

    @property
    def dimensions(self) -> int:
        """The number of features; 0 for a matrix."""
        return 0

    @property
    def bounds(self) -> tuple[float, float | None]:
        """The range in which any distance of this kind lies."""
        return 0, _FARTHEST.get(self.metric or "")

    @property
    def delicate(self) -> bool:
        """Whether rounding along the way could move a height by more than the tolerance."""
        if self.linkage in ("single", "complete"):
            return False
        return self.linkage in GEOMETRIC or any(
            isinstance(value, Surd) or value != rounded(value, 2)
            for value in self.distances.within(self.labels)
        )

    def margin_at(self, height: Real) -> float:
        """A lead at that height which working by hand cannot reverse.

        That is work to two decimals or, since a user's data come in any units, to three figures.
        """
        if not self.borrowed or height < SMALLEST_HEIGHT:
            return self._margin
        return min(self._margin, 4.99 * 10.0 ** (math.floor(math.log10(height) + 1e-9) - 2))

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

    def as_history(self, form: HistoryForm) -> History:
        """The tree alone, with its heights rounded as they will be shown."""
        heights, decimals = self.tree.heights, 2
        if self.borrowed and min(heights) < 0.1 and max(heights) >= SMALLEST_HEIGHT:
            decimals = max(3, 2 - math.floor(math.log10(max(heights))))
        return History(
            labels=self.labels,
            setting=self.setting,
            linkage=self.linkage,
            metric=self.metric,
            borrowed=self.borrowed,
            tree=untangled(self.tree.with_heights(rounded(height, decimals) for height in heights)),
            shown_as=form,
        )

    @cached_property
    def _margin(self) -> float:
        largest = max(max(map(float, row)) for row in self.rough_distances.rows)
        return 0.0199 if largest <= 2 else 0.0499

    @cached_property
    def _own_clear_tree(self) -> Tree | None:
        return self.clear_tree(self.linkage, self.rough_distances)

    def _measure(self, values: Rows) -> Distances:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Points(Dataset):
    features: tuple[str, ...]
    metric: str = "euclidean"
    shown_as: PointForm = "points"

    @property
    def form(self) -> Form:
        return self.shown_as

    @property
    def dimensions(self) -> int:
        return len(self.features)

    @cached_property
    def points(self) -> dict[str, Point]:
        return dict(zip(self.labels, self.values, strict=True))

    def _shown(self) -> dict[str, object]:
        return {"points": self.values}

    def _measure(self, values: Rows) -> Distances:
        return Distances.from_points(self.labels, values, self.metric)


@dataclass(frozen=True, kw_only=True)
class Matrix(Dataset):
    @property
    def form(self) -> Form:
        return "matrix"

    def _shown(self) -> dict[str, object]:
        return {"matrix": self.values}

    def _measure(self, values: Rows) -> Distances:
        return Distances(self.labels, values)


@dataclass(frozen=True, kw_only=True)
class Similarities(Dataset):
    """The distance is 1 − similarity."""

    @property
    def form(self) -> Form:
        return "similarity"

    @property
    def bounds(self) -> tuple[float, float | None]:
        return 0, 1 if min(map(min, self.values)) >= 0 else 2

    def _shown(self) -> dict[str, object]:
        return {"similarity": self.values}

    def _measure(self, values: Rows) -> Distances:
        return Distances.from_similarities(self.labels, values)


def is_legible(tree: Tree) -> bool:
    """Whether no two heights are equal, and every inversion is deep enough to see."""
    heights: list[Real] = sorted(tree.heights)
    return len(set(map(float, heights))) == len(heights) and all(
        not 1 - VISIBLE_DROP < float(merge.height) / float(child.height) <= 1
        for merge in tree.merges
        for child in tree.children(merge)
    )
