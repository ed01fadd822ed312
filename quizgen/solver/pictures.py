"""The figures of a solution: the whole tree, and a heat map in the same order."""

from quizgen.content import figures
from quizgen.content.blocks import Dendrogram, HeatMap
from quizgen.core.clusters import Cluster
from quizgen.core.exact import Real
from quizgen.render.char_grid import text_width
from quizgen.solver.solution import Solution

_MOST_UPRIGHT = 10
_ROOM_FOR_NAMES = 64  # Characters, side by side under an upright tree.
_HIGHEST_CUT = 1.5  # Times the highest merge. A line far above would flatten the tree.


def tree_figure(solution: Solution) -> Dendrogram:
    labels = solution.tree.labels
    names_width = len(labels) * (max(map(text_width, labels)) + 1)
    return figures.dendrogram(
        solution.drawn_tree,
        cut=_cut_line(solution),
        mark=solution.clusters or (),
        axis="coarse",  # The table of merges gives every height.
        sideways=len(labels) > _MOST_UPRIGHT or names_width > _ROOM_FOR_NAMES,
    )


def heat_map_figure(solution: Solution) -> HeatMap:
    order = solution.drawn_tree.order
    return figures.heat_map(solution.scenario.distances, order, solution.clusters or ())


def numbered_clusters(solution: Solution) -> dict[int, Cluster]:
    """The clusters of the cut, under the numbers that the figures give them."""
    order = solution.drawn_tree.order
    in_order = sorted(solution.clusters or (), key=lambda cluster: order.index(cluster.first))
    return dict(enumerate(in_order, 1))


def _cut_line(solution: Solution) -> Real | None:
    tree, height = solution.tree, solution.height
    if solution.k is not None:
        return figures.cut_line(tree, solution.k)
    if height is None or not 0 <= float(height) <= _HIGHEST_CUT * float(max(tree.heights)):
        return None
    return height
