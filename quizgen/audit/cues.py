"""All that a test-wise student can notice about each option, without reading the question."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from statistics import fmean

NUMBER = re.compile(r"−?\d+(?:\.\d+)?")
PARTICULARS = re.compile(r"\d+(?:\.\d+)?|\b[A-Z]\d*\b")
_WORD = re.compile(r"[a-z']+|[<>=≤≥]")
_RELATIONS: dict[str, Callable[[float], float]] = {
    "square": lambda x: x * x,
    "double": lambda x: 2 * x,
    "complement": lambda x: 1 - x,
    "negative": lambda x: -x,
    "successor": lambda x: x + 1,
}


def cues(texts: Sequence[str]) -> list[list[str]]:
    """For each option, the names of the things that are true of it."""
    forms = [PARTICULARS.sub("#", text) for text in texts]
    found = [
        [
            f"place {place} of {len(texts)}",
            f"form {form}",
            f"form shared by {forms.count(form)}",
            *(f"word {word}" for word in set(_WORD.findall(form.lower()))),
        ]
        for place, form in enumerate(forms)
    ]
    measures: dict[str, Sequence[float]] = {
        "length": list(map(len, texts)),
        "likeness": likeness(texts),
    }
    measures["groups"] = [text.count("{") for text in texts]
    measures["agreement"] = _agreement(texts)
    if values := single_numbers(texts):
        measures["value"] = values
        measures["off centre"] = [round(abs(value - fmean(values)), 9) for value in values]
        measures["nearest"] = [round(sorted(abs(a - b) for b in values)[1], 9) for a in values]
        for own, text, value in zip(found, texts, values, strict=True):
            own += _cues_of_number(text, value, values)
    for name, measure in measures.items():
        for own, score in zip(found, measure, strict=True):
            below = sum(other < score for other in measure)
            own.append(f"{name} above {below}, level with {measure.count(score)}")
    return found


def single_numbers(texts: Sequence[str]) -> list[float]:
    """The options' values, if each holds just one number."""
    numbers = [NUMBER.findall(text) for text in texts]
    if any(len(found) != 1 for found in numbers):
        return []
    return [float(found[0].replace("−", "-")) for found in numbers]


def likeness(texts: Sequence[str]) -> list[float]:
    grams = [{text[i : i + 3] for i in range(max(1, len(text) - 2))} for text in texts]
    return [round(sum(len(a & b) / len(a | b) for b in grams), 9) for a in grams]


def _agreement(texts: Sequence[str]) -> list[float]:
    """How many of an option's pairs of neighbours, and of its numbers, the others have too."""
    parts: list[set[object]] = []
    for text in texts:
        groups = (group.split(", ") for group in re.findall(r"\{(.*?)\}", text))
        pairs = {pair for group in groups for pair in combinations(group, 2)}
        parts.append({*pairs, *enumerate(NUMBER.findall(text))})
    return [-sum(len(a ^ b) for b in parts) for a in parts]


def _cues_of_number(text: str, value: float, values: list[float]) -> Iterator[str]:
    decimals = text.partition(".")[2].rstrip("0")
    yield f"ends in {text[-1]}"
    yield f"{len(decimals)} decimals"
    yield f"decimals {decimals}"
    yield f"size {round(3 * math.log(abs(value) + 0.01))}, {value < 0}"
    others = [other for other in values if other != value]
    spread = (max(values) - min(values)) or 1
    sides = {
        "below": [value - x for x in others if x < value],
        "above": [x - value for x in others if x > value],
    }
    for side, gaps in sides.items():
        if gaps:
            yield f"gap {side} {round(math.log(min(gaps) / spread))}"
    for name, relation in _RELATIONS.items():
        if any(_is_near(relation(value), other, bool(decimals)) for other in others):
            yield f"its {name} is offered"
        if any(_is_near(relation(other), value, other != round(other)) for other in others):
            yield f"the {name} of another"
    if any(_is_near((a + b) / 2, value, True) for a, b in combinations(others, 2)):
        yield "midway between two"


def _is_near(worked_out: float, shown: float, was_rounded: bool) -> bool:
    return math.isclose(worked_out, shown, rel_tol=0.004 * was_rounded, abs_tol=0.0051)
