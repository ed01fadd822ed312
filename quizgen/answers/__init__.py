"""The answer kinds. Each reads typed text, marks it and shows it."""

from typing import TypeAlias

from quizgen.answers.cluster import ClusterKey
from quizgen.answers.history import HistoryKey
from quizgen.answers.letters import ChoiceKey, SelectKey
from quizgen.answers.number import NumberKey
from quizgen.answers.numbers import NumbersKey
from quizgen.answers.order import OrderKey
from quizgen.answers.partition import PartitionKey

AnyKey: TypeAlias = (
    NumberKey
    | NumbersKey
    | ClusterKey
    | PartitionKey
    | OrderKey
    | HistoryKey
    | ChoiceKey
    | SelectKey
)

__all__ = [
    "AnyKey",
    "ChoiceKey",
    "ClusterKey",
    "HistoryKey",
    "NumberKey",
    "NumbersKey",
    "OrderKey",
    "PartitionKey",
    "SelectKey",
]
