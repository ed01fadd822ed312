"""A document as Typst source, and so as PDF."""

from functools import cache
from pathlib import Path

from quizgen.content.blocks import Paragraph
from quizgen.export.document import Document, Entry
from quizgen.render import compiler, svg, typst
from quizgen.render.text import inline
from quizgen.render.typst import literal, string


@cache
def _preamble() -> str:
    return Path(__file__).with_name("paper.typ").read_text("utf-8")


def source(document: Document) -> str:
    large = document.layout.large_print
    parts = [
        f"#let size = {16 if large else 11}pt",
        f"#let paper = {string('us-letter' if document.layout.paper == 'letter' else 'a4')}",
        f"#let name = {string(document.title)}",
        f"#let footer = {string(document.footer)}",
        _preamble(),
        "#title(name)",
        literal("  ·  ".join(document.details)),
        " #h(1.5em) ".join(
            f"{literal(name)}: " + (f"#strong({string(value)})" if value else "#blank(1fr)")
            for name, value in document.fields
        ),
        typst.blocks(document.preface),
    ]
    for index, section in enumerate(document.sections):
        parts += ["#pagebreak()"] if index else []
        parts += [f"= {literal(section.heading)}"] if section.heading else []
        parts += [_entry(entry, section.role == "questions", large) for entry in section.entries]
    return "\n\n".join(filter(None, parts)) + "\n"


def pdf(document: Document) -> bytes:
    return compiler.pdf(source(document))


def _entry(entry: Entry, whole: bool, large: bool) -> str:
    parts = [typst.blocks(entry.blocks)]
    if entry.options:
        bodies = [option.body[0] for option in entry.options]
        longest = max(len(inline(b.text)) if isinstance(b, Paragraph) else 30 for b in bodies)
        columns = min(len(bodies), max(1, (58 if large else 86) // (longest + 7)))
        rows = -(-len(bodies) // (columns if isinstance(bodies[0], Paragraph) else 2))
        columns = -(-len(bodies) // rows)
        cells = (f'"({o.letter})", [{typst.blocks(o.body, small=True)}]' for o in entry.options)
        parts.append(f"#options({columns}, {', '.join(cells)})")
    if entry.instruction:
        axis = (
            typst.picture(svg.blank_axis(entry.axis_leaves), svg.BLANK_AXIS_ALT)
            if entry.axis_leaves
            else "none"
        )
        # Large print has no space to spare: a question must still fit on its page.
        room = min(entry.room, 0 if entry.axis_leaves else 2) if large else entry.room
        parts.append(f"#answer({string(entry.instruction)}, {room}, {axis})")
    body = "\n\n".join(parts)
    # Measuring costs as much as typesetting, so it is kept for what might overflow.
    tall = whole and (large or body.count("picture(") > 2 or len(body) > 6000)
    flags = ", whole: false" * (not whole) + ", sticky: true" * entry.continues
    return f"#{'tall-' * tall}entry({string(entry.label)}, {string(entry.aside)}{flags})[{body}\n]"
