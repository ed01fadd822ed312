"""Data written as code or as in a textbook: arrays, and lists of coordinates."""

import re

from quizgen.errors import Refusal

_NUMBERS = r"[-+−\d.eE,\s]*"
_ARRAY = re.compile(
    r"(?:\w+ ?= ?)?(?:(?:np\.|numpy\.)?(?:array|matrix)\()?"
    r"(?P<cells>\[[-+\d.eE,;\s\[\]()]*\])(?:, dtype=\w+)?\)?;?"
)
_POINT = re.compile(rf"(?:(?P<name>\w[\w ]{{0,40}}?) ?[=:]? ?)?\((?P<cells>{_NUMBERS})\)[,;.\s]*")
_CUT_SHORT = re.compile(
    r"\d[],.]* +\.{3},? +-?\d|^ ?\.{2,3}(?:,?$| +\.{2})"  # pandas and NumPy
    r"|^# \S+ (?:with )?[\d,]+ more (?:row|variable)|^ ?\[ reached ",  # R
    re.M,
)


def as_table(text: str) -> str:
    """With tabs between the cells, if it is in one of these notations."""
    if _CUT_SHORT.search(text):
        raise Refusal("The program that printed it left some out. Save the whole table as CSV.")
    rows = _rows_of_array(text.strip()) or _rows_of_points(text.strip())
    return "\n".join(map("\t".join, rows)) if rows else text


def _rows_of_array(text: str) -> list[list[str]]:
    """NumPy wraps a long row over lines. MATLAB ends a row with a semicolon or the line."""
    array = _ARRAY.fullmatch(text)
    if not array or re.search(r"\[,|\d,\] ", text):  # R heads rows and columns so.
        return []
    is_nested = re.search(r"[\[(]", array["cells"][1:])
    rows = re.split(r"[\])]" if is_nested else r"[;\n]", array["cells"])
    return [cells for row in rows if (cells := re.findall(r"[^\s,\[\]()]+", row))]


def _rows_of_points(text: str) -> list[list[str]]:
    rows, start = [], 0
    while start < len(text):
        point = _POINT.match(text, start)
        cells = re.findall(r"[^\s,]+", point["cells"]) if point else []
        if not point or len(cells) < 2:
            return []
        rows.append([point["name"], *cells] if point["name"] else cells)
        start = point.end()
    return rows
