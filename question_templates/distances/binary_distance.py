"""Jaccard or matching distance: from two rows, from a larger table, then from lists."""

from collections import Counter

from quizgen.authoring import (
    METRICS,
    Chance,
    Cluster,
    Mistake,
    Needs,
    NumberKey,
    Points,
    Question,
    Real,
    family,
)

from ..shared.layouts import coin_flips
from ..shared.slip_pools import pair_slips

_METRICS = ("jaccard", "hamming")


@family(
    "Distances on yes/no data",
    "number",
    Needs(("points",), (2,), metrics=_METRICS, dimensions=(6, 7, 8, 9), layout=coin_flips),
    Needs(("points",), (4,), metrics=_METRICS, dimensions=(9, 10, 11, 12), layout=coin_flips),
    Needs(("points",), (3,), metrics=_METRICS, dimensions=tuple(range(16, 26)), layout=coin_flips),
    position=2,
    sizes=(2, 10),
    linkages=(),
    metrics=_METRICS,
)
def ask(scenario: Points, level: int, chance: Chance) -> Question | None:
    a, b = Cluster(chance.sample(scenario.labels, 2))
    p, q = scenario.points[a], scenario.points[b]
    if not all(value in (0, 1) for value in (*p, *q)) or not all(map(any, scenario.values)):
        return None
    ones = Counter(x + y for x, y in zip(p, q, strict=True))  # Features, by how many have a 1.
    if len(ones) < 3:
        return None
    distance = scenario.distances(a, b)
    if 2 * distance == 1:  # The similarity would earn the mark too.
        return None
    if scenario.metric == "jaccard":
        measure = METRICS["jaccard"]
        confusion = Mistake("counts-shared-zeros", METRICS["hamming"](p, q))
    else:
        measure = METRICS["hamming"]
        confusion = Mistake("drops-shared-zeros", METRICS["jaccard"](p, q))
    mistakes = [confusion, Mistake("similarity-for-distance", 1 - distance)]
    rivals = [other for other in _METRICS if other != scenario.metric]
    mistakes += [m for m in pair_slips(scenario, (a, b), rivals, chance) if m.answer != 0.5]

    def vary(near: Real, chance: Chance) -> Real | None:
        other = measure(*coin_flips(2, len(p), chance))
        return other if 0 < other < 1 else None

    lists = {x: [i for i, bit in enumerate(row, 1) if bit] for x, row in scenario.points.items()}
    facts = {"both": ones[2], "one": ones[1], "neither": ones[0], "lists": lists, "width": len(p)}
    key = NumberKey.calculated(distance, bounds=(0, 1))
    return Question(key, mistakes, given={"pair": (a, b)}, facts=facts, vary=vary)
