"""Figures in characters."""

from collections.abc import Callable, Iterator, Sequence

from quizgen.content.blocks import Figure, LinePlot, Scatter
from quizgen.content.drawing import LineAxis, PlaneAxes, Ruler
from quizgen.content.figure_layout import drawing_of
from quizgen.content.notation import decimal
from quizgen.render.canvas import Canvas, Line, group_role
from quizgen.render.char_axes import AXIS_ROW, Room, write_axes
from quizgen.render.char_elements import write_elements

_SYMBOLS = "●▲■◆×+○△□◇"


def draw(figure: Figure, room: Room) -> list[Line]:
    """A figure as lines of characters. It outgrows the room rather than lose a value."""
    drawing, canvas = drawing_of(figure), Canvas()
    scale = write_axes(canvas, drawing, room)
    write_elements(canvas, drawing, scale)
    return canvas.lines()


def line_plot(figure: LinePlot, width: int, rows: int) -> list[Line]:
    """A line plot whose y axis is coarse enough to keep to `rows`."""
    return draw(figure, Room(width, rows, most_ticks=rows))


def cloud(
    figure: Scatter, width: int, height: int, selected: int, tag: Callable[[str, int], str]
) -> list[Line]:
    """Points stretched to fill their room, with no grid and a symbol for each group.

    `tag` is given each point's role and index, and gives the role to write it in.
    """
    drawing, canvas = drawing_of(figure), Canvas()
    axes = drawing.axes
    assert isinstance(axes, PlaneAxes | LineAxis)
    columns = max(width - 8, 4)
    if isinstance(axes, PlaneAxes):
        rulers, rows = [axes.x, axes.y], max(height - 2, 2)
    else:
        rulers, rows = [axes.x], 3

    for row in range(rows):
        canvas.write(row, 0, "│", "axis")
    canvas.write(AXIS_ROW, 0, "└" + "─" * (columns + 5), "axis")
    canvas.write(AXIS_ROW - 1, 0, _ranges(rulers)[:width], "axis")

    for index, marker in enumerate(drawing.markers()):
        x, y = marker.at
        column = 2 + _stretched(x, axes.x, columns)
        row = _stretched(y, axes.y, rows - 1) if isinstance(axes, PlaneAxes) else 0
        text = _SYMBOLS[(marker.group or 0) % len(_SYMBOLS)] + marker.text
        if index == selected:
            text, column = f"[{text}]", column - 1
        # A point that would cover another moves to the nearest free place.
        nearby = _nearby(row, column, rows, columns + 2)
        free = ((r, c) for r, c in nearby if canvas.is_free(r, c, c + len(text)))
        row, column = next(free, (row, column))
        canvas.write(row, column, text, tag(group_role(marker.group), index))
    return canvas.lines()


def _ranges(rulers: Sequence[Ruler]) -> str:
    return ", ".join(
        f"{ruler.name} {decimal(min(ruler.values))} to {decimal(max(ruler.values))}"
        for ruler in rulers
        if ruler.name
    )


def _stretched(value: float, ruler: Ruler, span: int) -> int:
    """Where a value lies if the ruler's own values run from 0 to `span`."""
    low, high = min(ruler.values), max(ruler.values)
    return round((value - low) / (high - low or 1) * span)


def _nearby(row: int, column: int, rows: int, last_column: int) -> Iterator[tuple[int, int]]:
    """The cells of the plotting area around this one, nearest first."""
    for across in (0, 2, -2, 4, -4):
        for up in (0, 1, -1):
            if 0 <= row + up < rows and 0 < column + across <= last_column:
                yield row + up, column + across
