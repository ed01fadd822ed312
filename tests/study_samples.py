"""Answers, quizzes and a clock, for the tests of studying and of its front ends."""

from quizgen.items.selection import Selection
from quizgen.study.practice.quiz import Quiz
from quizgen.study.store import Store
from quizgen.study.turn import Turn


def right(built, hints=0):
    return Turn(built, hints).answered(built.right_text)


def wrong(built):
    return Turn(built).answered(built.mistakes[0].text)


def sit(quiz, respond=lambda built: built.right_text):
    while True:
        quiz.answer(respond(quiz.turn.item))
        if not quiz.advance():
            return [turn.item for turn in quiz.turns]


def quiz_on(family, level, count=1):
    return Quiz(Selection(families=[family], level=level, count=count, seed="1"), Store())


class StoppedClock:
    """It moves only when a test adds to `now`."""

    now = 0.0

    def __call__(self):
        return self.now
