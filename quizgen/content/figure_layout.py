"""The one layout of each kind of figure. A new kind needs a function here that gives a Drawing."""

from collections.abc import Iterator

from quizgen.content.blocks import Bars, Dendrogram, Figure, LinePlot, Scatter
from quizgen.content.drawing import (
    HIGH_EDGE,
    LOW_EDGE,
    XY,
    Drawing,
    Element,
    Label,
    LevelAxes,
    LineAxis,
    Marker,
    PanelAxes,
    PlaneAxes,
    RowAxes,
    Ruler,
    Stroke,
)
from quizgen.content.geometry import Place, is_inverted, places
from quizgen.content.notation import decimal


def drawing_of(figure: Figure) -> Drawing:
    """Lay a figure out in data coordinates, for any back end to draw."""
    match figure:
        case Dendrogram():
            return _dendrogram(figure)
        case Scatter():
            return _scatter(figure) if figure.y_name else _number_line(figure)
        case LinePlot():
            return _line_plot(figure)
        case Bars():
            return _bars(figure)


def _dendrogram(figure: Dendrogram) -> Drawing:
    nodes = places(figure)
    levels = {joint.height: joint.label for joint in figure.joints}
    elements: list[Element] = []
    if figure.cut is not None:
        levels.setdefault(figure.cut, decimal(figure.cut))
        elements.append(Stroke("cut", ((LOW_EDGE, figure.cut), (HIGH_EDGE, figure.cut))))
        elements.append(Label("cut", (HIGH_EDGE, figure.cut), "cut"))
    elements += _merges(figure, nodes)
    for group, (first, last) in enumerate(figure.groups):
        elements.append(Stroke("group", ((first, LOW_EDGE), (last, LOW_EDGE)), (group,)))

    leaf_groups = [leaf.group for leaf in nodes[: len(figure.leaves)]]
    axes = LevelAxes(figure.leaves, leaf_groups, dict(sorted(levels.items())), figure.axis)
    return Drawing(axes, elements)


def _merges(figure: Dendrogram, nodes: list[Place]) -> Iterator[Element]:
    """For each merge, a stroke up one stem, along the bar and down the other; then its note."""
    count = len(figure.leaves)
    spots: list[XY] = [(leaf.x, LOW_EDGE) for leaf in nodes[:count]]
    spots += [(joint.x, joint.height) for joint in nodes[count:]]
    crossable = _stems(figure, spots) if is_inverted(figure) else []

    for node, joint in enumerate(figure.joints, count):
        left, right, height = nodes[joint.left], nodes[joint.right], joint.height
        points = (spots[joint.left], (left.x, height), (right.x, height), spots[joint.right])
        hops = [x for x, low, high in crossable if left.x < x < right.x and low < height < high]
        yield Stroke("branch", points, (left.group, nodes[node].group, right.group), hops)
        if joint.note.isdigit():
            yield Marker("step", spots[node], joint.note)
        elif joint.note:
            yield Marker("pointer", spots[node], joint.note)


def _stems(figure: Dendrogram, spots: list[XY]) -> list[tuple[float, float, float]]:
    """Each stem's x, lower end and upper end, from left to right."""
    # On a linear axis the leaves stand at 0, so a bar at that height crosses none of their stems.
    floor = 0 if figure.axis == "linear" else LOW_EDGE
    stems = []
    for joint in figure.joints:
        for x, y in (spots[joint.left], spots[joint.right]):
            low, high = sorted((max(y, floor), joint.height))
            stems.append((x, low, high))
    return sorted(stems)


def _scatter(figure: Scatter) -> Drawing:
    x = Ruler(figure.x_name, [dot.x for dot in figure.dots])
    y = Ruler(figure.y_name, [dot.y for dot in figure.dots])
    points = [Marker("point", (dot.x, dot.y), dot.label, dot.group) for dot in figure.dots]
    return Drawing(PlaneAxes(x, y), points)


def _number_line(figure: Scatter) -> Drawing:
    x = Ruler(figure.x_name, [dot.x for dot in figure.dots])
    points = [Marker("point", (dot.x, LOW_EDGE), dot.label, dot.group) for dot in figure.dots]
    return Drawing(LineAxis(x), points)


def _line_plot(figure: LinePlot) -> Drawing:
    """Each series has a panel of its own: in characters, crossing lines cannot be followed."""
    elements: list[Element] = []
    for panel, (_, values) in enumerate(figure.series):
        points = list(enumerate(values, panel * len(figure.ticks)))
        elements.append(Stroke("series", points, [panel] * (len(points) - 1)))
        elements += [Marker("vertex", point, group=panel) for point in points]

    names = [name for name, _ in figure.series]
    y = Ruler(figure.y_name, [value for _, values in figure.series for value in values])
    return Drawing(PanelAxes(names, figure.ticks, figure.x_name, y), elements)


def _bars(figure: Bars) -> Drawing:
    elements: list[Element] = []
    for row, (_, size) in enumerate(figure.bars):
        end = (max(size, 0), row)
        elements.append(Stroke("bar", ((0, row), end), groups=(0,)))
        elements.append(Label("value", end, decimal(size)))
    names = [name for name, _ in figure.bars]
    return Drawing(RowAxes(figure.title, names, figure.scale), elements)
