"""Questions fit the terminal."""

import pytest
from driving import drive, snapshot
from quizgen.tui import layout
from samples import FAMILIES, item
from study_samples import quiz_on

from quizgen.render.canvas import widest
from quizgen.render.text import is_prose
from quizgen.study.practice.activity import QuizActivity
from quizgen.study.questions import question_of


@pytest.mark.parametrize("family", FAMILIES)
def test_one_figure_fits_80_by_24_at_levels_1_and_2(family):
    for level in (1, 2):
        for seed in range(8):
            built = item(family, level, seed, choices=(None, 4)[seed % 2])
            lines = layout.question(question_of(built), 78, 20)
            assert widest(lines) <= 78
            if all(is_prose(option.body[0]) for option in built.options):
                room = 20 if len(built.response.instruction) <= 78 else 19
                assert len(layout.question(question_of(built), 78, room)) <= room, built.id


def test_a_wide_terminal_puts_text_and_figure_side_by_side():
    drive(
        QuizActivity(quiz_on("cut-k", 2)),
        lambda pilot, text: snapshot(pilot, text, "wide"),
        (140, 40),
    )
