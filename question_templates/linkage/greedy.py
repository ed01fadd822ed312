from dataclasses import replace

from quizgen.authoring import (
    Chance,
    Claim,
    Needs,
    Partition,
    Points,
    Question,
    Real,
    family,
    scatter_within,
    total,
)

from ..shared.layouts import uneven_chain

_ASKS = {1: "result", 2: "without", 3: "best"}


@family(
    "Greedy is not best",
    "choice",
    Needs(("scatter",), (6,), ("complete",), dimensions=(1,), layout=uneven_chain),
    Needs(("scatter",), (7,), ("complete",), dimensions=(1,), layout=uneven_chain),
    Needs(("scatter",), (7,), ("complete", "ward-sse"), dimensions=(1,), layout=uneven_chain),
    position=13,
    sizes=(6, 8),
    linkages=("complete", "ward-sse"),
    metrics=("euclidean",),
    options=4,
)
def ask(scenario: Points, level: int, chance: Chance) -> Question | None:
    rough = scenario.clear_tree()
    if not rough or scenario.dimensions > 1:
        return None
    asks, cut = _ASKS[level], rough.cut_k(2)
    given: dict[str, object] = {"asks": asks}
    rerun = scenario
    if asks == "without":
        given["removed"] = removed = chance.pick(scenario.labels)
        kept = {label: point for label, point in scenario.points.items() if label != removed}
        rerun = replace(scenario, labels=tuple(kept), values=list(kept.values()))
        if not (rough := rerun.clear_tree()):
            return None
        key, lure = rough.cut_k(2), Partition.of(cluster - {removed} for cluster in cut)
    across = sorted(rerun.labels, key=lambda label: rerun.points[label][0])
    splits = [Partition.of((across[:i], across[i:])) for i in range(1, rerun.size)]
    if asks == "without":
        best = key
    else:
        floats = replace(rerun, values=[[float(x) for x in row] for row in rerun.values])
        costs = {split: _cost(floats, split) for split in splits}
        best, second, *_ = sorted(splits, key=costs.__getitem__)
        if costs[second] - costs[best] < 0.5 - 1e-9:
            return None
        key, lure = (cut, best) if asks == "result" else (best, cut)
    # A lone end point is seldom the key, so it is never on offer.
    splits = splits[1:-1]
    if key == lure or key not in splits:
        return None
    # Left to itself, the best split is mostly an even one.
    if asks == "best" and (min(map(len, key)) == 2) != chance.settle("uneven", (False, True)):
        return None
    mistake = {
        "result": "merges-are-revisited",
        "without": "just-drops-the-leaf",
        "best": "result-is-optimal",
    }[asks]
    claims = [
        Claim(
            "split",
            s == key,
            {"clusters": s},
            mistake if s == lure else None,
            {"cost": _cost(rerun, s), "measures": _measures(rerun, s)} if asks == "best" else {},
            s.pairs(),
        )
        for s in splits
    ]
    return Question(
        claims=claims, given=given, facts={"cut": cut, "rerun": rerun.tree, "best": best}
    )


def _cost(scenario: Points, split: Partition) -> Real:
    each = _measures(scenario, split)
    return max(each) if scenario.linkage == "complete" else total(each)


def _measures(scenario: Points, split: Partition) -> list[Real]:
    if scenario.linkage == "complete":
        return [max(scenario.distances.within(cluster), default=0) for cluster in split]
    return [scatter_within(scenario, cluster) for cluster in split]
