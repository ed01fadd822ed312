"""A slip's answer is what its stated facts give, worked out here with SciPy alone."""

from itertools import product

import numpy as np
import pytest
from quizgen.question_templates.shared.slip_pools import distance_slips, pair_slips, rerun_slips
from samples import item
from scipy.cluster.hierarchy import linkage as scipy_linkage
from scipy.spatial.distance import cdist, pdist, squareform

from quizgen.authoring import Chance, Cluster, Matrix, Points
from quizgen.items.grading import grade

LABELS = tuple("ABCDEF")
FEATURES = ("u", "v", "w")
SCIPY = {"manhattan": "cityblock"}


def points(seed, dimensions, linkage, metric="euclidean"):
    values = np.random.default_rng(seed).integers(1, 40, (6, dimensions)).tolist()
    features = FEATURES[:dimensions]
    return Points(labels=LABELS, values=values, features=features, linkage=linkage, metric=metric)


def matrix(seed, linkage):
    values = squareform(np.random.default_rng(seed).permutation(15) * 3 + 50).tolist()
    return Matrix(labels=LABELS, values=values, linkage=linkage)


class Working:
    """The data and the method, changed as each slip says."""

    def __init__(self, scenario, mistake, *groups):
        self.values = np.array(scenario.values, float)
        self.linkage, self.metric = scenario.linkage, scenario.metric
        self.groups = [set(group) for group in groups]
        for name, facts in mistake.facts["slips"]:
            self.make(name, facts)

    def make(self, name, facts):
        row = LABELS.index(facts.get("label") or facts.get("row") or "A")
        if name == "other-linkage":
            self.linkage = facts["used"]
        elif name == "other-metric":
            self.metric = facts["used"]
        elif name == "wrong-cell":
            column, beside = LABELS.index(facts["column"]), LABELS.index(facts["beside"])
            assert self.values[row, [column, beside]].tolist() == [facts["true"], facts["read"]]
            self.values[row, column] = self.values[column, row] = facts["read"]
        elif name == "misreads-a-value":
            assert self.values[row, FEATURES.index(facts["feature"])] == facts["true"]
            self.values[row, FEATURES.index(facts["feature"])] = facts["read"]
        elif name == "swaps-coordinates":
            self.values[row] = facts["read"]
        elif name == "skips-a-feature":
            self.values = np.delete(self.values, FEATURES.index(facts["feature"]), axis=1)
        elif name == "wrong-observations":
            self.groups = [{label} for label in facts["taken"]]
        else:
            own, other = sorted(self.groups, key=lambda group: group != set(facts["cluster"]))
            own ^= {facts["label"]}
            if name == "wrong-side":
                other.add(facts["label"])

    def distances(self):
        if not self.metric:
            return self.values
        return cdist(self.values, self.values, SCIPY.get(self.metric, self.metric))

    def between_groups(self):
        first, second = ([LABELS.index(label) for label in group] for group in self.groups)
        cross = self.distances()[np.ix_(first, second)]
        if self.linkage in ("single", "complete", "average"):
            return {"single": np.min, "complete": np.max, "average": np.mean}[self.linkage](cross)
        apart = pdist([self.values[first].mean(0), self.values[second].mean(0)])[0]
        sizes = len(first) * len(second) / (len(first) + len(second))
        return apart if self.linkage == "centroid" else apart * np.sqrt(2 * sizes)


def scenarios():
    for seed, linkage in product(range(3), ("single", "complete", "average")):
        yield matrix(seed, linkage)
        yield points(seed, 2, linkage, "manhattan")
    for seed, linkage in product(range(3), ("average", "centroid", "ward")):
        yield points(seed, 3, linkage)


@pytest.mark.parametrize("scenario", list(scenarios()))
def test_slips_in_a_distance_between_clusters(scenario):
    clusters = Cluster("AC"), Cluster("BDE")
    slips = [m for m in distance_slips(scenario, *clusters, Chance(1)) if "slips" in m.facts]
    assert len(slips) > 15
    for mistake in slips:
        expected = Working(scenario, mistake, *clusters).between_groups()
        assert mistake.answer == pytest.approx(expected), mistake.facts


@pytest.mark.parametrize("scenario", list(scenarios()))
def test_slips_in_a_whole_tree(scenario):
    slips = rerun_slips(scenario, lambda tree: tree.heights, Chance(2))
    assert slips
    for mistake in slips:
        working = Working(scenario, mistake)
        expected = scipy_linkage(squareform(working.distances()), working.linkage)[:, 2]
        assert mistake.answer == pytest.approx(expected), mistake.facts


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_slips_in_a_distance_between_points(metric):
    scenario = points(4, 3, "single", metric)
    slips = pair_slips(scenario, ("B", "E"), ["chebyshev"], Chance(3))
    assert len(slips) > 15
    for mistake in slips:
        expected = Working(scenario, mistake, "B", "E").between_groups()
        assert mistake.answer == pytest.approx(expected), mistake.facts


def test_a_typed_answer_is_matched_against_slips_that_no_option_shows():
    written, offered = item("linkage-distance", 3), item("linkage-distance", 3, choices=5)
    shown = {option.about["value"] for option in offered.options}
    hidden = [mistake for mistake in written.mistakes if mistake.text not in shown]
    assert len(hidden) > 8
    assert all(grade(written, mistake.text).mistake == mistake for mistake in hidden)
