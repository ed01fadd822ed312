"""A guesser that learns from earlier questions which cues go with right options.

It is a softmax over each question's options, with one weight for each cue.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from quizgen.audit.guessers import Paper

Floats: TypeAlias = NDArray[np.float64]

_STAGES = 5  # It learns afresh before each fifth of the questions but the first.
_STEPS = 40
_RATE = 0.25
_CAUTION = 3.0  # The penalty on weights, without which it would learn luck.
_RAREST = 4


def leads_by_learning(papers: Sequence[Paper], cues: Sequence[list[list[str]]]) -> Iterator[float]:
    """Its lead on each question that it meets after some training."""
    if len(papers) < 10 * _STAGES:
        return
    table = _CueTable(papers, cues)
    edges = [len(papers) * stage // _STAGES for stage in range(1, _STAGES + 1)]
    for start, end in pairwise(edges):
        scores = table.scores(table.weights_from(start)).round(9).tolist()
        for index in range(start, end):
            yield papers[index].lead(scores[table.starts[index] : table.starts[index + 1]])


class _CueTable:
    """One entry for each cue of each option. Options are numbered through all the papers."""

    def __init__(self, papers: Sequence[Paper], cues: Sequence[list[list[str]]]) -> None:
        options = [option for paper in cues for option in paper]
        times = Counter(cue for option in options for cue in option)
        common = sorted(cue for cue in times if times[cue] >= _RAREST)
        numbers = {cue: number for number, cue in enumerate(common)}
        entries = [
            (index, numbers[cue])
            for index, option in enumerate(options)
            for cue in option
            if cue in numbers
        ]
        self._options, self._cues = np.array(entries).T
        self._cue_count = len(numbers)
        sizes = [len(paper.right) for paper in papers]
        self.starts = np.cumsum([0, *sizes])
        self._papers = np.repeat(np.arange(len(papers)), sizes)
        self._shares = np.array([x / sum(paper.right) for paper in papers for x in paper.right])

    def scores(self, weights: Floats) -> Floats:
        return np.bincount(self._options, weights[self._cues], len(self._shares)).astype(float)

    def weights_from(self, paper_count: int) -> Floats:
        """Fitted to that many of the first papers, by AdaGrad."""
        weights, travelled = np.zeros(self._cue_count), np.full(self._cue_count, 1.0)
        is_known = self._papers < paper_count
        for _ in range(_STEPS):
            odds = np.exp(self.scores(weights))
            chances = odds / np.bincount(self._papers, odds)[self._papers]
            errors = (self._shares - chances) * is_known
            pull = np.bincount(self._cues, errors[self._options], self._cue_count)
            slope = pull - _CAUTION * weights
            travelled += slope**2
            weights += _RATE * slope / np.sqrt(travelled)
        return weights
