"""Finding the parts of an inversion."""

from quizgen.authoring import Merge, Tree

# The only linkages under which real data can invert.
INVERTING = ("centroid", "median")


def higher_child(tree: Tree, merge: Merge) -> Merge:
    return max(tree.children(merge), key=lambda child: child.height)
