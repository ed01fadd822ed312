"""The cophenetic correlation: with the tree shown, without it, then for five observations."""

from itertools import combinations, product

from quizgen.authoring import (
    Chance,
    Dataset,
    Mistake,
    Needs,
    NumberKey,
    Question,
    Real,
    centred,
    cophenetic_correlation,
    correlation,
    dot,
    family,
    mean,
    square,
)

from ..shared.reruns import rerun_mistakes
from ..shared.slips import misread_data

# Higher values are the commonest, and too close together to tell apart.
_LOW, _HIGH = 0.65, 0.93


@family(
    "Cophenetic correlation",
    "number",
    Needs(("matrix",), (4,), ("single", "complete")),
    Needs(("matrix", "points"), (4,), ("single", "complete", "average"), dimensions=(1,)),
    Needs(("matrix",), (5,), ("single", "complete", "average")),
    position=3,
    sizes=(4, 6),
)
def ask(scenario: Dataset, level: int, chance: Chance) -> Question | None:
    tree, distances = scenario.tree, scenario.distances
    r = cophenetic_correlation(distances, tree)
    if r is None or not _LOW < r < _HIGH:
        return None
    pairs = list(combinations(scenario.labels, 2))
    original = [float(distances(*pair)) for pair in pairs]
    heights = [float(tree.join(*pair).height) for pair in pairs]
    d, t = centred(original), centred(heights)
    mistakes = [Mistake("original-distances-twice", 1), Mistake("r-squared", square(r))]
    mistakes += rerun_mistakes(
        scenario, lambda rerun: cophenetic_correlation(scenario.rough_distances, rerun)
    )
    slips = _misread_heights(pairs, original, heights)
    for slip, data in misread_data(scenario, scenario.labels, 12, chance):
        slips.append(slip.giving(cophenetic_correlation(data.rough_distances, tree)))
    mistakes += [each for each in chance.shuffled(slips) if _LOW < (each.answer or 0) < _HIGH]
    return Question(
        NumberKey.calculated(r, delicate=True, bounds=(0, 1)),
        mistakes,
        vary=_nearby,
        facts={
            "rows": list(zip((", ".join(pair) for pair in pairs), original, heights, strict=True)),
            "worked_rows": [
                (", ".join(pair), x, y, x * y, x * x, y * y)
                for pair, x, y in zip(pairs, original, heights, strict=True)
            ],
            "totals": (sum(original), sum(heights)),
            "raw_sums": (dot(original, heights), dot(original, original), dot(heights, heights)),
            "means": (mean(original), mean(heights)),
            "sums": (dot(d, t), dot(d, d), dot(t, t)),
        },
    )


def _misread_heights(
    pairs: list[tuple[str, str]], original: list[float], heights: list[float]
) -> list[Mistake]:
    """One pair is given the height of another merge."""
    mistakes = []
    for place, read in product(range(len(pairs)), sorted(set(heights))):
        misread = [*heights[:place], read, *heights[place + 1 :]]
        if len(set(misread)) > 1:
            facts = {"pair": pairs[place], "read": read, "true": heights[place]}
            mistakes.append(Mistake("misreads-the-tree", correlation(original, misread), **facts))
    return mistakes


def _nearby(near: Real, chance: Chance) -> Real | None:
    other = float(near) + 0.07 * (2 * chance.uniform() - 1)
    return other if _LOW < other < _HIGH else None
