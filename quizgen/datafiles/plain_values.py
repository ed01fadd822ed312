"""Columns whose values are dressed: each with the same unit, or as yes and no."""

import re

from quizgen.datafiles.numbers import NO_MONTH
from quizgen.tables.grid import Grid, Row

_TRUTH = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_MEASURE = re.compile(
    r"(?P<before>[$€£¥]? ?)(?P<number>[-−]?\d[\d.,]*)"
    r"(?P<after> ?(?:[%€]|°[CF]?|[kcm]?m|[km]?g|m?s)?"
    rf"| {NO_MONTH}[^\W\d_][^\s\d]{{0,5}})"
)


def with_plain_values(grid: Grid) -> Grid:
    return grid._replace(rows=_without_units(_as_ones_and_zeros(grid.rows)))


def _as_ones_and_zeros(rows: list[Row]) -> list[Row]:
    """One such column alone more likely holds the classes."""
    places = [place for place, cell in enumerate(rows[-1].cells) if cell.lower() in _TRUTH]
    if len(places) < 2:
        return rows
    plain = []
    for row in rows:
        cells = list(row.cells)
        if all(row.cell(place).lower() in _TRUTH for place in places):
            for place in places:
                cells[place] = _TRUTH[cells[place].lower()]
        plain.append(Row(row.number, cells))
    return plain


def _without_units(rows: list[Row]) -> list[Row]:
    """Mixed units stay, to be refused. In the first column, "5 min" is a name."""
    rows = [Row(number, list(cells)) for number, cells in rows]
    for place, last in enumerate(rows[-1].cells):
        if not place or not any(_unit(last)):
            continue
        measured = [(row, x) for row in rows if (x := _MEASURE.fullmatch(row.cell(place)))]
        if len({_unit(row.cells[place]) for row, _ in measured}) == 1:
            for row, measure in measured:
                row.cells[place] = measure["number"]
    return rows


def _unit(cell: str) -> tuple[str, ...]:
    measure = _MEASURE.fullmatch(cell)
    return (measure["before"].strip(), measure["after"].strip()) if measure else ()
