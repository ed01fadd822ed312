"""Ways to pick an option without reading the question."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from quizgen.audit.cues import PARTICULARS, likeness, single_numbers


class Paper(NamedTuple):
    """One question's options, as a guesser sees them, and which are right."""

    texts: tuple[str, ...]
    right: tuple[bool, ...]

    def lead(self, scores: Sequence[float]) -> float:
        """How far picking the top score beats chance; a tie is split evenly."""
        top = max(scores)
        picked = [right for right, score in zip(self.right, scores, strict=True) if score == top]
        return sum(picked) / len(picked) - sum(self.right) / len(self.right)


def leads_by_looks(paper: Paper) -> dict[str, float]:
    """Each guesser's lead on this question. One that cannot apply is left out, and leads by 0."""
    texts = paper.texts
    scores: dict[str, Sequence[float]] = {}
    for place in range(len(texts)):
        scores[f"option {place + 1}"] = [index == place for index in range(len(texts))]
    scores["last option"] = range(len(texts))
    if values := single_numbers(texts):
        for rank, value in enumerate(sorted(values), 1):
            scores[f"value of rank {rank}"] = [other == value for other in values]
        scores["largest value"] = values
        scores["nearest the mean"] = [-round(abs(value - fmean(values)), 9) for value in values]
        scores["nearest another"] = [
            -round(sorted(abs(a - b) for b in values)[1], 9) for a in values
        ]
    for most, least, measure in (
        ("longest", "shortest", list(map(len, texts))),
        ("most like the others", "least like the others", likeness(texts)),
    ):
        scores[most], scores[least] = measure, [-value for value in measure]
    return {name: paper.lead(score) for name, score in scores.items()}


def leads_by_memory(papers: Iterable[Paper]) -> Iterator[dict[str, float]]:
    """Guessers that remember what was right before, word for word or with the numbers blanked."""
    right: Counter[str] = Counter()
    shown: Counter[str] = Counter()
    for paper in papers:
        leads = {}
        views = {"": paper.texts, " in form": ["~" + PARTICULARS.sub("#", t) for t in paper.texts]}
        for name, texts in views.items():
            leads[f"most often right{name}"] = paper.lead([right[text] for text in texts])
            rates = [(right[text] + 1) / (shown[text] + 4) for text in texts]
            leads[f"best record{name}"] = paper.lead(rates)
        for texts in views.values():
            shown.update(texts)
            right.update(text for text, correct in zip(texts, paper.right, strict=True) if correct)
        yield leads
