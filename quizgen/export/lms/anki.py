"""An Anki package: a card for each question, and a deck for each topic."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from quizgen.export.lms import bank
from quizgen.export.lms.bank import Pictures, Pool
from quizgen.items.catalogue import TOPICS
from quizgen.items.item import Item
from quizgen.items.recipe import digest

_STYLE = """.card { font: 18px/1.5 Georgia, serif; text-align: left; max-width: 44em; }
table { border-collapse: collapse; } th, td { padding: 0.1em 0.6em; text-align: right; }
thead { border-bottom: 1px solid; } img { max-width: 100%; height: auto; }"""
_CARD = {
    "name": "Card",
    "qfmt": "{{Question}}",
    "afmt": '{{FrontSide}}<hr id="answer">{{Solution}}',
}


def question(parts: Sequence[Item], points: float, pictures: Pictures) -> str:
    html = pictures.html("", ".svg")
    stem, own = bank.prompts(parts, html, instruct=False)
    front = stem + "".join(bank.with_options(own, parts, html))
    slips = {m.why: m.text for part in parts for m in part.mistakes}
    mistakes = "".join(
        f"<p>If you answered {html.inline((text,))}:</p>{html.blocks(why)}"
        for why, text in slips.items()
    )
    back = (
        f"{bank.solution_html(parts, html)}<details>"
        f"<summary>Common mistakes</summary>{mistakes}</details>"
    )
    first = parts[0]
    # The GUID follows the id, not the wording, so that a corrected card replaces the old one.
    return json.dumps([digest(first.id, 16), first.topic, first.family, front, back])


def package(title: str, pools: Sequence[Pool]) -> bytes:
    import genanki

    fields = [{"name": "Question"}, {"name": "Solution"}]
    model = genanki.Model(_number("quizgen card"), "quizgen", fields, [_CARD], _STYLE)
    decks = {}
    with tempfile.TemporaryDirectory() as folder:
        for variant in (variant for pool in pools for variant in pool.variants):
            guid, topic, family, *sides = json.loads(variant.source)
            name = f"{title.replace('::', ':')}::{TOPICS.get(topic, topic)}"
            if name not in decks:
                decks[name] = genanki.Deck(_number(name), name)
            decks[name].add_note(genanki.Note(model, sides, guid=guid, tags=[family]))
            for file, picture in variant.pictures.items():
                Path(folder, file).write_text(picture.svg, "utf-8")
        target = Path(folder, "deck.apkg")
        genanki.Package(
            list(decks.values()), sorted(map(str, Path(folder).glob("*.svg")))
        ).write_to_file(str(target))
        return target.read_bytes()


def _number(name: str) -> int:
    return 2**30 + int(digest(name, 8), 36) % 2**30
