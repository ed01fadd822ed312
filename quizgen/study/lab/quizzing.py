"""A quiz on the data that are in the lab."""

from dataclasses import replace

from quizgen.core.agglomerate import GEOMETRIC
from quizgen.core.exact import rounded
from quizgen.core.metrics import standardised
from quizgen.errors import Refusal
from quizgen.items.catalogue import family_named
from quizgen.items.selection import Selection
from quizgen.scenarios.draw import Constraints
from quizgen.scenarios.own_data import askable
from quizgen.scenarios.scenario import Dataset
from quizgen.study.lab.state import Lab

_QUESTIONS = 5
_FAMILIES_FOR_ANY_DATA = (
    "cut-k",
    "cut-height",
    "join-height",
    "next-merge",
    "merge-height",
    "data-to-clusters",
    "linkage-distance",
    "point-distance",
    "valid-order",
)


def quiz_selection(lab: Lab) -> Selection:
    """Questions on the lab's data, with its linkage and metric."""
    data = _data_to_ask_about(lab)
    if data.form == "points":
        fixed = Constraints(None, lab.linkage, lab.measured.metric)
    elif lab.linkage in GEOMETRIC:
        fixed = Constraints()
    else:
        fixed = Constraints(None, lab.linkage, None)

    wanted: list[str] = []
    if lab.tree.inversions:
        wanted += ["inverted-k", "inverted-cut"]
    if lab.telling_ties:
        wanted.append("tied-merges")
    wanted += _FAMILIES_FOR_ANY_DATA
    families = [name for name in wanted if not family_named(name).objection(fixed, data)]
    if not families:
        raise Refusal("A quiz needs at least four points.")
    return Selection(families=families, count=_QUESTIONS, fixed=fixed, data=data)


def _data_to_ask_about(lab: Lab) -> Dataset:
    data = lab.data
    if lab.measured.standardise:
        scores = standardised(data.values, "n-1")
        data = replace(data, values=[[rounded(score, 1) for score in row] for row in scores])
    if lab.measured.has_points:
        data = replace(data, metric=lab.measured.metric)
    return askable(data)
