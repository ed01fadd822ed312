"""The distances between the lab's observations, and the clusterings of them."""

from string import ascii_lowercase, ascii_uppercase

from quizgen.core.agglomerate import Clustering, agglomerate
from quizgen.core.metrics import Distances, standardised
from quizgen.scenarios.scenario import Dataset

_MARKS = ascii_uppercase + ascii_lowercase
MOST_POINTS = len(_MARKS)


class Measurements:
    """The slow part of a lab. Labs that differ only in how they look at the data share one."""

    def __init__(self, data: Dataset, metric: str = "euclidean", standardise: bool = False) -> None:
        """Measures the data, or raises `Refusal` if a distance is undefined."""
        self.data = data
        self.metric = metric
        self.standardise = standardise
        self.has_points = data.form == "points"
        self.marks = _marks(data)
        self.distances = self._measure()
        self._clusterings: dict[str, Clustering] = {}

    def clustering(self, linkage: str) -> Clustering:
        if linkage not in self._clusterings:
            self._clusterings[linkage] = agglomerate(self.distances, linkage)
        return self._clusterings[linkage]

    def _measure(self) -> Distances:
        """Exact distances, so that ties and inversions are those that `quizgen solve` finds."""
        if not self.has_points:
            return Distances(self.marks, self.data.distances.rows)
        points = standardised(self.data.values, "n-1") if self.standardise else self.data.values
        if self.standardise and self.metric == "correlation":  # This alone has no exact form.
            points = [list(map(float, point)) for point in points]
        return Distances.from_points(self.marks, points, self.metric)


def _marks(data: Dataset) -> tuple[str, ...]:
    """One character for each observation, since long names would not fit."""
    if all(len(label) == 1 and label.isascii() for label in data.labels):
        return data.labels
    return tuple(_MARKS[: data.size])
