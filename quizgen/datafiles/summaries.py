"""Rows and columns of totals, which a spreadsheet often ends with."""

from collections.abc import Sequence

from quizgen.core.exact import Real
from quizgen.datafiles.headings import is_summary
from quizgen.errors import Refusal

Values = Sequence[Sequence[Real | None]]


def ends_in_a_summary(rows: Values, names: Sequence[str], place: str, *, settled: bool) -> bool:
    """Whether the last row only sums up the others. `settled` keeps a row that is in doubt."""
    if len(rows) < 3:
        return False
    name = names[-1] if names else ""
    columns = [[float(x) for x in column if x is not None] for column in zip(*rows, strict=True)]
    filled = [column for column, last in zip(columns, rows[-1], strict=True) if last is not None]
    sums = bool(filled) and all(_close(sum(c[:-1]), c[-1]) for c in filled)
    if is_summary(name) or (names and not name):
        means = all(c[1:] and _close(sum(c[:-1]) / len(c[:-1]), c[-1]) for c in filled)
        if sums or means:
            return True
    elif not (
        sums and len(rows) * len(filled) >= 8 and all(c[-1] > max(c[:-1]) > 0 for c in filled)
    ):
        return False
    if settled or (names and not name):
        return False
    raise Refusal(
        f"{place} looks like a summary of the rows above it. "
        "Remove it or, if it is an observation, add --points."
    )


def is_column_of_totals(heading: str, rows: Values) -> bool:
    """Whether the last column only adds up the others."""
    return is_summary(heading) and all(
        last is not None and _close(sum(float(x or 0) for x in others), float(last))
        for *others, last in rows
    )


def _close(exact: float, shown: float) -> bool:
    return abs(exact - shown) <= 0.005 * abs(exact) + 1e-12
