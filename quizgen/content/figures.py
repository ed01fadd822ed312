"""Figures from trees and points."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from quizgen.content.blocks import Dendrogram, Dot, Joint, LinePlot, Scatter
from quizgen.content.notation import decimal
from quizgen.core.clusters import Cluster, Partition
from quizgen.core.exact import Real
from quizgen.core.metrics import Point
from quizgen.core.tree import Tree


def dendrogram(
    tree: Tree,
    *,
    cut: Real | None = None,
    mark: Iterable[Cluster] = (),
    numbered: bool = False,
    point_at: int | None = None,
    axis: Literal["labelled", "linear", "none"] = "labelled",
) -> Dendrogram:
    """`mark` brackets clusters; `numbered` writes each step at its merge; `point_at` dots one."""
    place = {label: index for index, label in enumerate(tree.order)}
    node = {Cluster([label]): index for label, index in place.items()}
    heights = list(map(float, tree.heights))
    joints = []
    for step, (merge, height) in enumerate(zip(tree.merges, heights, strict=True), 1):
        # Without an axis, only ranks are stored: the figure must not hold the answer.
        level = sorted(heights).index(height) + 1 if axis == "none" else height
        label = "" if axis == "none" else decimal(merge.height)
        note = "●" if step == point_at else str(step) if numbered else ""
        joints.append(Joint(node[merge.left], node[merge.right], level, label, note))
        node[merge.members] = len(node)
    spans = ([place[label] for label in cluster] for cluster in mark)
    groups = tuple(sorted((min(span), max(span)) for span in spans))
    return Dendrogram(tree.order, tuple(joints), axis, None if cut is None else float(cut), groups)


def scatter(
    points: Mapping[str, Point], features: Sequence[str], groups: Partition | None = None
) -> Scatter:
    group_of = {label: index for index, cluster in enumerate(groups or ()) for label in cluster}
    dots = tuple(
        Dot(label, float(point[0]), float(point[1]) if point[1:] else 0, group_of.get(label))
        for label, point in points.items()
    )
    return Scatter(dots, *features[:2])


def profiles(points: Mapping[str, Point], features: Sequence[str]) -> LinePlot:
    series = tuple((label, tuple(map(float, point))) for label, point in points.items())
    return LinePlot(tuple(features), series)


def height_plot(tree: Tree) -> LinePlot:
    steps = tuple(str(step) for step in range(1, len(tree.labels)))
    return LinePlot(steps, (("", tuple(map(float, tree.heights))),), "step", "height")
