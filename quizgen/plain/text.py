"""The parts of views as characters. The terminal app draws options with the same code."""

from collections.abc import Iterable
from typing import cast

from quizgen.content.blocks import Dendrogram
from quizgen.content.describe import dendrogram_sentences
from quizgen.export import text as item_text
from quizgen.items.item import Option
from quizgen.render.canvas import Line, unstyled
from quizgen.render.text import FIGURE_ROWS, WIDTH, lay_out, plain, stack, wrap
from quizgen.study.views import LessonView, Marking, Question


def option_lines(question: Question, width: int, figure_rows: int) -> list[Line]:
    # The writer reads only an option's letter and body, which is all that a view holds of it.
    return item_text.option_lines(cast(Iterable[Option], question.options), width, figure_rows)


def question_text(question: Question, *, spoken: bool) -> str:
    """The question and how to answer it. `spoken` also gives each dendrogram in words."""
    blocks = item_text.with_words(question.blocks) if spoken else question.blocks
    panels = [lay_out(blocks, WIDTH), option_lines(question, WIDTH, FIGURE_ROWS)]
    for option in question.options:
        if spoken and isinstance(option.body[0], Dendrogram):
            words = " ".join(dendrogram_sentences(option.body[0]))
            panels.append(wrap((words,), WIDTH, f"({option.letter}) "))
    panels.append(wrap((question.instruction,), WIDTH))
    return unstyled(stack(panels))


def marking_text(marking: Marking) -> str:
    return f"\n{marking.headline}\n\n{plain(marking.solution)}"


def lesson_text(lesson: LessonView) -> str:
    return f"{lesson.title}\n\n{plain(item_text.with_words(lesson.blocks))}"
