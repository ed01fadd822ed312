"""What one question shows that could give away the answer to another in the same output."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import permutations

from quizgen.answers.key import Shown
from quizgen.content.blocks import Dendrogram
from quizgen.content.geometry import places
from quizgen.core.clusters import Cluster, Partition
from quizgen.items.item import Item
from quizgen.render.text import is_prose, plain

_DATA = ("points", "matrix", "similarity")


class Glimpse:
    """One question as a student who is working on another can see it, and its own key."""

    def __init__(self, item: Item) -> None:
        self._key = item.answer
        self._given = item.given
        self._words = plain(filter(is_prose, item.question), 10**4)
        self._merges = list(_merges_shown(item))

    def gives_away(self, other: Glimpse) -> bool:
        # Where a tree is to be read, the tree itself is no secret.
        to_work_out = any(name in other._given for name in _DATA)
        merges = self._merges if to_work_out else []
        if merges and other._merges:  # It shows its own tree, so only the linkage is hidden.
            telling = {merge for merge in other._merges if len(merge[0]) > 2}
            return "linkage" not in other._given and not telling.isdisjoint(merges)
        if merges and self._is_of_same_tree(other):
            return True
        shown = Shown(
            clusters={Cluster(cluster & other._labels) for cluster, _ in merges} | self._groups,
            heights=[height for _, height in merges],
            words=self._words,
            own_words=other._words,
            stated=[self._given[name] for name in ("k", "height") if name in self._given],
            to_work_out=to_work_out,
        )
        return other._key.is_given_away_by(shown)

    @cached_property
    def _labels(self) -> frozenset[str]:
        return frozenset(self._given.get("labels", ()))

    @cached_property
    def _groups(self) -> set[Cluster]:
        return set(Partition.from_labelling(self._given.get("cluster_labels", {})))

    def _is_of_same_tree(self, other: Glimpse) -> bool:
        linkages = {each._given.get("linkage") for each in (self, other)} - {None}
        return self._labels == other._labels and len(linkages) < 2


def _merges_shown(item: Item) -> Iterator[tuple[Cluster, float]]:
    """The members and the height of each merge that is drawn or listed."""
    for merge in item.given.get("merges", ()):
        yield Cluster(merge["left"] + merge["right"]), merge["height"]
    for figure in item.question:
        if isinstance(figure, Dendrogram) and "merges" not in item.given:
            for joint in places(figure)[len(figure.leaves) :]:
                yield Cluster(figure.leaves[joint.first : joint.last + 1]), joint.height


def parts_give_away(parts: Sequence[Item]) -> bool:
    return len(parts) > 1 and any(a.gives_away(b) for a, b in permutations(map(Glimpse, parts), 2))


class Exposure:
    """What some questions show. Those on random data expose nothing but their statements."""

    def __init__(self, items: Sequence[Item] = (), *, own_data: bool = False) -> None:
        self._glimpses = list(map(Glimpse, items)) if own_data else []
        shown = (each["id"] for item in items for each in item.given.get("statements", ()))
        # A statement and its opposite count as one.
        self._statements = {name.removesuffix("-true").removesuffix("-false") for name in shown}

    def add(self, other: Exposure) -> None:
        self._glimpses += other._glimpses
        self._statements |= other._statements

    def spoils(self, other: Exposure) -> bool:
        """Whether either gives away an answer of the other."""
        return any(
            old.gives_away(new) or new.gives_away(old)
            for new in other._glimpses
            for old in self._glimpses
        )

    def repeats(self, other: Exposure) -> bool:
        return not self._statements.isdisjoint(other._statements)
