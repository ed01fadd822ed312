"""Random merge histories that come from no data, monotone or inverted."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from quizgen.core.clusters import Cluster
from quizgen.core.exact import Real
from quizgen.core.orders import untangled
from quizgen.core.tree import Merge, Tree
from quizgen.scenarios.chance import Chance

UNITS: tuple[Real, ...] = (1, 1, 1, Fraction(1, 2), Fraction(1, 10), 5)


def random_history(labels: Sequence[str], chance: Chance, inversions: int = 0) -> Tree:
    """Each merge is the lowest that is possible at its step, as a clustering would have it."""
    count = len(labels) - 1
    inverted = sorted(chance.sample(range(1, count), inversions))
    unit = chance.pick(UNITS)
    heights = [unit * level for level in accumulate(chance.between(1, 4) for _ in range(count))]
    for earlier, index in pairwise([-1, *inverted]):
        heights.insert(index, heights.pop(max(earlier + 1, index - chance.pick((1, 1, 2)))))

    # How often the newest cluster grows again decides between bushy trees and chains.
    chaining = chance.pick((0, 0, 0.2, 0.5))
    clusters = [Cluster([label]) for label in labels]
    merges = []
    for index, height in enumerate(heights):
        *older, newest = clusters
        if index in inverted or (index > 0 and chance.flip(chaining)):
            pair = chance.shuffled([newest, chance.pick(older)])
        else:
            pair = chance.sample(older if len(older) > 1 and chance.flip() else clusters, 2)
        merges.append(Merge(pair[0], pair[1], height))
        clusters = [cluster for cluster in clusters if cluster not in pair] + [merges[-1].members]
    return untangled(Tree(tuple(labels), tuple(merges)))
