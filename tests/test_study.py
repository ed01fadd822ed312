"""Progress, the tutor, mocks and the lab, without a screen."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from samples import groups, item

from quizgen.errors import Refusal
from quizgen.items.catalogue import TOPICS
from quizgen.items.grading import grade
from quizgen.items.selection import Selection, stream
from quizgen.render.text import plain
from quizgen.study.builders import builder_for
from quizgen.study.lab import Lab
from quizgen.study.lessons import lesson
from quizgen.study.mock import Mock
from quizgen.study.presets import PRESETS
from quizgen.study.progress import summarise
from quizgen.study.quiz import Quiz
from quizgen.study.store import NotSaved, Store, progress_path
from quizgen.study.turn import Turn


def right(built, hints=0):
    return Turn(built, hints).answered(built.right_text)


def wrong(built):
    return Turn(built).answered(built.mistakes[0].text)


def sit(quiz, respond=lambda built: built.right_text):
    while True:
        quiz.answer(respond(quiz.turn.item))
        if not quiz.advance():
            return [turn.item for turn in quiz.turns]


def test_a_new_student_meets_every_topic_at_level_1():
    items = sit(Quiz.adaptive(Selection(seed="1"), Store()))
    assert [each.topic for each in items[:9]] == list(TOPICS)
    assert {each.level for each in items} == {1}


def test_the_level_follows_performance():
    store = Store()
    selection = Selection(families=["cut-k"], count=5, seed="1")
    assert [each.level for each in sit(Quiz.adaptive(selection, store))] == [1, 2, 2, 3, 3]
    store.record([wrong(item("cut-k", 3))] * 2)
    assert store.standings()["cut-k"].level == 2


def test_hints_lower_the_credit_and_hold_the_level():
    store = Store()
    store.record([right(item("cut-k", 1), hints) for hints in (1, 2)])
    assert store.recent_credit(2) == [0.4, 0.7]
    assert store.standings()["cut-k"].level == 1


def test_a_review_falls_due_and_comes_first():
    now = [datetime(2027, 1, 1, tzinfo=UTC)]
    store = Store(clock=lambda: now[0])
    store.record([right(item("nested", 1))])
    fresh = summarise(store)
    now[0] += timedelta(days=30)
    assert (fresh.reviews_due, summarise(store).reviews_due) == ([], ["nested"])
    assert summarise(store).mastery < fresh.mastery
    assert Quiz.adaptive(Selection(), store).turn.item.family == "nested"


def test_a_mistake_is_probed_reported_and_cleared():
    store = Store()

    def forgetful(built):
        return next(
            (m.text for m in built.mistakes if m.id == "forgets-singletons"), built.right_text
        )

    sit(Quiz.adaptive(Selection(["partitions"], count=5, seed="3"), store), forgetful)
    (habit,) = summarise(store).recurring_mistakes
    assert habit.name == "You forgot the clusters of one"
    drilled = sit(Quiz.drill(habit, store))
    assert all(habit.name in [m.name for m in each.mistakes] for each in drilled)
    assert summarise(store).recurring_mistakes == []


def test_two_apps_at_once_lose_nothing():
    first, second = Store(progress_path()), Store(progress_path())
    for store in (first, second, first):
        store.record([right(item("cut-k"))])
    assert summarise(second).attempts == len(first.answers()) == 3


def test_a_full_disk_leaves_the_question_open():
    quiz = Quiz(Selection(families=["pick-tree"], count=30), Store(progress_path()))
    quiz.store._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(NotSaved, match="full"):
        sit(quiz)
    assert not quiz.turn.closed
    assert summarise(quiz.store).attempts == len(quiz.store.answers()) == len(quiz.closed_turns)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_kill_loses_nothing_that_was_marked(quizgen):
    answers = [
        each.right_text for each in stream(Selection(families=["cut-k"], count=40, seed="1"))
    ]
    command = [
        sys.executable,
        "-m",
        "quizgen",
        "practice",
        "--family=cut-k",
        "--count=40",
        "--seed=1",
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as app:
        app.stdin.write("\n".join(answers) + "\n")
        app.stdin.flush()
        seen = 0
        for line in app.stdout:
            seen += line.startswith("Correct")
            if seen == 5:
                app.send_signal(signal.SIGKILL)
    assert json.loads(quizgen("progress", "--json"))["attempts"] >= seen >= 5


@pytest.mark.parametrize("fault", ["damaged", "newer quizgen"])
def test_a_bad_file_is_left_untouched(quizgen, fault):
    Store(progress_path())._db.close()
    if fault == "damaged":
        progress_path().write_bytes(b"not a database" * 100)
    else:
        sqlite3.connect(progress_path()).execute("PRAGMA user_version = 99")
    before = progress_path().read_bytes()
    assert fault in quizgen("progress", status=2)
    assert "Score: 1/1" in quizgen(
        "practice",
        "--family=cut-k",
        "--count=1",
        "--seed=1",
        stdin=next(stream(Selection(families=["cut-k"], seed="1"))).right_text,
    )
    assert progress_path().read_bytes() == before


def test_a_student_who_misses_everything_still_moves_on():
    quiz = Quiz.adaptive(Selection(seed="1"), Store())
    while True:
        quiz.answer(quiz.turn.item.mistakes[-1].text)
        if not quiz.advance():
            break
    assert len({turn.item.family for turn in quiz.turns}) >= 4


def test_export_and_reset(quizgen, tmp_path):
    Store(progress_path()).record([wrong(item("cut-k"))])
    quizgen("progress", "--export", "all.csv")
    assert item("cut-k").id in (tmp_path / "all.csv").read_text("utf-8-sig")
    assert "Not right" in quizgen("progress", "--missed")
    assert "Nothing was deleted" in quizgen("progress", "--reset")
    assert "is reset" in quizgen("progress", "--reset", stdin="yes\n")
    assert "from 0 answers" in quizgen("progress")


def test_a_mock_resumes_and_counts_once():
    store = Store(progress_path())
    mock = Mock.open("data-mining", store, negative_marking=True)
    first, second = (task.item for task in mock.tasks[:2])
    mock.write(first.right_text)
    mock.go(1)
    mock.write(second.mistakes[0].text)
    resumed = Mock.open("data-mining", Store(progress_path()))
    assert (resumed.sitting.place, resumed.sitting.answers[0]) == (1, first.right_text)
    assert store.answers() == []
    for each in (resumed, mock):
        each.hand_in()
    assert (resumed.score_text, len(store.answers())) == ("2/27", 2)
    assert store.unfinished_mock("data-mining") is None


def test_a_late_answer_is_not_kept():
    mock = Mock.open("srm", Store())
    mock.allowed = 0
    mock.write("a")
    assert mock.sitting.answers[0] == ""


def test_a_plain_mock_gives_feedback_only_at_the_end(quizgen):
    keys = [task.item.right_text for task in Mock.open("srm", Store(), seed="1").tasks]
    paused = quizgen("mock", "--seed", 1, stdin="\n".join(["?", *keys[:4]]))
    assert "Correct" not in paused
    assert "clock is stopped" in paused
    assert quizgen("mock", "--seed", 1, stdin="\n".join(["skip", *keys[5:]])).endswith(
        "Score: 9/10\n"
    )


@pytest.mark.parametrize("topic", TOPICS)
def test_each_topic_has_a_lesson_with_an_example(topic):
    before, _, example = plain(lesson(topic)[1]).partition("A worked example")
    assert len(before) > 300
    assert "Method." in example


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
    assert Quiz(lab.as_quiz(), Store()).turn.item.given["labels"][0] in lab.data.labels
    changes = "add remove rotate next_linkage next_metric next_rival toggle_standardise".split()  # noqa: SIM905
    for _ in range(150):
        try:
            lab = getattr(lab.move(rng.randint(-1, 1), rng.randint(-1, 1)), rng.choice(changes))()
        except Refusal:
            lab = lab.selecting(rng.randrange(9)).cut_by(rng.choice((-1, 1)))
        assert len(lab.clusters) == len(lab.rival_tree.cut_k(lab.k)) == lab.k


@pytest.mark.parametrize("family", ["cut-k", "redraw", "build-tree"])
def test_a_builder_starts_from_what_is_typed(family):
    built = item(family, 1)
    assert grade(built, builder_for(built, built.right_text).text).score == 1
    assert builder_for(built, "?!").text == builder_for(built).text
