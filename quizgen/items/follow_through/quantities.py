"""What each kind of part asks of a working, and what a wrong answer to it commits a student to."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product
from typing import Any, ClassVar

from quizgen.answers.key import Key
from quizgen.core.agglomerate import Pair
from quizgen.core.clusters import Cluster, Partition
from quizgen.core.exact import Real, magnitude, square
from quizgen.core.quality import cophenetic_correlation, entropy, pair_counts, silhouette
from quizgen.core.tree import Merge, Tree
from quizgen.items.follow_through.workings import Method, Working, Workings, pairs_of, workings_by
from quizgen.items.item import Item, Option
from quizgen.options.ranges import Range

_LARGEST_DISTANCE = 1e30  # Beyond this, squares and sums of a typed number could overflow.


class Quantity:
    """One part's question, as something to read off any working."""

    # Whether a typed answer is itself the whole calculation, and so cannot be copied from a part.
    shows_working: ClassVar[bool] = False

    def __init__(self, item: Item, workings: Workings) -> None:
        self.givens = item.givens
        self.key: Key[Any] = item.answer
        self.workings = workings
        self.right = workings.right

    @staticmethod
    def merges_stated(item: Item) -> int:
        """How many opening merges the question takes as made."""
        return 0

    def value(self, working: Working) -> Any:
        """The answer that the working gives, or None if it gives none."""
        raise NotImplementedError

    def value_of(self, option: Option) -> Any:
        """The one answer that an option stands for. A range or a drawing has none."""
        return self.key.read(option.about["value"]) if "value" in option.about else None

    def offers(self, option: Option, value: Any) -> bool:
        """Whether a student who has that value would choose that option."""
        about = option.about
        if "low" in about:
            return Range(about["low"], about["high"]).holds(float(value))
        return self.key.matches(self.value_of(option), value)

    def own_workings(self, answer: Any, *, named: bool, typed: bool) -> Iterator[Working]:
        """The workings that take a wrong answer as true. A `named` one is a known mistake's."""
        return iter(())


class _FromData(Quantity):
    @property
    def method(self) -> Method:
        assert self.right.method
        return self.right.method

    def _with_entries(
        self, source: str, entries: dict[Pair, Real], opening: Sequence[Merge], earned: bool
    ) -> Iterator[Working]:
        if all(0 < value < _LARGEST_DISTANCE for value in entries.values()):
            method = self.method.with_entries({pair: float(x) for pair, x in entries.items()})
            yield from workings_by(method, source, pairs_of(opening), earned=earned)


class _Distance(_FromData):
    """Between two clusters that the question names."""

    @property
    def pair(self) -> Pair:
        first, second = self.givens.clusters
        return first, second

    def value(self, working: Working) -> Real | None:
        return working.method.between(*self.pair) if working.method else None

    def own_workings(self, answer: Real, *, named: bool, typed: bool) -> Iterator[Working]:
        entries, source = {self.pair: answer}, "your own distance"
        yield from self._with_entries(source, entries, (), named and typed)
        tree = self.right.tree
        if step := tree.step_of.get(self.pair[0] | self.pair[1]):
            yield from self._with_entries(source, entries, tree.merges[:step], named and typed)


class _PointDistance(_Distance):
    @property
    def pair(self) -> Pair:
        first, second = self.givens.pair
        return Cluster([first]), Cluster([second])

    def value(self, working: Working) -> Real | None:
        return working.method.point_distances()(*self.givens.pair) if working.method else None


class _NextMerge(_FromData):
    @staticmethod
    def merges_stated(item: Item) -> int:
        return item.givens.step - 1

    def value(self, working: Working) -> Cluster | None:
        merge = _merge_at(working.tree, self.givens.step)
        return merge.members if merge else None

    def own_workings(self, answer: Cluster, *, named: bool, typed: bool) -> Iterator[Working]:
        made = self.right.tree.merges[: self.givens.step - 1]
        stage = self.method.after(made)
        for pair in combinations(stage.clusters, 2):
            if pair[0] | pair[1] == answer:
                # Any two observations would turn a linkage's height into a look-up.
                earned = len(answer) > 2 or named or pair in stage.nearest(2)
                opening = [*pairs_of(made), pair]
                yield from workings_by(self.method, "your own cluster", opening, earned=earned)


class _MergeHeight(_FromData):
    def value(self, working: Working) -> Real | None:
        merge = _merge_at(working.tree, self.givens.step)
        return merge.height if merge else None

    def own_workings(self, answer: Real, *, named: bool, typed: bool) -> Iterator[Working]:
        made = self.right.tree.merges[: self.givens.step]
        entries = {(made[-1].left, made[-1].right): answer}
        return self._with_entries("your own height", entries, made, named and typed)


class _NewRow(_FromData):
    """From the cluster that a merge forms to each of the others."""

    @staticmethod
    def merges_stated(item: Item) -> int:
        return item.givens.step

    @property
    def made(self) -> Sequence[Merge]:
        return self.right.tree.merges[: self.givens.step]

    @property
    def pairs(self) -> list[Pair]:
        return [(self.made[-1].members, other) for other in self.givens.clusters]

    def value(self, working: Working) -> list[Real] | None:
        if not working.method:
            return None
        stage = working.method.after(self.made)
        return [stage.height(*pair) for pair in self.pairs]

    def own_workings(
        self, answer: Sequence[Real], *, named: bool, typed: bool
    ) -> Iterator[Working]:
        wrong_entries = len(answer) * (1 - self.key.score(answer))
        earned = named or (typed and wrong_entries == 1)
        entries = dict(zip(self.pairs, answer, strict=True))
        return self._with_entries("your own distances", entries, self.made, earned)


class _WholeTree(_FromData):
    shows_working = True

    def value(self, working: Working) -> Sequence[Merge]:
        return working.tree.merges

    def own_workings(
        self, answer: Sequence[Merge], *, named: bool, typed: bool
    ) -> Iterator[Working]:
        if typed and self._is_worked_out(answer):
            entries = {(merge.left, merge.right): float(merge.height) for merge in answer}
            tree = Tree(self.right.tree.labels, tuple(answer))
            yield Working("your own tree", tree, self.method.with_entries(entries))

    def _is_worked_out(self, answer: Sequence[Merge]) -> bool:
        """It earns over half its marks, and some height in it took the linkage to find."""
        if not all(0 < merge.height < _LARGEST_DISTANCE for merge in answer):
            return False
        measured = next(self.method.trees(pairs_of(answer))).merges
        uses_linkage = any(
            len(given.members) > 2 and self.key.matches([given], [true])
            for given, true in zip(answer, measured, strict=False)
        )
        return uses_linkage and 2 * self.key.score(answer) > 1


class _DrawnTree(_FromData):
    """The options are drawings that show no heights."""

    def value(self, working: Working) -> list[Cluster]:
        return list(working.tree.step_of)

    def offers(self, option: Option, value: list[Cluster]) -> bool:
        # No two options differ only in the order of their merges.
        return set(map(Cluster, option.about["clusters"])) == set(value)


class _Cophenetic(_FromData):
    def value(self, working: Working) -> Real | None:
        if not working.method or not _merge_at(working.tree, len(working.tree.labels) - 1):
            return None
        return cophenetic_correlation(working.method.distances, working.tree)


class _Silhouette(_FromData):
    def value(self, working: Working) -> Real | None:
        if not working.method or not self.givens.observation:
            return None
        distances, clusters = working.method.point_distances(), Partition(self.givens.clusters)
        return silhouette(distances, clusters, self.givens.observation).width


class _Clusters(Quantity):
    """The clusters at a height, or where the question says how many there are."""

    @property
    def count(self) -> int | None:
        return self.givens.cluster_count

    def clusters(self, working: Working) -> Partition | None:
        if working.method:
            steps = len(working.tree.labels) - (self.count or 0)
            return working.tree.after(steps) if steps <= len(working.tree.merges) else None
        true_cut = self._true_cut()
        own = working.cuts.get(true_cut, true_cut)
        # To give another number of clusters than the question states is a slip of its own.
        return own if self.count in (None, len(own)) else None

    def value(self, working: Working) -> Any:
        return self.clusters(working)

    def own_workings(self, answer: Any, *, named: bool, typed: bool) -> Iterator[Working]:
        if not self.right.method:
            cuts = {self._true_cut(): answer}
            yield Working("your own clusters", self.right.tree, cuts=cuts, earned=named)

    def _true_cut(self) -> Partition:
        tree = self.right.tree
        return tree.cut_k(self.count) if self.count else tree.cut_height(self.givens.height)


class _ClusterCount(_Clusters):
    def value(self, working: Working) -> int | None:
        clusters = self.clusters(working)
        return len(clusters) if clusters else None

    def own_workings(self, answer: Any, *, named: bool, typed: bool) -> Iterator[Working]:
        tree = self.right.tree
        if answer in range(2, len(tree.labels)):  # One cluster, or all apart, needs no tree.
            cuts = {self._true_cut(): tree.cut_k(int(answer))}
            yield Working("your own count", tree, cuts=cuts, earned=named)


class _LastTwoClusters(_FromData):
    def value(self, working: Working) -> Partition | None:
        steps = len(working.tree.labels) - 2
        is_known = self.givens.asks_for_last_two_clusters and _merge_at(working.tree, steps)
        return working.tree.after(steps) if is_known else None

    def value_of(self, option: Option) -> Partition:
        return Partition.of(option.about["clusters"])


class _HeightsForCount(_Clusters):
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


class _Labelling(_Clusters):
    """The options give each observation a cluster's number."""

    def value_of(self, option: Option) -> Partition:
        numbers = dict(zip(self.givens.labels, option.about["numbers"], strict=True))
        return Partition.from_labelling(numbers)


class _Agreement(_Clusters):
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


class _JoinHeight(Quantity):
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


class _RescaledHeight(Quantity):
    def value(self, working: Working) -> Real:
        stretch = magnitude(self.givens.scale_factor)
        if self.givens.linkage == "ward-sse":
            stretch = square(stretch)
        scaled = working.tree.join(*self.givens.pair).height * stretch
        return square(scaled) if self.givens.squares_distances else scaled


# By the name that an item stores. No family is loaded, so an exam outlives its families.
_FROM_DATA: dict[str, type[Quantity]] = {
    "point-distance": _PointDistance,
    "binary-distance": _PointDistance,
    "linkage-distance": _Distance,
    "ward-cost": _Distance,
    "next-merge": _NextMerge,
    "update-matrix": _NewRow,
    "merge-height": _MergeHeight,
    "build-tree": _WholeTree,
    "pick-tree": _DrawnTree,
    "data-to-clusters": _Clusters,
    "metric-changes-tree": _Clusters,
    "greedy": _LastTwoClusters,
    "cophenetic-correlation": _Cophenetic,
    "silhouette": _Silhouette,
}
_FROM_A_TREE: dict[str, type[Quantity]] = {
    "cut-height": _Clusters,
    "cut-k": _Clusters,
    "after-merges": _Clusters,
    "read-software": _Clusters,
    "inverted-cut": _Clusters,
    "inverted-k": _Clusters,
    "cut-count": _ClusterCount,
    "cut-range": _HeightsForCount,
    "labels-vs-tree": _Labelling,
    "pair-agreement": _Agreement,
    "join-height": _JoinHeight,
    "rescale": _RescaledHeight,
}


def quantities_of(items: Sequence[Item]) -> list[Quantity | None]:
    """What each part asks, or None for one that takes no part in follow-through.

    Parts that name the same linkage share their workings.
    """
    # Where no part names a linkage, none depends on it.
    usual = next(filter(None, (item.givens.linkage for item in items)), "single")
    shared: dict[str, Workings] = {}
    quantities: list[Quantity | None] = []
    for item in items:
        quantity = None
        # An item may come from another release, or from a user's family of the same name.
        with suppress(LookupError, TypeError, ValueError, StopIteration):
            asks = (_FROM_DATA if item.givens.has_data else _FROM_A_TREE)[item.family]
            linkage = item.givens.linkage or usual
            if linkage not in shared:
                shared[linkage] = Workings(item.givens, linkage, _merges_stated(items))
            quantity = _if_it_gives_the_key(asks(item, shared[linkage]), item)
        quantities.append(quantity)
    return quantities


def _merges_stated(items: Sequence[Item]) -> list[int]:
    return [_FROM_DATA.get(item.family, Quantity).merges_stated(item) for item in items]


def _if_it_gives_the_key(quantity: Quantity, item: Item) -> Quantity | None:
    value = quantity.value(quantity.right)
    if value is None:
        return None
    if item.options:
        right = (option for option in item.options if option.correct)
        agrees = item.single_choice and quantity.offers(next(right), value)
    else:
        agrees = quantity.key.matches(quantity.key.right, value)
    return quantity if agrees else None


def _merge_at(tree: Tree, step: int) -> Merge | None:
    """None if a student's tree stops short of it."""
    return tree.merges[step - 1] if step <= len(tree.merges) else None
