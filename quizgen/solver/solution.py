"""The tree, the cut, and what ties do to them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from quizgen.answers.data import as_data
from quizgen.answers.spelling import normalised, read_number
from quizgen.core.clusters import Partition
from quizgen.core.diana import other_splits
from quizgen.core.exact import Real
from quizgen.core.metrics import standardised
from quizgen.core.orders import untangled
from quizgen.core.quality import cophenetic_correlation, pair_counts, silhouette
from quizgen.core.ties import TooManyTies, detour, rival_pairs, valid_trees
from quizgen.core.tree import Tree
from quizgen.errors import Refusal, known_name
from quizgen.items.selection import constraints
from quizgen.scenarios.scenario import Dataset, Points

_BUDGET = 4_000_000  # Matrix entries to spend on following ties: a second or two.


def pose(
    data: Dataset,
    linkage: str = "complete",
    metric: str | None = None,
    standardise: str | None = None,
    k: int | None = None,
    height: str | None = None,
) -> Solution:
    """The problem that a user's options describe, checked and ready to solve."""
    fixed = constraints(None, linkage, metric)
    if k is not None and height is not None:
        raise Refusal("Cut either by k or by height, not by both.")
    if k is not None and not 1 <= k <= data.size:
        raise Refusal(f"With {data.size} observations, k runs from 1 to {data.size}, not {k}.")
    if metric or standardise:
        if not isinstance(data, Points):
            raise Refusal("A metric and standardising apply to points, and this is a matrix.")
        data = replace(data, metric=fixed.metric or data.metric)
    if standardise:
        standardise = known_name(standardise, ("n", "n-1"), "divisor")
        if fixed.metric == "correlation":
            raise Refusal("Correlation distance on standardised features has no exact form.")
        data = replace(data, values=standardised(data.values, standardise))
    scenario = replace(data, linkage=fixed.linkage or "complete")
    level: Real | None = None if height is None else read_number(normalised(height))
    if isinstance(level, float):  # A typed root is meant to hit the height that it names.
        level = next(
            (h for h in scenario.tree.heights if abs(float(h) - level) < 1e-12 * level), level
        )
    return Solution(scenario, standardise, k, level)


@dataclass(frozen=True)
class Solution:
    scenario: Dataset
    standardise: str | None = None
    k: int | None = None
    height: Real | None = None

    @property
    def tree(self) -> Tree:
        return self.scenario.tree

    @cached_property
    def drawn_tree(self) -> Tree:
        return untangled(self.tree)

    def cut(self, tree: Tree) -> Partition | None:
        if self.k is not None:
            return tree.cut_k(self.k)
        return None if self.height is None else tree.cut_height(self.height)

    @cached_property
    def clusters(self) -> Partition | None:
        return self.cut(self.tree)

    @cached_property
    def clusters_just_below(self) -> Partition | None:
        """What a cut a shade lower gives, if the cut is on a merge and that makes a difference."""
        tree, height = self.tree, self.height
        if height is None or height not in tree.heights:
            return None
        lower = [other for other in tree.heights if other < height]
        clusters = tree.cut_height(max(lower)) if lower else tree.after(0)
        return None if clusters == self.clusters else clusters

    @cached_property
    def ties(self) -> list[int]:
        if self.scenario.linkage != "diana":
            return self.scenario.clustering.ties
        return [
            step
            for step, merge in enumerate(self.tree.merges, 1)
            if len(merge.members) > 2 and next(other_splits(self.scenario.distances, merge), None)
        ]

    @cached_property
    def unique(self) -> bool | None:
        """Whether every way of breaking the ties gives these clusters; None if too many to try."""
        scenario = self.scenario
        if not self.ties:
            return True
        if scenario.linkage == "diana":
            merges = (self.tree.merges[step - 1] for step in self.ties)
            return all(
                s in (m.left, m.right) for m in merges for s in other_splits(scenario.distances, m)
            )
        run = scenario.clustering
        if any(map(rival_pairs, run.stages)):
            return False
        if not run.stages[0].linkage.can_invert:
            return True  # Tied pairs that do not overlap all merge, in whatever order.
        try:
            return (
                len(list(islice(valid_trees(scenario.distances, scenario.linkage, _BUDGET), 2)))
                == 1
            )
        except TooManyTies:
            return None

    @cached_property
    def alternative(self) -> Tree | None:
        """Another valid history: one with a different cut, if such a one is found."""
        other = None
        for tree in self._other_trees():
            if self.cut(tree) != self.clusters:
                return tree
            if not other and tree.step_of.keys() != self.tree.step_of.keys():
                other = tree
                if not self.clusters:
                    break
        return other

    @cached_property
    def cophenetic_correlation(self) -> float | None:
        rough = self.tree.with_heights(map(float, self.tree.heights))
        r = cophenetic_correlation(self.scenario.distances.in_floats, rough)
        return None if r is None else float(r)

    @cached_property
    def silhouettes(self) -> dict[str, Real]:
        if not self.clusters or not 1 < len(self.clusters) < self.scenario.size:
            return {}
        exact = self.scenario.size <= 12
        distances = self.scenario.distances if exact else self.scenario.distances.in_floats
        return {x: silhouette(distances, self.clusters, x).width for x in self.scenario.labels}

    @cached_property
    def classes(self) -> dict[str, str]:
        """Each observation's true class, if the file gives them."""
        given = self.scenario.file.classes if self.scenario.file else ()
        return dict(zip(self.scenario.labels, given, strict=False))

    @cached_property
    def rand_index(self) -> Real | None:
        """How far the cut agrees with the true classes."""
        if not (self.classes and self.clusters):
            return None
        return pair_counts(self.clusters, Partition.from_labelling(self.classes)).rand

    def as_data(self) -> dict[str, object]:
        data = {
            "labels": self.tree.labels,
            "metric": self.scenario.metric,
            "linkage": self.scenario.linkage,
            "merges": self.tree.merges,
            "inversions": self.tree.inversions,
            "ties": self.ties,
            "unique": bool(self.unique),
            "cophenetic_correlation": self.cophenetic_correlation,
        }
        cut = {"clusters": self.clusters, "silhouettes": self.silhouettes} if self.clusters else {}
        truth = {"classes": self.classes, "rand_index": self.rand_index} if self.classes else {}
        return dict(as_data(data | cut | truth))

    def _other_trees(self) -> Iterator[Tree]:
        scenario = self.scenario
        if scenario.linkage == "diana" or not self.ties:
            return
        run, spent = scenario.clustering, 0
        # The late ties first: they are the cheapest to follow, and the nearest to any cut.
        for step in reversed(self.ties):
            stage = run.stages[step - 1]
            at_the_cut = self.k is not None and step == scenario.size - self.k
            for pair in rival_pairs(stage) + (stage.closest[1:2] if at_the_cut else []):
                if spent > _BUDGET:
                    return
                spent += len(stage.clusters) ** 3 // 3 + 500 * scenario.size
                yield detour(run, step, pair)
        if not self.unique:
            with suppress(TooManyTies):
                yield from valid_trees(scenario.distances, scenario.linkage, _BUDGET // 4)
