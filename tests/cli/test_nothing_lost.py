"""No command replaces a file unasked, hangs when a process is killed, or leaves litter."""

import os
import signal
import subprocess
import sys
import time

import pytest

import quizgen as api
from quizgen.items.workers import in_order

posix = pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("generate --count 1 -o notes.md", "notes.md"),
        ("generate --count 1 --split -o notes.md", "notes-solutions.md"),
        ("solve d.csv -o notes.md", "notes.md"),
        ("progress --export notes.csv", "notes.csv"),
    ],
)
def test_a_file_is_replaced_only_with_force(quizgen, tmp_path, command, name):
    (tmp_path / "d.csv").write_text("1\n4\n9", "utf-8")
    (tmp_path / name).write_text("mine", "utf-8")
    assert "--force" in quizgen(*command.split(), status=2)
    assert {path.name for path in tmp_path.iterdir()} == {"d.csv", name}
    assert (tmp_path / name).read_text("utf-8") == "mine"
    quizgen(*command.split(), "--force")
    assert (tmp_path / name).read_text("utf-8") != "mine"


def test_the_api_replaces_other_content_only_with_force(tmp_path):
    first, second = api.generate(count=2)
    for _ in range(2):
        api.export_items(first, tmp_path / "a.json")
    with pytest.raises(api.Refusal, match="force=True"):
        api.export_items(second, tmp_path / "a.json")
    api.export_items(second, tmp_path / "a.json", force=True)
    assert api.load_items(tmp_path / "a.json") == [second]


def test_an_exam_fills_the_current_folder_and_keeps_it(quizgen, tmp_path):
    before = tmp_path.stat().st_ino
    command = ("exam", "srm", "--versions", 1, "--format", "text", "-o", ".")
    quizgen(*command)
    assert tmp_path.stat().st_ino == before
    assert {path.name for path in tmp_path.iterdir()} == {"instructor", "papers"}
    assert "exists already" in quizgen(*command, status=2)


def test_negative_marking_is_not_dropped_on_the_way_to_an_lms(quizgen, tmp_path):
    plan = 'negative_marking = true\n[[questions]]\nfamily = "statements"'
    (tmp_path / "p.toml").write_text(plan, "utf-8")
    said = quizgen("exam", "p.toml", "--versions", 1, "--format", "canvas", "-o", "e", status=2)
    assert "negative marking" in said


def dying(task):
    if task == 30:
        os.kill(os.getpid(), signal.SIGKILL)
    return bytes(100_000)


@posix
def test_a_killed_worker_is_reported():
    with pytest.raises(api.Refusal, match="killed"):
        list(in_order(dying, range(99), 99, workers=2, worth_a_worker=5))


@posix
def test_a_killed_build_leaves_no_folder_and_no_worker(tmp_path):
    script = (
        "import pathlib, time, quizgen.exams.job as o, quizgen.export.formats as f\n"
        "ticks = []\n"
        "def tick():\n"
        "    ticks.append(1)\n"
        "    if len(ticks) == 15: print(flush=True); time.sleep(60)\n"
        "o.ExamJob.prepare('srm', 12).fill(pathlib.Path('e'), f.FORMATS['text'], tick)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE
    ) as build:
        assert build.stdout.readline()
        build.kill()
        start = time.monotonic()
        assert build.stdout.read() == b""  # The workers hold this pipe until they end.
    assert time.monotonic() - start < 50
    assert list(tmp_path.iterdir()) == []
