from itertools import combinations, product

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform


def sets(groups):
    return frozenset(map(frozenset, groups))


def grouped(labels, numbers):
    numbers = list(numbers)
    return sets(
        [x for x, n in zip(labels, numbers, strict=True) if n == number] for number in numbers
    )


def members(merge):
    return frozenset(merge["left"] + merge["right"])


def after(labels, merges):
    present = sets([x] for x in labels)
    for merge in merges:
        present = present - {frozenset(merge["left"]), frozenset(merge["right"])} | {members(merge)}
    return present


def k_clusters(g, merges=None):
    return after(g["labels"], (merges or g["merges"])[: len(g["labels"]) - g["k"]])


def as_z(g):
    node = {frozenset([x]): i for i, x in enumerate(g["labels"])}
    rows = []
    for m in g["merges"]:
        rows.append(
            [node[frozenset(m["left"])], node[frozenset(m["right"])], m["height"], len(members(m))]
        )
        node[members(m)] = len(node)
    return np.array(rows, float)


def cut_at(g, height):
    return grouped(g["labels"], hierarchy.fcluster(as_z(g), height, "distance"))


def joins(g, pair):
    return squareform(hierarchy.cophenet(as_z(g)))[tuple(map(g["labels"].index, pair))]


def rotations(merges):
    by_members = {members(merge): merge for merge in merges}

    def orders(side):
        if len(side) == 1:
            return [tuple(side)]
        merge = by_members[frozenset(side)]
        pairs = list(product(orders(merge["left"]), orders(merge["right"])))
        return [a + b for a, b in pairs] + [b + a for a, b in pairs]

    return orders(members(merges[-1]))


def matrix(g):
    if "points" in g:
        return squareform(pdist(g["points"], g["metric"].replace("manhattan", "cityblock")))
    return np.array(g["matrix"]) if "matrix" in g else 1 - np.array(g["similarity"])


def scipy_merges(g, linkage=None):
    linkage = linkage or g["linkage"]
    nodes, merges = [[x] for x in g["labels"]], []
    z = hierarchy.linkage(squareform(matrix(g), checks=False), linkage.removesuffix("-sse"))
    for a, b, height, _ in z:
        left, right = nodes[int(a)], nodes[int(b)]
        merges.append(
            {
                "left": left,
                "right": right,
                "height": height**2 / 2 if linkage == "ward-sse" else height,
            }
        )
        nodes.append(left + right)
    return merges


def rows(g, cluster):
    return [g["labels"].index(x) for x in cluster]


def squares(g, cluster):
    points = np.array(g["points"], float)[rows(g, cluster)]
    return ((points - points.mean(axis=0)) ** 2).sum()


def between(g, first, second, merges=()):
    """By the linkage's definition. `merges` gives the weights that weighted and median need."""
    linkage = g["linkage"]

    def weights(cluster):
        w = np.zeros(len(g["labels"]))
        w[rows(g, cluster)] = 1 / len(cluster)
        if linkage in ("weighted", "median"):
            for x in cluster:
                w[rows(g, [x])] = 0.5 ** sum(x in members(m) <= set(cluster) for m in merges)
        return w

    cross = matrix(g)[np.ix_(rows(g, first), rows(g, second))]
    if linkage in ("single", "complete"):
        return cross.min() if linkage == "single" else cross.max()
    if linkage in ("average", "weighted"):
        return weights(first) @ matrix(g) @ weights(second)
    if linkage in ("centroid", "median"):
        return np.linalg.norm((weights(first) - weights(second)) @ np.array(g["points"]))
    increase = squares(g, [*first, *second]) - squares(g, first) - squares(g, second)
    return increase if linkage == "ward-sse" else (2 * increase) ** 0.5


def together(partition):
    return {pair for group in partition for pair in combinations(sorted(group), 2)}
