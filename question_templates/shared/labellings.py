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
