"""Tables in Word. Widths are in twentieths of a point."""

from copy import copy
from functools import lru_cache

from quizgen.content.blocks import Table
from quizgen.export.word.runs import run, w
from quizgen.render.xml_builder import XmlElement

_WIDEST = 9400
_LONGEST_UNBROKEN = 14  # Rows, with the header.


def word_table(table: Table, font_size: int) -> XmlElement:
    """A table ruled above, below and under its header, which repeats on each page."""
    rows = (table.header, *table.rows)
    widths = _widths(table, font_size)
    worded = table.worded_columns
    unbroken = len(rows) <= _LONGEST_UNBROKEN

    rules = w("tblBorders", w("top", val="single", sz=8), w("bottom", val="single", sz=8))
    element = w(
        "tbl",
        w("tblPr", w("tblW", w=sum(widths), type="dxa"), rules),
        w("tblGrid", *(w("gridCol", w=width) for width in widths)),
    )
    for index, texts in enumerate(rows, -1):
        row = w("tr")
        element.append(row)
        heading = index < 0
        if heading:
            row.append(w("trPr", w("tblHeader")))
        for column, text in enumerate(texts):
            marked = table.marked == (index, column)
            side = "left" if column in worded else "right"
            cell = copy(_empty_cell(widths[column], side, heading, marked, unbroken))
            _, paragraph = cell
            paragraph.append(run(text, "bold" if heading or marked else "plain"))
            row.append(cell)
    return element


def _widths(table: Table, font_size: int) -> list[int]:
    """Enough for each column's longest text, scaled down together if the page is too narrow."""
    columns = zip(table.header, *table.rows, strict=True)
    wanted = [(max(map(len, column)) + 1) * font_size * 13 + 220 for column in columns]
    shrink = min(1, _WIDEST / sum(wanted))
    return [round(width * shrink) for width in wanted]


@lru_cache(maxsize=256)
def _empty_cell(width: int, side: str, heading: bool, marked: bool, unbroken: bool) -> XmlElement:
    """A cell to copy, which is several times faster than building each one."""
    cell_properties = w("tcPr", w("tcW", w=width, type="dxa"))
    if heading:
        cell_properties.append(w("tcBorders", w("bottom", val="single", sz=4)))
    if marked:
        cell_properties.append(w("shd", val="clear", fill="D0D0D0"))
    paragraph_properties = w("pPr", w("spacing", after=20), w("jc", val=side))
    if unbroken:
        paragraph_properties.insert(0, w("keepNext"))
    return w("tc", cell_properties, w("p", paragraph_properties))
