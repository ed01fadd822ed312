"""Several families asked about one dataset, as the parts of a question."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from quizgen.answers import ClusterKey, HistoryKey, NumberKey, PartitionKey
from quizgen.content.blocks import Dendrogram
from quizgen.content.notation import braces
from quizgen.errors import Refusal
from quizgen.items.family import Family
from quizgen.items.item import Item
from quizgen.render.text import is_prose, plain
from quizgen.scenarios.draw import Needs
from quizgen.scenarios.scenario import HISTORY_FORMS, POINT_FORMS


def common_needs(families: Sequence[Family], level: int) -> Needs:
    """Those of the most particular part, narrowed until they suit the others too."""
    needs = [family.levels[level - 1] for family in families]
    if len(families) == 1:
        return needs[0]
    names = " and ".join(family.name for family in families)
    for family, own in zip(families, needs, strict=True):
        if not family.borrows or own.forms == ("labels",):
            raise Refusal(f"{family.name} makes up its own data, so it cannot share a dataset.")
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


def gives_away(parts: Sequence[Item]) -> bool:
    return any(_reveals(shown, asked) for shown, asked in permutations(parts, 2))


def _reveals(shown: Item, asked: Item) -> bool:
    works_it_out = not _has_tree(asked) and "merges" not in asked.given
    if works_it_out and (_has_tree(shown) or "merges" in shown.given) and _overlap(shown, asked):
        return True
    words = plain(filter(is_prose, shown.question), 10**4)
    own_words = plain(filter(is_prose, asked.question), 10**4)
    key = asked.answer
    if isinstance(key, PartitionKey):
        secrets = [key.show(key.right)]
    elif isinstance(key, ClusterKey):
        secrets = [braces(key.right)]
    elif isinstance(key, HistoryKey):
        secrets = [braces(merge.members) for merge in key.right]
    else:
        stated = [shown.given.get(name) for name in ("k", "height")]
        return isinstance(key, NumberKey) and key.value in stated and "merges" in asked.given
    return any(secret in words and secret not in own_words for secret in secrets)


def _overlap(shown: Item, asked: Item) -> bool:
    """Whether the tree that one shows is that of the other's data, or holds the other's key."""
    merges = shown.given.get("merges")
    linkages = {item.given.get("linkage") for item in (shown, asked)} - {None}
    if not merges or (shown.given.get("labels") == asked.given.get("labels") and len(linkages) < 2):
        return True
    formed = {frozenset(merge["left"] + merge["right"]) for merge in merges}
    match key := asked.answer:
        case NumberKey():
            return not key.counts and any(key.score(merge["height"]) for merge in merges)
        case ClusterKey():
            return key.right in formed
        case PartitionKey():
            return all(cluster in formed for cluster in key.right if len(cluster) > 1)
        case HistoryKey():
            return all(merge.members in formed for merge in key.right[:-1])
    return False


def _has_tree(item: Item) -> bool:
    return any(isinstance(block, Dendrogram) for block in item.question)
