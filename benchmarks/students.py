"""Simulated students, to see how soon the tutor finds a mistake and how often it is fooled.

Each practises one topic for 12 questions, from a blank record. One kind has a planted mistake,
made whenever a question allows it. The mistake is drawn from a random level-1 question of the
topic. The other kind has none, but slips on one question in five, into any named mistake.
"""

from random import Random

from quizgen.items.catalogue import TOPICS
from quizgen.items.selection import Selection, stream
from quizgen.items.workers import in_order
from quizgen.study.practice.quiz import Quiz
from quizgen.study.store import Store

RUNS = 200
QUESTIONS = 12
SLIP = 0.2


def _answer(item, planted, rng):
    """What the student types. `planted` is the id of their mistake, or None if they only slip."""
    if planted:
        tempting = [mistake for mistake in item.mistakes if mistake.id == planted]
    elif rng.random() < SLIP:
        tempting = item.mistakes
    else:
        tempting = []
    return rng.choice(tempting).text if tempting else item.right_text


def _is_told(task):
    """Whether the planted mistake is reported or, for a student who has none, any mistake is."""
    topic, adaptive, has_mistake = task
    rng = Random()
    planted = None
    if has_mistake:
        sample = next(stream(Selection([topic], level=1)))
        planted = rng.choice(sample.mistakes).id
    selection = Selection([topic], count=QUESTIONS)
    quiz = Quiz.adaptive(selection, Store()) if adaptive else Quiz(selection, Store())
    while True:
        quiz.answer(_answer(quiz.turn.item, planted, rng))
        reported = [habit.id for habit in quiz.recurring()]
        if planted in reported or (reported and not planted):
            return True
        if not quiz.advance():
            return False


def detection():
    yield (
        "Topic",
        "Found, adaptive",
        "Found, random order",
        "False alarm, adaptive",
        "False alarm, random order",
    )
    columns = [(adaptive, planted) for planted in (True, False) for adaptive in (True, False)]
    shares = {
        topic: [
            sum(in_order(_is_told, [(topic, *column)] * RUNS, RUNS, worth_a_worker=10)) / RUNS
            for column in columns
        ]
        for topic in TOPICS
    }
    shares["All"] = [sum(column) / len(TOPICS) for column in zip(*shares.values(), strict=True)]
    for topic, row in shares.items():
        yield topic, *(f"{share:.0%}" for share in row)
