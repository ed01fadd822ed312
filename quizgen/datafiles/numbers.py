"""Numbers as they stand in a table, with either decimal mark."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from quizgen.core.exact import Real, divide
from quizgen.errors import Refusal
from quizgen.tables.workbooks import error_advice, is_error

_DIGITS = r"(?:\d{1,30}|[1-9]\d{0,2}(?:[.,' ]\d{3}){1,6})"
_NUMBER = re.compile(
    rf"[-+−]?(?:{_DIGITS}(?:[.,]\d{{0,30}})?|[.,]\d{{1,30}})(?:e[-+−]?\d{{1,3}}|/\d{{1,9}})?",
    re.I | re.A,
)
_PLAIN = re.compile(r"-?(?:\d{1,15}(?:\.\d{1,20})?|\d(?:\.\d{1,20})?[eE][-+]?0\d)", re.A)
NO_MONTH = "(?!Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)"
_WITH_A_UNIT = re.compile(rf"\W{{0,3}}\d[\d.,' ]*+{NO_MONTH}\D{{0,8}}")
_MONTH = re.compile(r"(?:0?[1-9]|1[0-2])/(?:19[5-9]\d|20(?!00|48)\d\d)")
_GROUPED = r"[-+−]?[1-9]\d{{0,2}}(?:{0}\d{{3}})+"
_BOOKKEEPERS_MINUS = re.compile(r"^\(([\d.,' ]+)\)$|^([\d.,' ]+)-$")
_FULL_WIDTH = {code + 0xFEE0: code for code in b"0123456789.,+-"}
_BLANKS = ("", "-", "–", "—")
_MISSING = ("na", "n/a", "nan", "null", "none", "?", ".", "inf", "-inf")


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_meant_as_number(cell: str) -> bool:
    """Also one that cannot be read as it stands, such as "5 kg", "(4)" or an error."""
    return is_number(cell) or is_error(cell) or _WITH_A_UNIT.fullmatch(cell) is not None


def is_blank(cell: str) -> bool:
    return cell in _BLANKS


def is_missing(cell: str) -> bool:
    """Whether it says that there is no value."""
    return cell.lower() in _MISSING


def decimal_mark(cells: Iterable[str], separator: str) -> str:
    """The mark that the table's numbers use. "1,234" alone could be either, and is refused."""
    doubtful = []
    for cell in cells:
        mark = "," if cell.rfind(",") > cell.rfind(".") else "."
        if mark not in cell or not is_number(cell):
            continue
        if not re.fullmatch(_GROUPED.format(re.escape(mark)), cell):
            return mark
        if cell.count(mark) > 1:
            return "," if mark == "." else "."
        doubtful.append(cell)
    # With semicolons, the comma is the usual decimal mark, and a point may group thousands.
    usual, other = (",", ".") if separator == ";" else (".", ",")
    for cell in doubtful:
        if other in cell:
            raise Refusal(
                f"'{cell}' could be {cell.replace(other, '')} or {cell.replace(other, usual)}. "
                f"Write decimals with '{usual}', and no thousands separators."
            )
    return usual


def read_value(cell: str, mark: str) -> Real | None:
    """The exact value, or None for a blank."""
    if mark == "." and _PLAIN.fullmatch(cell):  # Most cells, and a wide table has millions.
        top, bottom = Decimal(cell).as_integer_ratio()
        return top if bottom == 1 else Fraction(top, bottom)
    if is_blank(cell):
        return None
    if is_error(cell):
        raise Refusal(f"'{cell}' is not a number. {error_advice(cell)}")
    if _MONTH.fullmatch(cell):
        raise Refusal(f"'{cell}' looks like a date.")
    spelt = _BOOKKEEPERS_MINUS.sub(r"-\1\2", cell.translate(_FULL_WIDTH))
    if not is_number(spelt):
        raise Refusal(f"'{cell[:30]}' is not a number.")
    spelt = _with_a_point(spelt, mark)
    try:
        value = Fraction(spelt)
    except (ValueError, ZeroDivisionError):
        raise Refusal(f"'{cell[:30]}' is not a number.") from None
    if value and not 1e-30 <= abs(value) <= 1e15:
        raise Refusal(f"{cell} is too large or too small. Change the units.")
    return divide(value.numerator, value.denominator)


def _with_a_point(cell: str, mark: str) -> str:
    grouping = "." if mark == "," else ","
    whole, _, decimals = cell.replace("−", "-").partition(mark)
    if re.fullmatch(_GROUPED.format(f"[{grouping}' ]"), whole):
        whole = re.sub(r"[^-\d]", "", whole)
    if grouping in whole + decimals:
        raise Refusal(
            f"'{cell}' has a '{grouping}', but the decimal mark of other numbers is '{mark}'."
        )
    return f"{whole}.{decimals}" if decimals else whole
