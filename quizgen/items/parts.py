"""Several families asked about one dataset, as the parts of a question."""

from collections.abc import Sequence
from dataclasses import replace

from quizgen.errors import Refusal
from quizgen.items.family import Family
from quizgen.scenarios.draw import Needs
from quizgen.scenarios.scenario import HISTORY_FORMS, POINT_FORMS


def common_needs(families: Sequence[Family], level: int) -> Needs | None:
    """What the scenario must be like, or None for one family that needs no scenario.

    For parts, it is what the most particular one needs, narrowed until it suits the others too.
    """
    if len(families) == 1:
        return families[0].levels[level - 1] if families[0].levels else None
    for family in families:
        if family.makes_its_own_data(level):
            raise Refusal(f"{family.name} makes up its own data, so it cannot share a dataset.")
    needs = [family.levels[level - 1] for family in families]
    names = " and ".join(family.name for family in families)
    if len({own.forms[0] in HISTORY_FORMS for own in needs}) > 1:
        raise Refusal(f"{names} cannot be parts: one shows the tree that another asks for.")
    if len({(any(own.inversions), own.tied) for own in needs}) > 1:
        raise Refusal(f"{names} cannot be parts: only some need an inversion or a tie.")

    lead = max(needs, key=lambda own: (own.layout is not None, bool(own.linkages)))
    wanted = next((own.linkages for own in (lead, *needs) if own.linkages), ())
    clustered = [family for family, own in zip(families, needs, strict=True) if own.linkages]
    linkages = tuple(name for name in wanted if all(name in f.linkages for f in clustered))
    metrics = tuple(
        name for name in lead.metrics if all(name in (f.metrics or [name]) for f in families)
    )
    if (wanted and not linkages) or not metrics:
        raise Refusal(f"{names} cannot be parts: no linkage and metric suit them all.")
    least = max(min(own.sizes) for own in needs)
    forms = lead.forms
    if any(family.needs_points for family in families):
        forms = tuple(form for form in forms if form in POINT_FORMS) or ("points",)
    sizes = tuple(max(size, least) for size in lead.sizes)
    return replace(lead, forms=forms, sizes=sizes, linkages=linkages, metrics=metrics)
