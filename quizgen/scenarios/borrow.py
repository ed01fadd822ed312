"""Asking about a user's own data, which cannot be redrawn."""

import math
from dataclasses import replace
from fractions import Fraction

from quizgen.core.agglomerate import GEOMETRIC, LINKAGES, suits
from quizgen.core.exact import Real, rounded
from quizgen.errors import Refusal
from quizgen.scenarios.chance import Chance
from quizgen.scenarios.draw import Constraints, Needs
from quizgen.scenarios.scenario import HISTORY_FORMS, SMALLEST_HEIGHT, Form, Scenario, is_legible

TIED = "a tie or a near tie would decide the answer"


def borrow(
    data: Scenario, needs: Needs, fixed: Constraints, size: int, chance: Chance, style: Chance
) -> Scenario | str:
    """`size` of the data's rows, ready to ask about; or the guarantee that stands in the way."""
    points = data.form == "points"
    if not points and (fixed.metric or fixed.linkage in GEOMETRIC):
        raise Refusal(f"Questions with {fixed.metric or fixed.linkage} need points, not a matrix.")
    form = style.pick(needs.forms)
    inverted = any(needs.inversions)
    metric = fixed.metric or ("euclidean" if needs.linkages else style.pick(needs.metrics))
    usual = ("centroid", "median") if inverted else ("single", "complete", "average")
    linkages = [
        name for name in needs.linkages or usual if suits(name, metric if points else data.form)
    ]
    clustered = bool(needs.linkages) or form in HISTORY_FORMS
    linkage = fixed.linkage or (style.pick(linkages or ["average"]) if clustered else "")

    rows = sorted(chance.sample(range(data.size), size))
    values = [
        list(map(_as_shown, row if points else [row[j] for j in rows]))
        for row in (data.values[i] for i in rows)
    ]
    plottable = len(data.features) <= 2 and all(
        isinstance(x, int | Fraction) and x in range(21) for row in values for x in row
    )
    shown: Form = "scatter" if points and form == "scatter" and plottable else data.form
    scenario = replace(
        data,
        form=shown,
        labels=tuple(data.labels[i] for i in rows),
        values=values,
        metric=metric if points else None,
        linkage=linkage,
    )
    if linkage not in LINKAGES:
        return scenario
    if 0 < max(scenario.tree.heights) < 100 * SMALLEST_HEIGHT:
        return "the distances are too small to work by hand, so change the units"
    if needs.tied:
        return scenario if scenario.clustering.ties else "the data have no tie to ask about"
    # A drawn tree need not be worked out by hand, so only an exact tie is in its way.
    drawn = form in HISTORY_FORMS
    if scenario.clustering.ties if drawn else not scenario.clear_tree():
        return TIED
    if bool(scenario.tree.inversions) != inverted:
        return (
            "the data give no inversion" if inverted else f"{linkage} linkage inverts on the data"
        )
    scenario = scenario.as_history(form) if drawn else scenario
    legible = min(scenario.tree.heights) > 0 and is_legible(scenario.tree)
    return (
        scenario
        if legible or not (drawn or inverted)
        else "two heights are too close to draw apart"
    )


def _as_shown(value: Real) -> Real:
    """Keys come from the numbers as displayed: four decimals, or four significant figures."""
    if isinstance(value, int) or value == 0:
        return value
    return rounded(value, max(4, 3 - math.floor(math.log10(abs(float(value))))))
