"""Scatter plots, number lines and line plots in characters."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from quizgen.content.blocks import Bars, LinePlot, Scatter
from quizgen.content.geometry import grid
from quizgen.content.notation import decimal
from quizgen.render.canvas import Canvas, Line, group_role, text_width

_SYMBOLS = "●▲■◆×+○△□◇"
Scale = Callable[[float], int]
_MOST_ROWS = 24  # Plots are read to the unit, so they scroll rather than shrink.


def scatter(figure: Scatter, width: int) -> list[Line]:
    canvas = Canvas()
    ys = grid([dot.y for dot in figure.dots], _MOST_ROWS)
    margin = _y_axis(canvas, ys) if figure.y_name else 0
    room = width - margin - len(figure.x_name) - 5
    xs = grid([dot.x for dot in figure.dots], max(room // 2, 16) if figure.y_name else max(room, 4))
    pitch = max(2 if figure.y_name else 1, min(room // len(xs), 3 if figure.y_name else 6))
    column_of, row_of = _scale(xs, pitch, margin + 1), _scale(ys, 1, 0)
    if figure.y_name:
        canvas.write(len(ys), 0, figure.y_name, "axis")
        for row in range(len(ys)):
            canvas.write(row, margin + 1, "·".ljust(pitch) * len(xs), "axis")
    canvas.write(-1, margin - 1, "└" * bool(margin) + "─" * (pitch * (len(xs) - 1) + 3), "axis")
    room_for_label = max(len(decimal(x)) for x in xs) + 1
    every = next((step for step in (1, 2, 5) if step * pitch >= room_for_label), 10)
    for x in (x for x in xs if round(x / (xs[1] - xs[0])) % every == 0):
        canvas.write(-1, column_of(x), "┬", "axis")
        canvas.centre(-2, column_of(x), decimal(x), "axis")
    canvas.write(-1, column_of(xs[-1]) + 3, figure.x_name, "axis")
    for dot in figure.dots:
        row, column = row_of(dot.y), column_of(dot.x)
        if not figure.y_name:
            canvas.write(-1, column, "●", group_role(dot.group) or "strong")
        while not canvas.is_free(row, column, column + text_width(dot.label)):
            row, column = (row, column + 1) if figure.y_name else (row + 1, column)
        canvas.write(row, column, dot.label, group_role(dot.group) or "strong")
    return canvas.lines()


def cloud(
    figure: Scatter, width: int, height: int, selected: int, tag: Callable[[str, int], str]
) -> list[Line]:
    """Stretched to fill its room, with a symbol for each group. `tag` marks a dot's role."""
    canvas = Canvas()
    rows, columns = max(height - 2, 2) if figure.y_name else 3, max(width - 8, 4)

    def scale(values: list[float], span: int) -> Scale:
        low, reach = min(values), max(values) - min(values) or 1
        return lambda value: round((value - low) / reach * span)

    xs, ys = [dot.x for dot in figure.dots], [dot.y for dot in figure.dots]
    column_of, row_of = scale(xs, columns), scale(ys, rows - 1)
    for row in range(rows):
        canvas.write(row, 0, "│", "axis")
    canvas.write(-1, 0, "└" + "─" * (columns + 5), "axis")
    ranges = zip((figure.x_name, figure.y_name), (xs, ys), strict=True)
    caption = ", ".join(
        f"{name} {decimal(min(v))} to {decimal(max(v))}" for name, v in ranges if name
    )
    canvas.write(-2, 0, caption[:width], "axis")
    for index, dot in enumerate(figure.dots):
        text = _SYMBOLS[(dot.group or 0) % len(_SYMBOLS)] + dot.label
        text = f"[{text}]" if index == selected else text
        row, column = row_of(dot.y), column_of(dot.x) + 2 - (index == selected)
        # A dot that would cover another moves to the nearest free place.
        spots = ((row + up, column + across) for across in (0, 2, -2, 4, -4) for up in (0, 1, -1))
        free = (
            (r, c)
            for r, c in spots
            if 0 <= r < rows and 0 < c <= columns + 2 and canvas.is_free(r, c, c + len(text))
        )
        canvas.write(*next(free, (row, column)), text, tag(group_role(dot.group), index))
    return canvas.lines()


def line_plot(figure: LinePlot, width: int, rows: int = _MOST_ROWS) -> list[Line]:
    """Each series has a panel of its own: in characters, crossing lines cannot be followed."""
    canvas = Canvas()
    values = [value for _, series in figure.series for value in series]
    ys = grid(values, max(rows, 3))
    margin = _y_axis(canvas, ys)
    row_of = _scale(ys, 1, 0)
    panel = (width - margin - len(figure.x_name) - 2) // len(figure.series)
    pitch = max(2, min((panel - 2) // len(figure.ticks), 7))
    for index, (name, series) in enumerate(figure.series):
        origin = margin + 2 + index * (pitch * len(series) + 2)
        columns = [origin + pitch * place for place in range(len(series))]
        for (left, start), (right, end) in pairwise(zip(columns, series, strict=True)):
            steps = max(pitch, abs(row_of(end) - row_of(start)))
            for share in (step / steps for step in range(1, steps)):
                row = row_of(start + (end - start) * share)
                canvas.write(row, round(left + (right - left) * share), "·", group_role(index))
        for column, value, tick in zip(columns, series, figure.ticks, strict=True):
            canvas.write(row_of(value), column, "●", group_role(index))
            if not name:
                canvas.centre(-1, column, tick, "axis")
        if name:
            canvas.centre(-1, (columns[0] + columns[-1]) // 2, name, group_role(index))
        else:
            canvas.write(-1, columns[-1] + 3, figure.x_name, "axis")
    if figure.y_name:
        canvas.write(len(ys), 0, figure.y_name, "axis")
    return canvas.lines()


def _scale(ticks: Sequence[float], pitch: int, origin: int) -> Scale:
    return lambda value: origin + round((value - ticks[0]) / (ticks[1] - ticks[0]) * pitch)


def _y_axis(canvas: Canvas, ticks: Sequence[float]) -> int:
    labels = [decimal(tick) for tick in ticks]
    margin = max(map(len, labels)) + 2
    for row, label in enumerate(labels):
        canvas.write(row, 0, f"{label:>{margin - 2}} ┤", "axis")
    return margin


def bars(figure: Bars, width: int) -> list[Line]:
    names = max(text_width(name) for name, _ in figure.bars)
    scale = min(width - names - 8, 40) / figure.scale
    rows: list[Line] = [
        [
            (f"{name:>{names}} ", ""),
            ("█" * round(size * scale), "group0"),
            (f" {decimal(size)}", ""),
        ]
        for name, size in figure.bars
    ]
    return [[(figure.title, "strong")], *rows]
