"""A matrix that is given as a list of pairs: from, to, distance."""

import re

from quizgen.datafiles.body import Body
from quizgen.datafiles.numbers import is_number
from quizgen.errors import Refusal
from quizgen.scenarios.own_data import require_size
from quizgen.tables.grid import Row

_ENDS = re.compile(r"from,to|source,target|i,j|(\D{3,})1,\1(?:2)", re.I)
_DISTANCE = re.compile(r"dist|dissim|\bkm\b|miles|^d$", re.I)


def lists_pairs(body: Body) -> bool:
    """Two columns draw on the same names, and repeat them."""
    if len(body.rows) < 3 or any(len(row.cells) != 3 for row in body.rows):
        return False
    firsts, seconds, values = zip(*(row.cells for row in body.rows), strict=True)
    named = _ENDS.fullmatch(",".join(body.header[:2])) or not any(map(is_number, firsts + seconds))
    return bool(named and set(firsts) & set(seconds) and all(map(is_number, values)))


def as_square(body: Body) -> Body:
    """The diagonal is left for the user to settle, unless the heading speaks of distances."""
    given: dict[tuple[str, str], str] = {}
    for number, (first, second, value) in body.rows:
        if given.setdefault((first, second), value) != value:
            raise Refusal(f"Row {number} gives {first} and {second} a second value.")
    names = list(dict.fromkeys(name for pair in given for name in pair))
    require_size(len(names), 1)
    if _DISTANCE.search("".join(body.header[2:])):
        given = {(name, name): "0" for name in names} | given
    rows = [
        Row(number, [a, *(given.get((a, b)) or given.get((b, a), "") for b in names)])
        for number, a in enumerate(names, 1)
    ]
    return Body(["", *names], rows, counted=False)
