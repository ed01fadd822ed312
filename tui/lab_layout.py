"""Fitting the lab's panels to the room there is."""

from typing import assert_never

from msgspec.structs import replace

from quizgen.content.blocks import Dendrogram, Scatter, paragraph
from quizgen.render import char_plots
from quizgen.render.canvas import Line, beside, widest
from quizgen.render.text import block_lines, lay_out, stack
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
_ROWS_UNDER_A_TREE = 3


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
    return block_lines(_folded(tree, rows), (width - _GAP) // 2 + 4, rows)


def _captioned_tree(caption: Phrase, tree: CutTree, width: int, height: int) -> list[Line]:
    rows = height - 1
    drawn = block_lines(_folded(tree, rows), (width - _GAP) // 2, rows)
    return [[(with_keys(caption), "strong")], *drawn]


def _room_beside(tree: list[Line], width: int) -> int:
    """The width left beside the tree or, if that is too little, the whole width above it."""
    room = width - widest(tree) - _GAP
    return room if room >= _NARROWEST else width


def _pair(left: list[Line], right: list[Line], width: int) -> list[Line]:
    if widest(left) + _GAP + widest(right) <= width:
        return beside([left, right], _GAP)
    return stack([left, right])


def _folded(tree: CutTree, rows: int) -> Dendrogram:
    """The figure, in which the lowest merges share rows and go unlabelled if rows are short."""
    leaves, joints = len(tree.figure.leaves), tree.figure.joints
    node_depths = [0] * leaves
    for joint in joints:
        node_depths.append(max(node_depths[joint.left], node_depths[joint.right]) + 1)
    depths = node_depths[leaves:]

    def rows_needed(folded: int) -> int:
        return len(joints) - folded + max(depths[:folded], default=0) + _ROWS_UNDER_A_TREE

    folded = 0
    while folded < tree.merges_made and rows_needed(folded) > rows:
        folded += 1
    lowest = min((joint.height for joint in joints if joint.height > 0), default=1)
    lowered = [
        replace(joint, height=lowest * depth / (leaves + 1), label="")
        for joint, depth in zip(joints[:folded], depths, strict=False)
    ]
    return replace(tree.figure, joints=(*lowered, *joints[folded:]))
