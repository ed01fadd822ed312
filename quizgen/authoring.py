"""Everything that a family's Python file usually needs, in one import."""

from quizgen.answers import (
    ClusterKey,
    HistoryKey,
    NumberKey,
    NumbersKey,
    OrderKey,
    PartitionKey,
)
from quizgen.core.clusters import Cluster, Partition
from quizgen.core.exact import Real, divide, mean, sqrt, square, total
from quizgen.core.tree import Merge, Tree
from quizgen.items.family import Claim, Mistake, Question, family
from quizgen.items.working import working
from quizgen.scenarios.chance import Chance
from quizgen.scenarios.draw import Needs
from quizgen.scenarios.scenario import Scenario

__all__ = [
    "Chance",
    "Claim",
    "Cluster",
    "ClusterKey",
    "HistoryKey",
    "Merge",
    "Mistake",
    "Needs",
    "NumberKey",
    "NumbersKey",
    "OrderKey",
    "Partition",
    "PartitionKey",
    "Question",
    "Real",
    "Scenario",
    "Tree",
    "divide",
    "family",
    "mean",
    "sqrt",
    "square",
    "total",
    "working",
]
