"""CSV that a spreadsheet opens as it was written."""

import csv
import io
import re
from collections.abc import Iterable

# A negative number is no formula, and must stay a number.
_FORMULA = re.compile(r"[=+@]|-(?!\d+(?:[.,]\d+)?$)")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """With the mark by which Excel knows UTF-8 if that is needed, and with no cell a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def unguarded(cell: str) -> str:
    """A cell as it was before `csv_bytes` kept it from being a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _guarded(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell
