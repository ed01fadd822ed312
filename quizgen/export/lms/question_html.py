"""The wording of a bank's questions as HTML: prompts, options and solutions."""

from collections.abc import Sequence

from quizgen.content.blocks import Emphasis, Paragraph, Strong
from quizgen.export.entries import shared_stem
from quizgen.export.text import answer_blocks
from quizgen.items.item import Item, Option
from quizgen.render.html import Html


def prompts(parts: Sequence[Item], html: Html, *, instruct: bool = True) -> tuple[str, list[str]]:
    """What comes before all the parts, and each part's own question and instruction.

    Without `instruct`, nothing will be typed, so only a part with options has an instruction.
    """
    if len(parts) == 1:
        stem, questions = "", [parts[0].question]
    else:
        shared, rests = shared_stem(parts)
        stem = html.blocks(shared)
        questions = [(_part_heading(number), *rest) for number, rest in enumerate(rests, 1)]
    own = []
    for item, blocks in zip(parts, questions, strict=True):
        if instruct or item.options:
            blocks = (*blocks, Paragraph((Emphasis((instruction(item),)),)))
        own.append(html.blocks(blocks))
    return stem, own


def instruction(item: Item) -> str:
    """How to enter the answer in an LMS."""
    number = item.response.number_box
    return number.instruction if number else item.response.instruction


def option_html(option: Option, html: Html) -> str:
    """An option with its letter, which the solution refers to."""
    return f"({option.letter}) {html.content(option.body[0], small=True)}"


def listed_options(item: Item, html: Html) -> str:
    """The options as plain paragraphs, for where they cannot go inside the answer's control."""
    return "".join(f"<p>{option_html(option, html)}</p>" for option in item.options)


def solution_html(parts: Sequence[Item], html: Html) -> str:
    """The answer and working of every part."""
    pieces = []
    for number, item in enumerate(parts, 1):
        if len(parts) > 1:
            pieces.append(html.block(_part_heading(number)))
        pieces.append(html.blocks(answer_blocks(item) + item.working))
    return "".join(pieces)


def _part_heading(number: int) -> Paragraph:
    return Paragraph((Strong((f"Part {number}",)),))
