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
    family,
    rounds,
    split,
)


@family(
    "The first divisive split",
    "partition",
    Needs(("matrix",), (4,), ("diana",)),
    Needs(("matrix", "points"), (5,), ("diana",), dimensions=(1,)),
    Needs(("matrix",), (6,), ("diana",)),
    position=14,
    sizes=(4, 8),
    linkages=("diana",),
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
    return Question(key, mistakes, facts=facts, most_named=1)
