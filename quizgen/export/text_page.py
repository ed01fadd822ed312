"""A document as plain text."""

from quizgen.content.blocks import paragraph
from quizgen.export.document import Document
from quizgen.export.text import option_lines
from quizgen.render.canvas import unstyled
from quizgen.render.text import FIGURE_ROWS, WIDTH, plain


def page(document: Document) -> str:
    parts = [document.title, " · ".join(document.details)]
    parts += [f"{name}: {value or '_' * 30}" for name, value in document.fields]
    parts.append(plain(document.preface))
    for section in document.sections:
        parts.append(section.heading and f"{section.heading}\n{'=' * len(section.heading)}")
        for entry in section.entries:
            parts += [f"{entry.label} {entry.aside}".strip(), plain(entry.blocks)]
            parts.append(unstyled(option_lines(entry.options, WIDTH, FIGURE_ROWS)))
            parts.append(entry.instruction and plain(paragraph(entry.instruction)))
    return "\n\n".join(filter(None, parts)) + "\n"
