"""The catalogue of families."""

from itertools import groupby

from quizgen.items.catalogue import families, topics
from quizgen.items.family import LEVELS


def as_data() -> list[dict[str, object]]:
    return [
        {"family": f.name, "topic": f.topic, "title": f.title, "kind": f.kind, "levels": LEVELS}
        for f in families()
    ]


def as_text() -> str:
    sections = []
    for topic, members in groupby(families(), lambda family: family.topic):
        rows = (f"  {family.name:<24}{family.kind:<11}{family.title}" for family in members)
        sections.append("\n".join([f"{topic}: {topics()[topic]}", *rows]))
    return "\n\n".join(sections)
