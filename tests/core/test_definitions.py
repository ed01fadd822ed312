"""The core's short cuts against the definitions, on small grids full of ties."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from samples import distances, groups, run

from quizgen.core.agglomerate import Stage
from quizgen.core.clusters import Cluster
from quizgen.core.diana import rounds
from quizgen.core.exact import magnitude, sqrt
from quizgen.core.metrics import standardised
from quizgen.core.quality import pair_counts
from quizgen.core.ties import detour, rival_pairs, valid_trees
from quizgen.errors import Refusal


def grids(count, metric="euclidean"):
    rng = np.random.default_rng(9)
    return (distances(rng.integers(0, 4, (6, 2)).tolist(), metric) for _ in range(count))


def every_tree(stage):
    if len(stage.clusters) == 1:
        return {frozenset()}
    return {later | {a | b} for a, b in stage.closest for later in every_tree(stage.merging(a, b))}


@pytest.mark.parametrize("linkage", ["single", "complete", "average", "centroid", "median"])
def test_valid_trees_are_all_that_ties_allow(linkage):
    for d in grids(40):
        found = {frozenset(tree.step_of) for tree in valid_trees(d, linkage)}
        assert found == every_tree(Stage.start(d, linkage))


def test_a_splinter_takes_only_the_best_and_strictly_positive_scores():
    def mean(d, x, others):
        return Fraction(sum(d(x, y) for y in others), len(others)) if others else 0

    for d in grids(80, "manhattan"):
        for now in rounds(d, Cluster(d.labels), Cluster()):
            rest = set(d.labels) - now.splinter
            scores = {x: mean(d, x, rest - {x}) - mean(d, x, now.splinter) for x in rest}
            best = max(scores.values())
            assert set(now.movers) == {x for x in rest if scores[x] == best > 0}


def test_a_diameter_is_the_largest_distance():
    for d in grids(20):
        assert d.diameter(d.labels) == max(d(a, b) for a, b in combinations(d.labels, 2))
    assert distances([0, "0.000000000001", 1]).diameter("ABC") == 1


def test_jaccard_distance_of_empty_and_overlapping_sets():
    d = distances([(0, 0, 0), (0, 0, 0), (1, 1, 0), (0, 1, 1)], "jaccard")
    assert (d("A", "B"), d("A", "C"), d("C", "D")) == (0, 1, Fraction(2, 3))


def test_pair_counts():
    counts = pair_counts(groups("ABC DE"), groups("AB CDE"))
    assert (*counts, counts.rand, counts.jaccard) == (2, 2, 2, 4, Fraction(3, 5), Fraction(1, 3))


def test_only_a_constant_feature_cannot_be_standardised():
    assert standardised([(1,), (2,), (3,)], "n-1") == [(-1,), (0,), (1,)]
    with pytest.raises(Refusal, match="Feature 2 is constant"):
        standardised([(1, 5), (2, 5)], "n")


def test_roots_closer_than_floats_can_tell():
    assert sqrt(10**18 + 1) > 10**9 > sqrt(10**18 - 1)
    assert sqrt(10**12 + 1) + sqrt(10**12 - 1) < 2 * 10**6


def test_a_near_tie_is_no_tie():
    stage = Stage.start(distances([0, 1, "2.000000000001"]), "single")
    assert stage.closest == [(Cluster("A"), Cluster("B"))]


def test_a_detour_takes_the_other_tied_pair():
    result = run([0, 1, 2, 10], "complete")
    (pair,) = rival_pairs(result.stages[0])
    tree = detour(result, 1, pair)
    assert (tree.cut_k(3), tree.heights) == (groups("A BC D"), [1, 2, 10])


def test_halves_are_scaled_back():
    assert distances([0.5, 2])("A", "B") == Fraction(3, 2)


def test_a_magnitude_keeps_small_values():
    assert [magnitude(Fraction(sign, 2)) for sign in (1, -1)] == [Fraction(1, 2)] * 2


def test_the_first_score_of_a_split_is_the_mean_distance():
    d = distances([0, 1, 5])
    assert next(rounds(d, Cluster(d.labels), Cluster())).score(d, "C") == Fraction(9, 2)
