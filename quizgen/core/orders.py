"""The leaf orders in which a tree can be drawn without crossings."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from quizgen.core.clusters import Cluster
from quizgen.core.tree import Tree

Group = TypeVar("Group", bound=Collection[str])


def first_split_cluster(clusters: Iterable[Group], order: Sequence[str]) -> Group | None:
    """The first cluster that is not one unbroken run. An order is valid just when none is."""
    for cluster in clusters:
        places = [place for place, label in enumerate(order) if label in cluster]
        if places[-1] - places[0] >= len(cluster):
            return cluster
    return None


def untangled(tree: Tree) -> Tree:
    """The tree with its inversions turned outward, where no later merge has to cross them."""
    if not tree.inversions:
        return tree
    peak = {Cluster([label]): 0.0 for label in tree.labels}
    for merge in tree.merges:
        peak[merge.members] = max(float(merge.height), peak[merge.left], peak[merge.right])

    # From the root down, since a rotation changes which side of each part faces the other.
    rotated: set[int] = set()
    for step, merge in reversed(list(enumerate(tree.merges, 1))):
        on_the_left = merge.right if step in rotated else merge.left
        for part in tree.children(merge):
            inner, outer = peak[part.left], peak[part.right]
            if part.members == on_the_left:
                inner, outer = outer, inner
            if inner > max(float(merge.height), float(part.height), outer):
                rotated.add(tree.step_of[part.members])
    return tree.rotated(rotated) if rotated else tree
