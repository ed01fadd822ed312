"""Quizzes and mocks, line by line."""

import pytest
from study_samples import StoppedClock, quiz_on

from quizgen.errors import Refusal
from quizgen.items.selection import Selection
from quizgen.plain_mode.mock import sit_mock
from quizgen.plain_mode.quiz import take_quiz
from quizgen.study.mock.activity import MockActivity
from quizgen.study.mock.sitting import Mock
from quizgen.study.practice.activity import QuizActivity
from quizgen.study.practice.quiz import Quiz
from quizgen.study.store import Store, progress_path


def test_a_plain_mock_gives_feedback_only_at_the_end(quizgen):
    keys = [
        task.item.right_text for task in Mock.open("srm", Store(), StoppedClock(), seed="1").tasks
    ]
    paused = quizgen("mock", "--seed", 1, stdin="\n".join(["?", *keys[:4]]))
    assert "Correct" not in paused
    assert "clock is stopped" in paused
    assert quizgen("mock", "--seed", 1, stdin="\n".join(["skip", *keys[5:]])).endswith(
        "Score: 9/10\n"
    )


def test_a_quiz_obeys_each_command():
    quiz, said = quiz_on("cut-k", 1, 2), []
    lines = ["?!", "hint", "hint", "hint", "lesson", quiz.turn.item.right_text, "another", "quit"]
    take_quiz(QuizActivity(quiz), iter(lines), said.append)
    text = "\n".join(said)
    for words in ("did not count", "Hint 2.", "No more hints.", "A worked example", "Correct."):
        assert words in text
    assert (text.count("Question 2 of 2"), said[-1]) == (2, "\nScore: 1/1")


def test_a_flag_holds_a_mock_open_after_its_last_question():
    mock, said = Mock.open("srm", Store(), StoppedClock(), seed="1"), []
    sit_mock(MockActivity(mock), iter(["back", "flag", "go 10", "skip"]), said.append)
    assert "Flagged: 1. Go back to one, or hand in." in said[-2]
    assert not mock.is_handed_in


def test_an_answer_that_cannot_be_saved_is_an_error():
    quiz = Quiz(Selection(families=["pick-tree"], count=30), Store(progress_path()))
    quiz.store._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Refusal, match="full"):
        take_quiz(QuizActivity(quiz), iter("a" * 30), lambda text: None)
