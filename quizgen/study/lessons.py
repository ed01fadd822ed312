"""A short page on each topic, with a freshly drawn worked example."""

from quizgen.content.blocks import Blocks, Strong, paragraph
from quizgen.errors import known_name
from quizgen.export.text import answer_blocks
from quizgen.items import catalogue
from quizgen.items.grading import labelled
from quizgen.items.selection import Selection, stream


def lesson(topic: str, family: str | None = None) -> tuple[str, Blocks]:
    """The title and the page. The example is from `family`, or else the topic's first."""
    topic = known_name(topic, catalogue.topics(), "topic")
    family = family or next(each.name for each in catalogue.families() if each.topic == topic)
    example = next(stream(Selection(families=[family], level=1, count=1)))
    template = f"{topic.replace('-', '_')}/lesson.md.j2"
    wording = catalogue.wording()
    text = wording.render(template, None, {}) if wording.exists(template) else ()
    options = tuple(block for o in example.options for block in labelled(f"({o.letter})", o.body))
    heading = paragraph(Strong(("A worked example",)))
    return catalogue.topics()[topic], text + heading + example.question + options + answer_blocks(
        example
    ) + example.working
