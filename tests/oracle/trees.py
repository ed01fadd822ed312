"""Families that read a tree or a labelling."""

from itertools import combinations, pairwise

import numpy as np
from scipy.stats import entropy

from .basics import after, cut_at, grouped, joins, k_clusters, members, rotations, sets, together


def cut_height(g):
    assert all(merge["height"] != g["height"] for merge in g["merges"])
    return cut_at(g, g["height"])


inverted_cut = cut_height
cut_k = inverted_k = read_software = k_clusters


def cut_count(g):
    return len(cut_height(g))


def after_merges(g):
    return after(g["labels"], sorted(g["merges"], key=lambda m: m["height"])[: g["step"]])


def cut_range(g):
    return lambda o, _: all(len(cut_at(g, h)) == g["k"] for h in (o["low"], o["high"] - 1e-6))


def possible_cut(g):
    return lambda o, _: sets(o["clusters"]) not in [cut_at(g, m["height"]) for m in g["merges"]]


def valid_history(g):
    faults = (
        step + 1
        for step, merge in enumerate(g["merges"])
        if not sets([merge["left"], merge["right"]]) <= after(g["labels"], g["merges"][:step])
    )
    fault = next(faults, None)
    return lambda o, _: o.get("at") == fault


def nested(g):
    def nest(p, q):
        return together(p) <= together(q) or together(q) <= together(p)

    return lambda o, _: all(nest(o["clusters"], known) for known in g["known"])


def join_height(g):
    return joins(g, g["pair"])


def closest_in_tree(g):
    return lambda o, options: joins(g, o["pair"]) == min(joins(g, x["pair"]) for x in options)


def adjacent_leaves(g):
    def right(o, options):
        assert tuple(o["pair"]) in pairwise(g["leaf_order"])
        return joins(g, o["pair"]) == max(joins(g, x["pair"]) for x in options)

    return right


def cross_samples(linkage, height, count):
    """Sets of cross distances that would give this height."""
    rng = np.random.default_rng(0)
    summary = {"single": np.min, "complete": np.max}.get(linkage, np.mean)
    return [row * height / summary(row) for row in rng.uniform(1, 2, (40, count))]


def height_meaning(g):
    h, tiny = g["height"], 1e-9
    tests = {
        "all_within": lambda d: d.max() <= h + tiny,
        "diameter": lambda d: d.max() <= h + tiny,
        "none_closer": lambda d: d.min() >= h - tiny,
        "mean_is": lambda d: abs(d.mean() - h) < tiny,
        "some_exactly": lambda d: abs(d - h).min() < tiny,
        "mean_at_most": lambda d: d.mean() <= h + tiny,
        "mean_at_least": lambda d: d.mean() >= h - tiny,
        "some_within": lambda d: d.min() <= h + tiny,
        "neighbour": lambda d: d.min() <= h + tiny,
        "some_beyond": lambda d: d.max() >= h - tiny,
        "cut_above": lambda d: any(
            {*g["clusters"][0], *g["clusters"][1]} <= c for c in cut_at(g, h + tiny)
        ),
    }
    samples = cross_samples(g["linkage"], h, len(g["clusters"][0]) * len(g["clusters"][1]))
    return lambda o, _: all(map(tests.get(o["claim"], lambda d: False), samples)) != g["negated"]


def height_bounds(g):
    merge = next(m for m in g["merges"] if set(g["pair"]) <= members(m))
    own = [d[0] for d in cross_samples(g["linkage"], 1, len(merge["left"]) * len(merge["right"]))]
    verdicts = {(False, False): "exactly", (True, False): "at_most", (False, True): "at_least"}
    return lambda o, _: o["claim"] == verdicts.get((min(own) < 0.999, max(own) > 1.001), "either")


def labels_to_groups(g):
    return grouped(g["cluster_labels"], g["cluster_labels"].values())


def same_clustering(g):
    return lambda o, _: grouped(g["labels"], o["numbers"]) == labels_to_groups(g)


def labels_vs_tree(g):
    return lambda o, _: grouped(g["labels"], o["numbers"]) == k_clusters(g)


def label_claims(g):
    numbers, shown = np.array(list(g["cluster_labels"].values())), "points" in g

    def mean(number):
        return np.array(g["points"])[numbers == number].mean()

    tests = {
        "larger": lambda o: sum(numbers == o["a"]) > sum(numbers == o["b"]),
        "higher": lambda o: shown and mean(o["a"]) > mean(o["b"]),
        "nearer": lambda o: (
            shown and abs(mean(o["a"]) - mean(o["b"])) < abs(mean(o["a"]) - mean(o["c"])) - 1e-9
        ),
        "unknown": lambda o: not shown,
        "together": lambda o: g["cluster_labels"][o["x"]] == g["cluster_labels"][o["y"]],
    }
    return lambda o, _: tests[o["claim"]](o)


def pair_agreement(g):
    found = labels_to_groups(g) if "cluster_labels" in g else k_clusters(g)
    truth = grouped(g["classes"], g["classes"].values())
    a, b = together(found), together(truth)
    table = np.array([[len(c & t) for t in truth] for c in found]) / len(g["labels"])
    z, q = table.sum(axis=1), table.sum(axis=0)
    mutual = entropy(table.ravel(), np.outer(z, q).ravel())
    return {
        "rand": np.mean([(p in a) == (p in b) for p in combinations(sorted(g["labels"]), 2)]),
        "jaccard": len(a & b) / len(a | b),
        "nmi_geometric": mutual / (entropy(z) * entropy(q)) ** 0.5,
        "nmi_arithmetic": 2 * mutual / (entropy(z) + entropy(q)),
    }[g["index"]]


def valid_order(g):
    return lambda o, _: tuple(o["order"]) in rotations(g["merges"])


def redraw(g):
    return {
        order
        for order in rotations(g["merges"])
        if all(order[place - 1] == leaf for leaf, place in g["places"].items())
        and all(abs(order.index(a) - order.index(b)) == 1 for a, b in g["neighbours"])
    }


def same_tree(g):
    def essence(merges):
        return {(members(merge), merge["height"]) for merge in merges}

    return lambda o, _: (essence(o["merges"]) == essence(g["merges"])) != g["odd_one"]


def count_orders(g):
    a, b, *_ = [*g["leaves"], None, None]
    test = {
        "none": lambda o: True,
        "left_of": lambda o: o.index(a) < o.index(b),
        "first": lambda o: o[0] == a,
        "end": lambda o: a in (o[0], o[-1]),
        "neighbours": lambda o: abs(o.index(a) - o.index(b)) == 1,
        "ends": lambda o: (o[0], o[-1]) == (a, b),
    }[g["condition"]]
    return sum(map(test, rotations(g["merges"])))


def highest_inside(g, merge):
    return max((m["height"] for m in g["merges"] if members(m) < members(merge)), default=0)


def spot_inversion(g):
    inverted = [members(m) for m in g["merges"] if highest_inside(g, m) > m["height"]]
    assert len(inverted) < 2
    return lambda o, _: frozenset(o["cluster"]) in inverted if "cluster" in o else not inverted


def threshold_trap(g):
    def right(o, _):
        merge = g["merges"][o["at"] - 1]
        return merge["height"] <= g["height"] < highest_inside(g, merge)

    return right


def largest_gap(g):
    heights = [merge["height"] for merge in g["merges"]]
    gaps = np.diff(heights)
    assert sum(gaps == gaps.max()) == 1
    return len(cut_at(g, heights[gaps.argmax()]))


def stability(g):
    a, b = g["pair"]
    return np.mean([run[a] == run[b] for run in g["resamples"] if a in run and b in run])
