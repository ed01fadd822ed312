"""The clusters behind labels: from a table, from printed output, then with shuffled rows."""

from itertools import groupby

from quizgen.authoring import (
    Chance,
    Mistake,
    Needs,
    Partition,
    PartitionKey,
    Question,
    Scenario,
    family,
)

from ..shared.cuts import near_misses
from ..shared.labellings import labelling, random_partition, with_swap
from ..shared.wrong_groups import wrongly_paired


@family(
    "From labels to groups",
    "partition",
    Needs(("labels",), (5,)),
    Needs(("labels",), (6, 7, 8)),
    Needs(("labels",), (9, 10)),
    position=1,
    linkages=(),
    metrics=(),
)
def ask(scenario: Scenario, level: int, chance: Chance) -> Question:
    k = min(chance.between(level + 1, level + 2), scenario.size - 1)
    rows = chance.shuffled(scenario.labels) if level == 3 else scenario.labels
    clusters = random_partition(rows, k, chance)
    numbers = labelling(clusters, rows, chance, first=1 if level == 1 else chance.between(0, 1))
    low = min(numbers.values()) + chance.between(0, k - 2)
    high = low + 1
    blurred = {label: low if number == high else number for label, number in numbers.items()}
    mistakes = [
        Mistake("groups-runs", Partition.of(run for _, run in groupby(rows, numbers.get))),
        Mistake("joins-near-numbers", Partition.from_labelling(blurred), low=low, high=high),
    ]
    if level == 3:
        misread = dict(zip(scenario.labels, numbers.values(), strict=True))
        mistakes.insert(0, Mistake("ignores-row-order", Partition.from_labelling(misread)))
    for answer in near_misses([clusters], with_swap, chance):
        pair = wrongly_paired(clusters, answer)
        given = [numbers[label] for label in pair]
        mistakes.append(Mistake("joins-unlike-labels", answer, pair=pair, numbers=given))
    return Question(
        PartitionKey.of(clusters),
        mistakes,
        given={"cluster_labels": numbers},
        facts={"members": dict(sorted((numbers[cluster.first], cluster) for cluster in clusters))},
    )
