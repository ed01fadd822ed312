"""The guarantees that can be checked on one finished item."""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from quizgen.answers.key import Key
from quizgen.content.blocks import Dendrogram
from quizgen.content.geometry import places
from quizgen.export.json_items import document, encode_item, flowing, load_items
from quizgen.export.text import prompt_lines
from quizgen.items.grading import grade
from quizgen.items.item import Item
from quizgen.render.char_grid import widest
from quizgen.render.text import WIDTH
from quizgen.scenarios.scenario import VISIBLE_DROP


class Fault(Enum):
    CRASH = "no item was built"
    NOT_REPEATABLE = "not repeatable"
    KEY_NOT_RIGHT = "the key does not earn full marks"
    NO_MISTAKE = "no named mistake"
    MISTAKE_NOT_RECOGNISED = "a mistake is not recognised"
    HINT_GIVES_KEY = "a hint gives the key away"
    TOO_WIDE = "wider than 80 columns"
    CHANGED_BY_JSON = "changed by a trip through JSON"
    OPTIONS_ALIKE = "two options look the same"
    WRONG_NUMBER_RIGHT = "too many or too few options are right"
    OPTION_UNEXPLAINED = "a wrong option is not explained"
    OPTION_UNLIKE_TYPED = "an option is marked differently when typed"
    HEIGHTS_COINCIDE = "two heights, or a height and the cut, coincide"
    SLIGHT_INVERSION = "an inversion is too slight to see"


def faults(item: Item) -> Iterator[Fault]:
    if not item.response.needs_a_marker:
        yield from _grading_faults(item)
    if item.options:
        yield from _option_faults(item)
    for block in item.question:
        if isinstance(block, Dendrogram):
            yield from _figure_faults(block)
    # A number or a letter may well stand in a hint by chance.
    if len(item.right_text) > 6 and not (item.options or item.response.number_box):
        hints = " ".join(flowing(hint) for hint in item.hints)
        if f" {item.right_text}." in hints:
            yield Fault.HINT_GIVES_KEY


def slow_faults(item: Item) -> Iterator[Fault]:
    """Worth checking on a sample only."""
    if widest(prompt_lines(item, WIDTH)) > WIDTH:
        yield Fault.TOO_WIDE
    if load_items(document([encode_item(item)])) != [item]:
        yield Fault.CHANGED_BY_JSON


def _grading_faults(item: Item) -> Iterator[Fault]:
    if grade(item, item.right_text).score != 1:
        yield Fault.KEY_NOT_RIGHT
    if not item.mistakes:
        yield Fault.NO_MISTAKE
    for mistake in item.mistakes:
        verdict = grade(item, mistake.text)
        if verdict.score == 1 or not verdict.mistake or verdict.mistake.id != mistake.id:
            yield Fault.MISTAKE_NOT_RECOGNISED


def _option_faults(item: Item) -> Iterator[Fault]:
    right = sum(option.correct for option in item.options)
    if len({option.body for option in item.options}) < len(item.options):
        yield Fault.OPTIONS_ALIKE
    if not 0 < right < len(item.options) or (item.single_choice and right > 1):
        yield Fault.WRONG_NUMBER_RIGHT
    if any(not option.correct and not option.why for option in item.options):
        yield Fault.OPTION_UNEXPLAINED
    key: Key[Any] = item.answer
    for option in item.options:
        typed = option.about.get("value")
        if typed and (key.score(key.read(typed)) == 1) != option.correct:
            yield Fault.OPTION_UNLIKE_TYPED


def _figure_faults(figure: Dendrogram) -> Iterator[Fault]:
    heights = [joint.height for joint in figure.joints]
    if len({*heights, figure.cut}) <= len(heights):
        yield Fault.HEIGHTS_COINCIDE
    nodes = places(figure)
    for joint in figure.joints:
        below = max(nodes[joint.left].height, nodes[joint.right].height)
        if figure.axis != "none" and (1 - VISIBLE_DROP) * below + 1e-9 < joint.height < below:
            yield Fault.SLIGHT_INVERSION
