"""Every family's keys, against the independent oracle."""

import os

import pytest
from key_check import check
from samples import FAMILIES, item

from quizgen.errors import Refusal
from quizgen.items import catalogue
from quizgen.scenarios.draw import Constraints

SEEDS = range(int(os.environ.get("QUIZGEN_TEST_SEEDS", 8)))


@pytest.mark.parametrize("family", FAMILIES)
def test_keys_at_every_level(family):
    for level in (1, 2, 3):
        for seed in SEEDS:
            check(item(family, level, seed, choices=(None, 4)[seed % 2]))


@pytest.mark.parametrize("family", FAMILIES)
def test_keys_under_each_constraint_that_a_family_accepts(family):
    spec = catalogue.family_named(family)
    asked = [{"linkage": name} for name in spec.linkages] + [{"metric": m} for m in spec.metrics]
    asked += [{"size": size} for size in spec.sizes or ()]
    for index, fixed in enumerate(asked):
        for level in (1, 2, 3) if len(SEEDS) > 8 else (index % 3 + 1,):
            built = item(family, level, index, **fixed)
            check(built)
            stated = built.given | {"size": len(built.given["labels"])}
            assert all(stated.get(name, value) == value for name, value in fixed.items())
    if not asked:
        assert spec.objection(Constraints(size=5))
        with pytest.raises(Refusal):
            item(family, linkage="single")
