"""A Word file as a whole: its styles, page and footer, around the body."""

from io import BytesIO

import docx
from docx.document import Document as WordDocument
from docx.shared import Mm, Pt, RGBColor

from quizgen.export.document import Document
from quizgen.export.word.body import WordBody
from quizgen.export.word.images import WordPictures
from quizgen.export.word.runs import run, w
from quizgen.render.xml_builder import XmlElement

_PAPER_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}
_STYLE_SCALES = {"Normal": 1, "Title": 1.7, "Heading 1": 1.3}


def word_file(document: Document) -> bytes:
    """The document as a .docx file."""
    file = docx.Document()
    file.core_properties.title = document.title[:255]
    file.core_properties.author = file.core_properties.comments = ""
    size = 16 if document.setup.large_print else 11
    _set_styles(file, size)
    _set_page(file, document)

    pictures = WordPictures(size)
    page_settings = file.element.body.sectPr  # It must stay last.
    for element in WordBody(size, pictures).elements(document):
        page_settings.addprevious(element)
    pictures.store_in(file)
    saved = BytesIO()
    file.save(saved)
    return saved.getvalue()


def _set_styles(file: WordDocument, size: int) -> None:
    for name, scale in _STYLE_SCALES.items():
        font = file.styles[name].font
        font.name = "Cambria"
        font.size = Pt(round(size * scale))
        font.color.rgb = RGBColor(0, 0, 0)
    spacing = file.styles["Normal"].paragraph_format
    spacing.space_after = Pt(6)
    spacing.line_spacing = 1


def _set_page(file: WordDocument, document: Document) -> None:
    page = file.sections[0]
    page.page_width, page.page_height = map(Mm, _PAPER_MM[document.setup.paper])
    page.left_margin = page.right_margin = page.top_margin = Mm(21)
    footer = [run(f"{document.footer}  ·  Page "), _field("PAGE"), run(" of "), _field("NUMPAGES")]
    page.footer.paragraphs[0]._p.extend(footer)


def _field(name: str) -> XmlElement:
    """A number that Word works out as it lays out the pages."""
    return w("fldSimple", w("r", w("t", "1")), instr=name)
