"""Divisive analysis (Kaufman and Rousseeuw, 1990, chapter 6)."""

from collections.abc import Iterator
from typing import NamedTuple

from quizgen.core.clusters import Cluster
from quizgen.core.exact import Real, mean
from quizgen.core.metrics import Distances
from quizgen.core.tree import Merge, Tree


class Round(NamedTuple):
    """One look at who leaves next. No `movers` ends the split; more than one is a tie."""

    splinter: Cluster
    rest: Cluster
    movers: list[str]

    def means(self, distances: Distances, label: str) -> tuple[Real, Real]:
        """From one of the rest: to the others in the rest, and to the splinter group."""
        to_rest = mean(distances.between([label], self.rest - {label}))
        return to_rest, mean(distances.between([label], self.splinter)) if self.splinter else 0

    def score(self, distances: Distances, label: str) -> Real:
        to_rest, to_splinter = self.means(distances, label)
        return to_rest - to_splinter


def rounds(distances: Distances, cluster: Cluster, splinter: Cluster) -> Iterator[Round]:
    """Scores are ranked in floats, and worked out exactly only where floats leave a doubt."""
    rough = distances.in_floats
    total = {x: sum(map(float, rough.between([x], cluster))) for x in cluster - splinter}
    lost = {x: sum(map(float, rough.between([x], splinter))) for x in total}
    slack = 1e-9 * max(1, *total.values())
    while len(total) > 1:
        scores = {
            x: (total[x] - lost[x]) / (len(total) - 1) - lost[x] / (len(splinter) or 1)
            for x in total
        }
        most = max(scores.values())
        movers = [x for x in total if scores[x] >= most - slack and most > -slack]
        now = Round(splinter, cluster - splinter, movers)
        if movers[1:] or (movers and most < slack):
            exact = {x: now.score(distances, x) for x in movers}
            best = max(exact.values())
            movers = [x for x in movers if exact[x] == best and (best > 0 or not splinter)]
        yield now._replace(movers=movers)
        if not movers:
            return
        splinter |= {movers[0]}
        del total[movers[0]]
        for x in total:
            lost[x] += float(rough(x, movers[0]))


def split(distances: Distances, cluster: Cluster, *leaving: str) -> Cluster:
    """The splinter group that leaves `cluster`, after any that are `leaving` already."""
    steps = rounds(distances, cluster, Cluster(leaving))
    return Cluster([*leaving, *(each.movers[0] for each in steps if each.movers)])


def diana(distances: Distances) -> Tree:
    """The splits listed bottom-up, each at the diameter of the cluster that is split."""
    merges = []
    waiting = [Cluster(distances.labels)]
    while waiting:
        cluster = waiting.pop()
        if len(cluster) > 1:
            splinter = split(distances, cluster)
            merges.append(Merge(cluster - splinter, splinter, distances.diameter(cluster)))
            waiting += [cluster - splinter, splinter]
    merges.sort(key=lambda merge: (merge.height, len(merge.members)))
    return Tree(distances.labels, tuple(merges))


def other_splits(distances: Distances, merge: Merge) -> Iterator[Cluster]:
    """The splinter groups that tied movers would give, the merge's own among them."""
    for each in rounds(distances, merge.members, Cluster()):
        for mover in each.movers[1:]:
            yield split(distances, merge.members, *each.splinter, mover)
