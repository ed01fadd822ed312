"""Classical item analysis. Each function takes points as a matrix of students by questions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

FEWEST_STUDENTS = 15
FEWEST_PER_VERSION = 5
_SHUFFLES = 2000


def point_biserial(points: Points, question: int) -> float | None:
    """Against the total of the other questions, so that a question does not vouch for itself."""
    own = points[:, question]
    rest = points.sum(axis=1) - own
    return float(np.corrcoef(own, rest)[0, 1]) if min(own.std(), rest.std()) > 1e-9 else None


def reliability(points: Points) -> float | None:
    """Cronbach's alpha."""
    count, spread = points.shape[1], points.sum(axis=1).var()
    if count < 2 or spread < 1e-12:
        return None
    return float(count / (count - 1) * (1 - points.var(axis=0).sum() / spread))


def chance_of_version_gaps(totals: Points, versions: Sequence[str]) -> float:
    """How often dealing the versions at random would give means at least this far apart."""
    _, group, sizes = np.unique(versions, return_inverse=True, return_counts=True)

    def between(values: Points) -> float:
        return float((np.bincount(group, values) ** 2 / sizes).sum())

    shuffle, seen = np.random.default_rng(0).permutation, between(totals)
    as_large = sum(between(shuffle(totals)) >= seen - 1e-9 for _ in range(_SHUFFLES))
    return (as_large + 1) / (_SHUFFLES + 1)
