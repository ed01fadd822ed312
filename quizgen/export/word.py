"""A document as a Word file, with real tables and equations.

The body is written as XML: python-docx's own table objects are far too slow for matrices.
"""

from collections.abc import Iterable
from html import escape
from io import BytesIO

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm, Pt, RGBColor

from quizgen.content.blocks import (
    Block,
    Bullets,
    Code,
    Emphasis,
    Frac,
    Listing,
    Paragraph,
    Root,
    Strong,
    Table,
    Text,
)
from quizgen.content.describe import describe
from quizgen.export.document import Document, Entry
from quizgen.render import compiler, svg
from quizgen.render.text import inline

_PAPER_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}
_FIXED = '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>'
_PICTURE = "\x00"  # Marks where each picture goes until they have all been drawn, in one batch.


def word_file(document: Document) -> bytes:
    file = docx.Document()
    file.core_properties.title, file.core_properties.author = document.title[:255], ""
    file.core_properties.comments = ""
    size = 16 if document.layout.large_print else 11
    for name, scale in (("Normal", 1), ("Title", 1.7), ("Heading 1", 1.3)):
        font = file.styles[name].font
        font.name, font.size, font.color.rgb = "Cambria", Pt(round(size * scale)), RGBColor(0, 0, 0)
    file.styles["Normal"].paragraph_format.space_after = Pt(6)
    file.styles["Normal"].paragraph_format.line_spacing = 1
    page = file.sections[0]
    page.page_width, page.page_height = map(Mm, _PAPER_MM[document.layout.paper])
    page.left_margin = page.right_margin = page.top_margin = Mm(21)
    count = '<w:fldSimple w:instr="{}"><w:r><w:t>1</w:t></w:r></w:fldSimple>'.format
    footer = _run(f"{document.footer}  ·  Page ") + count("PAGE") + _run(" of ") + count("NUMPAGES")
    page.footer.paragraphs[0]._p.extend(parse_xml(f"<w:p {nsdecls('w')}>{footer}</w:p>"))

    body = _Body(size)
    first, *rest = body.document(document).split(_PICTURE)
    images = compiler.pngs([picture for picture, _ in body.pictures], 200)
    drawings = []
    for number, (image, (picture, alt)) in enumerate(zip(images, body.pictures, strict=True), 1):
        # get_or_add_image would hash every earlier picture again for each new one.
        name, reference = PackURI(f"/word/media/image{number}.png"), f"picture{number}"
        file.part.load_rel(RELATIONSHIP_TYPE.IMAGE, Part(name, "image/png", image), reference)
        drawings.append(
            _drawing(number, reference, picture, min(size / 11, 460 / picture.width), alt)
        )
    xml = first + "".join(drawing + after for drawing, after in zip(drawings, rest, strict=True))
    namespaces = nsdecls("w", "m", "r", "wp", "a", "pic")
    file.element.body[:0] = list(parse_xml(f"<w:body {namespaces}>{xml}</w:body>"))
    saved = BytesIO()
    file.save(saved)
    return saved.getvalue()


class _Body:
    def __init__(self, size: int) -> None:
        self.pictures: list[tuple[svg.Picture, str]] = []
        self._size = size
        self._keep = ""

    def document(self, document: Document) -> str:
        parts = [self._paragraph(_run(document.title), "Title")]
        parts += [self._paragraph(_run("  ·  ".join(document.details)))] if document.details else []
        parts += [
            self._paragraph(_run(f"{name}: {value or '_' * 40}")) for name, value in document.fields
        ]
        parts.append(self._blocks(document.preface))
        for index, section in enumerate(document.sections):
            if section.heading:
                parts.append(
                    self._paragraph(
                        _run(section.heading), "Heading1", "<w:pageBreakBefore/>" * bool(index)
                    )
                )
            parts += [self._entry(entry, section.role == "questions") for entry in section.entries]
        return "".join(parts)

    def _entry(self, entry: Entry, whole: bool) -> str:
        self._keep = "<w:keepNext/><w:keepLines/>"
        lead = _run(entry.label, "<w:b/>") + _run(f"  {entry.aside}", "<w:i/>")
        parts = (
            [self._paragraph(lead, extra='<w:spacing w:before="240" w:after="40"/>')]
            if entry.label
            else []
        )
        self._keep = self._keep if whole else ""
        parts.append(self._blocks(entry.blocks))
        options = [
            _run(f"({o.letter}) ") + self._content(o.body[0], small=True) for o in entry.options
        ]
        across = 1 if all(isinstance(option.body[0], Paragraph) for option in entry.options) else 2
        for start in range(0, len(options), across):
            parts.append(self._paragraph(_run("    ").join(options[start : start + across])))
        if entry.instruction:
            parts.append(self._paragraph(_run(entry.instruction, "<w:i/>")))
            if entry.axis_leaves:
                parts.append(
                    self._paragraph(
                        self._picture(svg.blank_axis(entry.axis_leaves), svg.BLANK_AXIS_ALT)
                    )
                )
            self._keep = ""
            room = f'<w:spacing w:before="{240 * min(entry.room, 2 if self._size > 11 else 99)}"/>'
            parts.append(self._paragraph(_run("Answer: " + "_" * 40), extra=room))
        self._keep = ""
        return "".join(parts)

    def _blocks(self, blocks: Iterable[Block]) -> str:
        parts = []
        for block in blocks:
            if isinstance(block, Bullets):
                parts += [self._paragraph(_inline(item), "ListBullet") for item in block.items]
            elif isinstance(block, Table):
                parts.append(self._table(block))
            else:
                parts.append(self._paragraph(self._content(block)))
        return "".join(parts)

    def _content(self, block: Block, *, small: bool = False) -> str:
        if isinstance(block, Paragraph):
            return _inline(block.text)
        if isinstance(block, Listing):
            return "<w:r><w:br/></w:r>".join(_run(line, _FIXED) for line in block.lines)
        assert not isinstance(block, Bullets | Table)
        return self._picture(svg.draw(block, small=small), describe(block))

    def _picture(self, picture: svg.Picture, alt: str) -> str:
        self.pictures.append((picture, alt))
        return _PICTURE

    def _paragraph(self, runs: str, style: str = "Normal", extra: str = "") -> str:
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{self._keep}{extra}</w:pPr>{runs}</w:p>'

    def _table(self, table: Table) -> str:
        rows = (table.header, *table.rows)
        columns = list(zip(*rows, strict=True))
        widths = [(max(map(len, column)) + 1) * self._size * 13 + 220 for column in columns]
        widths = [round(width * min(1, 9400 / sum(widths))) for width in widths]
        worded = table.worded_columns
        sides = ["left" if i in worded else "right" for i in range(len(columns))]
        keep = "<w:keepNext/>" if len(rows) < 15 else ""
        lines = []
        for index, row in enumerate(rows):
            cells = []
            for column, cell in enumerate(row):
                marked = table.marked == (index - 1, column)
                look = '<w:tcBorders><w:bottom w:val="single" w:sz="4"/></w:tcBorders>' * (
                    index == 0
                )
                look += '<w:shd w:val="clear" w:fill="D0D0D0"/>' * marked
                cells.append(
                    f'<w:tc><w:tcPr><w:tcW w:w="{widths[column]}" w:type="dxa"/>{look}</w:tcPr>'
                    f'<w:p><w:pPr>{keep}<w:spacing w:after="20"/>'
                    f'<w:jc w:val="{sides[column]}"/></w:pPr>'
                    f"{_run(cell, '<w:b/>' * (marked or index == 0))}</w:p></w:tc>"
                )
            lines.append(
                f"<w:tr>{'<w:trPr><w:tblHeader/></w:trPr>' * (index == 0)}{''.join(cells)}</w:tr>"
            )
        rules = '<w:top w:val="single" w:sz="8"/><w:bottom w:val="single" w:sz="8"/>'
        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        return (
            f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
            f"<w:tblBorders>{rules}</w:tblBorders>"
            f"</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(lines)}</w:tbl>"
        ) + self._paragraph("", extra='<w:spacing w:after="0" w:line="140" w:lineRule="exact"/>')


def _run(text: str, style: str = "") -> str:
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def _inline(text: Text, style: str = "") -> str:
    parts = []
    for part in text:
        if isinstance(part, str):
            parts.append(_run(part, style))
        elif isinstance(part, Strong | Emphasis):
            parts.append(_inline(part.text, "<w:b/>" if isinstance(part, Strong) else "<w:i/>"))
        elif isinstance(part, Code):
            parts.append(_run(part.code, _FIXED))
        else:
            parts.append(f"<m:oMath>{_math((part,))}</m:oMath>")
    return "".join(parts)


def _math(text: Text) -> str:
    parts = []
    for part in text:
        if isinstance(part, Frac):
            parts.append(
                f"<m:f><m:num>{_math(part.top)}</m:num><m:den>{_math(part.bottom)}</m:den></m:f>"
            )
        elif isinstance(part, Root):
            hidden = '<m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/>'
            parts.append(f"<m:rad>{hidden}<m:e>{_math(part.text)}</m:e></m:rad>")
        else:
            words = escape(inline((part,)))
            parts.append(
                f'<m:r><m:rPr><m:nor/></m:rPr><m:t xml:space="preserve">{words}</m:t></m:r>'
            )
    return "".join(parts)


def _drawing(number: int, reference: str, picture: svg.Picture, zoom: float, alt: str) -> str:
    size = f'cx="{Pt(picture.width * zoom)}" cy="{Pt(picture.height * zoom)}"'
    return (
        f"<w:r><w:drawing><wp:inline><wp:extent {size}/>"
        f'<wp:docPr id="{number}" name="Figure {number}" descr="{escape(alt)}"/>'
        '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture">'
        f'<pic:pic><pic:nvPicPr><pic:cNvPr id="{number}" name="Figure {number}"/>'
        f"<pic:cNvPicPr/></pic:nvPicPr>"
        f'<pic:blipFill><a:blip r:embed="{reference}"/>'
        f"<a:stretch><a:fillRect/></a:stretch></pic:blipFill>"
        f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/>'
        f'</a:xfrm><a:prstGeom prst="rect"/></pic:spPr>'
        "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )
