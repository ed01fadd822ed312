"""A user's table of points, distances or similarities as a scenario."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from pathlib import Path

from quizgen.core.exact import Real, divide
from quizgen.errors import Refusal
from quizgen.scenarios.matrices import Cells, in_row_order, matrix_dataset
from quizgen.scenarios.own_data import Kind, dataset, default_labels, require_size
from quizgen.scenarios.scenario import Scenario
from quizgen.tables import Row, is_summary, read_table

_IDENTIFIER = re.compile(r"(\w+[ _])?id", re.I)
_NAME_HEADING = re.compile(
    rf"|{_IDENTIFIER.pattern}|names?|labels?|obs|observation|student|subject|case|sample|item"
    r"|point|index|row|n[or]\.?|num[eé]ro|n°|№|#",
    re.I,
)
_COORDINATE = re.compile(r"\w\d*")
_MONTH = re.compile(r"(?:0?[1-9]|1[0-2])/(?:19[5-9]\d|20(?!00|48)\d\d)")
_NUMBER = re.compile(
    r"[-+]?(?:\d[\d.,' ]{0,30}|[.,]\d{1,30})(?:e[-+]?\d\d?|/\d{1,9})?", re.I | re.A
)
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:{0}\d{{3}})+"


def read_dataset(path: Path, kind: Kind | None = None) -> Scenario:
    """Without `kind`, a table is a matrix only if it leaves no doubt, and is never guessed at."""
    table = read_table(path)
    try:
        return replace(_Reader(table.rows, table.separator).scenario(kind), file=path)
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_wordy(row: Row) -> bool:
    """Whether a row holds no values: a title, a header, or a bare name."""
    first, *rest = row.cells
    return not any(map(_is_number, rest or [first]))


def _names_first(rows: list[Row]) -> list[Row]:
    """Moves the one column of words to the front, if it holds names and stands elsewhere."""
    width = max(len(row.cells) for row in rows)
    full = [row.cells for row in rows if len(row.cells) == width]
    columns = list(zip(*full[1:], strict=True))
    worded = [i for i, column in enumerate(columns) if not any(map(_is_number, column))]
    if len(worded) != 1 or len(full) < 3 or len(set(columns[worded[0]])) < len(full) - 1:
        return rows
    at = worded[0]
    return [Row(n, [c[at], *c[:at], *c[at + 1 :]] if len(c) == width else c) for n, c in rows]


class _Reader:
    def __init__(self, rows: list[Row], separator: str) -> None:
        rows = [
            Row(
                r.number,
                [c.replace("−", "-") if _is_number(c.replace("−", "-")) else c for c in r.cells],
            )
            for r in rows
        ]
        if all(len(row.cells) == 1 for row in rows):  # Typed with spaces between the columns.
            rows = [Row(number, cell.split()) for number, (cell,) in rows]
        rows = _names_first(rows)
        start = self._first_data_row(rows)
        self.above, self.rows = rows[:start], rows[start:]
        if not self.rows:
            raise Refusal("No row of numbers was found.")
        require_size(max(2, len(self.rows)), 0)
        self.width = max(len(row.cells) for row in self.rows)
        wide_enough = max(self.width - 1, min(2, self.width))
        fitting = [
            row.cells for row in self.above if wide_enough <= len(row.cells) <= self.width + 1
        ]
        self.header = fitting[-1] if fitting else []
        self.named = self._has_names()
        one_heading = [len(row.cells[0].split()) + len(row.cells) for row in self.above[-1:]] == [2]
        if (
            separator == ","
            and one_heading
            and self.width == 2
            and all(c.isdigit() for row in self.rows for c in row.cells)
        ):
            raise Refusal(
                "There is one heading, over two columns. If those are decimal commas, use "
                "points; if not, head both columns."
            )
        self.decimal_comma = self._has_decimal_commas(separator)

    @staticmethod
    def _first_data_row(rows: list[Row]) -> int:
        for index, row in enumerate(rows):
            below = rows[index + 1 : index + 4]
            first, *rest = row.cells
            is_title = any(
                _is_wordy(other) and len(other.cells) > len(row.cells) for other in below
            )
            # A header of numbers shows itself by its corner, or by repeating the first column.
            cornered = _NAME_HEADING.fullmatch(first) and all(other.cells[0] for other in below)
            repeats = not _is_number(first) and rest == [r.cells[0] for r in rows[index + 1 :]]
            if rest and not is_title and (_is_wordy(row) or cornered or (repeats and rest[2:])):
                return index + 1
            if not (_is_wordy(row) or is_title):
                return index
        return len(rows)

    def _has_names(self) -> bool:
        firsts = [row.cells[0] for row in self.rows]
        if 2 * sum(not _is_number(cell) and bool(cell) for cell in firsts) > len(firsts):
            return True
        if not self.header or self.width == 1:
            return False
        return len(self.header) == self.width - 1 or bool(_NAME_HEADING.fullmatch(self.header[0]))

    def _has_decimal_commas(self, separator: str) -> bool:
        numbers = [(row, c) for row in self.rows for c in row.cells[self.named :] if _is_number(c)]
        for mark, other in (",.", ".,"):
            clear = (c for _, c in numbers if c.rfind(mark) > c.rfind(other))
            if any(not re.fullmatch(_GROUPED.format(re.escape(mark)), c) for c in clear):
                return mark == ","
        # With semicolons, the comma is the usual decimal mark, and a point may group thousands.
        mark = "." if separator == ";" else ","
        if doubtful := next(((row, cell) for row, cell in numbers if mark in cell), None):
            row, cell = doubtful
            usual = "comma" if mark == "." else "point"
            raise Refusal(
                f"In row {row.number}, '{cell}' could be {cell.replace(mark, '')} or "
                f"{cell.replace(mark, ',' if mark == '.' else '.')}. "
                f"Use a decimal {usual}, and no thousands separators."
            )
        return separator == ";"

    def _value(self, row: Row, column: int) -> Real | None:
        cell = row.cells[column] if column < len(row.cells) else ""
        if cell in ("", "-", "–"):
            return None
        if _MONTH.fullmatch(cell):
            raise Refusal(f"{self._place(row, column)}: '{cell}' looks like a date.")
        point, groups = ",." if self.decimal_comma else ".,"
        whole, _, part = cell.partition(point)
        # One point alone may as well be a decimal point, left among decimal commas.
        lone_point = groups == "." and not part and whole.count(".") == 1
        if re.fullmatch(_GROUPED.format(f"[{groups}' ]"), whole) and not lone_point:
            whole = re.sub(r"[^-\d]", "", whole)
        if _is_number(cell) and groups in whole:
            raise Refusal(
                f"{self._place(row, column)}: '{cell}' has a '{groups}', but the decimal mark "
                f"of other numbers is '{point}'."
            )
        try:
            if not _is_number(cell):
                raise ValueError
            value = Fraction(f"{whole}.{part}" if part else whole)
        except (ValueError, ZeroDivisionError):
            raise Refusal(f"{self._place(row, column)}: '{cell[:30]}' is not a number.") from None
        if value and not 1e-30 <= abs(value) <= 1e15:
            raise Refusal(
                f"{self._place(row, column)}: {cell} is too large or too small. Change the units."
            )
        return divide(value.numerator, value.denominator)

    def _place(self, row: Row, column: int) -> str:
        heading = self._headings()[column - self.named : column - self.named + 1]
        name = f" ({row.cells[0]})" if self.named else ""
        return (
            f"Row {row.number}{name}, column {column + 1}"
            f"{f' ({heading[0]})' if heading and heading[0] else ''}"
        )

    def _headings(self) -> list[str]:
        """Those of the columns of values."""
        return (
            self.header[1:]
            if self.named
            and len(self.header) >= self.width
            and self.header[0] != self.rows[0].cells[0]
            else self.header
        )

    def scenario(self, kind: Kind | None) -> Scenario:
        cells = [
            [self._value(row, column) for column in range(self.named, self.width)]
            for row in self.rows
        ]
        names = [row.cells[0] for row in self.rows] if self.named else []
        if self.named and not all(names):
            raise Refusal(
                f"Row {self.rows[names.index('')].number}, column 1: the name is missing."
            )
        if names and is_summary(names[-1]):
            raise Refusal(
                f"Row {self.rows[-1].number} ({names[-1]}) "
                f"looks like a summary. Remove or rename it."
            )
        if not kind:
            kind = self._evident_kind(cells, names)
            if kind == "points":
                self._require_no_counter(cells)
        if kind == "points":
            return self._points(cells, names)
        bare = [row.cells[0] for row in self.above if len(row.cells) == 1]
        return matrix_dataset(kind, cells, names, self._headings(), bare)

    def _require_no_counter(self, cells: Cells) -> None:
        heading = self.header[0] if self.header and not self.named and self.width > 1 else "x"
        counts = all(row[:1] == [number] for number, row in enumerate(cells, 1))
        if counts and cells[2:] and not _COORDINATE.fullmatch(heading):
            raise Refusal(
                f"Column 1 ({heading}) only counts the rows. If it holds their names, head it "
                "'name'. If it is a feature, add --points."
            )

    def _evident_kind(self, cells: Cells, names: list[str]) -> Kind:
        size = len(cells)
        lengths = [sum(value is not None for value in row) for row in cells]
        triangular = size > 2 and sorted(lengths) == list(range(1, size + 1))
        folded = [[name.casefold() for name in each] for each in (names, self._headings())]
        if len(cells[0]) != size:
            if len(set(folded[0]) & set(folded[1])) > 1:
                raise Refusal(
                    f"Rows and columns share names, as in a matrix, but there are {size} rows "
                    f"and {len(cells[0])} columns. Say what it "
                    f"holds: --matrix, --similarity or --points."
                )
            return "points"
        matched = bool(names) and sorted(folded[0]) == sorted(folded[1])
        cells = in_row_order(cells, names, self._headings())
        symmetric = all(cells[i][j] == cells[j][i] for i, j in combinations(range(size), 2))
        diagonal = {cells[i][i] for i in range(size)}
        suggested: Kind = "matrix" if diagonal == {0} else "similarity"
        if diagonal in ({0}, {1}) and (matched or triangular):
            return suggested
        if matched or triangular or (diagonal in ({0}, {1}) and symmetric):
            raise Refusal(
                "This looks like a matrix, not like points. Say what it holds: --matrix for "
                "distances, --similarity for similarities, or --points."
            )
        return "points"

    def _points(self, cells: Cells, names: list[str]) -> Scenario:
        headings = self._headings()
        for row, values in zip(self.rows, cells, strict=True):
            values += [None] * (len(headings) - len(values))
            if None in values or not values:
                column = (values.index(None) if values else 0) + self.named
                raise Refusal(f"{self._place(row, column)}: a value is missing.")
        first = cells[0]
        years = [all(type(v) is int and 1900 < v < 2100 for v in row) for row in (first, cells[-1])]
        if self.named and not self.header and first[1:] and years == [True, False]:
            raise Refusal(
                f"Row {self.rows[0].number} may be a header of "
                f"years. If so, make its first cell 'name'."
            )
        features = [
            name or f"x{i}"
            for i, name in enumerate(headings + [""] * (len(first) - len(headings)), 1)
        ]
        if len(set(features)) < len(features):
            features = [f"{name} ({i})" for i, name in enumerate(features, 1)]
        kept = [i for i, name in enumerate(features) if not _IDENTIFIER.fullmatch(name)] or [0]
        points = [[v for i, v in enumerate(row) if i in kept and v is not None] for row in cells]
        labels = names or default_labels(len(cells))
        return dataset("points", labels, points, [features[i] for i in kept])
