"""Whether, and how, another way of breaking ties changes a clustering."""

from collections.abc import Iterator

from quizgen.core.agglomerate import Clustering, Pair, Stage, stages
from quizgen.core.clusters import Cluster
from quizgen.core.metrics import Distances
from quizgen.core.tree import Merge, Tree


class TooManyTies(Exception):
    """The search through the ties has used up its budget."""


def valid_trees(distances: Distances, linkage: str, budget: float = float("inf")) -> Iterator[Tree]:
    """One history for each set of clusters that some breaking of ties gives, lazily.

    `budget` limits the number of matrix entries that are looked at.
    """
    seen: set[frozenset[Cluster]] = set()

    def extend(stage: Stage, merges: tuple[Merge, ...]) -> Iterator[Tree]:
        nonlocal budget
        budget -= len(stage.clusters) ** 2 + 100
        if budget < 0:
            raise TooManyTies
        if len(stage.clusters) == 1:
            yield Tree(distances.labels, merges)
            return
        inevitable = next((pair for pair in stage.closest if _is_inevitable(stage, pair)), None)
        for pair in [inevitable] if inevitable else stage.closest:
            longer = (*merges, Merge(*pair, stage.height(*pair)))
            formed = frozenset(merge.members for merge in longer)
            if formed not in seen:
                seen.add(formed)
                yield from extend(stage.merging(*pair), longer)

    return extend(Stage.start(distances, linkage), ())


def rival_pairs(stage: Stage) -> list[Pair]:
    """Tied pairs that share a cluster with the one taken. Each leads to a different tree."""
    taken, *others = stage.closest
    return [pair for pair in others if not set(pair).isdisjoint(taken)]


def detour(run: Clustering, step: int, pair: Pair) -> Tree:
    """The history that takes `pair` at `step`, and is otherwise built as usual."""
    stage = run.stages[step - 1]
    merges = [*run.tree.merges[: step - 1], Merge(*pair, stage.height(*pair))]
    merges += [Merge(*s.closest[0], s.height(*s.closest[0])) for s in stages(stage.merging(*pair))]
    return Tree(run.tree.labels, tuple(merges))


def _is_inevitable(stage: Stage, pair: Pair) -> bool:
    """Whether this pair merges whichever tied pair goes first."""
    if any(other is not pair and not set(other).isdisjoint(pair) for other in stage.closest):
        return False
    if not stage.linkage.can_invert or len(stage.closest) == 1:
        return True
    # A merge moves a centre by less than its height, so from twice that it cannot interfere.
    i, j = map(stage.clusters.index, pair)
    clear = 4 * float(stage.rows[i][j])
    return all(
        float(stage.rows[side][k]) > clear
        for side in (i, j)
        for k in range(len(stage.rows))
        if k not in (i, j)
    )
