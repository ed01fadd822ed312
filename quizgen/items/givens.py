"""Reading the facts that an item stores as plain data. Only this module knows their names."""

from collections.abc import Mapping
from typing import Any

from quizgen.core.clusters import Cluster, Partition
from quizgen.core.tree import Merge, Tree


class Givens:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self._given = given

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._given.get("labels", ()))

    @property
    def labels_as_drawn(self) -> tuple[str, ...]:
        return tuple(self._given.get("leaf_order", self.labels))

    @property
    def linkage(self) -> str | None:
        return self._given.get("linkage")

    @property
    def has_data(self) -> bool:
        """Whether there are points or a matrix to calculate from."""
        return any(name in self._given for name in ("points", "matrix", "similarity"))

    @property
    def tree(self) -> Tree | None:
        if "merges" not in self._given:
            return None
        merges = self._given["merges"]
        return Tree(
            self.labels,
            tuple(Merge(Cluster(m["left"]), Cluster(m["right"]), m["height"]) for m in merges),
        )

    @property
    def labelled_clusters(self) -> Partition:
        return Partition.from_labelling(self._given.get("cluster_labels", {}))

    @property
    def clusters_in_silhouettes(self) -> set[Cluster]:
        """Each 0 is a cluster of one. Where that leaves one cluster more, it is all the rest."""
        return {
            Cluster(label for label, width in zip(self.labels, widths, strict=True) if width)
            for k, widths in self._given.get("widths", {}).items()
            if list(widths).count(0) == int(k) - 1
        }

    @property
    def cut(self) -> list[float]:
        """The k or the height at which the question cuts its tree, if it does."""
        return [self._given[name] for name in ("k", "height") if name in self._given]

    @property
    def statement_subjects(self) -> set[str]:
        """A statement and its opposite have one subject."""
        ids = (statement["id"] for statement in self._given.get("statements", ()))
        return {each.removesuffix("-true").removesuffix("-false") for each in ids}
