"""K-means from a tree's cut: a new centroid, the variation, then the variation after a step."""

from collections.abc import Callable, Iterable

from quizgen.authoring import (
    Chance,
    Cluster,
    Mistake,
    Needs,
    NumberKey,
    Partition,
    Points,
    Question,
    Real,
    centre,
    divide,
    family,
    near_miss,
    scatter_within,
    sqeuclidean,
    total,
)

from ..shared.centroids import worked_centroids
from ..shared.layouts import chain, small_grid
from ..shared.slips import misread_clusters, misread_data

_ASKS = {1: "centroid", 2: "variation", 3: "variation_after"}


@family(
    "K-means beside the tree",
    "number",
    Needs(("points",), (5,), ("single",), dimensions=(1,), layout=chain),
    Needs(("scatter",), (5,), ("complete", "single"), layout=small_grid),
    Needs(("points",), (6, 7), ("single",), dimensions=(1,), layout=chain),
    position=3,
    sizes=(5, 8),
    linkages=("single", "complete"),
    metrics=("euclidean",),
)
def ask(scenario: Points, level: int, chance: Chance) -> Question | None:
    asks, start = _ASKS[level], scenario.tree.cut_k(2)
    centres = {cluster: centre(scenario, cluster) for cluster in start}
    end = start if asks == "variation" else _reassigned(scenario, start)
    if end is None:
        return None
    given: dict[str, object] = {"asks": asks, "clusters": start}
    sums = {cluster: scatter_within(scenario, cluster) for cluster in end}
    if asks == "centroid":
        given["observation"] = label = chance.pick(scenario.labels)
        value = centre(scenario, end.holding(label))[0]
        mistakes = [Mistake("skips-reassignment", centres[start.holding(label)][0])]
        mistakes += _slips(
            scenario,
            end,
            lambda data, sides: next((centre(data, s)[0] for s in sides if label in s), None),
            chance,
        )
    else:
        given["pairwise"] = pairwise = chance.alike("pairwise", (False, True))
        factor = 2 if pairwise else 1
        value = factor * total(sums.values())
        mistakes = _variation_mistakes(scenario, start, end, factor)
        mistakes += _slips(
            scenario,
            end,
            lambda data, sides: factor * total(scatter_within(data, side) for side in sides),
            chance,
        )
    after = {cluster: centre(scenario, cluster) for cluster in end}
    facts: dict[str, object] = {
        "centres": centres,
        "end": end,
        "after": after,
        "sums": sums,
        "value": value,
        "old_centroids": worked_centroids(scenario, start),
        "new_centroids": worked_centroids(scenario, end),
        "boundary": divide(total(point[0] for point in centres.values()), 2),
        "squares": {c: [sqeuclidean(scenario.points[x], after[c]) for x in c] for c in end},
    }
    key = NumberKey.calculated(value, delicate=level > 1)

    def vary(near: Real, chance: Chance) -> Real | None:
        """Some lie far afield, or a distant mistake would pull the mean towards the key."""
        stretch = chance.pick((0.6, 1.6)) if chance.flip(0.25) else 1
        return near_miss(key, float(near) * stretch, chance)

    return Question(key, mistakes, given=given, facts=facts, vary=vary)


def _slips(
    scenario: Points,
    end: Partition,
    answer_from: Callable[[Points, Iterable[Cluster]], Real | None],
    chance: Chance,
) -> list[Mistake]:
    """The last step of the working, with a value or a member wrong."""
    first, second = end
    mistakes = [
        slip.giving(answer_from(scenario, sides))
        for slip, *sides in misread_clusters(first, second, scenario.labels)
    ]
    mistakes += [
        slip.giving(answer_from(data, end))
        for slip, data in misread_data(scenario, scenario.labels, 30, chance)
    ]
    return chance.shuffled(mistakes)


def _squares_to_centroids(scenario: Points, clusters: Partition) -> dict[str, list[Real]]:
    """Each observation's squared distance to the centroid of each cluster."""
    centres = [centre(scenario, cluster) for cluster in clusters]
    return {x: [sqeuclidean(p, c) for c in centres] for x, p in scenario.points.items()}


def _reassigned(scenario: Points, start: Partition) -> Partition | None:
    """The clusters after one step on a line, or None if nothing moves or a move is a close call."""
    squares = _squares_to_centroids(scenario, start)
    end = Partition.from_labelling({x: a < b for x, (a, b) in squares.items()})
    is_close_call = any(-1 < a - b < 1 for a, b in squares.values())
    if end == start or scenario.dimensions > 1 or is_close_call:
        return None
    return end


def _variation_mistakes(
    scenario: Points, start: Partition, end: Partition, factor: int
) -> list[Mistake]:
    """Wrong totals. `factor` is 2 for the form over ordered pairs, and otherwise 1."""
    sums = {cluster: scatter_within(scenario, cluster) for cluster in end}
    value = factor * total(sums.values())
    unmoved = total(scatter_within(scenario, cluster) for cluster in start)
    means = total(divide(each, len(cluster)) for cluster, each in sums.items())
    mistakes = [
        Mistake("factor-of-two", divide(value, 2) if factor == 2 else 2 * value),
        Mistake("skips-reassignment", factor * unmoved),
        Mistake("averages-the-squares", factor * means),
    ]
    if end != start:
        to_nearest = map(min, _squares_to_centroids(scenario, start).values())
        mistakes.append(Mistake("old-centroids", factor * total(to_nearest)))
    return mistakes
