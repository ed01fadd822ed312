"""Every family's keys, against the independent oracle."""

import json
import os

import pytest
from oracle import solver
from oracle.basics import members, sets
from samples import FAMILIES, item

from quizgen.errors import Refusal
from quizgen.export.json_items import encode_item
from quizgen.items import catalogue
from quizgen.scenarios.draw import Constraints

SEEDS = range(int(os.environ.get("QUIZGEN_TEST_SEEDS", 8)))


def check(built):
    data = json.loads(encode_item(built))
    expected = solver(data["family"])(data["given"])
    kind, value, options = data["answer"]["kind"], data["answer"]["value"], data["options"]
    if kind in ("choice", "select"):
        claims = [option["about"] for option in options]
        right = [o["letter"] for o in options if expected(o["about"], claims)]
        assert right == list(value) == [o["letter"] for o in options if o["correct"]], built.id
    elif kind in ("number", "numbers"):
        assert value == pytest.approx(expected, abs=1e-9), built.id
    elif kind == "history":
        assert list(map(members, value)) == list(map(members, expected)), built.id
        assert [m["height"] for m in value] == pytest.approx([m["height"] for m in expected])
    elif kind == "order":
        assert tuple(value) in expected, built.id
        assert all((tuple(o["text"].split()) in expected) == o["correct"] for o in options)
    else:
        assert (sets(value) if kind == "partition" else frozenset(value)) == expected, built.id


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
