"""Which column of a data table holds the names, which the values, and which neither."""

import re
from itertools import pairwise
from typing import NamedTuple

from quizgen.datafiles.headings import (
    heads_classes,
    heads_identifiers,
    heads_names,
    may_head_a_feature,
)
from quizgen.datafiles.numbers import is_blank, is_meant_as_number, is_missing, is_number
from quizgen.errors import Refusal
from quizgen.tables.account import Account
from quizgen.tables.columns import Column, chosen
from quizgen.tables.grid import ReadingOptions

_COORDINATE = re.compile(r"([^\W\d])\d*")


class Roles(NamedTuple):
    names: Column | None
    values: list[Column]
    classes: Column | None


def assign_roles(
    columns: list[Column], options: ReadingOptions, classes: str | None, account: Account
) -> Roles:
    """Every column that gets no role goes into the account."""
    named = _one(columns, options.names, "--names")
    true_classes = _one(columns, classes, "--classes")
    free = [column for column in columns if column not in (named, true_classes)]
    if options.columns:
        values = chosen(columns, options.columns)
        reasons = {column: "not among --columns" for column in free if column not in values}
        spare = [column for column in reasons if column.is_distinct]
        named = named or _names(spare, columns, options.transpose)
    else:
        named = named or _names(free, columns, options.transpose)
        found = ((column, _reason_to_omit(column, columns, named)) for column in free)
        reasons = {column: reason for column, reason in found if reason}
        values = [column for column in free if column is not named and column not in reasons]
    reasons = {column: reason for column, reason in reasons.items() if column is not named}
    true_classes = true_classes or next(filter(_may_be_classes, reasons), None)
    if true_classes:
        reasons[true_classes] = "not a feature, but offered as the true classes"
    for column, reason in reasons.items():
        account.leave_out(column.title, reason)
    return Roles(named, values, true_classes)


def require_no_counter(roles: Roles, columns: list[Column]) -> None:
    """A column that runs 1, 2, 3 under no telling heading may be a feature, or may not."""
    if len(roles.values) < 2 or _are_coordinates(roles.values):
        return
    for column in roles.values:
        fewest = 5  # A short run of 1, 2, 3 may be chance, but less so at the left edge.
        if column is columns[0]:
            fewest = 3 if column.heading else 4
        if len(column.cells) >= fewest and _counts_the_rows(column):
            raise Refusal(
                f"Column {column.number} ({column.heading or 'no heading'}) only counts the rows. "
                f"If it is a feature, add --points. If not, add --names {column.number}, "
                "or choose the features with --columns."
            )


def _one(columns: list[Column], name: str | None, option: str) -> Column | None:
    found = chosen(columns, name) if name else []
    if len(found) > 1:
        raise Refusal(f"{option} takes one column, not {len(found)}.")
    return found[0] if found else None


def _is_text(column: Column) -> bool:
    numbers = words = 0
    for cell in column.cells:
        if is_meant_as_number(cell):
            numbers += 1
            if 2 * numbers >= len(column.cells):
                break
        elif not is_blank(cell) and not is_missing(cell):
            words += 1
    return words > numbers


def _names(candidates: list[Column], columns: list[Column], may_repeat: bool) -> Column | None:
    """A column of distinct text; failing that, one of numbers that identify the rows."""
    texts = [column for column in candidates if _is_text(column)]
    headed = [column for column in texts if heads_names(column.heading)]
    for column in headed + texts:
        # A name that is repeated by mistake must be reported, not hidden behind made-up ones.
        mostly = 2 * len(set(column.filled)) > len(column.cells)
        expected = column is columns[0] or column in headed
        if column.is_distinct or (
            expected and (mostly or may_repeat) and not heads_classes(column.heading)
        ):
            return column
    if len(columns) == 1:
        return None
    first = columns[0]
    if (
        first in candidates
        and first.filled
        and heads_names(first.heading)
        and not _may_be_classes(first)
    ):
        return first
    indexes = [column for column in candidates if _is_index(column, columns)]
    return next((column for column in indexes if column.is_distinct), None)


def _is_index(column: Column, columns: list[Column]) -> bool:
    """Whole numbers that are headed or padded as identifiers, or alone in having no heading."""
    if column is not columns[0] and may_head_a_feature(column.heading):
        return _counts_the_rows(column)
    headed = heads_identifiers(column.heading) or (
        heads_names(column.heading) and column.is_distinct
    )
    unheaded = not column.heading and any(other.heading for other in columns[:3] + columns[-3:])
    if not (headed or unheaded or _is_padded(column)):
        return False
    if unheaded and column is not columns[0]:
        return _counts_the_rows(column)
    return all(cell.isdigit() or not is_number(cell) for cell in column.cells)


def _is_padded(column: Column) -> bool:
    """With zeros, to one length, as postal codes are."""
    length = len(column.cells[0])
    alike = length > 2 and all(cell.isdigit() and len(cell) == length for cell in column.cells)
    return alike and any(cell[0] == "0" for cell in column.cells)


def _reason_to_omit(column: Column, columns: list[Column], named: Column | None) -> str:
    if _is_text(column):
        return "text"
    if _is_index(column, columns) and len(columns) > 1:
        return "row numbers" if _counts_the_rows(column) else "identifiers"
    if named and column.number < named.number and column is columns[0] and _counts_the_rows(column):
        return "" if _COORDINATE.fullmatch(column.heading.replace("X", "")) else "row numbers"
    if heads_classes(column.heading) and _may_be_classes(column):
        return "classes"
    return ""


def _may_be_classes(column: Column) -> bool:
    """Each row has one of a few words or, under a telling heading, whole numbers."""
    if not 1 < len(set(column.cells)) < len(column.cells) or not all(column.cells):
        return False
    numbered = heads_classes(column.heading) and all(map(str.isdigit, column.cells))
    return numbered or _is_text(column)


def _counts_the_rows(column: Column) -> bool:
    if column.cells[0] not in ("0", "1") or len(column.cells) < 2:
        return False
    return all(a.isdecimal() and b == str(int(a) + 1) for a, b in pairwise(column.cells))


def _are_coordinates(columns: list[Column]) -> bool:
    """Such as x and y, or x1 and x2. R's X above row numbers has no such siblings."""
    matches = [_COORDINATE.fullmatch(column.heading) for column in columns]
    if not all(matches):
        return False
    forms = {(match[1].isupper(), match[0].isalpha()) for match in matches if match}
    return len(forms) == 1
