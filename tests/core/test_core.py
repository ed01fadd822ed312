"""The core against SciPy, the definitions, and inputs that trip other software."""

import math
from fractions import Fraction
from itertools import combinations, islice, permutations

import numpy as np
import pytest
import sympy
from samples import LETTERS, distances, groups, history, run, valid_orders
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore

from quizgen.content.notation import fixed
from quizgen.core.agglomerate import LINKAGES, agglomerate
from quizgen.core.clusters import Partition
from quizgen.core.exact import Surd, divide, sqrt
from quizgen.core.metrics import METRICS, Distances
from quizgen.core.orders import first_split_cluster
from quizgen.core.quality import cophenetic_correlation, silhouette
from quizgen.core.ties import valid_trees
from quizgen.core.tree import first_impossible_step
from quizgen.errors import Refusal

SCIPY_METRIC = {"manhattan": "cityblock"}


def random_points(rng, reach=60, dimensions=None):
    return rng.integers(-reach, reach, (rng.integers(3, 9), dimensions or rng.integers(1, 4)))


def scipy_clusters(z):
    nodes = [frozenset(letter) for letter in LETTERS[: len(z) + 1]]
    for left, right, *_ in z:
        nodes.append(nodes[int(left)] | nodes[int(right)])
    return nodes[len(z) + 1 :]


@pytest.mark.parametrize("linkage", LINKAGES)
def test_trees_cuts_and_cophenetic_heights_match_scipy(linkage):
    rng = np.random.default_rng(1)
    compared = inverted = 0
    for _ in range(500):
        points = random_points(rng)
        result = run(points.tolist(), linkage)
        if result.ties:
            continue
        tree = result.tree
        z = hierarchy.linkage(points, linkage.removesuffix("-sse"))
        if linkage == "ward-sse":
            z[:, 2] = z[:, 2] ** 2 / 2
        assert list(tree.step_of) == scipy_clusters(z)
        assert list(map(float, tree.heights)) == pytest.approx(z[:, 2])
        assert not any(isinstance(height, float) for height in tree.heights)
        joins = [float(tree.join(a, b).height) for a, b in combinations(tree.labels, 2)]
        assert joins == pytest.approx(hierarchy.cophenet(z))
        cut = z[rng.integers(len(z)), 2] + 1e-6
        flat = dict(zip(LETTERS, hierarchy.fcluster(z, cut, "distance"), strict=False))
        assert tree.cut_height(cut) == Partition.from_labelling(flat)
        compared += 1
        inverted += bool(tree.inversions)
    assert compared > 350
    assert bool(inverted) == LINKAGES[linkage].can_invert


@pytest.mark.parametrize("metric", METRICS)
def test_metrics_match_scipy(metric):
    rng = np.random.default_rng(2)
    for _ in range(40):
        binary = metric in ("jaccard", "hamming")
        points = rng.integers(0, 2, (5, 8)) if binary else random_points(rng, dimensions=4)
        expected = squareform(pdist(points, SCIPY_METRIC.get(metric, metric)))
        assert np.array(distances(points.tolist(), metric).in_floats.rows) == pytest.approx(
            expected
        )


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine"])
@pytest.mark.parametrize(("divisor", "ddof"), [("n", 0), ("n-1", 1)])
def test_standardising_matches_scipy(metric, divisor, ddof):
    points = random_points(np.random.default_rng(3), dimensions=3)
    expected = squareform(pdist(zscore(points, ddof=ddof), SCIPY_METRIC.get(metric, metric)))
    assert np.array(distances(points.tolist(), metric, divisor).in_floats.rows) == pytest.approx(
        expected
    )


def by_definition(points, linkage, first, second):
    a, b = ([points[LETTERS.index(label)] for label in side] for side in (first, second))
    cross = [math.dist(p, q) for p in a for q in b]

    def squares(group):
        return ((np.array(group) - np.mean(group, axis=0)) ** 2).sum()

    return {
        "single": min(cross),
        "complete": max(cross),
        "average": sum(cross) / len(cross),
        "centroid": math.dist(np.mean(a, axis=0), np.mean(b, axis=0)),
        "ward-sse": squares(a + b) - squares(a) - squares(b),
    }[linkage]


@pytest.mark.parametrize("linkage", ["single", "complete", "average", "centroid", "ward-sse"])
def test_valid_trees_are_those_of_brute_force(linkage):
    def all_trees(points, present, formed):
        if len(present) == 1:
            return {formed}
        gaps = {pair: by_definition(points, linkage, *pair) for pair in combinations(present, 2)}
        return {
            tree
            for (a, b), gap in gaps.items()
            if gap < min(gaps.values()) + 1e-9
            for tree in all_trees(points, present - {a, b} | {a | b}, formed | {a | b})
        }

    rng = np.random.default_rng(4)
    several = 0
    for _ in range(40):
        points = rng.integers(0, 4, (5, 2)).tolist()
        found = [frozenset(tree.step_of) for tree in valid_trees(distances(points), linkage)]
        expected = all_trees(points, frozenset(map(frozenset, "ABCDE")), frozenset())
        assert len(found) == len(expected)
        assert set(found) == expected
        several += len(found) > 1
    assert several > 5


def test_valid_trees_are_lazy():
    equal = Distances(
        [f"P{i}" for i in range(30)], [[int(i != j) for i in range(30)] for j in range(30)]
    )
    assert len(list(islice(valid_trees(equal, "average"), 3))) == 3


def test_valid_orders_are_the_permutations_without_a_split_cluster():
    tree = history("J+L@1 K+M@2 JL+KM@3 JKLM+N@4")
    drawable = {p for p in permutations(tree.labels) if not first_split_cluster(tree.step_of, p)}
    assert set(valid_orders(tree)) == drawable
    assert len(drawable) == 16
    assert tuple("JKLMN") not in drawable


@pytest.mark.parametrize(
    ("text", "step"),
    [("A+B@5 C+D@6 AB+CD@3", None), ("A+B@1 A+C@2 ABC+D@3", 2), ("A+B@1 AB+CD@2 C+D@3", 2)],
)
def test_first_impossible_step(text, step):
    assert first_impossible_step("ABCD", history(text).merges) == step


def test_inverted_trees_are_cut_by_order_for_k_and_by_whole_subtrees_for_height():
    tree = run([(0, 0), (10, 0), (5, 9), (30, 3)], "centroid").tree
    assert (tree.heights, tree.inversions) == ([10, 9, 25], [2])
    assert tree.cut_k(3) == groups("AB C D")
    assert tree.cut_height(Fraction("9.5")) == groups("A B C D")
    assert tree.cut_height(Fraction("10.5")) == groups("ABC D")
    low_root = history("A+B@8 C+D@9 AB+CD@7")
    assert low_root.cut_k(2) == groups("AB CD")
    assert low_root.cut_height(8) == groups("AB C D")


def test_cuts_near_n_and_on_a_merge_height():
    tree = run([0, 2, 6, 15], "single").tree
    assert [tree.cut_k(3), tree.cut_k(4)] == [groups("AB C D"), groups("A B C D")]
    assert tree.cut_height(4) == groups("ABC D")
    assert run([(1, 0), (1, 2), (4, 1)], "centroid").tree.cut_height(3) == groups("ABC")
    assert run([(1, 1), (2, 2), (3, 3)], "single", "cosine").tree.cut_height(0) == groups("ABC")


@pytest.mark.parametrize(
    ("points", "linkage", "heights"),
    [
        ([(0, 0), (8, 0), (4, 9)], "centroid", [8, 9]),
        ([(0, 0), (1, 5), (3, 1), (5, 3)], "centroid", [sqrt(8), sqrt(18), sqrt(18)]),
        ([0, 2, 6, 15], "ward-sse", [2, Fraction(50, 3), Fraction(1369, 12)]),
        ([0, 2, 6, 15], "ward", [2, sqrt(Fraction(100, 3)), sqrt(Fraction(1369, 6))]),
        ([0, 2, 3, 6, 11], "complete", [1, 3, 5, 11]),
    ],
)
def test_exact_heights_with_no_false_inversion(points, linkage, heights):
    tree = run(points, linkage).tree
    assert (tree.heights, tree.inversions) == (heights, [])


@pytest.mark.parametrize(
    ("points", "linkage", "first_tie"),
    [
        ([0, 4, 2, 3], "complete", 1),
        ([(0, 0), (2, 2), (5, 5), (9, 9)], "average", 2),
        ([0.1, 0.2, 0.3], "complete", 1),
        ([(0, 0), (0, 2), (1, 4), (3, 0)], "ward", 2),
    ],
)
def test_ties_that_floats_hide(points, linkage, first_tie):
    assert run(points, linkage).ties[0] == first_tie
    assert len(list(valid_trees(distances(points), linkage))) > 1


def test_undefined_distances_are_refused_by_name():
    with pytest.raises(Refusal, match="A is all zeros"):
        distances([(0, 0), (1, 2), (3, 1)], "cosine")
    with pytest.raises(Refusal, match="B is constant"):
        distances([(1, 2, 3), (0.1, 0.1, 0.1)], "correlation")
    with pytest.raises(Refusal, match="needs Euclidean"):
        run([(0, 0), (1, 2), (3, 1)], "ward", "manhattan")


def test_similarities_merge_the_most_similar():
    rows = [[1, Fraction("0.2"), Fraction("0.9")], [Fraction("0.2"), 1, 0], [Fraction("0.9"), 0, 1]]
    tree = agglomerate(Distances.from_similarities("ABC", rows), "single").tree
    assert (tree.cut_k(2), tree.heights) == (groups("AC B"), [Fraction("0.1"), Fraction("0.8")])


def test_silhouettes_and_cophenetic_correlation():
    line = distances([0, 2, 6, 15])
    widths = [silhouette(line, groups("ABC D"), label).width for label in "ABCD"]
    assert widths == [Fraction(11, 15), Fraction(10, 13), Fraction(4, 9), 0]
    points = [(0, 0), (1, 3), (7, 2), (9, 9), (4, 4)]
    expected, _ = hierarchy.cophenet(hierarchy.linkage(points, "average"), pdist(points))
    assert cophenetic_correlation(distances(points), run(points, "average").tree) == pytest.approx(
        expected
    )


def test_surds_agree_with_sympy():
    rng = np.random.default_rng(5)
    for a, b, c, d in rng.integers(1, 90, (60, 4)).tolist():
        ours = divide((sqrt(a) - 3 * sqrt(b)) * (sqrt(c) + 1), sqrt(d))
        theirs = (sympy.sqrt(a) - 3 * sympy.sqrt(b)) * (sympy.sqrt(c) + 1) / sympy.sqrt(d)
        assert sympy.expand(sympy.sympify(str(ours)) - theirs) == 0


def test_surds_are_ordered_beyond_the_reach_of_floats():
    assert sqrt(100003**2 * 100019) == 100003 * sqrt(100019)
    big = 10**20
    nearly = sqrt(big + 1) + sqrt(big - 1)
    assert isinstance(nearly, Surd)
    assert float(nearly) == 2 * 10**10
    assert nearly < 2 * 10**10


@pytest.mark.parametrize(
    ("value", "text"), [("2.675", "2.68"), ("0.125", "0.13"), ("-0.125", "−0.13")]
)
def test_halves_round_away_from_zero(value, text):
    assert fixed(Fraction(value), 2) == fixed(float(value), 2) == text
