"""Fitting a question, and its solution, to the room there is."""

from quizgen.content.blocks import Blocks, Dendrogram, paragraph
from quizgen.export.text import option_lines
from quizgen.render.canvas import Line, beside, widest
from quizgen.render.text import FIGURE_ROWS, GAP, is_prose, lay_out, stack
from quizgen.study.views import ShownMark, ShownQuestion

WIDE = 110
LONGEST_LINE = 96
_NARROWEST_PROSE = 30
_WIDEST_PROSE_COLUMN = 72
_SOLUTION_FIGURE_ROWS = 11


def question(asked: ShownQuestion, width: int, height: int, notes: Blocks = ()) -> list[Line]:
    """The question, whole within `height` if any arrangement allows. `notes` come last."""
    figure_rows = min(height, FIGURE_ROWS + 6)
    if width >= WIDE and (lines := _side_by_side(asked, notes, width, figure_rows)):
        return lines
    width = min(width, LONGEST_LINE)

    lines = _stacked(asked, notes, width, FIGURE_ROWS)
    if len(lines) > height:
        figures = [block for block in asked.blocks if not is_prose(block)]
        tallest = max((len(lay_out([figure], width)) for figure in figures), default=0)
        excess = len(lines) - height
        lines = _stacked(asked, notes, width, tallest - excess)
    if len(lines) > height:
        in_columns = _side_by_side(asked, notes, width, figure_rows)
        if in_columns and len(in_columns) < len(lines):
            return in_columns
    return lines


def with_figure(blocks: Blocks, figure: Blocks, width: int, height: int) -> list[Line]:
    """A question with a figure that the student is working on, beside its data if that fits."""
    prose = lay_out(filter(is_prose, blocks), min(width, LONGEST_LINE))
    rows = height - len(prose) - 1
    data = [block for block in blocks if not is_prose(block)]
    if figure:
        data = data[:1]
    return stack([prose, lay_out([*data, *figure], width, rows)])


def marked(asked: ShownQuestion, marking: ShownMark, width: int) -> list[Line]:
    """The verdict and solution first, then the question for reference."""
    column = (width - GAP) // 2 if width >= WIDE else width
    working = lay_out(marking.solution, column, _SOLUTION_FIGURE_ROWS)
    solution = stack([_verdict(marking, column), working])
    prompt = _stacked(asked, (), column, FIGURE_ROWS)
    if width >= WIDE and widest(prompt) <= column:
        return beside([prompt, solution], GAP, column)
    rule: Line = [("── The question ".ljust(column, "─"), "axis")]
    return stack([solution, [rule], prompt])


def verdict_role(is_right: bool) -> str:
    return "right" if is_right else "wrong"


def _verdict(marking: ShownMark, width: int) -> list[Line]:
    """The headline and the student's answer, on one line if they fit."""
    headline: Line = [(marking.headline, verdict_role(marking.is_right))]
    if not marking.your_answer:
        return [headline]
    together = [*headline, (f"  {marking.your_answer}", "")]
    if widest([together]) <= width:
        return [together]
    return [headline, *lay_out(paragraph(marking.your_answer), width)]


def _stacked(asked: ShownQuestion, notes: Blocks, width: int, figure_rows: int) -> list[Line]:
    body = lay_out(asked.blocks, width, figure_rows)
    return stack([body, option_lines(asked.options, width, figure_rows), lay_out(notes, width)])


def _side_by_side(asked: ShownQuestion, notes: Blocks, width: int, rows: int) -> list[Line] | None:
    """Words on the left and figures on the right, or None if the question does not suit that."""
    figures = [block for block in asked.blocks if not is_prose(block)]
    if not figures or any(isinstance(option.body[0], Dendrogram) for option in asked.options):
        return None
    room = width * 11 // 20
    right = stack(lay_out([figure], room, rows) for figure in figures)
    column = min(width - GAP - widest(right), _WIDEST_PROSE_COLUMN)
    if column < _NARROWEST_PROSE:
        return None
    prose = lay_out(filter(is_prose, asked.blocks), column)
    left = stack([prose, option_lines(asked.options, column, rows), lay_out(notes, column)])
    return beside([left, right], GAP, column)
