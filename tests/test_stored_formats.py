"""What users have stored must open in every later release. Never regenerate these samples."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from time import monotonic

import msgspec
import pytest

from quizgen import Refusal, grade, load_items
from quizgen.exams import exam
from quizgen.export.json_items import encode_item, item_data
from quizgen.stored import StoredFormat, decode_file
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


def holds(new, old):
    """Whether every stored value is still there, in its place."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def without_copies(data):
    """The plain-text copies are made afresh, and may be laid out differently."""
    if isinstance(data, list):
        return list(map(without_copies, data))
    if not isinstance(data, dict):
        return data
    copies = ["prompt", "solution", "feedback"]
    if "letter" in data and data["body"][0]["type"] == "dendrogram":
        copies.append("text")
    return {key: without_copies(value) for key, value in data.items() if key not in copies}


def test_no_stored_field_is_passed_over():
    items = json.loads((FORMAT_1 / "items.json").read_bytes())["items"]
    again = [json.loads(encode_item(item)) for item in load_items(FORMAT_1 / "items.json")]
    assert holds(again, without_copies(items))
    old = json.loads((FORMAT_1 / "exam.json").read_bytes())
    loaded = exam.load(FORMAT_1 / "exam.json")
    assert holds(msgspec.to_builtins(loaded.heading), old["heading"])
    for version, before in zip(
        map(exam.decode_version, loaded.versions), old["versions"], strict=True
    ):
        questions = [json.loads(asked.encoded()) for asked in version.questions]
        assert holds(
            msgspec.to_builtins(version) | {"questions": questions}, without_copies(before)
        )


def rows(path, table):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(f"SELECT * FROM {table}").fetchall()


def test_upgraded_progress_keeps_every_row_and_knows_its_habits_by_id(tmp_path):
    old, new = FORMAT_1 / "progress.sqlite3", tmp_path / "progress.sqlite3"
    store = Store(Path(shutil.copy(old, new)))
    for table in ("items", "standings", "mocks"):
        assert rows(new, table) == rows(old, table)
    assert [row[:-1] for row in rows(new, "answers")] == rows(old, "answers")
    made = {turn.mistake.id for turn in store.missed(9)}
    assert (
        {habit.id for habit in store.habits()} == {row[-1] for row in rows(new, "answers")} == made
    )
    before = [json.loads(state) for _, state in rows(old, "habits")]
    assert holds(msgspec.to_builtins(store.habits()), before)
    Store(tmp_path / "fresh.sqlite3")
    for table in ("answers", "habits"):
        layout = f"pragma_table_info('{table}')"
        assert rows(new, layout) == rows(tmp_path / "fresh.sqlite3", layout)


def test_old_progress_that_cannot_be_written_is_still_read(tmp_path, monkeypatch):
    path = Path(shutil.copy(FORMAT_1 / "progress.sqlite3", tmp_path))
    connect = sqlite3.connect

    def read_only(name, **options):
        return connect(f"file:{name}?mode=ro" if name == path else name, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    store = Store(path)
    assert (summarise(store).attempts, "nothing is being saved" in store.notice) == (3, True)
    assert path.read_bytes() == (FORMAT_1 / "progress.sqlite3").read_bytes()


def test_json_is_upgraded_step_by_step():
    class Third(msgspec.Struct):
        format: int
        c: int

    steps = (lambda x: x.update(b=x.pop("a")), lambda x: x.update(c=x.pop("b")))
    for text in (b'{"format": 1, "a": 7}', b'{"format": 2, "b": 7}', b'{"format": 3, "c": 7}'):
        assert decode_file(text, Third, StoredFormat(steps), "it") == Third(3, 7)
