"""Finding the options that an answer quotes, in place of giving their letters."""

import re
from typing import Any

from quizgen.answers.key import LONGEST_ANSWER, Key
from quizgen.answers.spelling import normalised
from quizgen.content.blocks import Paragraph
from quizgen.errors import Unreadable
from quizgen.items.item import Item, Option
from quizgen.render.text import inline

_TOKEN = re.compile(r"-?\d+(?:\.\d+)?|\w+|[^\w\s,.&()]")
_SMALL_WORDS = ("and", "only")


def letters_quoted(item: Item, text: str) -> str:
    """The letters of the options that `text` spells out, or "" if it is anything else.

    Online forms return an option's text, and several with commas or semicolons between.
    """
    if not item.options or len(text) > LONGEST_ANSWER:
        return ""
    typed = _tokens(text)
    if set("".join(typed)) <= {option.letter for option in item.options}:
        return ""  # "A and B" may quote one option, but may as well be two letters.
    matches = [option for option in item.options if typed in _spellings(option)]
    matches = matches or [option for option in item.options if _means(item, option, text)]
    if matches:
        return matches[0].letter if len(matches) == 1 else ""
    return "" if item.single_choice else _several(item, typed)


def _several(item: Item, typed: list[str]) -> str:
    letters = []
    while typed:
        openings = [
            (len(spelling), option.letter)
            for option in item.options
            for spelling in _spellings(option)
            if typed[: len(spelling)] == spelling
        ]
        if not openings:
            return ""
        length, letter = max(openings)
        letters.append(letter)
        typed = typed[length + (typed[length : length + 1] == [";"]) :]
    return ", ".join(letters)


def _spellings(option: Option) -> list[list[str]]:
    body = option.body[0]
    text = inline(body.text) if isinstance(body, Paragraph) else ""
    words = _tokens(text)
    if re.fullmatch(r"\w+ and \w+", text):
        return [words, words[::-1], [option.letter, *words]]
    return [words, [option.letter, *words]] if words else []


def _tokens(text: str) -> list[str]:
    found = _TOKEN.findall(normalised(text).casefold().replace("−", "-"))
    return [token for token in found if token not in _SMALL_WORDS]


def _means(item: Item, option: Option, text: str) -> bool:
    """Whether `text` is the option's value in another spelling, as 13/2 is 6.50."""
    if "value" not in option.about:
        return False
    key: Key[Any] = item.answer
    try:
        return key.show(key.read(text)) == str(option.about["value"])
    except Unreadable:
        return False
