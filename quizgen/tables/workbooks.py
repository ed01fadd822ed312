"""The cells of a spreadsheet, as text."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree

from quizgen.errors import Refusal

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MOST_CELLS = 2_200_000
NO_VALUE = "#UNCALCULATED!"  # Stands for a formula whose result the file does not hold.
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_ERROR = re.compile(r"#(?:[^\W\d]|[¡¿])[\w/]*[!?]|#N/?[AVD]|Err:\d{3}")
_LARGEST_PART = 300_000_000
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


class Worksheet(NamedTuple):
    cells: list[list[str]]
    other_sheets: list[str]


def is_workbook(content: bytes) -> bool:
    """By content, since some programs name a text file .xls."""
    return content.startswith(_SIGNATURES)


def is_error(cell: str) -> bool:
    """Whether a spreadsheet put this in place of a value, as it does #DIV/0!."""
    return bool(_ERROR.fullmatch(cell))


def error_advice(cell: str) -> str:
    if cell == NO_VALUE:
        return "It is a formula with no stored value. Open the file in a spreadsheet and save it."
    return "It is a spreadsheet error. Correct the cell."


def file_and_sheet(path: Path) -> tuple[Path, str]:
    """`book.xlsx#Final` names one sheet of a workbook."""
    book, _, sheet = path.name.rpartition("#")
    if Path(book).suffix.lower() in _SUFFIXES and not path.exists():
        return path.with_name(book), sheet
    return path, ""


def read_worksheet(content: bytes, path: Path, wanted: str) -> Worksheet:
    """The sheet that is `wanted`, or else the only one that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _require_modest_parts(content, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if wanted:
            names = [name for name in book.sheet_names if name.casefold() == wanted.casefold()]
            if not names:
                listed = ", ".join(book.sheet_names)
                raise Refusal(f"{path.name} has no sheet '{wanted}'. It has {listed}.")
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
        filled = [sheet for sheet in sheets if sheet.height]
        if not filled:
            return Worksheet([], [])
        sheet = _only_table(filled, path)
        cells = _cells(sheet, path)
        for row, column, text in _lost_cells(content, sheet.name):
            _put(cells, row, column, text)
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError, KeyError) as error:
        raise Refusal(f"{path.name} cannot be read as a spreadsheet: {error}.") from None
    return Worksheet(cells, [other.name for other in filled if other is not sheet])


def _require_modest_parts(content: bytes, path: Path) -> None:
    if zipfile.is_zipfile(io.BytesIO(content)):
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > _LARGEST_PART:
            raise Refusal(
                f"{path.name} is over the limit of {_LARGEST_PART // 10**6} MB, unpacked."
            )


def _only_table(sheets: list["CalamineSheet"], path: Path) -> "CalamineSheet":
    tables = [sheet for sheet in sheets if not _is_a_note(sheet)] or sheets
    if len(tables) > 1:
        listed = ", ".join(sheet.name for sheet in sheets)
        raise Refusal(
            f"{path.name} has several sheets: {listed}. Name one, as in '{path}#{tables[0].name}'."
        )
    return tables[0]


def _is_a_note(sheet: "CalamineSheet") -> bool:
    """A few lines of prose in one column, unlike a list of names or of numbers."""
    if sheet.width > 1 or sheet.height > 20:
        return False
    lines = [str(cell).split() for (cell,) in sheet.to_python() if cell != ""]
    return all(len(words) > 2 and not all(map(str.istitle, words)) for words in lines)


def _cells(sheet: "CalamineSheet", path: Path) -> list[list[str]]:
    from python_calamine import CellError

    if (sheet.total_height + 1) * (sheet.total_width + 1) > MOST_CELLS:
        raise Refusal(f"{path.name} is over the limit of {MOST_CELLS:,} cells.")

    def text(cell: object) -> str:
        if isinstance(cell, float):
            return f"{cell:.15g}"  # As a spreadsheet shows it, so 0.1 + 0.2 is read as 0.3.
        return cell.value if isinstance(cell, CellError) else str(cell)

    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    return [list(map(text, row)) for row in rows]


def _put(cells: list[list[str]], row: int, column: int, text: str) -> None:
    cells += [[] for _ in range(row + 1 - len(cells))]
    cells[row] += [""] * (column + 1 - len(cells[row]))
    cells[row][column] = text


def _lost_cells(content: bytes, sheet: str) -> Iterator[tuple[int, int, str]]:
    """Formulas that calamine gives as blanks or zeros: the row, column and text for each."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return
    archive = zipfile.ZipFile(io.BytesIO(content))
    if "xl/workbook.xml" in archive.namelist():
        yield from _lost_in_xlsx(archive, sheet)
    elif "content.xml" in archive.namelist():
        yield from _lost_in_ods(archive.read("content.xml"), sheet)


def _lost_in_xlsx(archive: zipfile.ZipFile, sheet: str) -> Iterator[tuple[int, int, str]]:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {relation.get("Id"): relation.attrib["Target"] for relation in relations}
    parts = {each.get("name"): each.get(_RELATION) for each in book.iterfind(".//{*}sheet")}
    source = archive.read(str(PurePosixPath("/xl", targets[parts[sheet]])).lstrip("/"))
    if not re.search(rb"[<:]f[ >]", source):
        return
    # A program that cannot calculate stores 0, and asks for a calculation on opening.
    zero_is_unset = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    for cell in ElementTree.fromstring(source).iterfind(".//{*}c[{*}f][@r]"):
        value = cell.findtext("{*}v")
        if (not value and cell.get("t") != "str") or (value == "0" and zero_is_unset):
            letters = cell.attrib["r"].rstrip("0123456789")
            column = sum((ord(c) - 64) * 26**place for place, c in enumerate(reversed(letters)))
            yield int(cell.attrib["r"][len(letters) :]) - 1, column - 1, NO_VALUE


def _lost_in_ods(source: bytes, sheet: str) -> Iterator[tuple[int, int, str]]:
    if b":formula=" not in source:
        return
    tables = ElementTree.fromstring(source).iter(f"{_ODS_TABLE}table")
    table = next(each for each in tables if each.get(f"{_ODS_TABLE}name") == sheet)
    row_index = 0
    for row in table.iter(f"{_ODS_TABLE}table-row"):
        column = 0
        for cell in row:
            if f"{_ODS_TABLE}formula" in cell.attrib:
                shown = "".join(cell.itertext()).strip()
                if is_error(shown):
                    yield row_index, column, shown
                elif f"{_ODS_OFFICE}value-type" not in cell.attrib and not len(cell):
                    yield row_index, column, NO_VALUE
            column += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
        row_index += int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1))
