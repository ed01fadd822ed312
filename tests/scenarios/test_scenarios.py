import math
from collections import Counter
from itertools import islice, pairwise

import pytest
from scipy.cluster import hierarchy

from quizgen.scenarios.chance import Chance
from quizgen.scenarios.draw import Constraints, Needs, plan


def draws(needs, count=60, **fixed):
    def all_draws():
        for seed in range(100 * count):
            chance = Chance(seed)
            if scenario := plan(needs, Constraints(**fixed), chance).draw(chance):
                yield scenario

    found = list(islice(all_draws(), count))
    assert len(found) == count
    return found


def test_the_stream_is_pinned():
    chance = Chance("pinned", 1)
    assert [chance.between(0, 999) for _ in range(4)] == [909, 410, 390, 140]


def test_a_settled_choice_outlasts_redraws():
    chance = Chance(1)
    assert len({chance.settle("key", range(1000)) for _ in range(20)}) == 1


def test_tree_shapes_vary():
    shapes = Counter(
        tuple(sorted(map(len, s.tree.step_of))) for s in draws(Needs(("tree",), (6,)), 300)
    )
    assert len(shapes) == 6  # Every shape that six leaves can have.


@pytest.mark.parametrize("count", [1, 2])
def test_abstract_inversions_are_visible_and_in_greedy_order(count):
    for scenario in draws(Needs(("tree",), (7,), inversions=(count,))):
        tree = scenario.tree
        assert len(tree.inversions) == count
        for step, merge in enumerate(tree.merges):
            present = tree.after(step)
            possible = [m for m in tree.merges if m.left in present and m.right in present]
            assert merge.height == min(m.height for m in possible)
            for child in tree.children(merge):
                assert not 0.95 * child.height < merge.height <= child.height


def test_inverting_points_are_small_integers_that_invert_in_scipy():
    for scenario in draws(Needs(("points",), (4, 5, 6), ("centroid",), inversions=(1,))):
        assert all(type(x) is int and 0 <= x < 90 for point in scenario.values for x in point)
        heights = hierarchy.linkage(scenario.values, "centroid")[:, 2]
        assert math.sqrt(3) / 2 <= min(b / a for a, b in pairwise(heights)) <= 0.95


@pytest.mark.parametrize("form", ["points", "matrix", "similarity"])
@pytest.mark.parametrize("tied", [False, True])
def test_ties_come_only_to_order(form, tied):
    for scenario in draws(Needs((form,), (5,), ("single", "complete", "average"), tied=tied), 30):
        assert bool(scenario.clustering.ties) == tied


def test_constraints_override_a_levels_own_choices():
    needs = Needs(("matrix",), (4,), ("single",))
    for scenario in draws(needs, 10, size=6, linkage="average", metric="cosine"):
        assert (scenario.size, scenario.linkage, scenario.metric) == (6, "average", "cosine")
