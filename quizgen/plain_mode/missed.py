"""Missed questions as one page."""

from quizgen.plain_mode.dialogue import Dialogue
from quizgen.plain_mode.text import marking_text, question_text
from quizgen.study.results import ResultsActivity
from quizgen.study.views import ReviewView


def missed_text(missed: ResultsActivity) -> str:
    pages = [_page(review) for review in Dialogue(missed, print).reviews()]
    return "\n\n\n".join(pages) or "You have missed nothing."


def _page(review: ReviewView) -> str:
    question, marking = review.question, review.marking
    return (
        f"{question.heading}\n\n{question_text(question, spoken=False)}\n\n"
        f"Your answer: {marking.typed}\n{marking_text(marking)}"
    )
