"""Items and trees for tests."""

from fractions import Fraction
from functools import cache
from itertools import compress, product

from quizgen.core.agglomerate import agglomerate
from quizgen.core.clusters import Cluster, Partition
from quizgen.core.metrics import Distances, standardised
from quizgen.core.tree import Merge, Tree
from quizgen.items import catalogue
from quizgen.items.build import build
from quizgen.items.recipe import Recipe, item_seed
from quizgen.scenarios.draw import Constraints

FAMILIES = [family.name for family in catalogue.families()]
LETTERS = "ABCDEFGHIJKL"


@cache
def item(family, level=2, seed=0, choices=None, ranges=False, **fixed):
    return build(Recipe(family, level, item_seed(seed), Constraints(**fixed), choices, ranges))


def distances(points, metric="euclidean", standardise=None):
    rows = [[Fraction(str(x)) for x in (p if isinstance(p, list | tuple) else [p])] for p in points]
    return Distances.from_points(
        LETTERS[: len(rows)], standardised(rows, standardise) if standardise else rows, metric
    )


def run(points, linkage, metric="euclidean"):
    return agglomerate(distances(points, metric), linkage)


def groups(text):
    return Partition.of(text.split())


def history(text):
    """From "A+B@2 AB+C@3"."""
    merges = []
    for word in text.split():
        sides, height = word.split("@")
        merges.append(Merge(*map(Cluster, sides.split("+")), Fraction(height)))
    return Tree(tuple(merges[-1].members), tuple(merges))


def valid_orders(tree):
    steps = range(1, len(tree.merges) + 1)
    for swaps in product((False, True), repeat=len(steps)):
        yield tree.rotated(compress(steps, swaps)).order
