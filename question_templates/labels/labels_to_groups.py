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

from ..shared.labellings import labelling, random_partition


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
    return Question(
        PartitionKey.of(clusters),
        mistakes,
        given={"cluster_labels": numbers},
        most_named=1,
        facts={"members": dict(sorted((numbers[cluster.first], cluster) for cluster in clusters))},
    )
