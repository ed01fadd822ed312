"""What one question shows that could give away the answer to another in the same output."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from quizgen.answers.forms import Shown
from quizgen.content.blocks import Dendrogram
from quizgen.content.geometry import places
from quizgen.core.clusters import Cluster
from quizgen.items.item import Item
from quizgen.render.text import is_prose, plain


class Glimpse:
    """One question as a student who is working on another can see it, and its own key."""

    def __init__(self, item: Item) -> None:
        self._key = item.answer
        self._givens = item.givens
        self._labels = frozenset(self._givens.labels)
        self._groups = {*self._givens.labelled_clusters, *self._givens.clusters_in_silhouettes}
        self._words = plain(filter(is_prose, item.question), 10**4)
        self._merges = list(_merges_shown(item))

    def gives_away(self, other: Glimpse) -> bool:
        # Where a tree is to be read, the tree itself is no secret.
        to_work_out = other._givens.has_data
        merges = self._merges if to_work_out else []
        if merges and other._merges:  # It shows its own tree, so only the linkage is hidden.
            telling = {merge for merge in other._merges if len(merge[0]) > 2}
            rules_one_out = bool(self._givens.linkage) and len(self._labels & other._labels) > 2
            return not other._givens.linkage and (rules_one_out or not telling.isdisjoint(merges))
        if merges and self._is_of_same_tree(other):
            return True
        shown = Shown(
            clusters={Cluster(cluster & other._labels) for cluster, _ in merges} | self._groups,
            heights=[height for _, height in merges],
            words=self._words,
            own_words=other._words,
            stated=self._givens.cut,
            to_work_out=to_work_out,
        )
        return other._key.is_given_away_by(shown)

    def _is_of_same_tree(self, other: Glimpse) -> bool:
        linkages = {each._givens.linkage for each in (self, other)} - {None}
        return self._labels == other._labels and len(linkages) < 2


def _merges_shown(item: Item) -> Iterator[tuple[Cluster, float]]:
    """The members and the height of each merge that is drawn or listed."""
    if tree := item.givens.tree:
        yield from ((merge.members, float(merge.height)) for merge in tree.merges)
        return
    for figure in item.question:
        if isinstance(figure, Dendrogram):
            for joint in places(figure)[len(figure.leaves) :]:
                yield Cluster(figure.leaves[joint.first : joint.last + 1]), joint.height


def parts_give_away(parts: Sequence[Item]) -> bool:
    return len(parts) > 1 and any(a.gives_away(b) for a, b in permutations(map(Glimpse, parts), 2))


class ShownSoFar:
    """What some questions show. Those on random data expose nothing but their statements."""

    def __init__(self, items: Sequence[Item] = (), *, own_data: bool = False) -> None:
        self._glimpses = list(map(Glimpse, items)) if own_data else []
        self._statements = {name for item in items for name in item.givens.statement_subjects}

    def add(self, other: ShownSoFar) -> None:
        self._glimpses += other._glimpses
        self._statements |= other._statements

    def spoils(self, other: ShownSoFar) -> bool:
        """Whether either gives away an answer of the other."""
        return any(
            old.gives_away(new) or new.gives_away(old)
            for new in other._glimpses
            for old in self._glimpses
        )

    def repeats(self, other: ShownSoFar) -> bool:
        return not self._statements.isdisjoint(other._statements)
