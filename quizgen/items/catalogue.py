"""Finds the families: a Python file and a template of the same name, in a topic's folder."""

import importlib
from dataclasses import replace
from functools import cache
from pathlib import Path

from quizgen.content.wording import Wording
from quizgen.errors import known_name
from quizgen.items.family import Family

_PACKAGE = "quizgen.question_templates"

# In teaching order.
TOPICS = {
    "partitions": "Cutting a tree into clusters",
    "heights": "What heights mean",
    "leaf-order": "Leaf order",
    "labels": "Cluster labels and software output",
    "distances": "Distances and scaling",
    "linkage": "Linkage, merge by merge",
    "inversions": "Inversions",
    "choosing-k": "Choosing k and judging the result",
    "concepts": "Concepts and comparisons",
}


@cache
def _root() -> Path:
    return Path(importlib.import_module(_PACKAGE).__path__[0])


@cache
def _files() -> dict[str, Path]:
    found = (path for path in _root().glob("*/*.py") if path.with_suffix(".md.j2").exists())
    return {
        path.stem.replace("_", "-"): path for path in sorted(found) if path.parent.name != "shared"
    }


@cache
def wording() -> Wording:
    return Wording([_root()])


@cache
def family_named(name: str) -> Family:
    """Imports that family alone."""
    name = known_name(name, _files(), "family")
    path = _files()[name]
    folder = path.parent.name
    found: Family = importlib.import_module(f"{_PACKAGE}.{folder}.{path.stem}").ask
    template = f"{folder}/{path.stem}.md.j2"
    return replace(found, name=name, topic=folder.replace("_", "-"), template=template)


def families() -> list[Family]:
    """All of them, in teaching order."""
    order = list(TOPICS)
    found = map(family_named, _files())
    return sorted(found, key=lambda family: (order.index(family.topic), family.position))
