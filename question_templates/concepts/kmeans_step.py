from quizgen.authoring import (
    Chance,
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

from ..shared.layouts import chain, small_grid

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
    end = start
    if asks != "variation":
        reach = {
            x: [sqeuclidean(p, c) for c in centres.values()] for x, p in scenario.points.items()
        }
        end = Partition.from_labelling({x: a < b for x, (a, b) in reach.items()})
        if (
            end == start
            or scenario.dimensions > 1
            or any(-1 < a - b < 1 for a, b in reach.values())
        ):
            return None
    given: dict[str, object] = {"asks": asks, "clusters": start}
    sums = {cluster: scatter_within(scenario, cluster) for cluster in end}
    if asks == "centroid":
        given["observation"] = label = chance.pick(scenario.labels)
        value = centre(scenario, end.holding(label))[0]
        mistakes = [Mistake("skips-reassignment", centres[start.holding(label)][0])]
    else:
        given["pairwise"] = pairwise = chance.alike("pairwise", (False, True))
        factor = 2 if pairwise else 1
        value = factor * total(sums.values())
        mistakes = [Mistake("factor-of-two", divide(value, 2) if pairwise else 2 * value)]
        mistakes.append(
            Mistake(
                "skips-reassignment", factor * total(scatter_within(scenario, c) for c in start)
            )
        )
        means = total(divide(each, len(cluster)) for cluster, each in sums.items())
        mistakes.append(Mistake("averages-the-squares", factor * means))
        if end != start:
            mistakes.append(Mistake("old-centroids", factor * total(map(min, reach.values()))))
    after = {cluster: centre(scenario, cluster) for cluster in end}
    facts = {"centres": centres, "end": end, "after": after, "sums": sums, "value": value}
    key = NumberKey.calculated(value, delicate=level > 1)

    def vary(near: Real, chance: Chance) -> Real | None:
        """Some lie far afield, or a distant mistake would pull the mean towards the key."""
        return near_miss(
            key, float(near) * (chance.pick((0.6, 1.6)) if chance.flip(0.25) else 1), chance
        )

    return Question(key, mistakes, given=given, facts=facts, vary=vary, most_named=1)
