"""One job for each library that we depend on. CI also runs these on the lowest versions allowed."""

import asyncio
import importlib
import json
import time
from pathlib import Path

import pytest

from quizgen.core.exact import sqrt
from quizgen.study.home import HomeActivity
from quizgen.study.session import Session
from quizgen.study.store import Store

DATA = Path(__file__).parent / "data"


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.html", "a.xml", "a.apkg"])
def test_a_sheet_in_each_kind_of_file(quizgen, tmp_path, name):
    quizgen("generate", "--family", "cut-k", "--count", 2, "-o", name)
    assert (tmp_path / name).stat().st_size > 2000


def test_an_exam_from_a_roster_to_its_scores(quizgen, tmp_path):
    roster = DATA / "files/cp1250.csv"
    quizgen("exam", DATA / "files/quiz.toml", "--roster", roster, "-o", "e")
    (tmp_path / "r.csv").write_text("name;q1;q2\nJiří Dvořák;a;a, b", "utf-8")
    assert "Marked 1 of 1" in quizgen("grade", "e", "r.csv")
    assert (tmp_path / "e/papers/all-double-sided.pdf").exists()


def test_a_spreadsheet_and_wide_data(quizgen, tmp_path):
    assert "Zoë" in quizgen("solve", DATA / "points.xlsx")
    (tmp_path / "w.csv").write_text("\n".join(",".join([x] * 121) for x in "014"), "utf-8")
    assert json.loads(quizgen("solve", "w.csv", "--json"))["merges"][0]["height"] == 11


def test_practice_is_recorded(quizgen):
    quizgen("practice", "--family", "cut-count", "--count", 2, stdin="1\n1\n")
    assert json.loads(quizgen("progress", "--json"))["attempts"] == 2
    assert "pass" in quizgen("audit", "--family", "cut-k", "--count", 9)


def test_a_sign_that_floats_cannot_settle():
    assert sqrt(10**18 + 1) + sqrt(10**18 - 1) < 2 * 10**9


def test_the_app_opens_a_quiz():
    async def first_screen():
        session = Session(HomeActivity(Store(), time.monotonic))
        app = importlib.import_module("quizgen.tui.app").QuizgenApp(session)
        async with app.run_test() as pilot:
            await pilot.press("enter")
            await pilot.pause()
            return app.export_screenshot()

    assert "Answer" in asyncio.run(first_screen())
