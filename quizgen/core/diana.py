"""Divisive analysis (Kaufman and Rousseeuw, 1990, chapter 6)."""

from typing import NamedTuple

from quizgen.core.clusters import Cluster
from quizgen.core.exact import Real, mean
from quizgen.core.metrics import Distances
from quizgen.core.tree import Merge, Tree


class Round(NamedTuple):
    """One look at who leaves next, with each stayer's mean distance to either side."""

    splinter: Cluster
    to_rest: dict[str, Real]
    to_splinter: dict[str, Real]
    pull: dict[str, Real]
    movers: list[str]  # Empty when the split is finished; more than one is a tie.


def split(distances: Distances, cluster: Cluster) -> tuple[Cluster, list[Round]]:
    """The splinter group that leaves `cluster`, and the rounds that gather it."""
    splinter = Cluster()
    rounds = []
    while len(rest := cluster - splinter) > 1:
        to_rest = {x: mean(distances.between([x], rest - {x})) for x in rest}
        to_splinter = {x: mean(distances.between([x], splinter)) if splinter else 0 for x in rest}
        pull = {x: to_rest[x] - to_splinter[x] for x in rest}
        most = max(pull.values())
        movers = [x for x in rest if pull[x] == most] if most > 0 or not splinter else []
        rounds.append(Round(splinter, to_rest, to_splinter, pull, movers))
        if not movers:
            break
        splinter |= {movers[0]}
    return splinter, rounds


def diana(distances: Distances) -> Tree:
    """The splits listed bottom-up, each at the diameter of the cluster that is split."""
    merges = []
    waiting = [Cluster(distances.labels)]
    while waiting:
        cluster = waiting.pop()
        if len(cluster) > 1:
            splinter, _ = split(distances, cluster)
            merges.append(Merge(cluster - splinter, splinter, max(distances.within(cluster))))
            waiting += [cluster - splinter, splinter]
    merges.sort(key=lambda merge: (merge.height, len(merge.members)))
    return Tree(distances.labels, tuple(merges))
