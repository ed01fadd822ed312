import asyncio
import os
from pathlib import Path
from random import Random

import pytest
from quizgen.tui import layout
from quizgen.tui.app import QuizgenApp, action_names
from samples import FAMILIES, item

from quizgen.errors import Refusal
from quizgen.items.selection import Selection
from quizgen.render.canvas import widest
from quizgen.render.text import is_prose
from quizgen.study.keys import remapped_keys
from quizgen.study.lab import Lab
from quizgen.study.mock import Mock
from quizgen.study.quiz import Quiz
from quizgen.study.store import Store

SNAPSHOTS = Path(__file__).parent / "snapshots"


def drive(activity, script, size=(80, 24), store=None, keys=None):
    """`script` gets the pilot, and a function that gives the screen's text."""
    app = QuizgenApp(store or getattr(activity, "store", Store()), activity, keys)

    def text():
        return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips())

    async def session():
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await script(pilot, text)

    asyncio.run(session())


async def snapshot(pilot, text, name):
    """Set QUIZGEN_UPDATE=1 to accept a change."""
    await pilot.pause()
    body = "\n".join(text().splitlines()[:-1]) + "\n"  # The footer is Textual's to draw.
    if os.environ.get("QUIZGEN_UPDATE"):
        (SNAPSHOTS / f"{name}.txt").write_text(body, "utf-8")
    assert body == (SNAPSHOTS / f"{name}.txt").read_text("utf-8")


async def answer(pilot, text):
    pilot.app.screen.query_one("#answer").value = text
    await pilot.press("enter")


async def click_on(pilot, text, word):
    lines = text().splitlines()
    row = max(i for i, line in enumerate(lines) if word in line and "Answer" not in line)
    await pilot.click(offset=(lines[row].index(word) + 1, row))


def quiz_on(family, level, count=1):
    return Quiz(Selection(families=[family], level=level, count=count, seed="1"), Store())


@pytest.mark.parametrize("family", FAMILIES)
def test_one_figure_fits_80_by_24_at_levels_1_and_2(family):
    for level in (1, 2):
        for seed in range(8):
            built = item(family, level, seed, choices=(None, 4)[seed % 2])
            lines = layout.question(built, 78, 20)
            assert widest(lines) <= 78
            if all(is_prose(option.body[0]) for option in built.options):
                room = 20 if len(built.response.instruction) <= 78 else 19
                assert len(layout.question(built, 78, room)) <= room, built.id


def test_a_quiz_is_answered_graded_and_reviewed():
    quiz = quiz_on("inverted-k", 2, 3)

    async def script(pilot, text):
        await snapshot(pilot, text, "question")
        await pilot.press(*"hs?")
        assert "Answer: hs?" in text()
        await pilot.press("enter")
        assert "Not marked" in text()
        await pilot.press("ctrl+l")
        assert "That is an inversion" in " ".join(text().split())
        await pilot.press("escape", "ctrl+t")
        assert "Hint 1." in text()
        pilot.app.screen.query_one("#answer").value = quiz.turn.item.right_text.lower()
        await pilot.pause()
        assert f"Read as: {quiz.turn.item.right_text}" in text()
        await pilot.press("enter")
        assert "Correct." in text()
        await pilot.press("enter")
        await answer(pilot, quiz.turn.item.mistakes[0].text)
        await snapshot(pilot, text, "verdict")
        await pilot.press("ctrl+r", "ctrl+n", "enter", "ctrl+n", "enter")
        await snapshot(pilot, text, "results")
        await pilot.press("down", "enter")
        assert "You took the merges in order of height." in text()

    drive(quiz, script)
    assert quiz.store.recent_credit(9) == [0, 0.7]


def test_a_wide_terminal_puts_text_and_figure_side_by_side():
    drive(quiz_on("cut-k", 2), lambda pilot, text: snapshot(pilot, text, "wide"), (140, 40))


def test_home_leads_to_practice_and_keys_can_be_remapped():
    async def script(pilot, text):
        await snapshot(pilot, text, "home")
        await pilot.press("enter", "f5")
        assert "1 of 10 · Cut at a height" in text()
        assert "Hint 1." in text()
        await pilot.press("f1")
        assert "a cluster" in text()
        await pilot.press("escape", "escape")
        assert "Mixed quiz" in text()

    drive(None, script, keys={"hint": "f5"})


def test_groups_are_picked_with_the_mouse():
    quiz = quiz_on("cut-k", 2)

    async def script(pilot, text):
        await pilot.press("ctrl+o")
        for cluster in quiz.turn.item.answer.value:
            for label in cluster:
                await click_on(
                    pilot,
                    text,
                    f" {label} " if f" {label} " in text().splitlines()[-3] else f"[{label}]",
                )
            await click_on(pilot, text, "next group")
        await snapshot(pilot, text, "groups")
        await pilot.press("enter", "enter")

    drive(quiz, script)
    assert quiz.turn.score == 1


def test_branches_are_rotated_with_keys():
    quiz = quiz_on("redraw", 1)
    wanted = quiz.turn.item.answer.value

    async def script(pilot, text):
        await pilot.press("ctrl+o")
        for merge in quiz.turn.item.given["merges"]:
            if wanted.index(merge["left"][0]) > wanted.index(merge["right"][0]):
                await pilot.press("space")
            await pilot.press("right")
        await pilot.press("enter", "enter")

    drive(quiz, script)
    assert quiz.turn.score == 1


def test_a_tree_is_built_merge_by_merge_with_one_slip():
    quiz = quiz_on("build-tree", 1)

    async def script(pilot, text):
        await pilot.press("ctrl+o")
        for step, merge in enumerate(quiz.turn.item.answer.value):
            captions = [caption for caption, _ in pilot.app.screen._builder.targets]
            for side in (merge.left, merge.right):
                place = next(i for i, caption in enumerate(captions) if side[0] in caption)
                await pilot.press(
                    *["right"] * ((place - pilot.app.screen._cursor) % len(captions)), "space"
                )
            await pilot.press(*str(merge.height + (step == 0) * 0.5), "enter")
        await snapshot(pilot, text, "tree")
        await pilot.press("enter", "enter")
        assert "Partly right (83%)" in text()

    drive(quiz, script)


def test_a_mock_is_sat_flagged_and_reviewed(monkeypatch):
    monkeypatch.setattr("quizgen.study.mock.monotonic", lambda: 0)
    mock = Mock.open("srm", Store(), seed="1")

    async def script(pilot, text):
        await pilot.press("f1")
        assert "flag or unflag" in text()
        await pilot.press("escape")
        await answer(pilot, mock.tasks[0].item.right_text)
        assert "Correct" not in text()
        await pilot.press("ctrl+t", "ctrl+n", "z")
        await snapshot(pilot, text, "mock")
        await pilot.press("ctrl+p", "ctrl+p")
        assert f"Answer: {mock.tasks[0].item.right_text}" in text()
        await pilot.press("ctrl+g")
        assert "Unreadable: 3. Flagged: 2." in text()
        await pilot.press("down", "enter")
        await snapshot(pilot, text, "mock-results")
        assert "Score: 1/10" in text()

    drive(mock, script)


def test_a_mock_hands_itself_in_when_time_is_up():
    mock = Mock.open("srm", Store(), seed="1")
    mock.allowed = 0.1

    async def script(pilot, text):
        await pilot.pause(1.3)
        assert "Score: 0/10" in text()

    drive(mock, script)


def test_a_recurring_mistake_is_one_key_from_a_drill():
    quiz = quiz_on("inverted-k", 1, 3)
    for _ in range(3):
        quiz.answer(quiz.turn.item.mistakes[0].text)
        quiz.advance()

    async def script(pilot, text):
        await pilot.press("end", "enter")
        await snapshot(pilot, text, "progress")
        await pilot.press("enter")
        assert "1 of 5 · k clusters of an inverted tree" in text()
        await pilot.press("escape", "m", "enter")
        assert "Not right." in text()
        await pilot.press("escape", "escape", "r", "down", "enter")
        await pilot.pause()
        assert "from 0 answers" in text()

    drive(None, script, store=quiz.store)


def test_the_lab_links_the_plot_and_the_tree():
    async def script(pilot, text):
        await snapshot(pilot, text, "lab")
        await pilot.press("minus")
        assert "■" not in text()
        await click_on(pilot, text, "▲G")
        await pilot.press("up", "a", "l", "r")
        assert "[K] is at (19, 8)" in text()
        for view in ("steps", "compare", "heights"):
            await pilot.press("v")
            await snapshot(pilot, text, f"lab-{view}")
        await pilot.press("q")
        assert "1 of 5" in text()

    drive(Lab.of_preset(), script)


@pytest.mark.parametrize("seed", range(int(os.environ.get("QUIZGEN_TEST_MONKEYS", 3))))
def test_random_keys_and_sizes_never_break_the_app(seed):
    rng = Random(seed)
    keys = [*"abcdlmprsvx1,", "plus", "minus", "space", "tab", "backspace", "f1", "escape"]
    keys += ["enter", "down"] * 4 + ["up", "left", "right", *(f"ctrl+{key}" for key in "tnrlopg")]
    activity = (None, Lab.of_preset(seed), Mock.open("dendrograms", Store(), seed=str(seed)))[
        seed % 3
    ]

    async def script(pilot, text):
        for _ in range(45):
            if not pilot.app.is_running or pilot.app._exit:
                break
            if rng.random() < 0.15:
                await pilot.resize_terminal(*rng.choice([(20, 5), (40, 12), (80, 24), (140, 40)]))
            await pilot.press(rng.choice(keys))
        assert pilot.app.return_code in (None, 0)

    drive(activity, script)


def test_any_screens_keys_can_be_remapped_and_a_slip_is_named(home):
    home.mkdir()
    (home / "keys.toml").write_text('hint = "f5"\nhand-in = "f6"\nrotate = "o"', "utf-8")
    assert remapped_keys(action_names) == {"hint": "f5", "hand-in": "f6", "rotate": "o"}
    (home / "keys.toml").write_text('hnit = "f5"', "utf-8")
    with pytest.raises(Refusal, match="Did you mean 'hint'"):
        remapped_keys(action_names)
