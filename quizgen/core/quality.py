"""Measures of how good a clustering is, and of how far two agree."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from quizgen.core.clusters import Cluster, Partition
from quizgen.core.exact import Real, Surd, divide, mean, total
from quizgen.core.metrics import METRICS, Distances, Rows, centroid, sqeuclidean
from quizgen.core.tree import Tree


class Silhouette(NamedTuple):
    within: Real
    to_others: dict[Cluster, Real]
    between: Real
    width: Real


def silhouette_width(within: Real, between: Real) -> Real:
    larger = max(within, between)
    if larger == 0:
        return 0
    return divide(between - within, float(larger) if isinstance(larger, Surd) else larger)


def silhouette(distances: Distances, partition: Partition, label: str) -> Silhouette:
    """One observation's silhouette (Rousseeuw, 1987). A singleton's is 0."""
    own = partition.holding(label)
    to_others = {c: mean(distances.between([label], c)) for c in partition if c != own}
    between = min(to_others.values())
    if len(own) == 1:
        return Silhouette(0, to_others, between, 0)
    within = mean(distances.between([label], own - {label}))
    return Silhouette(within, to_others, between, silhouette_width(within, between))


def correlation(first: Sequence[Real], second: Sequence[Real]) -> Real:
    """Pearson's r: exact for rationals, else a float."""
    if any(isinstance(value, Surd) for value in (*first, *second)):
        first, second = list(map(float, first)), list(map(float, second))
    return 1 - METRICS["correlation"](first, second)


def cophenetic_correlation(distances: Distances, tree: Tree) -> Real | None:
    """None if the distances or the heights are all equal."""
    gaps = [gap for merge in tree.merges for gap in distances.between(merge.left, merge.right)]
    heights = [m.height for m in tree.merges for _ in range(len(m.left) * len(m.right))]
    if any(min(map(float, row)) == max(map(float, row)) for row in (gaps, tree.heights)):
        return None
    return correlation(gaps, heights)


def sum_of_squares(points: Rows) -> Real:
    centre = centroid(points)
    return total(sqeuclidean(point, centre) for point in points)


class PairCounts(NamedTuple):
    """Pairs of observations, by which of two partitions keep them together."""

    both: int
    first_only: int
    second_only: int
    neither: int

    @property
    def rand(self) -> Real:
        return divide(self.both + self.neither, sum(self))

    @property
    def jaccard(self) -> Real:
        return divide(self.both, sum(self) - self.neither)


def pair_counts(first: Partition, second: Partition) -> PairCounts:
    ours, theirs = first.pairs(), second.pairs()
    neither = math.comb(sum(map(len, first)), 2) - len(ours | theirs)
    return PairCounts(len(ours & theirs), len(ours - theirs), len(theirs - ours), neither)


def entropy(sizes: Sequence[int]) -> float:
    """In nats."""
    return -math.fsum(size / sum(sizes) * math.log(size / sum(sizes)) for size in sizes if size)
