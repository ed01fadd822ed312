"""Follow-through as an instructor and a student meet it."""

import csv

import pytest
from file_samples import written
from study_samples import StoppedClock

from quizgen.exams import exam
from quizgen.plain_mode.mock import sit_mock
from quizgen.study.mock.activity import MockActivity
from quizgen.study.mock.sitting import Mock
from quizgen.study.store import Store

PLAN = """negative_marking = true
[[questions]]
parts = ["merge-height", "pick-tree"]
linkage = "single"
points = 6
"""


def with_complete_linkage(tasks):
    """The two answers of a student who confuses the linkages, if the paper offers both."""
    answers = [
        next((m.text for m in task.item.mistakes if m.id == "other-linkage"), None)
        for task in tasks
    ]
    return answers if all(answers) else None


@pytest.fixture
def plan(tmp_path):
    return written(tmp_path, "p.toml", PLAN)


def test_a_class_is_marked_with_follow_through(quizgen, tmp_path, plan):
    quizgen("exam", plan, "--versions", 12, "--seed", 1, "--format", "json", "-o", "e")
    folder = tmp_path / "e/instructor"
    papers = map(exam.decode_version, exam.load(folder / "exam.json").versions)
    paper = next(each for each in papers if with_complete_linkage(each.tasks()))
    height, tree = with_complete_linkage(paper.tasks())
    rows = {
        "Ann": (height, tree),
        "Bo": ("", tree),
        "Cy": (height, f"{tree} points: 1"),
        "Di": (f"{height} points: 1", tree),
    }
    lines = [f"{name},{paper.code},{a},{b}" for name, (a, b) in rows.items()]
    written(tmp_path, "in.csv", "\n".join(["student,version,q1a,q1b", *lines]))
    quizgen("grade", "e", "in.csv", "--feedback", "html")

    with (folder / "scores.csv").open(encoding="utf-8-sig") as file:
        scores = list(csv.DictReader(file))
    assert [float(row["total"]) for row in scores] == [3, -1, 1, 4]
    noted = ["following through from part (a)" in row["notes"] for row in scores]
    assert noted == [True, False, False, True]
    sheet = next((folder / "feedback").glob("*Ann*")).read_text("utf-8")
    assert "These marks are for following through from part (a)." in sheet
    assert "Follow-through" in (folder / "report.html").read_text("utf-8")


def test_a_mock_is_marked_with_follow_through(plan):
    store, said = Store(), []
    mocks = (Mock.open(str(plan), store, StoppedClock(), seed=str(seed)) for seed in range(40))
    mock = next(each for each in mocks if with_complete_linkage(each.tasks))
    sit_mock(MockActivity(mock), iter(with_complete_linkage(mock.tasks)), said.append)
    text = " ".join(" ".join(said).split())
    assert "Followed through." in text
    assert "following through from part (a)" in text
    assert text.endswith("Score: 3/6")
    assert store.recent_credit(5) == [0]
