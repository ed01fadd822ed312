"""Exam and textbook problems with published answers. Each case names its source."""

import json
from fractions import Fraction

import pytest
from file_samples import DATA

from quizgen.core.clusters import Partition
from quizgen.core.diana import diana
from quizgen.core.exact import mean
from quizgen.core.metrics import METRICS, Distances
from quizgen.core.quality import cophenetic_correlation
from quizgen.core.ties import valid_trees

CASES = json.loads((DATA / "published.json").read_text("utf-8"), parse_float=Fraction)
# The published 0.275 is a slip: (0.3 + 0.4 + 0.2 + 0.3) / 4 = 0.3.
CORRECTED = {("dtu-2017f-q10", Fraction("0.275")): Fraction("0.3")}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_published_case(case):
    labels, linkage, published = case["labels"], case["linkage"], case["published"]
    if "matrix" in case:
        distances = Distances(labels, case["matrix"])
    else:
        distances = Distances.from_points(labels, case["points"], case["metric"])

    def agrees(ours, theirs):
        theirs = CORRECTED.get((case["id"], theirs), theirs)
        return abs(float(ours) - float(theirs)) <= 0.51 * 10 ** -case["decimals"]

    for pair in published.get("pair_values", []):
        metric = {"jaccard_similarity": "jaccard", "smc": "hamming"}.get(pair["measure"], "cosine")
        assert agrees(1 - METRICS[metric](*case["points"]), pair["value"])
    for pair in published.get("cluster_distances", []):
        summary = {"complete": max, "average": mean}[pair.get("linkage", linkage)]
        assert agrees(summary(distances.between(pair["a"], pair["b"])), pair["value"])
    if not linkage:
        return
    trees = [diana(distances)] if linkage == "diana" else list(valid_trees(distances, linkage))
    assert len(trees) == case.get("valid_trees", 1)

    def fits(tree):
        heights = {merge.members: merge.height for merge in tree.merges}
        merges = [(frozenset(merge["members"]), merge["height"]) for merge in published["merges"]]
        return all(members in heights and agrees(heights[members], h) for members, h in merges)

    assert any(map(fits, trees))
    for name, clusters in published.get("cuts", {}).items():
        assert trees[0].cut_k(int(name[2:])) == Partition.of(clusters)
    if "cophenetic_correlation" in published:
        assert agrees(
            cophenetic_correlation(distances, trees[0]), published["cophenetic_correlation"]
        )
