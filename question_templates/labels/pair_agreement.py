import math
from collections import Counter
from itertools import product

from quizgen.authoring import (
    Chance,
    History,
    Mistake,
    Needs,
    NumberKey,
    Partition,
    Question,
    Real,
    divide,
    entropy,
    family,
    pair_counts,
)

from ..shared.labellings import labelling, random_partition

_INDEXES = {1: ("rand",), 2: ("rand", "jaccard"), 3: ("nmi_geometric", "nmi_arithmetic", "jaccard")}


@family(
    "Agreement with true classes",
    "number",
    Needs(("merges",), (5,)),
    Needs(("tree",), (6, 7)),
    Needs(("tree",), (8, 9, 10)),
    position=6,
)
def ask(scenario: History, level: int, chance: Chance) -> Question | None:
    labels, n = scenario.labels, scenario.size
    index = chance.alike("index", _INDEXES[level])
    k = chance.between(2, 3)
    clusters = scenario.tree.cut_k(k)
    # Key and options are drawn alike, from the values that some true classes would give.
    truths = (random_partition(labels, chance.between(2, 3), chance) for _ in range(24))
    scored = ((_measures(clusters, each)[index], each) for each in truths)
    possible = list(
        {round(float(v), 2): (v, each) for v, each in scored if 0.1 < v < 0.99}.values()
    )
    if len(possible) < (5 if n > 4 else 2):
        return None
    _, truth = chance.pick(possible)
    found, classes = labelling(clusters, labels, chance), labelling(truth, labels, chance)
    cells = Counter((found[x], classes[x]) for x in labels)
    values = _measures(clusters, truth)
    purity = sum(max(len(cluster & known) for known in truth) for cluster in clusters)
    mistakes = [Mistake("counts-points", divide(purity, n))]
    if index.startswith("nmi"):
        mistakes.insert(0, Mistake("not-normalised", values["mutual"]))
    else:
        mistakes.insert(
            0, Mistake("other-index", values["rand" if index == "jaccard" else "jaccard"])
        )
    given = {"index": index, "classes": classes} | (
        {"cluster_labels": found} if level == 1 else {"k": k}
    )
    if level == 1:
        mistakes.insert(
            0, Mistake("matches-numbers", divide(sum(found[x] == classes[x] for x in labels), n))
        )
    return Question(
        NumberKey.calculated(values[index], delicate=index.startswith("nmi"), bounds=(0, 1)),
        mistakes,
        given=given,
        withheld=("merges", "metric", "linkage") if level == 1 else (),
        facts={
            "clusters": clusters,
            "truth": truth,
            "pair_count": math.comb(n, 2),
            "counts": pair_counts(clusters, truth),
            "cells": sorted(cells.values(), reverse=True),
            "entropies": [values[name] for name in ("clusters", "classes", "joint", "mutual")],
        },
        vary=lambda near, chance: chance.pick(possible)[0],
        most_named=1,
    )


def _measures(clusters: Partition, truth: Partition) -> dict[str, Real]:
    counts = pair_counts(clusters, truth)
    first, second = (entropy(list(map(len, each))) for each in (clusters, truth))
    joint = entropy([len(a & b) for a, b in product(clusters, truth)])
    mutual = first + second - joint
    return {
        "rand": counts.rand,
        "jaccard": counts.jaccard,
        "nmi_geometric": mutual / math.sqrt(first * second),
        "nmi_arithmetic": 2 * mutual / (first + second),
        "clusters": first,
        "classes": second,
        "joint": joint,
        "mutual": mutual,
    }
