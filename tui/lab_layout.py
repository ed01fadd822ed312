"""Fitting the lab's panels to the room there is."""

from typing import assert_never

from quizgen.content.blocks import Scatter, paragraph
from quizgen.render import char_plots
from quizgen.render.char_grid import Line, beside, widest
from quizgen.render.char_scale import Room
from quizgen.render.text import lay_out, stack
from quizgen.study.views import (
    ComparePanel,
    CutTree,
    HeightsPanel,
    Panel,
    Phrase,
    StepsPanel,
    TreePanel,
)

from .keys import with_keys
from .widgets import with_target

_GAP = 2
_NARROWEST = 26


def panel_lines(panel: Panel, width: int, height: int) -> list[Line]:
    match panel:
        case TreePanel():
            return _data_and_tree(panel, width, height)
        case StepsPanel():
            tree = _main_tree(panel.tree, width, height)
            blocks = paragraph(with_keys(panel.lead)) + panel.distances
            return _pair(lay_out(blocks, _room_beside(tree, width)), tree, width)
        case ComparePanel():
            left = _captioned_tree(panel.caption, panel.tree, width, height)
            right = _captioned_tree(panel.rival_caption, panel.rival_tree, width, height)
            return _pair(left, right, width)
        case HeightsPanel():
            plot = char_plots.line_plot(panel.plot, width // 2 + 4, height - 2)
            room = max(width - widest(plot) - _GAP, _NARROWEST)
            return _pair(plot, lay_out(panel.verdict, room), width)
        case _:
            assert_never(panel)


def _data_and_tree(panel: TreePanel, width: int, height: int) -> list[Line]:
    if isinstance(panel.data, Scatter):
        tree = _main_tree(panel.tree, width, height)
        room = _room_beside(tree, width)
        cloud = char_plots.cloud(panel.data, room, height, panel.selected, with_target)
        return _pair(cloud, tree, width)
    # Profiles need the whole width, so the tree goes under them.
    tree = _main_tree(panel.tree, width, height // 2 + 1)
    return char_plots.line_plot(panel.data, width, max(height - len(tree) - 1, 5)) + tree


def _main_tree(tree: CutTree, width: int, rows: int) -> list[Line]:
    return _filling(tree, (width - _GAP) // 2 + 4, rows)


def _captioned_tree(caption: Phrase, tree: CutTree, width: int, height: int) -> list[Line]:
    drawn = _filling(tree, (width - _GAP) // 2, height - 1)
    return [[(with_keys(caption), "strong")], *drawn]


def _filling(tree: CutTree, width: int, rows: int) -> list[Line]:
    """A tree that is shorter, so as to be to scale, still has its leaves in the same row."""
    drawn = char_plots.draw(tree.figure, Room(width, rows, fill=True))
    spare: list[Line] = [[] for _ in range(rows - len(drawn))]
    return spare + drawn


def _room_beside(tree: list[Line], width: int) -> int:
    """The width left beside the tree or, if that is too little, the whole width above it."""
    room = width - widest(tree) - _GAP
    return room if room >= _NARROWEST else width


def _pair(left: list[Line], right: list[Line], width: int) -> list[Line]:
    if widest(left) + _GAP + widest(right) <= width:
        return beside([left, right], _GAP)
    return stack([left, right])
