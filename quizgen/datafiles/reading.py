"""From a user's file to a scenario, with a line that says what was read."""

from dataclasses import replace
from pathlib import Path

from quizgen.core.exact import Real
from quizgen.datafiles import pairs, summaries
from quizgen.datafiles.body import Body, find_body
from quizgen.datafiles.matrices import Numbers, evident_kind, matrix_dataset
from quizgen.datafiles.notations import as_table
from quizgen.datafiles.numbers import decimal_mark, is_number, read_value
from quizgen.datafiles.plain_values import with_plain_values
from quizgen.datafiles.roles import Roles, assign_roles, require_no_counter
from quizgen.errors import Refusal, located
from quizgen.scenarios.own_data import (
    MOST_FEATURES,
    MOST_OBSERVATIONS,
    Kind,
    dataset,
    default_labels,
    require_size,
)
from quizgen.scenarios.scenario import DataFile, Dataset, Points
from quizgen.tables.account import Account, counted, some
from quizgen.tables.columns import Column, columns_of
from quizgen.tables.grid import SEPARATORS, Grid, ReadingOptions, Row, read_grid, transposed
from quizgen.tables.workbooks import error_advice, is_error


def read_dataset(
    path: Path,
    kind: Kind | None = None,
    options: ReadingOptions | None = None,
    classes: str | None = None,
) -> Dataset:
    """Read points or a matrix. Without `kind`, the table's shape must leave no doubt.

    `classes` names a column of true classes.
    """
    options = options or ReadingOptions()
    grid = read_grid(path, options.encoding, SEPARATORS + " ", rewrite=as_table)
    if len(grid.rows) == 1 and not options.transpose and all(map(is_number, grid.rows[0].cells)):
        grid = transposed(grid)  # One observation is never enough.
    with located(grid.account.file):
        body = find_body(with_plain_values(grid), options.header)
        if kind != "points" and not options.columns and pairs.lists_pairs(body):
            body = pairs.as_square(body)
        _require_within_limits(body, options.transpose)
        columns = columns_of(body.header, body.rows, grid.margin)
        roles = assign_roles(columns, options, classes, grid.account)
        table = _numbers(grid, body.rows, roles)
        last_row = _place(body.rows, roles, len(body.rows) - 1)
        settled = kind is not None
        if count := summaries.summary_rows(table.cells, table.names, last_row, settled=settled):
            for row in body.rows[-count:]:
                grid.account.leave_out(f"row {row.number}", "totals, means or the like")
            table = table._replace(cells=table.cells[:-count], names=table.names[:-count])
        _require_names(table.names, body.rows, roles)
        if not kind:
            kind = evident_kind(table, known_layout=_is_laid_out_as_distances(grid, body))
            if kind == "points" and not options.columns:
                require_no_counter(roles, columns)
        if kind != "points":
            data = matrix_dataset(kind, table)
        else:
            data = _points(table, body.rows, roles, options.transpose, grid.account)
    true_classes = roles.classes.cells[: data.size] if roles.classes else []
    if options.transpose or len(true_classes) != data.size:
        true_classes = []
    source = DataFile(
        path, grid.account.line(_found(data)), not grid.account.left_out, tuple(true_classes)
    )
    return replace(data, file=source)


def _require_within_limits(body: Body, transpose: bool) -> None:
    """Before any number is read, so that a refusal is quick. A few cells are not values."""
    rows, columns = len(body.rows), max(len(row.cells) for row in body.rows)
    observations, features = (columns, rows) if transpose else (rows, columns)
    if observations > MOST_OBSERVATIONS + 10 or features > MOST_FEATURES + 10:
        could_be_transposed = not transpose and columns <= MOST_OBSERVATIONS + 10
        if could_be_transposed and columns > 2 and rows <= MOST_FEATURES:
            raise Refusal(
                f"It takes 2 to {MOST_OBSERVATIONS} observations, and there are {rows:,} rows. "
                "If each column is an observation, add --transpose."
            )
        require_size(observations, features)


def _is_laid_out_as_distances(grid: Grid, body: Body) -> bool:
    """As PHYLIP writes them, or as R prints them: each heading is the name of the row before."""
    names = [row.cells[0] for row in body.rows]
    return body.counted or (grid.separator == " " and body.header[2:] == names[:-1])


def _place(rows: list[Row], roles: Roles, index: int, column: Column | None = None) -> str:
    place = f"Row {rows[index].number}"
    if roles.names and roles.names.cells[index]:
        place += f" ({roles.names.cells[index][:30]})"
    if column:
        place += f", column {column.number}"
    if column and column.heading:
        place += f" ({column.heading[:30]})"
    return place


def _numbers(grid: Grid, rows: list[Row], roles: Roles) -> Numbers:
    if not roles.values:
        raise Refusal("No column of numbers was found.")
    mark = decimal_mark((cell for column in roles.values for cell in column.cells), grid.separator)
    cells: list[list[Real | None]] = [[] for _ in rows]
    known: dict[str, Real | None] = {}
    for index, values in enumerate(cells):
        for column in roles.values:
            cell = column.cells[index]
            if cell not in known:
                try:
                    known[cell] = read_value(cell, mark)
                except Refusal as refusal:
                    place = _place(rows, roles, index, column)
                    raise Refusal(f"{place}: {refusal}{_advice(column, index, mark)}") from None
            values.append(known[cell])
    names = roles.names.cells if roles.names else []
    return Numbers(cells, names, [column.heading for column in roles.values])


def _advice(column: Column, index: int, mark: str) -> str:
    """What settles it, if the cell that is no number is not alone in that."""
    if index > 0 or is_error(column.cells[0]):
        return ""
    try:
        read_value(column.cells[-1], mark)
    except Refusal:
        return " If that column is no feature, choose the others with --columns, or add --names."
    return "" if column.heading else " If that row is a header, add --header."


def _require_names(names: list[str], rows: list[Row], roles: Roles) -> None:
    for index, name in enumerate(names):
        if not name or is_error(name):
            problem = (
                f"'{name}' is not a name. {error_advice(name)}" if name else "the name is missing."
            )
            raise Refusal(f"{_place(rows, roles, index, roles.names)}: {problem}")


def _points(
    table: Numbers, rows: list[Row], roles: Roles, transpose: bool, account: Account
) -> Dataset:
    columns = dict(zip(roles.values, zip(*table.cells, strict=True), strict=True))
    if len(columns) > 2 and summaries.is_column_of_totals(table.headings[-1], table.cells):
        account.leave_out(columns.popitem()[0].title, "totals")
    features: dict[Column, list[Real]] = {}
    for column, cells in columns.items():
        values = [value for value in cells if value is not None]
        if not values and len(columns) > 1:
            account.leave_out(column.title, "empty")
        elif len(values) < len(cells):
            place = _place(rows, roles, cells.index(None), column)
            raise Refusal(f"{place}: a value is missing.")
        else:
            features[column] = values
    if not features:
        raise Refusal("No column of numbers was found.")
    points, names = list(features.values()), [column.heading for column in features]
    headings = table.names or [""] * len(table.cells)
    if not transpose:
        points = [list(point) for point in zip(*points, strict=True)]
        names, headings = headings, names
    labels = names if all(names) else default_labels(len(points))
    return dataset("points", labels, points, _feature_names(headings))


def _feature_names(headings: list[str]) -> list[str]:
    names = [heading or f"x{number}" for number, heading in enumerate(headings, 1)]
    if len(set(names)) == len(names):
        return names
    return [f"{name} ({number})" for number, name in enumerate(names, 1)]


def _found(data: Dataset) -> str:
    observations = f"{counted(data.size, 'observation')} ({some(data.labels, 4)})"
    if isinstance(data, Points):
        features = f"{counted(len(data.features), 'feature')} ({some(data.features)})"
        return f"{observations} with {features}"
    return f"{'distances' if data.form == 'matrix' else 'similarities'} between {observations}"
