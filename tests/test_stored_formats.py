"""What users have stored must open in every later release. Never regenerate these samples."""

import shutil
from pathlib import Path
from time import monotonic

import pytest

from quizgen import Refusal, grade, load_items
from quizgen.exams import exam
from quizgen.export.json_items import item_data
from quizgen.study.mock.sitting import Mock
from quizgen.study.progress.summary import summarise
from quizgen.study.store import Store

FORMAT_1 = Path(__file__).parent / "data/format-1"


def test_items_open_show_and_grade():
    items = load_items(FORMAT_1 / "items.json")
    assert len({item.answer.kind for item in items}) == 8
    for item in items:
        assert "Method." in item_data(item)["solution"]
        assert grade(item, item.right_text).score == 1
        assert grade(item, item.mistakes[0].text).mistake == item.mistakes[0]


def test_an_exam_opens():
    paper = exam.decode_version(exam.load(FORMAT_1 / "exam.json").versions[1])
    assert [task.label for task in paper.tasks()] == ["1", "2a", "2b"]


def test_progress_opens(tmp_path):
    store = Store(Path(shutil.copy(FORMAT_1 / "progress.sqlite3", tmp_path)))
    progress = summarise(store)
    assert (progress.attempts, len(progress.recurring_mistakes), len(store.missed(9))) == (3, 1, 3)
    assert Mock.open("sample", store, monotonic).sitting.answers == ["7", "", ""]


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "new.json").write_text('{"format": 2}', "utf-8")
    for load in (load_items, exam.load):
        with pytest.raises(Refusal, match="Upgrade"):
            load(tmp_path / "new.json")
