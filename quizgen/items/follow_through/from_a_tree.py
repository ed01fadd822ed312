"""The quantities that a student reads off a tree that the question shows."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from quizgen.core.clusters import Partition
from quizgen.core.exact import Real, magnitude, square
from quizgen.core.quality import entropy, pair_counts
from quizgen.items.follow_through.quantity import Quantity
from quizgen.items.follow_through.workings import Working
from quizgen.items.item import Option


class Clusters(Quantity):
    """The clusters at a height, or where the question says how many there are."""

    @property
    def count(self) -> int | None:
        return self.givens.cluster_count

    def clusters(self, working: Working) -> Partition | None:
        true_cut = self._true_cut()
        own = working.cuts.get(true_cut, true_cut)
        # To give another number of clusters than the question states is a slip of its own.
        return own if self.count in (None, len(own)) else None

    def value(self, working: Working) -> Any:
        return self.clusters(working)

    def own_workings(self, answer: Any, *, named: bool, typed: bool) -> Iterator[Working]:
        cuts = {self._true_cut(): answer}
        yield Working("your own clusters", self.right.tree, cuts=cuts, earned=named)

    def _true_cut(self) -> Partition:
        tree = self.right.tree
        return tree.cut_k(self.count) if self.count else tree.cut_height(self.givens.height)


class ClusterCount(Clusters):
    def value(self, working: Working) -> int | None:
        clusters = self.clusters(working)
        return len(clusters) if clusters else None

    def own_workings(self, answer: Any, *, named: bool, typed: bool) -> Iterator[Working]:
        tree = self.right.tree
        if answer in range(2, len(tree.labels)):  # One cluster, or all apart, needs no tree.
            cuts = {self._true_cut(): tree.cut_k(int(answer))}
            yield Working("your own count", tree, cuts=cuts, earned=named)


class HeightsForCount(Clusters):
    """The options are spans of height, each known by its lower end."""

    def value(self, working: Working) -> Real:
        tree = self.right.tree
        miscounted = (true for true, own in working.cuts.items() if len(own) == self.count)
        cut = next(miscounted, self._true_cut())
        return [0, *tree.heights][len(tree.labels) - len(cut)]

    def value_of(self, option: Option) -> Any:
        return option.about["low"]

    def own_workings(self, answer: Any, *, named: bool, typed: bool) -> Iterator[Working]:
        tree = self.right.tree
        cuts = {tree.cut_height(answer): self._true_cut()}
        yield Working("your own range of heights", tree, cuts=cuts, earned=named)


class Labelling(Clusters):
    """The options give each observation a cluster's number."""

    def value_of(self, option: Option) -> Partition:
        numbers = dict(zip(self.givens.labels, option.about["numbers"], strict=True))
        return Partition.from_labelling(numbers)


class Agreement(Clusters):
    """Between a cut and some known classes."""

    shows_working = True

    def value(self, working: Working) -> Real | None:
        clusters = self.clusters(working) if self.count else None
        if not clusters:
            return None
        classes = self.givens.classes
        counts = pair_counts(clusters, classes)
        first, second = (entropy(list(map(len, each))) for each in (clusters, classes))
        mutual = first + second - entropy([len(a & b) for a, b in product(clusters, classes)])
        indexes: dict[str, Real] = {
            "rand": counts.rand,
            "jaccard": counts.jaccard,
            "nmi_geometric": mutual / math.sqrt(first * second),
            "nmi_arithmetic": 2 * mutual / (first + second),
        }
        return indexes.get(self.givens.agreement_index)

    def own_workings(self, answer: Any, *, named: bool, typed: bool) -> Iterator[Working]:
        return iter(())


class JoinHeight(Quantity):
    def value(self, working: Working) -> Real:
        return working.tree.join(*self.givens.pair).height

    def own_workings(self, answer: Real, *, named: bool, typed: bool) -> Iterator[Working]:
        tree = self.right.tree
        join = tree.join(*self.givens.pair)
        own = tree.with_heights(answer if merge is join else merge.height for merge in tree.merges)
        is_on_the_tree = any(self.key.matches(answer, height) for height in tree.heights)
        yield replace(
            self.right, source="your own height", tree=own, earned=named or is_on_the_tree
        )


class RescaledHeight(Quantity):
    def value(self, working: Working) -> Real:
        stretch = magnitude(self.givens.scale_factor)
        if self.givens.linkage == "ward-sse":
            stretch = square(stretch)
        scaled = working.tree.join(*self.givens.pair).height * stretch
        return square(scaled) if self.givens.squares_distances else scaled
