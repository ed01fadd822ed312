import asyncio

import pytest
from quizgen.tui import layout
from quizgen.tui.app import QuizgenApp
from samples import FAMILIES, item

from quizgen.items.selection import Selection, stream
from quizgen.render.canvas import widest
from quizgen.render.text import is_prose
from quizgen.study.quiz import Quiz


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def drive(app, script, size=(80, 24)):
    async def session():
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await script(pilot, lambda: screen_text(app))

    asyncio.run(session())


async def answer(pilot, text):
    pilot.app.screen.query_one("#answer").value = text
    await pilot.press("enter")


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
    quiz = Quiz(stream(Selection(families=["inverted-k"], count=3, seed="1")), 3)

    async def script(pilot, text):
        await pilot.press(*"hs?")
        assert "Answer: hs?" in text()
        await pilot.press("enter")
        assert "Not marked" in text()
        await pilot.press("ctrl+t")
        assert "Hint 1." in text()
        pilot.app.screen.query_one("#answer").value = quiz.turn.item.right_text.lower()
        await pilot.pause()
        assert f"Read as: {quiz.turn.item.right_text}" in text()
        await pilot.press("enter")
        assert "Correct." in text()
        await pilot.press("enter")
        await answer(pilot, quiz.turn.item.mistakes[0].text)
        assert "Not right." in text()
        assert "You took the merges in order of height." in text()
        await pilot.press("ctrl+r", "ctrl+n", "enter", "ctrl+n", "enter")
        assert "Score: 1/4" in text()
        await pilot.press("down", "enter")
        assert "Not right." in text()

    drive(QuizgenApp(quiz), script)


def test_home_starts_a_quiz_and_resizing_is_safe():
    async def script(pilot, text):
        await pilot.press("enter")
        for size in ((140, 40), (20, 5), (80, 24)):
            await pilot.resize_terminal(*size)
        assert "1 of 10" in text()
        await pilot.press("f1")
        assert "a cluster" in text()
        await pilot.press("escape", "escape")
        assert "Choose a quiz" in text()

    drive(QuizgenApp(), script)
