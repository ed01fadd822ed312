"""Recognising a matrix, and completing one that was typed as a triangle."""

from itertools import combinations
from typing import NamedTuple, TypeAlias

from quizgen.core.exact import Real
from quizgen.errors import Refusal
from quizgen.scenarios.own_data import DIAGONAL, Kind, dataset, default_labels
from quizgen.scenarios.scenario import Dataset

Cells: TypeAlias = list[list[Real | None]]

_SAY_WHICH = (
    "Say what it holds: --matrix for distances, --similarity for similarities, or --points."
)


class Numbers(NamedTuple):
    """The values of a table, with the names of its rows and of its columns if it has them."""

    cells: Cells
    names: list[str]
    headings: list[str]


def evident_kind(table: Numbers, *, known_layout: bool) -> Kind:
    """What the table holds, if its shape leaves no doubt.

    `known_layout` says that it is laid out as PHYLIP and R lay out distances.
    """
    rows, columns = (set(map(str.casefold, each)) for each in (table.names, table.headings))
    same_names = bool(rows) and rows == columns
    if _is_triangle(table.cells):
        return _kind_of_triangle(table.cells, known_layout)
    size, width = len(table.cells), len(table.cells[0])
    if size != width:
        if len({*table.names} & {*table.headings}) > 1 and not all(map(str.isdigit, rows)):
            raise Refusal(
                f"Rows and columns share names, as in a matrix, but there are {size} rows "
                f"and {width} columns. {_SAY_WHICH}"
            )
        return "points"

    cells = _in_row_order(table)
    diagonal = {_without_noise(cells[i][i]) for i in range(size)}
    pairs = list(combinations(range(size), 2))
    unlike = [(i, j) for i, j in pairs if not _agree(cells[i][j], cells[j][i])]
    uniform = diagonal in ({0}, {1}, {None})
    if (same_names or known_layout) and diagonal - {None} in ({0}, {1}):
        return "matrix" if 0 in diagonal else "similarity"
    if uniform and unlike and size > 2 and (2 * len(unlike) < len(pairs) or size > 3):
        i, j = unlike[0]
        raise Refusal(
            f"This looks like a matrix, but {_entry(table, cells, i, j)}, and "
            f"{_entry(table, cells, j, i)}. Correct one or, if the rows are points, add --points."
        )
    named_alike = same_names and not all(map(str.isdigit, rows))
    if named_alike or (not unlike and (uniform or size > 2)):
        raise Refusal(f"This looks like a matrix, not like points. {_SAY_WHICH}")
    return "points"


def matrix_dataset(kind: Kind, table: Numbers) -> Dataset:
    table = _squared_up(kind, table)
    size, width = len(table.cells), len(table.cells[0])
    if width != size:
        raise Refusal(f"A matrix must be square, and this has {size} rows and {width} columns.")
    labels = table.names or table.headings
    if len(labels) != size or not all(labels):
        labels = default_labels(size)
    cells = _in_row_order(table)
    pairs = list(combinations(range(size), 2))
    has_upper = any(cells[i][j] is not None for i, j in pairs)
    has_lower = any(cells[j][i] is not None for i, j in pairs)

    def value(i: int, j: int) -> Real:
        own, mirrored = cells[i][j], cells[j][i]
        if i == j:
            return DIAGONAL[kind] if own is None or _agree(own, DIAGONAL[kind]) else own
        if (own is None and not (has_upper and has_lower)) or (i > j and _agree(own, mirrored)):
            own = mirrored
        if own is None:
            raise Refusal(f"Row {labels[i]}, column {labels[j]}: a value is missing.")
        return own

    return dataset(kind, labels, [[value(i, j) for j in range(size)] for i in range(size)], [])


def _entry(table: Numbers, cells: Cells, i: int, j: int) -> str:
    row = table.names[i] if table.names else i + 1
    column = table.headings[j] or j + 1
    value = cells[i][j]
    return f"row {row}, column {column} is {'empty' if value is None else f'{float(value):.15g}'}"


def _agree(first: Real | None, second: Real | None) -> bool:
    """Equal, but for the last digits of the floats that a program wrote."""
    if first is None or second is None:
        return first is second
    return abs(float(first - second)) <= 1e-14 * max(1, abs(float(first))) * (1 if first else 0.1)


def _without_noise(value: Real | None) -> Real | None:
    return next((whole for whole in (0, 1) if _agree(value, whole)), value)


def _filled(cells: Cells) -> list[list[Real]]:
    return [[value for value in row if value is not None] for row in cells]


def _is_triangle(cells: Cells) -> bool:
    lengths = list(map(len, _filled(cells)))
    rising = sorted(lengths)
    steady = rising[0] < 2 and rising == list(range(rising[0], rising[0] + len(rising)))
    return len(cells) > 2 and steady and lengths in (rising, rising[::-1])


def _kind_of_triangle(cells: Cells, known_layout: bool) -> Kind:
    rows = _filled(cells)
    is_lower = len(rows[0]) < len(rows[-1])
    edge = {row[-1 if is_lower else 0] for row in rows if row}
    if all(rows) and edge in ({0}, {1}):
        return "matrix" if edge == {0} else "similarity"
    if known_layout or any(value > 1 for row in rows for value in row):
        return "matrix"
    raise Refusal(f"This looks like half a matrix, with no diagonal. {_SAY_WHICH}")


def _in_row_order(table: Numbers) -> Cells:
    """With the columns moved to match the rows, if they have the same names."""
    rows = [name.casefold() for name in table.names]
    columns = [name.casefold() for name in table.headings]
    if not rows or sorted(rows) != sorted(columns) or len(set(rows)) < len(rows):
        return table.cells
    places = [columns.index(name) for name in rows]
    return [[row[place] for place in places] for row in table.cells]


def _squared_up(kind: Kind, table: Numbers) -> Numbers:
    """A triangle may be typed flush left, or leave out its diagonal and with it one name."""
    rows, names = _filled(table.cells), table.names
    lengths = list(map(len, rows))
    rising = sorted(lengths)
    is_lower = lengths == rising
    steady = rising == list(range(rising[0], rising[0] + len(rows)))
    if rising[0] > 1 or not steady or lengths not in (rising, rising[::-1]):
        return table
    if all(rows) and any(row[-1 if is_lower else 0] != DIAGONAL[kind] for row in rows):
        rows = [[], *rows] if is_lower else [*rows, []]
        if names:
            heading = table.headings[0 if is_lower else -1]
            if not heading or heading in names:
                which = "first" if is_lower else "last"
                raise Refusal(f"The {which} observation has no name. Give it a row or a heading.")
            names = [heading, *names] if is_lower else [*names, heading]
    cells: Cells = []
    for row in rows:
        gap = [None] * (len(rows) - len(row))
        cells.append([*row, *gap] if is_lower else [*gap, *row])
    return Numbers(cells, names, table.headings)
