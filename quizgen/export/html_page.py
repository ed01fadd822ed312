"""A document as one self-contained web page, with each solution folded under its question."""

from base64 import b64encode
from html import escape
from pathlib import Path

from quizgen.content.blocks import Paragraph
from quizgen.export import entries
from quizgen.export.document import Document, Entry, Section
from quizgen.items.item import Item
from quizgen.render import svg
from quizgen.render.html import Html
from quizgen.render.text import inline

_HTML = Html(
    lambda picture: "data:image/svg+xml;base64," + b64encode(picture.svg.encode()).decode()
)


def page(document: Document) -> str:
    by_role = {section.role: section for section in document.sections}
    folded = "questions" in by_role and "solutions" in by_role
    solutions = {entry.label: entry for entry in by_role["solutions"].entries} if folded else {}
    body = [f"<h1>{escape(document.title)}</h1>"]
    body += [f"<p>{escape(' · '.join(document.details))}</p>"] if document.details else []
    body += [
        f'<p class="field">{name}: <span>{escape(value)}</span></p>'
        for name, value in document.fields
    ]
    body.append(_HTML.blocks(document.preface))
    body += [
        _section(s, solutions) for s in document.sections if not (folded and s.role == "solutions")
    ]
    footer = "".join(f"\\{ord(character):06x}" for character in document.footer)
    style = Path(__file__).with_name("page.css").read_text("utf-8") + (
        f"@page {{ size: {document.layout.paper}; margin: 20mm; "
        f'@bottom-left {{ content: "{footer}"; font-size: 9pt; }} '
        '@bottom-right { content: "Page " counter(page) " of " counter(pages); font-size: 9pt; } }'
    )
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(document.title)}</title>\n<style>\n{style}\n</style>\n</head>",
            '<body class="large">' if document.layout.large_print else "<body>",
            *body,
            f"<footer>{escape(document.footer)}</footer>\n</body>\n</html>\n",
        ]
    )


def fragment(item: Item) -> str:
    """One item, for a notebook."""
    return _entry(entries.question("", item)._replace(room=0), entries.solution("", item, item.id))


def _section(section: Section, solutions: dict[str, Entry]) -> str:
    body = "\n".join(_entry(entry, solutions.get(entry.label)) for entry in section.entries)
    heading = escape(section.heading)
    if section.role == "key" and solutions:
        return f'<details class="words"><summary>{heading}</summary>{body}</details>'
    style = ' class="words"' * (section.role == "key")
    return f"<section{style}>{f'<h2>{heading}</h2>' if heading else ''}\n{body}</section>"


def _entry(entry: Entry, solution: Entry | None) -> str:
    parts = [
        f"<header>{escape(entry.label)} <i>{escape(entry.aside)}</i></header>",
        _HTML.blocks(entry.blocks),
    ]
    if entry.options:
        bodies = [option.body[0] for option in entry.options]
        long = any(isinstance(body, Paragraph) and len(inline(body.text)) > 22 for body in bodies)
        cells = (f"<li>({o.letter}) {_HTML.blocks(o.body, small=True)}</li>" for o in entry.options)
        parts.append(f'<ul class="options{" long" * long}">{"".join(cells)}</ul>')
    if entry.instruction:
        parts.append(f'<p class="instruction">{escape(entry.instruction)}</p>')
        if entry.axis_leaves:
            parts.append(
                f"<p>{_HTML.picture(svg.blank_axis(entry.axis_leaves), svg.BLANK_AXIS_ALT)}</p>"
            )
        parts.append(
            f'<p class="answer" style="margin-top: {entry.room + 1}em">Answer: <span></span></p>'
        )
    if solution:
        worked = _HTML.blocks(solution.blocks) + f"<p><i>{escape(solution.aside)}</i></p>"
        parts.append(f"<details><summary>Solution</summary>{worked}</details>")
    style = "question continues" if entry.continues else "question" if entry.instruction else "text"
    return f'<article class="{style}">{"".join(parts)}</article>'
