"""Writing a selection of fresh items in any format."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from quizgen.errors import Refusal
from quizgen.export import json_items, text
from quizgen.export.document import Layout, Section
from quizgen.export.entries import practice_sheet
from quizgen.export.formats import Format
from quizgen.export.lms import bank
from quizgen.items.build import build
from quizgen.items.item import Item
from quizgen.items.recipe import Recipe
from quizgen.items.selection import Selection, generate, itself

TITLE = "Hierarchical clustering: practice"


class Sheet(NamedTuple):
    format: Format
    title: str = TITLE
    solutions: Literal["include", "omit", "split"] = "include"
    layout: Layout = Layout()


def from_selection(
    selection: Selection, sheet: Sheet, tick: Callable[[], None] = lambda: None
) -> list[bytes]:
    """One file, or with split solutions, two."""
    _check(sheet, selection.count)
    if sheet.format.grades:
        selection = replace(selection, kinds_as_choices=bank.NOT_GRADABLE)
    pieces = []
    for piece in generate(selection, _converter(sheet)):
        pieces.append(piece)
        tick()
    return _assembled(pieces, sheet)


def from_items(items: Sequence[Item], sheet: Sheet) -> list[bytes]:
    _check(sheet, len(items))
    if sheet.format.grades:
        items = list(map(_gradable, items))
    return _assembled(list(map(_converter(sheet), items)), sheet)


def _converter(sheet: Sheet) -> Callable[[Item], Any]:
    """The share of the writing that can be done item by item, and so on every core."""
    if sheet.format.bank:
        return partial(bank.alone, sheet.format)
    if sheet.format.name == "json":
        return json_items.encode_item
    return text.item_text if _is_listing(sheet) else itself


def _assembled(pieces: list[Any], sheet: Sheet) -> list[bytes]:
    if sheet.format.bank:
        pools: dict[str, bank.Pool] = {}
        for family, variant in pieces:
            pools.setdefault(family, bank.Pool(family, 1, [])).variants.append(variant)
        return [bank.package(sheet.format, sheet.title, list(pools.values()))]
    if sheet.format.name == "json":
        return [json_items.document(pieces)]
    if _is_listing(sheet):
        heading = [f"{sheet.title}\n"] if sheet.title != TITLE else []
        numbered = (f"{number}. {piece}\n" for number, piece in enumerate(pieces, 1))
        return ["\n\n".join([*heading, *numbered]).encode()]
    whole = practice_sheet(pieces, sheet.title, sheet.layout)
    questions, *answers = whole.sections
    files: dict[str, list[Sequence[Section]]] = {
        "include": [whole.sections],
        "omit": [[questions]],
        "split": [[questions], answers],
    }
    return [sheet.format.write(whole._replace(sections=part)) for part in files[sheet.solutions]]


def _is_listing(sheet: Sheet) -> bool:
    """Text is read on a screen, so each solution follows its question."""
    return sheet.format.name == "text" and sheet.solutions == "include"


def _gradable(item: Item) -> Item:
    if item.options or item.answer.kind not in bank.NOT_GRADABLE:
        return item
    try:
        choice = build(Recipe.from_id(item.id)[0]._replace(choices=bank.CHOICES))
    except Refusal:
        choice = None
    if not choice or choice.given != item.given:
        raise Refusal(f"An LMS cannot grade {item.id} as it is. Generate it with choices.")
    return choice


def _check(sheet: Sheet, count: int) -> None:
    name, most = sheet.format.name, sheet.format.most_items
    if not 1 <= count <= most:
        raise Refusal(f"One {name} file holds 1 to {most:,} questions, not {count:,}.")
    if sheet.solutions != "include" and (sheet.format.bank or name == "json"):
        raise Refusal(f"The {name} format always holds its solutions.")
