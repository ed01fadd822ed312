"""The lab, without a screen."""

from fractions import Fraction
from random import Random

import pytest
from samples import groups

from quizgen.errors import Refusal
from quizgen.scenarios.own_data import dataset
from quizgen.study import actions
from quizgen.study.lab.activity import LabActivity
from quizgen.study.lab.presets import PRESETS
from quizgen.study.lab.quizzing import quiz_selection
from quizgen.study.lab.state import Lab
from quizgen.study.practice.quiz import Quiz
from quizgen.study.session import Session
from quizgen.study.store import Store


def test_the_presets_show_what_they_claim():
    lab = {preset.name: Lab.of_preset(i) for i, preset in enumerate(PRESETS)}
    assert lab["blobs"].clusters == lab["blobs"].rival_tree.cut_k(3) == groups("ABCD EFG HIJ")
    assert lab["bridge"].clusters == groups("ABCDEFGHI J") != lab["bridge"].rival_tree.cut_k(2)
    assert lab["rings"].clusters == groups("AB CDEFGHIJKLMN")
    assert lab["outlier"].remove().clusters == groups("BCD EFG")
    assert lab["inversion"].tree.inversions == [2]
    tie = lab["tie"].selecting(2)
    assert tie.telling_ties == [1]
    assert tie.move(-1, 0).clusters != tie.move(1, 0).clusters
    by_shape = lab["profiles"].next_metric().next_metric().next_metric().next_metric()
    assert (lab["profiles"].clusters, by_shape.clusters) == (groups("ABC DEF"), groups("ACD BEF"))


@pytest.mark.parametrize("preset", range(len(PRESETS)))
def test_the_lab_survives_any_changes_and_becomes_a_quiz(preset):
    lab, rng = Lab.of_preset(preset), Random(preset)
    assert Quiz(quiz_selection(lab), Store()).turn.item.given["labels"][0] in lab.data.labels
    changes = "add remove rotate next_linkage next_metric next_rival toggle_standardise".split()  # noqa: SIM905
    for _ in range(150):
        try:
            lab = getattr(lab.move(rng.randint(-1, 1), rng.randint(-1, 1)), rng.choice(changes))()
        except Refusal:
            lab = lab.selecting(rng.randrange(9)).cut_by(rng.choice((-1, 1)))
        assert len(lab.clusters) == len(lab.rival_tree.cut_k(lab.k)) == lab.k


def test_the_lab_finds_a_tie_in_decimals():
    lab = Lab.of_data(dataset("points", list("ABC"), [[Fraction(i, 10)] for i in (1, 2, 3)], ["x"]))
    assert (lab.telling_ties, lab.clusters) == ([1], groups("AB C"))


def test_a_change_of_viewpoint_does_not_cluster_again():
    lab = Lab.of_preset()
    assert lab.cut_by(1).selecting(3).next_panel().rotate().clustering is lab.clustering


def test_the_lab_says_when_a_metric_changes_the_linkage():
    inversion = [preset.name for preset in PRESETS].index("inversion")
    reply = Session(LabActivity(Lab.of_preset(inversion), Store())).act(actions.NextMetric())
    assert "average · manhattan" in reply.view.settings
    assert "centroid linkage needs Euclidean distance" in reply.notices[0].text
