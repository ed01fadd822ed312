"""Completing a matrix that was typed in full or as either triangle."""

from typing import TypeAlias

from quizgen.core.exact import Real
from quizgen.errors import Refusal
from quizgen.scenarios.own_data import DIAGONAL, Kind, dataset, default_labels
from quizgen.scenarios.scenario import Scenario

Cells: TypeAlias = list[list[Real | None]]


def in_row_order(cells: Cells, names: list[str], headings: list[str]) -> Cells:
    """With the columns moved to match the rows, if they have the same names."""
    rows, columns = ([name.casefold() for name in each] for each in (names, headings))
    if not names or sorted(rows) != sorted(columns) or len(set(rows)) < len(rows):
        return cells
    return [[row[columns.index(name)] for name in rows] for row in cells]


def matrix_dataset(
    kind: Kind, cells: Cells, names: list[str], headings: list[str], bare: list[str]
) -> Scenario:
    """`bare` holds the rows above the numbers that are only a name or a title."""
    cells, names = _with_diagonal(kind, cells, names, headings, bare)
    size = len(cells)
    if len(cells[0]) != size:
        raise Refusal(
            f"A matrix must be square, and this has {size} rows and {len(cells[0])} columns."
        )
    labels = names or (headings if len(headings) == size else default_labels(size))
    cells = in_row_order(cells, names, headings)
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
                value = DIAGONAL[kind] if i == j else cells[j][i]
            if value is None:
                raise Refusal(f"Row {labels[i]}, column {labels[j]}: a value is missing.")
            values[-1].append(value)
    return dataset(kind, labels, values, [])


def _with_diagonal(
    kind: Kind, cells: Cells, names: list[str], headings: list[str], bare: list[str]
) -> tuple[Cells, list[str]]:
    """Squares up a triangle that is typed flush left, or that leaves its diagonal out."""
    last = len(cells) - 1
    filled = [[value for value in row if value is not None] for row in cells]
    lengths = list(map(len, filled))
    if lengths == list(range(1, last + 2)) and any(row[-1] != DIAGONAL[kind] for row in filled):
        first = headings[:1] if headings and headings[0] not in names else bare[-1:]
        if names and not first:
            raise Refusal("The first observation has no name. Give it a row or a column heading.")
        return [
            [*row, *[None] * (last + 2 - len(row))] for row in ([], *filled)
        ], names and first + names
    if lengths == list(range(last + 1)):
        return [[*row, *[None] * (last + 1 - len(row))] for row in filled], names
    if lengths in (list(range(last + 1, 0, -1)), list(range(last, -1, -1))):
        if any(not row or row[0] != DIAGONAL[kind] for row in filled) and lengths[-1]:
            filled, names = [*filled, []], names and names + headings[-1:]
            if names and (len(names) < len(filled) or names[-1] in names[:-1]):
                raise Refusal(
                    "The last observation has no name. Give it a row or a column heading."
                )
        return [[*[None] * (len(filled) - len(row)), *row] for row in filled], names
    return cells, names
