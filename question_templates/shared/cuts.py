"""Where to cut a tree, and how cuts go wrong."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from quizgen.authoring import Chance, Mistake, Partition, Real, Tree
from quizgen.core.exact import mean, rounded


def height_between(low: Real, high: Real, chance: Chance) -> Real:
    """A round number strictly between two heights."""
    middle = mean([low, high])
    whole = range(math.floor(float(low)) + 1, math.ceil(float(high)))
    if whole:
        return chance.pick(whole)
    return next((x for x in (rounded(middle, 1), rounded(middle, 2)) if low < x < high), middle)


def height_after(tree: Tree, steps: int, chance: Chance) -> Real:
    """A cut with that many merges below it."""
    heights = sorted(tree.heights)
    return height_between(heights[steps - 1] if steps else 0, heights[steps], chance)


def runs(order: Sequence[str], breaks: Iterable[int]) -> Partition:
    """The leaves in runs, each starting at one of `breaks`."""
    edges = [0, *sorted(breaks), len(order)]
    return Partition.of(order[start:end] for start, end in pairwise(edges))


def neighbours_grouped(tree: Tree, k: int) -> Mistake:
    """Runs of about equal length, as the row of leaves suggests."""
    size = len(tree.labels)
    return Mistake("groups-neighbours", runs(tree.order, (i * size // k for i in range(1, k))))


def off_by_one(tree: Tree, steps: int) -> list[Mistake]:
    """One merge more, and one fewer, than `steps`."""
    mistakes = [Mistake("one-merge-too-few", tree.after(steps - 1), merge=tree.merges[steps - 1])]
    if steps < len(tree.merges):
        late = Mistake("one-merge-too-many", tree.after(steps + 1), merge=tree.merges[steps])
        mistakes.insert(0, late)
    return mistakes


def other_runs(
    order: Sequence[str], *, same_count: bool = False
) -> Callable[[Partition, Chance], Partition | None]:
    """Near misses that keep to the row of leaves, as every real cut does."""

    def vary(partition: Partition, chance: Chance) -> Partition | None:
        places = range(1, len(order))
        breaks = {i for i in places if order[i] not in partition.holding(order[i - 1])}
        changed = {chance.pick(places)}
        if breaks and (same_count or chance.flip()):
            changed.add(chance.pick(sorted(breaks)))
        varied = runs(order, breaks ^ changed)
        return varied if not same_count or len(varied) == len(partition) else None

    return vary
