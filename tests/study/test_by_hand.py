"""Answering by hand, without a screen."""

import pytest
from samples import item
from study_samples import quiz_on

from quizgen.items.grading import grade
from quizgen.study import actions
from quizgen.study.builders import builder_for
from quizgen.study.practice.activity import QuizActivity
from quizgen.study.session import Session


@pytest.mark.parametrize("family", ["cut-k", "redraw", "build-tree"])
def test_a_builder_starts_from_what_is_typed(family):
    built = item(family, 1)
    assert grade(built, builder_for(built, built.right_text).text).score == 1
    assert builder_for(built, "?!").text == builder_for(built).text


@pytest.mark.parametrize(
    ("typed", "leave", "is_written"),
    [("", actions.Back(), True), ("?!", actions.Back(), False), ("?!", actions.UseAnswer(), True)],
)
def test_backing_out_keeps_the_work_unless_something_was_typed(typed, leave, is_written):
    session = Session(QuizActivity(quiz_on("cut-k", 1)))
    for action in (actions.Write(typed), actions.AnswerByHand(), actions.Pick(0), actions.Pick(1)):
        by_hand = session.act(action).view
    built = by_hand.answer.removeprefix("Answer: ")
    assert session.act(leave).view.box.text == (built if is_written else typed)
