"""The keys, and how to type each kind of answer."""

from functools import partial

from quizgen.render.canvas import Line
from quizgen.render.text import wrap

from .page import Reading

_LAB = {
    "In the lab": {
        "+ −": "move the cut; in the steps view, undo or make a merge",
        "l  m  s": "change the linkage, the metric, or standardising",
        "Tab, or a click": "pick a point; the arrow keys move it",
        "a  x": "add a point beside it, or remove it",
        "r": "rotate the merge that next takes in its cluster",
        "v": "the next view: tree, steps, compare, heights",
        "c": "compare with another linkage",
        "p": "the next preset",
        "q": "a quiz on these data",
        "PgUp PgDn": "scroll",
    }
}
_ANSWERS = {
    "Answers (case and spacing are free; an unreadable one costs nothing)": {
        "a number": "6.5   or   13/2   or   sqrt(8)",
        "numbers": "4 7.5 9",
        "a cluster": "A, C",
        "clusters": "{A,B} {C}   or   AB|C",
        "an order": "B A D C",
        "merges": "A+B @ 2; C+D @ 3; AB+CD @ 8",
        "options": "b   or, to select several,   a, c",
    },
}


class HelpScreen(Reading):
    def __init__(self, keys: dict[str, str], *, lab: bool) -> None:
        """`keys` are those of the screen that asked for help, with their meanings."""
        keys = keys | {"↑ ↓ PgUp PgDn": "scroll"}
        super().__init__("Help", partial(_paint, _LAB if lab else {"Keys": keys} | _ANSWERS))


def _paint(sections: dict[str, dict[str, str]], width: int, height: int) -> list[Line]:
    lines: list[Line] = []
    for heading, rows in sections.items():
        lines += [[], *([(text, "cut") for text, _ in line] for line in wrap((heading,), width))]
        for name, meaning in rows.items():
            lines += wrap((meaning,), width, f"  {name:<17}")
    return lines[1:]
