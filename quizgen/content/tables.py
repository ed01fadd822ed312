"""Tables of points, matrices and merges."""

from collections.abc import Iterable, Mapping, Sequence

from quizgen.content.blocks import Table
from quizgen.content.notation import braces, decimal, decimals_shown, fixed, nickname, text_of
from quizgen.core.agglomerate import Pair, Stage
from quizgen.core.clusters import Cluster
from quizgen.core.metrics import Point, Rows
from quizgen.core.tree import Merge


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Table:
    return Table(_cells(header), tuple(map(_cells, rows)))


def columns(header: Iterable[object], named: Mapping[str, Iterable[object]]) -> Table:
    """One column per entry of `header`, and one named row per entry of `named`."""
    return table(("", *header), ((name, *values) for name, values in named.items()))


def points_table(points: Mapping[str, Point], features: Sequence[str]) -> Table:
    """Laid whichever way takes fewer lines."""
    if len(features) < len(points) <= 12 and len(features) <= 3 and sum(map(len, points)) < 48:
        return columns(points, dict(zip(features, zip(*points.values(), strict=True), strict=True)))
    return columns(features, points)


def matrix_table(labels: Sequence[str], rows: Rows) -> Table:
    return columns(labels, dict(zip(labels, _aligned(rows), strict=True)))


def stage_table(stage: Stage, marked: Pair | None = None) -> Table:
    """The lower triangle of the distances between the clusters present."""
    names = [nickname(cluster) for cluster in stage.clusters]
    below = [
        [stage.height(cluster, other) for other in stage.clusters[:i]]
        for i, cluster in enumerate(stage.clusters)
    ]
    rows = tuple(
        (name, *cells, *[""] * (len(names) - 1 - len(cells)))
        for name, cells in zip(names, _aligned(below), strict=True)
    )[1:]
    if not marked:
        return Table(("", *names[:-1]), rows)
    column, row = sorted(map(stage.clusters.index, marked))
    return Table(("", *names[:-1]), rows, (row - 1, column + 1))


def merge_table(merges: Sequence[Merge], *, steps: bool = True, terse: bool = False) -> Table:
    """A `terse` table names a cluster by the step that formed it, not by its members."""
    formed = {merge.members: f"step {step}" for step, merge in enumerate(merges, 1)}

    # Long names would not fit a line. A log that names a cluster never formed must stay in full.
    sound = all(len(side) == 1 or side in formed for m in merges for side in (m.left, m.right))
    terse |= steps and sound and len(braces(merges[-1].members)) > 52

    def name(cluster: Cluster) -> str:
        return formed.get(cluster, cluster.first) if terse else braces(cluster)

    header = ("Step", "Joins", "Height")
    rows = [
        (str(step), f"{name(merge.left)} + {name(merge.right)}", decimal(merge.height))
        for step, merge in enumerate(merges, 1)
    ]
    start = 0 if steps else 1
    return Table(header[start:], tuple(row[start:] for row in rows))


def _aligned(rows: Rows) -> list[list[str]]:
    """With the same decimals in every cell."""
    places = max(decimals_shown(value) for row in rows for value in row)
    return [[fixed(value, places) if places else decimal(value) for value in row] for row in rows]


def _cells(values: Iterable[object]) -> tuple[str, ...]:
    return tuple("".join(map(str, text_of(value))) for value in values)
