"""The guarantees that can be checked on one finished item."""

from collections.abc import Iterator
from typing import Any

from quizgen.answers.key import Key
from quizgen.content.blocks import Dendrogram
from quizgen.content.geometry import places
from quizgen.export.json_items import document, encode_item, flowing, load_items
from quizgen.export.text import prompt_lines
from quizgen.items.grading import grade
from quizgen.items.item import Item
from quizgen.render.canvas import widest
from quizgen.render.text import WIDTH
from quizgen.scenarios.scenario import VISIBLE_DROP


def faults(item: Item) -> Iterator[str]:
    if grade(item, item.right_text).score != 1:
        yield "the key does not earn full marks"
    if not item.mistakes:
        yield "no named mistake"
    for mistake in item.mistakes:
        verdict = grade(item, mistake.text)
        if verdict.score == 1 or not verdict.mistake or verdict.mistake.id != mistake.id:
            yield f"the mistake {mistake.id} is not recognised"
    if item.options:
        yield from _option_faults(item)
    for block in item.question:
        if isinstance(block, Dendrogram):
            yield from _figure_faults(block)
    if not item.options and len(item.right_text) > 6:
        hints = " ".join(flowing(hint) for hint in item.hints)
        if item.answer.kind != "number" and f" {item.right_text}." in hints:
            yield "a hint gives the key away"


def slow_faults(item: Item) -> Iterator[str]:
    """Worth checking on a sample only."""
    if widest(prompt_lines(item, WIDTH)) > WIDTH:
        yield "wider than 80 columns"
    if load_items(document([encode_item(item)])) != [item]:
        yield "changed by a trip through JSON"


def _option_faults(item: Item) -> Iterator[str]:
    right = sum(option.correct for option in item.options)
    if len({option.body for option in item.options}) < len(item.options):
        yield "two options look the same"
    if not 0 < right < len(item.options) or (item.single_choice and right > 1):
        yield f"{right} of {len(item.options)} options are right"
    if any(not option.correct and not option.why for option in item.options):
        yield "a wrong option is not explained"
    key: Key[Any] = item.answer
    for option in item.options:
        typed = option.about.get("value")
        if typed and (key.score(key.read(typed)) == 1) != option.correct:
            yield "an option is marked differently when typed"


def _figure_faults(figure: Dendrogram) -> Iterator[str]:
    heights = [joint.height for joint in figure.joints]
    if len({*heights, figure.cut}) <= len(heights):
        yield "two heights, or a height and the cut, coincide"
    nodes = places(figure)
    for joint in figure.joints:
        below = max(nodes[joint.left].height, nodes[joint.right].height)
        if figure.axis != "none" and (1 - VISIBLE_DROP) * below + 1e-9 < joint.height < below:
            yield "an inversion is too slight to see"
