"""Distances between observations: from points, a matrix or similarities."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import TypeAlias

from quizgen.core.exact import Real, divide, magnitude, mean, sqrt, total
from quizgen.errors import Refusal

Point: TypeAlias = Sequence[Real]
Rows: TypeAlias = Sequence[Sequence[Real]]


def dot(p: Point, q: Point) -> Real:
    return total([a * b for a, b in zip(p, q, strict=True)])


def gaps(p: Point, q: Point) -> list[Real]:
    return [a - b if a > b else b - a for a, b in zip(p, q, strict=True)]


def centred(point: Point) -> list[Real]:
    middle = mean(point)
    return [value - middle for value in point]


def centroid(points: Rows) -> list[Real]:
    return [mean(column) for column in zip(*points, strict=True)]


def sqeuclidean(p: Point, q: Point) -> Real:
    return total([(gap := a - b) * gap for a, b in zip(p, q, strict=True)])


def cosine(p: Point, q: Point) -> Real:
    return 1 - divide(dot(p, q), sqrt(dot(p, p) * dot(q, q)))


def jaccard(p: Point, q: Point) -> Real:
    """Non-zero means present. Two empty sets are at distance 0."""
    seen = [(a != 0, b != 0) for a, b in zip(p, q, strict=True) if a != 0 or b != 0]
    return divide(sum(a != b for a, b in seen), len(seen)) if seen else 0


METRICS: dict[str, Callable[[Point, Point], Real]] = {
    "euclidean": lambda p, q: sqrt(sqeuclidean(p, q)),
    "sqeuclidean": sqeuclidean,
    "manhattan": lambda p, q: total(gaps(p, q)),
    "chebyshev": lambda p, q: max(gaps(p, q)),
    "cosine": cosine,
    "correlation": lambda p, q: cosine(centred(p), centred(q)),
    "jaccard": jaccard,
    "hamming": lambda p, q: divide(sum(gap != 0 for gap in gaps(p, q)), len(p)),
}


_DEGREE = {"euclidean": 1, "sqeuclidean": 2, "manhattan": 1, "chebyshev": 1}


def variance(values: Sequence[Real], divisor: str) -> Real:
    """`divisor` is "n" or "n-1"."""
    deviations = centred(values)
    return divide(dot(deviations, deviations), len(values) - {"n": 0, "n-1": 1}[divisor])


def standardised(points: Rows, divisor: str) -> list[tuple[Real, ...]]:
    """Each feature with mean 0 and standard deviation 1."""
    columns = []
    for number, column in enumerate(zip(*points, strict=True), 1):
        spread = sqrt(variance(column, divisor))
        if spread == 0:
            raise Refusal(f"Feature {number} is constant, so it cannot be standardised.")
        columns.append([divide(value, spread) for value in centred(column)])
    return list(zip(*columns, strict=True))


class Distances:
    """A symmetric matrix, called with two labels. `metric` is None unless it came from points."""

    def __init__(self, labels: Sequence[str], rows: Rows, metric: str | None = None) -> None:
        self.labels = tuple(labels)
        self.rows = rows
        self.metric = metric
        self._index = {label: index for index, label in enumerate(labels)}

    @classmethod
    def from_points(cls, labels: Sequence[str], points: Rows, metric: str) -> Distances:
        for label, point in zip(labels, points, strict=True):
            if metric == "cosine" and max(map(magnitude, point)) == 0:
                raise Refusal(f"{label} is all zeros, so it has no direction for cosine distance.")
            if metric == "correlation" and min(point) == max(point):
                raise Refusal(f"{label} is constant, so its correlation is undefined.")
        # Whole numbers are many times faster than fractions, so decimals are scaled up and back.
        scale = math.lcm(*(x.denominator for p in points for x in p if type(x) is Fraction))
        if scale > 1:
            points = [[divide(x * scale, 1) for x in point] for point in points]
        measure, shrink = METRICS[metric], scale ** _DEGREE.get(metric, 0)
        if metric == "correlation":
            measure, points = cosine, [[len(p) * x - total(p) for x in p] for p in points]
        rows: list[list[Real]] = [[0] * len(points) for _ in points]
        for i, j in combinations(range(len(points)), 2):
            distance = measure(points[i], points[j])
            rows[i][j] = rows[j][i] = distance if shrink == 1 else divide(distance, shrink)
        return cls(labels, rows, metric)

    @classmethod
    def from_similarities(cls, labels: Sequence[str], rows: Rows) -> Distances:
        """Distance is 1 − similarity."""
        return cls(labels, [[1 - value for value in row] for row in rows])

    def __call__(self, first: str, second: str) -> Real:
        return self.rows[self._index[first]][self._index[second]]

    def between(self, first: Iterable[str], second: Iterable[str]) -> list[Real]:
        others = list(second)
        return [self(a, b) for a in first for b in others]

    def within(self, cluster: Iterable[str]) -> list[Real]:
        return [self(a, b) for a, b in combinations(cluster, 2)]

    def diameter(self, cluster: Iterable[str]) -> Real:
        pairs = list(combinations(cluster, 2))
        rough = self.in_floats.within(cluster)
        reach = max(rough) * (1 - 1e-9) - 1e-9
        return max(self(*pair) for pair, gap in zip(pairs, rough, strict=True) if gap >= reach)

    @cached_property
    def in_floats(self) -> Distances:
        return Distances(self.labels, [list(map(float, row)) for row in self.rows], self.metric)
