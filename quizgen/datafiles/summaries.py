"""Rows and columns of totals and other statistics, which a spreadsheet often ends with."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from statistics import fmean, median, pstdev, pvariance, stdev, variance

from quizgen.core.exact import Real
from quizgen.datafiles.headings import is_summary, may_be_summary
from quizgen.errors import Refusal

Values = Sequence[Sequence[Real | None]]
Statistic = Callable[[list[float]], float]

_UNLABELLED: list[Statistic] = [sum, fmean]
_LABELLED: list[Statistic] = [
    *_UNLABELLED,
    median,
    min,
    max,
    len,
    stdev,
    pstdev,
    variance,
    pvariance,
]


def summary_rows(rows: Values, names: Sequence[str], place: str, *, settled: bool) -> int:
    """How many of the last rows only sum up the others. `settled` keeps a row that is in doubt."""
    labelled = list(takewhile(lambda name: not name or may_be_summary(name), reversed(names[2:])))
    for count in range(len(labelled), 0, -1):
        # Max is a name too, and SD a state: alone, they must be borne out by several columns.
        is_told = len(rows[0]) > 2 or count > 1 or is_summary(labelled[0]) or not labelled[0]
        statistics = _LABELLED if all(labelled[:count]) else _UNLABELLED
        if is_told and all(
            any(_gives(statistic, rows[:-count], row) for statistic in statistics)
            for row in rows[-count:]
        ):
            return count
    if not settled and (any(map(is_summary, labelled)) or _is_unnamed_total(rows)):
        raise Refusal(
            f"{place} looks like a summary of the rows above it. "
            "Remove it or, if it is an observation, add --points."
        )
    return 0


def _gives(statistic: Statistic, above: Values, row: Sequence[Real | None]) -> bool:
    shown = [(place, float(value)) for place, value in enumerate(row) if value is not None]
    for place, value in shown:
        column = [float(x) for each in above if (x := each[place]) is not None]
        if len(column) < 2 or not _close(statistic(column), value):
            return False
    return bool(shown)


def _is_unnamed_total(rows: Values) -> bool:
    """With few cells, or with zeros, that happens by chance."""
    *above, last = rows
    filled = [place for place, value in enumerate(last) if value is not None]
    if len(rows) * len(filled) < 8 or not _gives(sum, above, last):
        return False
    largest = {place: max(float(row[place] or 0) for row in above) for place in filled}
    return all(float(last[place] or 0) > largest[place] > 0 for place in filled)


def is_column_of_totals(heading: str, rows: Values) -> bool:
    """Whether the last column only adds up the others."""
    return is_summary(heading) and all(
        last is not None and _close(sum(float(x or 0) for x in others), float(last))
        for *others, last in rows
    )


def _close(exact: float, shown: float) -> bool:
    is_rounded = shown != round(shown) and shown in (round(exact, 1), round(exact, 2))
    return is_rounded or abs(exact - shown) <= 0.005 * abs(exact) + 1e-12
