"""The one layout of each kind of figure. A new kind needs a function here that gives a Drawing."""

from quizgen.content.blocks import Bars, Dendrogram, Figure, HeatMap, LinePlot, Scatter
from quizgen.content.drawing import (
    LOW_EDGE,
    Drawing,
    Element,
    Label,
    LineAxis,
    Marker,
    PanelAxes,
    PlaneAxes,
    RowAxes,
    Ruler,
    ShadedAxes,
    Stroke,
)
from quizgen.content.notation import decimal
from quizgen.content.tree_layout import tree_drawing


def drawing_of(figure: Figure) -> Drawing:
    """Lay a figure out in data coordinates, for any back end to draw."""
    match figure:
        case Dendrogram():
            return tree_drawing(figure)
        case HeatMap():
            return _heat_map(figure)
        case Scatter():
            return _scatter(figure) if figure.y_name else _number_line(figure)
        case LinePlot():
            return _line_plot(figure)
        case Bars():
            return _bars(figure)


def _heat_map(figure: HeatMap) -> Drawing:
    groups: list[int | None] = [None] * len(figure.names)
    for group, (first, last) in enumerate(figure.groups):
        groups[first : last + 1] = [group] * (last - first + 1)
    low, high = figure.extremes
    if low == high:
        low, high = 0, high or 1
    return Drawing(ShadedAxes(figure.names, groups, figure.distances, low, high), ())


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
