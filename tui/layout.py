"""Fitting a question, and its solution, to the room there is."""

from quizgen.content.blocks import Blocks, Dendrogram
from quizgen.export.text import option_lines, prompt_lines
from quizgen.items.item import Item
from quizgen.render.canvas import Line, beside, widest
from quizgen.render.text import FIGURE_ROWS, GAP, is_prose, lay_out, stack
from quizgen.study.turn import Turn

WIDE = 110
_LONGEST_LINE = 96
_NARROWEST_PROSE = 30


def question(item: Item, width: int, height: int, notes: Blocks = ()) -> list[Line]:
    """Whole within `height` if any arrangement allows. `notes`, such as hints, come last."""
    rows = min(height, FIGURE_ROWS + 6)
    if width >= WIDE and (lines := _side_by_side(item, notes, width, rows)):
        return lines
    width = min(width, _LONGEST_LINE)

    def stacked(rows: int) -> list[Line]:
        return stack([prompt_lines(item, width, rows), lay_out(notes, width)])

    lines = stacked(FIGURE_ROWS)
    if len(lines) > height:
        tallest = max(
            (len(lay_out([b], width)) for b in item.question if not is_prose(b)), default=0
        )
        lines = stacked(tallest - (len(lines) - height))
    if len(lines) > height:
        other = _side_by_side(item, notes, width, rows)
        return other if other and len(other) < len(lines) else lines
    return lines


def with_figure(blocks: Blocks, figure: Blocks, width: int, height: int) -> list[Line]:
    """A question with a figure that the student is working on, beside its data if that fits."""
    prose = lay_out(filter(is_prose, blocks), min(width, _LONGEST_LINE))
    rows = height - len(prose) - 1
    data = [block for block in blocks if not is_prose(block)]
    return stack([prose, lay_out([*data[: 1 if figure else None], *figure], width, rows)])


def marked(turn: Turn, width: int) -> list[Line]:
    """The verdict and solution first, then the question for reference."""
    given = [(f"  Your answer: {turn.reading}", "")] if turn.reading else []
    headline: Line = [(f"{turn.headline}.", "right" if turn.score == 1 else "wrong")]
    column = (width - GAP) // 2 if width >= WIDE else width
    fits = widest([headline + given]) <= column
    top = [headline + given] if fits else [headline, *lay_out(turn.your_answer, column)]
    solution = stack([top, lay_out(turn.outcome + turn.item.working, column, 11)])
    asked = prompt_lines(turn.item, column)
    if width >= WIDE and widest(asked) <= column:
        return beside([asked, solution], GAP, column)
    return stack([solution, [[("── The question ".ljust(column, "─"), "axis")]], asked])


def _side_by_side(item: Item, notes: Blocks, width: int, rows: int) -> list[Line] | None:
    figures = [block for block in item.question if not is_prose(block)]
    if not figures or any(isinstance(option.body[0], Dendrogram) for option in item.options):
        return None
    room = width * 11 // 20
    right = stack(lay_out([figure], room, rows) for figure in figures)
    column = min(width - GAP - widest(right), 72)
    if column < _NARROWEST_PROSE:
        return None
    prose = lay_out(filter(is_prose, item.question), column)
    left = stack([prose, option_lines(item.options, column, rows), lay_out(notes, column)])
    return beside([left, right], GAP, column)
