"""An inverted height from points: a bare triangle, a larger cluster, then a lopsided one."""

from math import hypot, lcm

from quizgen.authoring import (
    LINKAGES,
    Chance,
    Linkage,
    Merge,
    Mistake,
    Needs,
    NumberKey,
    Points,
    Question,
    Real,
    Stage,
    family,
    inverting,
    sqeuclidean,
    sqrt,
    square,
    working,
)

from ..shared.slip_pools import distance_slips


@family(
    "An inversion from points",
    "number",
    Needs(("points",), (4,), ("centroid",), inversions=(1,)),
    Needs(("points",), (5,), ("centroid",), inversions=(1,)),
    Needs(("points",), (5, 6), ("centroid",), inversions=(1,)),
    position=5,
    sizes=(4, 8),
    linkages=("centroid",),
    metrics=("euclidean",),
)
def ask(scenario: Points, level: int, chance: Chance) -> Question | None:
    rough = scenario.clear_tree()
    if not rough or not rough.inversions:
        return None
    step = rough.inversions[0]
    *earlier, merge = rough.merges[:step]
    if not _suits_level(merge, earlier, level, scenario.size):
        return None

    def replayed(stage: Stage) -> Real:
        return stage.after(earlier).height(merge.left, merge.right)

    start = Stage.start(scenario.rough_distances, "average")
    unsquared = Stage(Linkage(LINKAGES["centroid"].update), start.clusters, start.rows)
    height = scenario.tree.heights[step - 1]
    mistakes = [
        Mistake("heights-cannot-fall", earlier[-1].height),
        Mistake("unweighted-midpoint", replayed(Stage.start(scenario.rough_distances, "median"))),
        Mistake("unsquared-update", replayed(unsquared)),
        Mistake("other-linkage", replayed(start), used="average"),
        Mistake("no-root", square(height)),
        *distance_slips(scenario, merge.left, merge.right, chance),
    ]

    def nearby(near: Real, chance: Chance) -> Real:
        """Inverted heights lie in a narrow range, and rivals outside it would stand out."""
        grain = lcm(len(merge.left), len(merge.right))
        length, slope = grain * float(height) * (0.84 + 0.32 * chance.uniform()), chance.uniform()
        return hypot(round(length * slope), round(length * (1 - slope * slope) ** 0.5)) / grain

    key = NumberKey.calculated(height, delicate=True)
    return Question(
        key,
        mistakes,
        given={"step": step},
        facts={"clusters_before": scenario.tree.after(step - 1), **working(scenario, step)},
        most_named=1 if len(merge.members) == 3 else None,
        vary=_another_triangle if len(merge.members) == 3 else nearby,
    )


def _suits_level(merge: Merge, earlier: list[Merge], level: int, size: int) -> bool:
    """Level 1 is a bare triangle, and level 2 is not. Level 3 has a centroid off the midpoint."""
    if level == 1:
        return len(merge.members) <= 3
    if size <= 4:
        return True
    if level == 2:
        return len(merge.members) != 3
    return any(len(m.left) != len(m.right) and m.members < merge.members for m in earlier)


def _another_triangle(near: Real, chance: Chance) -> Real | None:
    """Few small triangles invert, so a bare triangle's rivals are the heights of the others."""
    a, b, c = inverting(3, 2, chance)
    short, middle, long = sorted(sqeuclidean(*pair) for pair in ((a, b), (b, c), (a, c)))
    height = sqrt(float(2 * middle + 2 * long - short) / 4)
    return height if short < middle and height < 0.95 * float(sqrt(short)) else None
