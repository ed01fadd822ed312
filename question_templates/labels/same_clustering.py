"""Which labellings are one clustering: from level 2 sizes always match; 3 has four clusters."""

from functools import partial

from quizgen.authoring import (
    Chance,
    Claim,
    Needs,
    PartitionKey,
    Question,
    Scenario,
    family,
    near_miss,
)

from ..shared.cuts import near_misses
from ..shared.labellings import disagreement, labelling, random_partition, with_swap


@family(
    "Same clustering, other labels",
    "select",
    Needs(("labels",), (5,)),
    Needs(("labels",), (6, 7, 8)),
    Needs(("labels",), (9, 10)),
    position=2,
    sizes=(5, 10),
    linkages=(),
    metrics=(),
)
def ask(scenario: Scenario, level: int, chance: Chance) -> Question:
    labels = scenario.labels
    clusters = random_partition(labels, 3 if level < 3 else 4, chance)
    first = labelling(clusters, labels, chance)
    # Beyond level 1 the sizes always match, so that counting cannot settle it.
    vary = partial(near_miss, PartitionKey.of(clusters)) if level == 1 else with_swap
    claims = []
    for option in [clusters] * 6 + near_misses([clusters], vary, chance):
        numbers = labelling(option, labels, chance, first=chance.between(0, 1) if level > 1 else 1)
        if numbers == first:
            continue
        same_sizes = sorted(map(len, option)) == sorted(map(len, clusters))
        mistake = "compares-sizes" if same_sizes and option != clusters else "compares-numbers"
        about = {"numbers": list(numbers.values())}
        facts = disagreement(clusters, option)
        claims.append(Claim("labelling", option == clusters, about, mistake, facts, option.pairs()))
    return Question(claims=claims, given={"cluster_labels": first}, facts={"clusters": clusters})
