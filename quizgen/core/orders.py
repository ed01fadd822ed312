"""The leaf orders in which a tree can be drawn without crossings."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

Group = TypeVar("Group", bound=Collection[str])


def first_split_cluster(clusters: Iterable[Group], order: Sequence[str]) -> Group | None:
    """The first cluster that is not one unbroken run. An order is valid just when none is."""
    for cluster in clusters:
        places = [place for place, label in enumerate(order) if label in cluster]
        if places[-1] - places[0] >= len(cluster):
            return cluster
    return None
