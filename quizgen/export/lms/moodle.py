"""Moodle XML: a category for each pool. A question in parts becomes one cloze question."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from quizgen.answers import NumberKey
from quizgen.content.blocks import Blocks
from quizgen.export.json_items import flowing
from quizgen.export.lms import bank
from quizgen.export.lms.bank import Pictures, Pool, digits
from quizgen.items.item import Item
from quizgen.render.html import Html

# Braces could open a cloze gap, underscores a number box, and $$ or \( a formula.
_ACTIVE = re.compile(r"[{}_$\\]")
_GAP = "\x00"


def question(parts: Sequence[Item], points: float, pictures: Pictures) -> str:
    item = parts[0]

    def prompt(html: Html) -> str:
        stem, own = bank.prompts(parts, html)
        if not parts[1:]:
            return own[0]
        # No file is stored for a picture inside a gap, so the options stand above it.
        return stem + "".join(
            f"{text}<p>{_GAP}</p>" for text in bank.with_options(own, parts, html)
        )

    text = _field(prompt)
    if parts[1:]:
        kind, answers = "cloze", ""
        # Weights must be whole numbers, and their sum is the mark.
        weight = points / len(parts)
        for part in parts:
            text = text.replace(
                _GAP, escape(_gap(part, int(weight) if weight.is_integer() else 1)), 1
            )
    elif isinstance(item.response, NumberKey):
        kind, answers = "numerical", _numerical(item, item.response)
    else:
        kind, answers = "multichoice", _multichoice(item)
    return (
        f'<question type="{kind}"><name><text>{escape(item.title)}</text></name>'
        f'<questiontext format="html">{text}</questiontext>'
        f'<generalfeedback format="html">'
        f"{_field(lambda html: bank.solution_html(parts, html))}</generalfeedback>"
        f"<defaultgrade>{digits(points)}</defaultgrade><penalty>0</penalty>{answers}</question>\n"
    )


def package(title: str, pools: Sequence[Pool]) -> bytes:
    parts = [b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n']
    for pool in pools:
        path = escape("/".join(("$course$/top", _category(title), _category(pool.name))))
        category = f"<category><text>{path}</text></category>"
        parts.append(f'<question type="category">{category}</question>\n'.encode())
        for number, variant in enumerate(pool.variants, 1):
            parts.append(
                variant.source.replace(b"</text></name>", b" %d</text></name>" % number, 1)
            )
    return b"".join([*parts, b"</quiz>\n"])


def _entity(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"


def _category(name: str) -> str:
    # Moodle drops anything like a tag from a name, and splits a path at each lone slash.
    return (
        name[:200].replace("<", "\u2039").replace(">", "\u203a").strip("/").replace("/", "//")
        or "quizgen"
    )


def _field(write: Callable[[Html], str]) -> str:
    """Some HTML with its own copies of its pictures: fields cannot share files."""
    pictures = Pictures()
    text = write(pictures.html("@@PLUGINFILE@@/", ".svg", ' cellpadding="4"'))
    files = (
        f'<file name="{name}" path="/" encoding="base64">'
        f"{b64encode(picture.svg.encode()).decode()}</file>"
        for name, picture in pictures.items()
    )
    # Escaped HTML has no bare ">" after "]]", so nothing can end the section early.
    return f"<text><![CDATA[{_ACTIVE.sub(_entity, text)}]]></text>{''.join(files)}".replace(
        _GAP, f"]]>{_GAP}<![CDATA["
    )


def _feedback(blocks: Blocks) -> str:
    return f'<feedback format="html">{_field(lambda html: html.blocks(blocks))}</feedback>'


def _shares(item: Item) -> list[str]:
    """As percentages. With several right, wrong ticks must cost, or ticking all would pay."""
    right = sum(option.correct for option in item.options)
    wrong = 0 if item.single_choice else -100 / (len(item.options) - right)
    return [digits(round(100 / right if option.correct else wrong, 5)) for option in item.options]


def _multichoice(item: Item) -> str:
    answers = (
        f'<answer fraction="{share}" format="html">'
        f"{_field(partial(bank.option_html, option))}{_feedback(option.why)}</answer>"
        for option, share in zip(item.options, _shares(item), strict=True)
    )
    return (
        f"<single>{str(item.single_choice).lower()}</single><shuffleanswers>false</shuffleanswers>"
        f"<answernumbering>none</answernumbering><showstandardinstruction>0</showstandardinstruction>{''.join(answers)}"
    )


def _numbers(item: Item, key: NumberKey) -> list[tuple[str, str, Blocks]]:
    """The key, then each mistake: its value, its tolerance and its feedback."""
    tolerance = bank.accepted(key, 0)[1]
    values = [key.value, *bank.mistaken_values(item, key)]
    feedback = [(), *(mistake.why for mistake in item.mistakes)]
    return [(digits(value), tolerance, why) for value, why in zip(values, feedback, strict=True)]


def _numerical(item: Item, key: NumberKey) -> str:
    return "".join(
        f'<answer fraction="{0 if index else 100}"><text>{value}</text>'
        f"<tolerance>{tolerance}</tolerance>{_feedback(why)}</answer>"
        for index, (value, tolerance, why) in enumerate(_numbers(item, key))
    )


def _gap(item: Item, weight: int) -> str:
    def comment(blocks: Blocks) -> str:
        # Gap text is HTML-decoded once, and a bare }, ~ or # would end it.
        twice = escape(escape(flowing(blocks).replace("\n", " "), quote=False), quote=False)
        return "#" + re.sub(r"""[{}~#\\/"$]""", _entity, twice) if blocks else ""

    if isinstance(item.response, NumberKey):
        numbers = enumerate(_numbers(item, item.response))
        kind = "NUMERICAL"
        answers = [
            f"{'%0%' if i else '='}{value}:{reach}{comment(why)}"
            for i, (value, reach, why) in numbers
        ]
    else:
        kind = "MULTICHOICE_H" if item.single_choice else "MULTIRESPONSE_H"
        shares = zip(item.options, _shares(item), strict=True)
        answers = [f"%{share}%({option.letter}){comment(option.why)}" for option, share in shares]
    return f"{{{weight}:{kind}:{'~'.join(answers)}}}"
