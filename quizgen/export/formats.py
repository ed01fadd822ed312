"""The formats, and how to choose one. Each one's module is loaded only when it is used."""

import importlib
from pathlib import Path
from typing import NamedTuple

from quizgen.errors import Refusal, known_name
from quizgen.export.document import Document


class Format(NamedTuple):
    """`writer` is a module of this package and a function in it.

    A page format's writer takes a `Document`. A bank's module is described in `lms.bank`.
    """

    name: str
    suffix: str
    writer: str
    most_items: int
    bank: bool = False
    binary: bool = False

    @property
    def grades(self) -> bool:
        """Whether other software will mark the answers. A flashcard is only turned over."""
        return self.bank and self.name != "anki"

    def write(self, document: Document) -> bytes:
        module, function = self.writer.split(":")
        content = getattr(importlib.import_module(f"quizgen.export.{module}"), function)(document)
        return content.encode() if isinstance(content, str) else bytes(content)


FORMATS = {
    each.name: each
    for each in (
        Format("text", ".txt", "text_page:page", 100_000),
        Format("json", ".json", "", 100_000),
        Format("markdown", ".md", "markdown_source:source", 10_000),
        Format("html", ".html", "html_page:page", 10_000),
        Format("pdf", ".pdf", "typst_source:pdf", 1_000, binary=True),
        Format("typst", ".typ", "typst_source:source", 10_000),
        Format("docx", ".docx", "word:word_file", 1_000, binary=True),
        Format("moodle", ".xml", "lms.moodle", 20_000, bank=True),
        Format("canvas", ".zip", "lms.canvas", 20_000, bank=True, binary=True),
        Format("qti", ".zip", "lms.qti", 20_000, bank=True, binary=True),
        Format("anki", ".apkg", "lms.anki", 20_000, bank=True, binary=True),
    )
}


def choose(name: str | None, path: Path | None, default: str = "text") -> Format:
    """By name, or else by the suffix of the file."""
    suffix = path.suffix.lower() if path else ""
    suffix = {".htm": ".html", ".markdown": ".md"}.get(suffix, suffix)
    fitting = [each for each in FORMATS.values() if each.suffix == suffix]
    if name or not path:
        named = FORMATS[known_name(name or default, FORMATS, "format")]
        if named not in fitting and any(named.binary or each.binary for each in fitting):
            raise Refusal(f"A {named.name} file named {suffix} would not open. Use {named.suffix}.")
        return named
    if len(fitting) != 1:
        names = ", ".join(each.name for each in fitting or FORMATS.values())
        raise Refusal(f"The name '{path.name}' does not tell the format. Add --format: {names}.")
    return fitting[0]
