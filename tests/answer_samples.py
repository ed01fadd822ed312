"""Keys of several kinds, for tests."""

from fractions import Fraction

from samples import distances, groups, run

from quizgen.answers import (
    HistoryKey,
    NumbersKey,
    OrderKey,
    PartitionKey,
)

ABC = PartitionKey.of(groups("AB C"))
ROW = NumbersKey.of({"C": 4, "D": Fraction(15, 2), "E": 9})
ORDER = OrderKey(tuple("BADC"), (tuple("AB"), tuple("CD"), tuple("ABCD")), places=(("B", 1),))
POINTS = [0, 2, 9, 12, 30]
HISTORY = HistoryKey.of(run(POINTS, "complete").tree, distances(POINTS), "complete", False)
