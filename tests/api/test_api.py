"""The Python API."""

import numpy as np
import pytest
from file_samples import MATRIX
from scipy.cluster import hierarchy

import quizgen as api
from quizgen.errors import Refusal


def test_the_api_agrees_with_scipy_both_ways():
    points = np.random.default_rng(1).normal(size=(9, 2))
    z = hierarchy.linkage(points, "ward")
    assert api.to_scipy(api.cluster(points, "ward")) == pytest.approx(z)
    assert api.to_scipy(api.from_scipy(z)) == pytest.approx(z)
    assert api.cluster([0.1, 0.2, 0.3]).ties == (1,)
    assert api.cluster(points)._repr_svg_().startswith("<svg")
    assert "<details>" in api.generate(count=1)[0]._repr_html_()
    for bad in ([[1, 2], [3]], [[1, float("nan")], [2, 3]], MATRIX, [1]):
        with pytest.raises(api.Refusal):
            api.cluster(bad)


@pytest.mark.parametrize(
    "call", [lambda t: t.join("A", "Z"), lambda t: t.cut_k(9), lambda t: t.after(-1)]
)
def test_the_api_refuses_what_a_tree_does_not_have(call):
    with pytest.raises(Refusal):
        call(api.cluster([0, 2, 6, 15]))


def test_a_float_height_means_what_it_prints_as():
    assert len(api.cluster([0.1, 0.4, 2]).cut_height(0.3)) == 2
    tree = api.cluster([[0, 0], [1, 2], [9, 9], [9, 12]], "average")
    assert [len(tree.cut_height(float(height))) for height in tree.heights] == [3, 2, 1]
