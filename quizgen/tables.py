"""The one reader of users' CSV files and spreadsheets, and the one writer of CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from quizgen.errors import Refusal

LARGEST_FILE = 5_000_000
_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
# One Latin code page only: a few accented names cannot tell it from the others.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp1251", "gb18030", "cp932")
_FORMULA = re.compile(r"[=+\-@]")
_MOST_CELLS = 500_000
_SUMMARY = re.compile(
    r"(?:(?:grand )?totals?|sum|count|mean|average|summe|gesamt|mittelwert|somme|moyenne|suma"
    r"|promedio|totale|totaal|итого|всего|合计|合計)(?::\s*\d*)?",
    re.I,
)


class Row(NamedTuple):
    """`number` is the row as an editor or a spreadsheet counts it."""

    number: int
    cells: list[str]


class Table(NamedTuple):
    rows: list[Row]
    separator: str  # Empty for a spreadsheet.


def tidy(text: str) -> str:
    """On one line, without control characters, which no document can hold."""
    printable = (" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text)
    return " ".join((text if text.isprintable() else "".join(printable)).split())


def is_summary(cell: str) -> bool:
    """Whether it opens a row of totals or means, which a spreadsheet often ends with."""
    return bool(_SUMMARY.fullmatch(cell))


def read_text(path: Path) -> str:
    import chardet

    content = _content(path)
    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=LARGEST_FILE)[
        "encoding"
    ]
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise Refusal(f"{path.name} is not a text file. Save it as CSV or xlsx.") from None


def file_and_sheet(path: Path) -> tuple[Path, str]:
    """`book.xlsx#Final` names one sheet of a workbook."""
    book, _, sheet = path.name.rpartition("#")
    if Path(book).suffix.lower() in _SPREADSHEETS and not path.exists():
        return path.with_name(book), sheet
    return path, ""


def read_table(path: Path) -> Table:
    """Without empty rows, empty columns, or empty cells at the ends of rows."""
    path, sheet = file_and_sheet(path)
    if path.suffix.lower() in _SPREADSHEETS:
        cells, separator = _spreadsheet(path, sheet), ""
    else:
        cells, separator = _delimited(read_text(path), path)
    rows = []
    for number, row in enumerate(cells, 1):
        row = [_unguarded(tidy(cell)) for cell in row]
        while row and not row[-1]:
            row.pop()
        if row:
            rows.append(Row(number, row))
    if not rows:
        raise Refusal(f"{path.name} is empty.")
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    kept = [
        Row(n, [cell for column, cell in enumerate(cells) if column in used]) for n, cells in rows
    ]
    return Table(kept, separator)


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """With the mark by which Excel knows UTF-8 if that is needed, and with no cell a formula."""
    text = io.StringIO()
    guarded = (
        ("'" + c if isinstance(c, str) and _FORMULA.match(c) else c for c in row) for row in rows
    )
    csv.writer(text).writerows(guarded)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell, 1) else cell


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Cannot read '{path}': {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise Refusal(f"{path.name} is over the limit of {LARGEST_FILE // 10**6} MB.")
    return content


def _delimited(text: str, path: Path) -> tuple[list[list[str]], str]:
    import clevercsv

    if "\0" in text:
        raise Refusal(f"{path.name} is not a text file. Save it as CSV or xlsx.")
    lines = io.StringIO(text, newline=None).readlines()
    sample = "".join([line for line in lines if line.strip()][:30])[:6000]
    dialect = (
        clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t", "|"]) if sample else None
    )
    separator = (dialect and dialect.delimiter) or "\t"
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True)), separator
    except csv.Error as error:
        raise Refusal(f"{path.name} cannot be read as a table: {error}.") from None


def _spreadsheet(path: Path, wanted: str) -> list[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_content(path)))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        chosen = [name for name in names if wanted.casefold() in ("", name.casefold())]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in chosen]
    except CalamineError as error:
        raise Refusal(f"{path.name} cannot be read as a spreadsheet: {error}.") from None
    if wanted and not chosen:
        raise Refusal(f"{path.name} has no sheet '{wanted}'. It has {', '.join(names)}.")
    if not (sheets := [sheet for sheet in sheets if sheet.height]):
        return []
    sheet, *others = sheets
    if others:
        filled = ", ".join(each.name for each in sheets)
        raise Refusal(
            f"{path.name} has several sheets: {filled}. Name one, as in '{path}#{sheet.name}'."
        )
    if (sheet.total_height + 1) * (sheet.total_width + 1) > _MOST_CELLS:
        raise Refusal(f"{path.name} is over the limit of {_MOST_CELLS:,} cells.")
    # Fifteen digits is what a spreadsheet shows, so 0.1 + 0.2 is read as 0.3.
    return [
        [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
