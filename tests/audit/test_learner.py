"""The learner finds a cue that was planted, and nothing where there is none."""

from random import Random
from statistics import fmean

import pytest

from quizgen.audit.cues import cues
from quizgen.audit.guessers import Paper
from quizgen.audit.learner import leads_by_learning


def lead(wrong_from):
    """`wrong_from` makes one wrong option from the key. The others are drawn as the key is."""
    random, papers = Random(1), []
    for _ in range(600):
        key, *others = (round(random.uniform(0.05, 0.95), 2) for _ in range(5))
        values = [key, wrong_from(key, others[0]), *others[1:]]
        places = random.sample(range(5), 5)
        texts = tuple(f"{values[place]:.2f}" for place in places)
        papers.append(Paper(texts, tuple(place == 0 for place in places)))
    return fmean(leads_by_learning(papers, [cues(paper.texts) for paper in papers]))


@pytest.mark.parametrize("slip", [lambda x: x * x, lambda x: 2 * x, lambda x: 1 - x])
def test_a_mistake_that_is_made_from_the_key_betrays_it(slip):
    assert lead(lambda key, _: slip(key)) > 0.15


def test_options_that_are_drawn_like_the_key_teach_nothing():
    assert abs(lead(lambda _, other: other)) < 0.05
