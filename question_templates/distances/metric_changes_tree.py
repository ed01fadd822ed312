"""Whether profiles group by shape or size: from a plot, from a table, then also by cosine."""

from itertools import combinations

from quizgen.authoring import (
    METRICS,
    Chance,
    Cluster,
    Mistake,
    Needs,
    Partition,
    PartitionKey,
    Points,
    Question,
    distance_line,
    family,
    mean,
    total,
)

from ..shared.cuts import near_misses
from ..shared.labellings import with_swap
from ..shared.layouts import shapes_and_sizes
from ..shared.wrong_groups import wrongly_paired

_BY_SHAPE = ("correlation", "cosine")


@family(
    "By shape or by size",
    "partition",
    Needs(
        ("profiles",),
        (4,),
        metrics=("euclidean", "correlation"),
        dimensions=(3, 4),
        layout=shapes_and_sizes,
    ),
    Needs(
        ("points",),
        (5, 6),
        metrics=("manhattan", "correlation"),
        dimensions=(4,),
        layout=shapes_and_sizes,
    ),
    Needs(
        ("profiles",),
        (6,),
        metrics=("euclidean", *_BY_SHAPE),
        dimensions=(4,),
        layout=shapes_and_sizes,
    ),
    position=3,
    sizes=(4, 8),
    linkages=(),
    metrics=("euclidean", "manhattan", *_BY_SHAPE),
)
def ask(scenario: Points, level: int, chance: Chance) -> Question | None:
    points, distances = scenario.points, scenario.rough_distances
    if any(min(point) == max(point) for point in points.values()):
        return None
    middle = mean(map(total, points.values()))
    first = points[scenario.labels[0]]
    by_size = Partition.from_labelling({x: total(p) > middle for x, p in points.items()})
    by_shape = Partition.from_labelling(
        {x: METRICS["correlation"](p, first) < 1 for x, p in points.items()}
    )
    key, other = (by_shape, by_size) if scenario.metric in _BY_SHAPE else (by_size, by_shape)
    if len(key) != 2 or len(other) != 2 or key == other:
        return None
    together = key.pairs()
    pairs = sorted(combinations(Cluster(points), 2), key=lambda pair: distances(*pair))
    widest = [pair for pair in pairs if pair in together][-1]
    nearest = next(pair for pair in pairs if pair not in together)
    # With a clear gap, the eye can find the answer and the linkage does not matter.
    margin = scenario.margin_at(distances(*nearest)) if scenario.borrowed else 0.05
    if distances(*nearest) < 1.25 * distances(*widest) + margin:
        return None
    mistake = "magnitude-for-direction" if key is by_shape else "direction-for-magnitude"
    mistakes = [Mistake(mistake, other)]
    for answer in near_misses([key], with_swap, chance):
        pair = wrongly_paired(key, answer)
        facts = {"pair": pair, "apart": distances(*pair), "most": distances(*widest)}
        mistakes.append(Mistake("joins-a-distant-pair", answer, **facts))
    return Question(
        PartitionKey.of(key),
        mistakes,
        given={"k": 2, "linkage": "average"},
        facts={
            "widest": distance_line(scenario, *widest),
            "nearest": distance_line(scenario, *nearest),
        },
        vary=with_swap,
    )
