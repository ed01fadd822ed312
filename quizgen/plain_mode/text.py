"""The parts of views as characters."""

from quizgen.export import text as item_text
from quizgen.render.text import plain
from quizgen.study.views import LessonView, ShownMark, ShownQuestion


def question_text(question: ShownQuestion, *, spoken: bool) -> str:
    return item_text.question_text(
        question.blocks, question.options, question.instruction, spoken=spoken
    )


def marking_text(marking: ShownMark) -> str:
    return f"\n{marking.headline}\n\n{plain(marking.solution)}"


def lesson_text(lesson: LessonView) -> str:
    return f"{lesson.title}\n\n{plain(item_text.with_words(lesson.blocks))}"
