"""Building, ids, selections and the audit."""

import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from samples import FAMILIES, item

from quizgen.answers import NumberKey
from quizgen.audit.run import audit
from quizgen.errors import Refusal
from quizgen.export.json_items import document, encode_item, flowing, load_items
from quizgen.items import catalogue
from quizgen.items.build import identity, rebuild
from quizgen.items.grading import grade
from quizgen.items.selection import Selection, constraints, generate, stream
from quizgen.options import values
from quizgen.scenarios.own_data import dataset


def test_the_catalogue_is_whole():
    assert len(FAMILIES) == 57
    assert len({family.kind for family in catalogue.families()}) == 8


@pytest.mark.parametrize("family", FAMILIES)
def test_a_small_audit_passes(family):
    (report,) = audit([catalogue.family_named(family)], 24, "test")
    assert report.problems == []


@pytest.mark.parametrize("family", FAMILIES)
def test_items_teach_and_survive_storage(family):
    for level in (1, 2, 3):
        built = item(family, level)
        assert built.answer.kind == catalogue.family_named(family).kind
        assert rebuild(built.id.upper()) == built
        assert load_items(document([encode_item(built)])) == [built]
        assert len(set(built.hints)) == 2
        assert flowing(built.working[:1]).startswith("Method.")
        assert flowing(built.working[-1:]).startswith("Check.")
        choice = item(family, level, choices=4)
        assert choice.given == built.given
        assert sum(option.correct for option in choice.options) == 1


def test_a_typed_mistake_gets_its_options_feedback():
    written, choice = item("merge-height"), item("merge-height", choices=5)
    for option in (option for option in choice.options if option.mistake):
        verdict = grade(written, flowing(option.body))
        assert (verdict.mistake.id, verdict.feedback) == (option.mistake, option.why)


@pytest.mark.parametrize("family", ["merge-height", "silhouette", "cut-count", "cost"])
def test_ranges_are_equal_and_one_holds_the_key(family):
    for seed in range(30):
        built = item(family, seed % 3 + 1, seed, ranges=True)
        spans = [(option.about["low"], option.about["high"]) for option in built.options]
        assert spans[0][0] is spans[-1][1] is None
        assert len({round(high - low, 6) for low, high in spans[1:-1]}) == 1
        edges = [-math.inf, *(high for _, high in spans[:-1]), math.inf]
        holds = [low < built.answer.value < high for low, high in pairwise(edges)]
        assert holds == [option.correct for option in built.options]
        assert sum(option.correct for option in built.options) == 1


def test_a_mistyped_id_is_refused():
    good = item("cut-k").id
    with pytest.raises(Refusal, match="another release"):
        rebuild(good[:-4] + ("x" if good[-4] != "x" else "y") + good[-3:])
    with pytest.raises(Refusal, match="not an item id"):
        rebuild("cut-k")


def test_workers_do_not_change_the_items():
    selection = Selection(families=["cost", "cut-k"], level=1, count=120, seed="1")
    alone = list(map(identity, stream(selection)))
    assert list(generate(selection, identity, workers=2)) == alone
    assert len(set(alone)) == 120


def test_more_items_than_exist_are_refused():
    with pytest.raises(Refusal, match="different items exist"):
        data = dataset("points", list("ABCD"), [[0], [2], [6], [15]], ["x"])
        list(stream(Selection(families=["cut-k"], level=1, count=50, seed="1", data=data)))


def test_a_default_quiz_spans_the_topics_and_levels():
    items = list(stream(Selection(seed="1")))
    assert {each.topic for each in items} == set(catalogue.TOPICS)
    assert {each.level for each in items} == {1, 2, 3}


def test_a_topic_drops_the_families_that_do_not_suit():
    fixed = constraints(None, "Ward", None)
    names = {family.name for family in Selection(topics=["linkage"], fixed=fixed).eligible}
    assert "merge-height" in names
    assert "tied-merges" not in names


def test_key_positions_are_independent():
    keys = [
        each.right_text
        for each in stream(Selection(["partitions"], count=200, choices=3, seed="1"))
    ]
    assert min(Counter(keys).values()) > 45


def faulty_audit(monkeypatch, spoil, count=60):
    """Audits merge-height with each of its questions passed through `spoil`."""
    sound = catalogue.family_named("merge-height")

    def ask(*arguments):
        question = sound.ask(*arguments)
        return question and spoil(question)

    monkeypatch.setattr(catalogue, "family_named", lambda name: replace(sound, ask=ask))
    (report,) = audit([sound], count, "test")
    return " ".join(report.problems)


def test_the_audit_catches_a_key_that_is_always_the_largest(monkeypatch):
    def spoil(question):
        lower = [m for m in question.mistakes if m.answer < question.key.value]
        return replace(question, mistakes=lower, vary=lambda x, chance: x * chance.uniform())

    assert "leads chance" in faulty_audit(monkeypatch, spoil)


def test_the_audit_catches_repeats(monkeypatch):
    hidden = ("labels", "points", "matrix", "similarity")
    assert "different items" in faulty_audit(monkeypatch, lambda q: replace(q, withheld=hidden))


def test_the_audit_catches_a_crash(monkeypatch):
    assert "UndefinedError" in faulty_audit(monkeypatch, lambda q: replace(q, facts={}), 3)


def test_the_audit_catches_a_family_that_is_not_repeatable(monkeypatch):
    ticks = iter(range(10**6))
    assert "not repeatable" in faulty_audit(
        monkeypatch, lambda q: replace(q, given={**q.given, "x": next(ticks)}), 3
    )


def test_the_audit_catches_a_mistake_that_is_right(monkeypatch):
    monkeypatch.setattr(values, "telling_mistakes", lambda key, mistakes: mistakes)

    def spoil(question):
        question.mistakes[0].answer = question.key.value
        return replace(question, key=NumberKey(question.key.value, 2))

    assert "not recognised" in faulty_audit(monkeypatch, spoil, 3)
