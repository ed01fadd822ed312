"""A user's table of points, distances or similarities as a scenario."""

import re
import unicodedata
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from string import ascii_uppercase
from typing import Literal, TypeAlias

from quizgen.core.exact import Real, divide
from quizgen.errors import Refusal
from quizgen.scenarios.scenario import Scenario
from quizgen.tables import Row, read_table

Kind: TypeAlias = Literal["points", "matrix", "similarity"]
Cells: TypeAlias = list[list[Real | None]]

MOST_OBSERVATIONS = 200
MOST_FEATURES = 100
LONGEST_NAME = 60

_NAME_HEADING = re.compile(r"|names?|labels?|(\w+[ _])?id|obs|observation|no\.?|#", re.I)
_NUMBER = re.compile(
    r"[-+]?(?:\d[\d.,' ]{0,30}|[.,]\d{1,30})(?:e[-+]?\d\d?|/\d{1,9})?", re.I | re.A
)
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:{0}\d{{3}})+"
_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average")
_DIAGONAL = {"matrix": 0, "similarity": 1}


def read_dataset(path: Path, kind: Kind | None = None) -> Scenario:
    """Without `kind`, a table is a matrix only if it leaves no doubt, and is never guessed at."""
    table = read_table(path)
    try:
        return _Reader(table.rows, table.separator).scenario(kind)
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None


def default_labels(count: int) -> list[str]:
    return list(ascii_uppercase[:count]) if count <= 26 else [f"X{i + 1}" for i in range(count)]


def dataset(
    kind: Kind, labels: list[str], values: list[list[Real]], features: list[str]
) -> Scenario:
    """Checks what must hold of any data, wherever they come from."""
    _require_size(len(labels), len(features))
    spellings = Counter(unicodedata.normalize("NFKC", label).casefold() for label in labels)
    for label in labels:
        if spellings[unicodedata.normalize("NFKC", label).casefold()] > 1:
            raise Refusal(f"The name '{label}' is used more than once. Case does not count.")
        if len(label) > LONGEST_NAME:
            raise Refusal(f"The name '{label[:20]}...' is over {LONGEST_NAME} characters long.")
    if kind != "points":
        _require_matrix(kind, labels, values)
    metric = "euclidean" if kind == "points" else None
    return Scenario(
        kind, tuple(labels), values=values, features=tuple(features), metric=metric, borrowed=True
    )


def _require_size(observations: int, features: int) -> None:
    if not 2 <= observations <= MOST_OBSERVATIONS:
        raise Refusal(
            f"It takes 2 to {MOST_OBSERVATIONS} observations, and there are {observations:,}."
        )
    if features > MOST_FEATURES:
        raise Refusal(f"The limit is {MOST_FEATURES} features, and there are {features:,}.")


def _require_matrix(kind: Kind, labels: list[str], values: list[list[Real]]) -> None:
    for i, label in enumerate(labels):
        if values[i][i] != _DIAGONAL[kind]:
            raise Refusal(
                f"Row {label}, column {label} is on the diagonal, and must be {_DIAGONAL[kind]}."
            )
    for (i, a), (j, b) in combinations(enumerate(labels), 2):
        value, mirrored = values[i][j], values[j][i]
        if value != mirrored:
            raise Refusal(
                f"The matrix is not symmetric: row {a}, column {b} is {float(value):.15g}, "
                f"but row {b}, column {a} is {float(mirrored):.15g}."
            )
        if value < 0 if kind == "matrix" else value > 1:
            rule = (
                "A distance cannot be negative" if kind == "matrix" else "A similarity is at most 1"
            )
            raise Refusal(f"{rule}, but row {a}, column {b} is {float(value):.15g}.")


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
        _require_size(max(2, len(self.rows)), 0)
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
        doubtful = next(((row, cell) for row, cell in numbers if "," in cell), None)
        if doubtful and separator != ";":
            row, cell = doubtful
            raise Refusal(
                f"In row {row.number}, '{cell}' could be {cell.replace(',', '')} or "
                f"{cell.replace(',', '.')}. Use a decimal point, and no thousands separators."
            )
        return bool(doubtful)

    def _value(self, row: Row, column: int) -> Real | None:
        cell = row.cells[column] if column < len(row.cells) else ""
        if cell in ("", "-", "–"):
            return None
        point, groups = ",." if self.decimal_comma else ".,"
        whole, _, part = cell.partition(point)
        if re.fullmatch(_GROUPED.format(f"[{groups}' ]"), whole):
            if groups == "." and "." in whole and not part and whole.count(".") == 1:
                raise Refusal(
                    f"{self._place(row, column)}: '{cell}' has a "
                    f"point, but other numbers have decimal commas."
                )
            whole = re.sub(r"[^-\d]", "", whole)
        try:
            if not _is_number(cell) or groups in whole:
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
        if names and names[-1].casefold() in _SUMMARIES:
            raise Refusal(
                f"Row {self.rows[-1].number} ({names[-1]}) "
                f"looks like a summary. Remove or rename it."
            )
        kind = kind or self._evident_kind(cells, names)
        return self._points(cells, names) if kind == "points" else self._matrix(kind, cells, names)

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
        matched = bool(names) and folded[0] == folded[1]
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
        points = [[value for value in row if value is not None] for row in cells]
        return dataset("points", names or default_labels(len(cells)), points, features)

    def _matrix(self, kind: Kind, cells: Cells, names: list[str]) -> Scenario:
        headings = self._headings()
        cells, names = self._with_diagonal(kind, cells, names)
        size = len(cells)
        if len(cells[0]) != size:
            raise Refusal(
                f"A matrix must be square, and this has {size} rows and {len(cells[0])} columns."
            )
        labels = names or (headings if len(headings) == size else default_labels(size))
        if names and set(headings) == set(names) and headings != names:
            cells = [[row[headings.index(name)] for name in names] for row in cells]
        lower, upper = (
            any(
                cells[i][j] is not None
                for i in range(size)
                for j in range(size)
                if (i > j) == side and i != j
            )
            for side in (True, False)
        )
        values: list[list[Real]] = []
        for i, row in enumerate(cells):
            values.append([])
            for j, value in enumerate(row):
                if value is None and not (lower and upper and i != j):
                    value = _DIAGONAL[kind] if i == j else cells[j][i]
                if value is None:
                    raise Refusal(f"Row {labels[i]}, column {labels[j]}: a value is missing.")
                values[-1].append(value)
        return dataset(kind, labels, values, [])

    def _with_diagonal(self, kind: Kind, cells: Cells, names: list[str]) -> tuple[Cells, list[str]]:
        """Squares up a triangle that is typed flush left, or that leaves its diagonal out."""
        headings, last = self._headings(), len(cells) - 1
        filled = [[value for value in row if value is not None] for row in cells]
        lengths = list(map(len, filled))
        if lengths == list(range(1, last + 2)) and any(
            row[-1] != _DIAGONAL[kind] for row in filled
        ):
            bare = [row.cells[0] for row in self.above if len(row.cells) == 1]
            first = headings[:1] if headings and headings[0] not in names else bare[-1:]
            if names and not first:
                raise Refusal(
                    "The first observation has no name. Give it a row or a column heading."
                )
            return [
                [*row, *[None] * (last + 2 - len(row))] for row in ([], *filled)
            ], names and first + names
        if lengths == list(range(last + 1)):
            return [[*row, *[None] * (last + 1 - len(row))] for row in filled], names
        if lengths in (list(range(last + 1, 0, -1)), list(range(last, -1, -1))):
            if any(not row or row[0] != _DIAGONAL[kind] for row in filled) and lengths[-1]:
                filled, names = [*filled, []], names and names + headings[-1:]
                if names and (len(names) < len(filled) or names[-1] in names[:-1]):
                    raise Refusal(
                        "The last observation has no name. Give it a row or a column heading."
                    )
            return [[*[None] * (len(filled) - len(row)), *row] for row in filled], names
        return cells, names
