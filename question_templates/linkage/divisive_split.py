"""DIANA's first split: of four, five, then six observations."""

from quizgen.authoring import (
    Chance,
    Cluster,
    Dataset,
    Mistake,
    Needs,
    Partition,
    PartitionKey,
    Question,
    Real,
    family,
    rounds,
    split,
)

from ..shared.slips import misread_data


@family(
    "The first divisive split",
    "partition",
    Needs(("matrix",), (4,), ("diana",)),
    Needs(("matrix", "points"), (5,), ("diana",), dimensions=(1,)),
    Needs(("matrix",), (6,), ("diana",)),
    position=14,
    sizes=(4, 8),
    linkages=("diana",),
    options=3,  # Slips lead to few different splits.
)
def ask(scenario: Dataset, level: int, chance: Chance) -> Question | None:
    everyone = Cluster(scenario.labels)
    distances = scenario.distances
    splinter, steps = split(distances, everyone), list(rounds(distances, everyone, Cluster()))
    scores = [{x: each.score(distances, x) for x in each.rest} for each in steps]
    margin = scenario.margin_at(distances.diameter(everyone))
    for each, score in zip(steps, scores, strict=True):
        most, second, *_ = sorted(map(float, score.values()), reverse=True)
        if abs(most) < margin or (each.movers and most - second < margin):
            return None
    if len(splinter) < min(level, 2, scenario.size - 3):
        return None
    first = Cluster(steps[0].movers)
    mistakes = [Mistake("stops-at-the-seed", Partition.of((first, everyone - first)))]
    for linkage in ("average", "complete", "single"):
        if bottom_up := scenario.clear_tree(linkage):
            mistakes.append(Mistake("reverses-bottom-up", bottom_up.cut_k(2), used=linkage))
    if not steps[-1].movers:
        pull = scores[-1]
        further = splinter | {max(pull, key=lambda label: pull[label])}
        overshot = Partition.of((further, everyone - further))
        mistakes.append(Mistake("moves-one-too-many", overshot, highest_score=max(pull.values())))
    mistakes += _slips(scenario, scores[0], chance)
    key = PartitionKey.of(Partition.of((splinter, everyone - splinter)))
    means = []
    for each in steps:
        by_member = [each.means(distances, x) for x in each.rest]
        means.append(list(zip(*by_member, strict=True)))  # To the rest, then to the splinter.
    leaders = [max(score, key=score.__getitem__) for score in scores]
    terms = [  # Each leader's distances to the rest, then to the splinter group.
        [distances.between([x], group) for group in (each.rest - {x}, everyone - each.rest)]
        for x, each in zip(leaders, steps, strict=True)
    ]
    facts = {
        "rounds": steps,
        "scores": scores,
        "means": means,
        "splinter": splinter,
        "leaders": leaders,
        "terms": terms,
    }
    return Question(key, mistakes, facts=facts)


def _slips(scenario: Dataset, to_others: dict[str, Real], chance: Chance) -> list[Mistake]:
    """`to_others` holds each observation's mean distance to the others."""
    everyone = Cluster(scenario.labels)

    def sides(data: Dataset, *seed: str) -> Partition:
        splinter = split(data.rough_distances, everyone, *seed)
        return Partition.of((splinter, everyone - splinter))

    farthest = max(to_others, key=to_others.__getitem__)
    facts = {"farthest": farthest, "most": to_others[farthest]}
    mistakes = [
        Mistake("wrong-seed", sides(scenario, seed), seed=seed, own=own, **facts)
        for seed, own in to_others.items()
    ]
    misread = misread_data(scenario, scenario.labels, 30, chance)
    return mistakes + [slip.giving(sides(data)) for slip, data in misread]
