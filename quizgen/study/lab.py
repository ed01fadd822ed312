"""The lab: data that can be changed, and the clustering that follows from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count

from quizgen.content.geometry import grid
from quizgen.core.agglomerate import GEOMETRIC, LINKAGES, Clustering, agglomerate, suits
from quizgen.core.clusters import Cluster, Partition
from quizgen.core.exact import mean, rounded
from quizgen.core.metrics import Distances, standardised
from quizgen.core.quality import silhouette
from quizgen.core.ties import rival_pairs
from quizgen.core.tree import Tree
from quizgen.errors import Refusal
from quizgen.items.catalogue import family_named
from quizgen.items.selection import Selection
from quizgen.scenarios.draw import Constraints
from quizgen.scenarios.own_data import askable, dataset, default_labels
from quizgen.scenarios.scenario import Scenario
from quizgen.study.presets import PRESETS

MOST_POINTS = 52
VIEWS = ("tree", "steps", "compare", "heights")
_METRICS = ("euclidean", "manhattan", "chebyshev", "cosine", "correlation")
_MARKS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_QUIZZABLE = (
    *("cut-k", "cut-height", "join-height", "next-merge", "merge-height", "data-to-clusters"),
    *("linkage-distance", "point-distance", "valid-order"),
)


def _following(options: Sequence[str], current: str) -> str:
    return options[(options.index(current) + 1) % len(options)]


@dataclass(frozen=True)
class Lab:
    """Each change gives a new lab, or raises `Refusal`."""

    data: Scenario
    linkage: str = "average"
    rival: str = "single"
    metric: str = "euclidean"
    standardise: bool = False
    k: int = 2
    selected: int = 0
    rotated: frozenset[Cluster] = frozenset()
    view: str = "tree"
    preset: int | None = None

    @classmethod
    def of_preset(cls, number: int = 0) -> Lab:
        preset = PRESETS[number % len(PRESETS)]
        features = ["x", "y", "z", "w"][: len(preset.points[0])]
        data = dataset(
            "points", default_labels(len(preset.points)), [list(p) for p in preset.points], features
        )
        rival = "complete" if preset.linkage == "single" else "single"
        return cls(data, preset.linkage, rival, k=preset.k, preset=number % len(PRESETS))

    @classmethod
    def of_data(cls, data: Scenario) -> Lab:
        if data.size > MOST_POINTS:
            raise Refusal(
                f"The lab shows up to {MOST_POINTS} observations, "
                f"not {data.size}. Try quizgen solve."
            )
        return cls(data)

    @cached_property
    def marks(self) -> tuple[str, ...]:
        """One character for each observation, since long names would not fit."""
        short = all(len(label) == 1 and label.isascii() for label in self.data.labels)
        return self.data.labels if short else tuple(_MARKS[: self.data.size])

    @property
    def has_points(self) -> bool:
        return self.data.form == "points"

    @cached_property
    def distances(self) -> Distances:
        """Exact, so that ties and inversions are those that `quizgen solve` finds."""
        if not self.has_points:
            return Distances(self.marks, self.data.distances.rows)
        points = standardised(self.data.values, "n-1") if self.standardise else self.data.values
        if self.standardise and self.metric == "correlation":  # This alone has no exact form.
            points = [list(map(float, point)) for point in points]
        return Distances.from_points(self.marks, points, self.metric)

    @cached_property
    def run(self) -> Clustering:
        return agglomerate(self.distances, self.linkage)

    @cached_property
    def tree(self) -> Tree:
        tree = self.run.tree
        return tree.rotated(
            step for cluster, step in tree.step_of.items() if cluster in self.rotated
        )

    @cached_property
    def rival_tree(self) -> Tree:
        return agglomerate(self.distances, self.rival).tree

    @cached_property
    def clusters(self) -> Partition:
        return self.tree.cut_k(self.k)

    @property
    def telling_ties(self) -> list[int]:
        """Only those between overlapping pairs, which can change the tree."""
        return [step for step, stage in enumerate(self.run.stages, 1) if rival_pairs(stage)]

    @property
    def k_at_largest_gap(self) -> int | None:
        heights = self.tree.heights
        gaps = [float(heights[i + 1] - heights[i]) for i in range(len(heights) - 1)]
        return len(heights) - gaps.index(max(gaps)) if gaps else None

    def mean_silhouette(self, k: int) -> float | None:
        if not 1 < k < self.data.size:
            return None
        clusters = self.tree.cut_k(k)
        rough = self.distances.in_floats
        return float(mean(silhouette(rough, clusters, x).width for x in self.marks))

    def cut_by(self, change: int) -> Lab:
        return self._looking(k=min(max(self.k + change, 1), self.data.size))

    def selecting(self, index: int) -> Lab:
        return self._looking(selected=index % self.data.size)

    def next_view(self) -> Lab:
        return self._looking(view=_following(VIEWS, self.view))

    def rotate(self) -> Lab:
        """The merge that next takes in the selected point's cluster."""
        merge = (
            self.tree.parent(self.clusters.holding(self.marks[self.selected]))
            or self.tree.merges[-1]
        )
        return replace(self, rotated=self.rotated ^ {merge.members})

    def next_preset(self) -> Lab:
        return replace(
            self.of_preset(0 if self.preset is None else self.preset + 1), view=self.view
        )

    def next_linkage(self) -> Lab:
        return replace(self, linkage=_following(self._linkages(self.metric), self.linkage))

    def next_rival(self) -> Lab:
        rival = (
            _following(self._linkages(self.metric), self.rival)
            if self.view == "compare"
            else self.rival
        )
        return replace(self, rival=rival, view="compare")

    def next_metric(self) -> Lab:
        """Skips any that these points leave undefined, and leaves a linkage that needs Euclid."""
        self._require_points()
        metric = self.metric
        while True:
            metric = _following(_METRICS, metric)
            linkage, rival = (
                x if x in self._linkages(metric) else "average" for x in (self.linkage, self.rival)
            )
            try:
                return replace(self, metric=metric, linkage=linkage, rival=rival)._checked()
            except Refusal:
                continue

    def toggle_standardise(self) -> Lab:
        self._require_points()
        return replace(self, standardise=not self.standardise)._checked()

    def move(self, across: int, up: int) -> Lab:
        self._require_points()
        point = list(self.data.values[self.selected])
        for feature, change in enumerate((across, up)[: len(point)]):
            ticks = grid([float(row[feature]) for row in self.data.values], 30)
            point[feature] += change * Fraction(f"{ticks[1] - ticks[0]:.6g}")
        values = [point if i == self.selected else row for i, row in enumerate(self.data.values)]
        return replace(self, data=replace(self.data, values=values))._checked()

    def add(self) -> Lab:
        """Beside the selected point."""
        self._require_points()
        if self.data.size == MOST_POINTS:
            raise Refusal(f"The lab shows up to {MOST_POINTS} points.")
        taken = {label.casefold() for label in self.data.labels}
        names = (f"{letter}{lap or ''}" for lap in count() for letter in _MARKS[:26])
        label = next(name for name in names if name.casefold() not in taken)
        values = [*self.data.values, self.data.values[self.selected]]
        data = replace(self.data, labels=(*self.data.labels, label), values=values)
        return replace(self, data=data, selected=self.data.size).move(1, 1)

    def remove(self) -> Lab:
        self._require_points()
        if self.data.size <= 3:
            raise Refusal("The lab needs three points.")
        kept = [i for i in range(self.data.size) if i != self.selected]
        data = replace(
            self.data,
            labels=tuple(self.data.labels[i] for i in kept),
            values=[self.data.values[i] for i in kept],
        )
        return replace(
            self, data=data, selected=self.selected % data.size, k=min(self.k, data.size)
        )._checked()

    def as_quiz(self) -> Selection:
        data = self.data
        if self.standardise:
            data = replace(
                data,
                values=[[rounded(x, 1) for x in row] for row in standardised(data.values, "n-1")],
            )
        data = askable(replace(data, metric=self.metric) if self.has_points else data)
        has_points = data.form == "points"
        linkage = self.linkage if has_points or self.linkage not in GEOMETRIC else None
        fixed = Constraints(None, linkage, self.metric if has_points else None)
        special = ("inverted-k", "inverted-cut") * bool(self.tree.inversions) + (
            "tied-merges",
        ) * bool(self.telling_ties)
        names = [
            name
            for name in (*special, *_QUIZZABLE)
            if not family_named(name).objection(fixed, data)
        ]
        if not names:
            raise Refusal("A quiz needs at least four points.")
        return Selection(families=names, count=5, fixed=fixed, data=data)

    def _looking(self, **changes: int | str) -> Lab:
        """A change of viewpoint, for which the clustering need not be worked out again."""
        lab = replace(self, **changes)  # type: ignore[arg-type]
        kept = ("distances", "run", "tree", "rival_tree")
        vars(lab).update({name: value for name, value in vars(self).items() if name in kept})
        return lab

    def _linkages(self, metric: str) -> list[str]:
        return [name for name in LINKAGES if suits(name, metric)]

    def _checked(self) -> Lab:
        self.distances  # noqa: B018 - refuses a change that leaves a distance undefined
        return self

    def _require_points(self) -> None:
        if not self.has_points:
            raise Refusal("That needs points, and these data are a matrix.")
