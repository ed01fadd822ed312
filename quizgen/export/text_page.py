"""A document as plain text."""

from quizgen.content.blocks import paragraph
from quizgen.export.document import Document, Entry
from quizgen.export.text import option_lines
from quizgen.render.char_grid import unstyled
from quizgen.render.text import FIGURE_ROWS, WIDTH, plain

_BLANK = "_" * 30


def page(document: Document) -> str:
    """The document as text, with figures drawn in characters."""
    parts = [document.title, " · ".join(document.details)]
    parts += [f"{name}: {value or _BLANK}" for name, value in document.fields]
    parts.append(plain(document.preface))
    for section in document.sections:
        if section.heading:
            underline = "=" * len(section.heading)
            parts.append(f"{section.heading}\n{underline}")
        for entry in section.entries:
            parts += _entry(entry)
    return "\n\n".join(filter(None, parts)) + "\n"


def _entry(entry: Entry) -> list[str]:
    parts = [f"{entry.label} {entry.aside}".strip(), plain(entry.blocks)]
    parts.append(unstyled(option_lines(entry.options, WIDTH, FIGURE_ROWS)))
    if entry.instruction:
        parts.append(plain(paragraph(entry.instruction)))
    return parts
