"""Exact distances between points of thousands of features, by NumPy.

The points are whole numbers. Each is cut into limbs small enough that no sum of products can
overflow, and the limbs' results are put together again in Python's own integers.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

_LIMB_BITS = 19  # Twice this, and 14 bits for the number of features, fit a float exactly.

WholeRows = Sequence[Sequence[int]]


def dot_products(points: WholeRows) -> list[list[int]]:
    values = np.array(points, dtype=object)
    signs, sizes = np.sign(values).astype(float), np.abs(values)
    limbs: list[NDArray[np.float64]] = []
    for shift in range(0, int(sizes.max()).bit_length() or 1, _LIMB_BITS):
        limbs.append(signs * ((sizes >> shift) & (2**_LIMB_BITS - 1)).astype(float))
    total = np.zeros((len(points), len(points)), dtype=object)
    for (i, first), (j, second) in product(enumerate(limbs), repeat=2):
        total += (first @ second.T).astype(np.int64).astype(object) << (_LIMB_BITS * (i + j))
    return [list(row) for row in total.tolist()]


def gap_measures(points: WholeRows, metric: str) -> list[list[int]]:
    """For each pair: the sum of the gaps, the largest gap, or how many features differ."""
    values = np.array(points, dtype=object)
    if np.abs(values).max() * 2 * values.shape[1] < 2**63:
        values = values.astype(np.int64)
    rows = [[0] * len(points) for _ in points]
    for i, point in enumerate(values[:-1]):
        gaps = np.abs(values[i + 1 :] - point)
        if metric == "hamming":
            gaps = (gaps != 0).astype(np.int64)
        measures = gaps.max(axis=1) if metric == "chebyshev" else gaps.sum(axis=1)
        for j, measure in enumerate(measures.tolist(), i + 1):
            rows[i][j] = rows[j][i] = measure
    return rows


def standardised(points: Sequence[Sequence[float]], lost_degrees: int) -> list[list[int]]:
    """In units of 10⁻¹², since thousands of different roots have no workable exact sum."""
    values = np.array(points, dtype=float)
    scores = (values - values.mean(axis=0)) / values.std(axis=0, ddof=lost_degrees)
    return [list(row) for row in np.rint(scores * 1e12).astype(np.int64).tolist()]
