"""Cluster labels as software hands them out."""

from collections.abc import Sequence

from quizgen.authoring import Chance, Partition


def random_partition(labels: Sequence[str], k: int, chance: Chance) -> Partition:
    """With exactly `k` clusters."""
    groups = chance.shuffled([*range(k), *(chance.between(0, k - 1) for _ in labels[k:])])
    return Partition.from_labelling(dict(zip(labels, groups, strict=True)))


def labelling(
    partition: Partition, labels: Sequence[str], chance: Chance, first: int = 1
) -> dict[str, int]:
    """Each observation's cluster number, with the numbers dealt at random."""
    numbered = enumerate(chance.shuffled(partition), first)
    number = {label: value for value, cluster in numbered for label in cluster}
    return {label: number[label] for label in labels}


def with_swap(partition: Partition, chance: Chance) -> Partition:
    """Two observations change clusters, so the sizes stay as they were."""
    return partition.swapping(*(chance.pick(list(c)) for c in chance.sample(partition, 2)))


def disagreement(right: Partition, wrong: Partition) -> dict[str, object]:
    """A pair that one of the two keeps together and the other parts."""
    pair = min(right.pairs() ^ wrong.pairs(), default=None)
    return {"pair": pair, "belong_together": pair in right.pairs()}
