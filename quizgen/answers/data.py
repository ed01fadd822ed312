"""Exact values, clusters and trees as plain JSON data."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec.structs import asdict

from quizgen.answers.history import StoredMerge
from quizgen.answers.number import plain_number
from quizgen.core.exact import Surd
from quizgen.core.tree import Merge, Tree


class Worded(str):
    """Text among a question's givens that is only wording, and so is no part of its id."""

    __slots__ = ()


def as_data(value: Any, *, with_wording: bool = True) -> Any:
    if isinstance(value, Worded):
        return str(value) if with_wording else ""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (Fraction, Surd)):
        return plain_number(value)
    if isinstance(value, Merge):
        return as_data(asdict(StoredMerge.of(value)))
    if isinstance(value, Tree):
        return as_data(value.merges)
    if isinstance(value, Mapping):
        return {name: as_data(entry, with_wording=with_wording) for name, entry in value.items()}
    return [as_data(entry, with_wording=with_wording) for entry in value]
