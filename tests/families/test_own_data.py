"""Asking about a user's own data."""

import math
from fractions import Fraction
from functools import partial

import pytest
from file_samples import read_as_file
from key_check import check
from samples import FAMILIES

from quizgen.audit.checks import faults, slow_faults
from quizgen.errors import Refusal
from quizgen.items import catalogue
from quizgen.items.build import rebuild
from quizgen.items.selection import Selection, stream
from quizgen.render.text import plain
from quizgen.scenarios.own_data import dataset

NAMES = ("Washington, D.C.", "Korea (South)", "北京", "a:b @ c", "Stoke at Trent", "Zoë", "<b>")


@pytest.fixture
def read(tmp_path):
    return partial(read_as_file, tmp_path)


@pytest.mark.parametrize("form", ["points", "similarity"])
@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_asks_fairly_about_own_data_or_says_why(read, family, form):
    points = [(1, 2.5), (2, 7), (9, 3), (14.25, 11), (6, 17), (20, 1), (31, 22)]
    data = read("\n".join(f"{name}\t{x}\t{y}" for name, (x, y) in zip(NAMES, points, strict=True)))
    if form == "similarity":
        rows = [[1 - Fraction(round(math.dist(p, q) * 2), 100) for q in points] for p in points]
        data = dataset(form, list(NAMES), rows, [])
    try:
        built = next(stream(Selection(families=[family], count=1, seed="1", data=data)))
    except Refusal as refusal:
        assert not isinstance(refusal, catalogue.BrokenFamily)
        assert family in str(refusal)
        assert family not in ("cut-k", "merge-height", "build-tree", "redraw", "silhouette")
        return
    check(built)
    assert "similarity" not in built.given or "1 − similarity" in plain(built.question, 999)
    assert set(built.given["labels"]) <= set(NAMES)
    assert [*faults(built), *slow_faults(built)] == []
    assert rebuild(built.id, data) == built
    with pytest.raises(Refusal, match="--data"):
        rebuild(built.id)
