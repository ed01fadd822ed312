"""Choosing a format and writing a selection in it."""

from pathlib import Path

from quizgen.errors import Refusal, known_name
from quizgen.export import json_items, text
from quizgen.items.selection import Selection, generate

SUFFIXES = {".txt": "text", ".json": "json"}


def export(selection: Selection, name: str | None, path: Path | None) -> bytes:
    if name is None and path and path.suffix.lower() not in SUFFIXES:
        raise Refusal(f"The name '{path.name}' does not tell the format. Add --format.")
    name = name or (SUFFIXES[path.suffix.lower()] if path else "text")
    if known_name(name, list(SUFFIXES.values()), "format") == "json":
        return json_items.document(generate(selection, json_items.encode_item))
    numbered = enumerate(generate(selection, text.item_text), 1)
    return "\n\n".join(f"{number}. {item}\n" for number, item in numbered).encode()
