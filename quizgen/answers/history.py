"""A whole merge history, marked merge by merge against the student's own state."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from quizgen.answers.expression import evaluate
from quizgen.answers.key import Key
from quizgen.answers.labels import names_in, require_once, tokens
from quizgen.answers.number import is_within, plain_number, rounding_instruction
from quizgen.content.notation import braces, compact, decimal, decimals_needed, fixed
from quizgen.core.agglomerate import Stage
from quizgen.core.clusters import Cluster
from quizgen.core.metrics import Distances
from quizgen.core.tree import Merge, Tree
from quizgen.errors import Unreadable
from quizgen.scenarios.chance import Chance

_MASK = 0xE000
HALF = Fraction(1, 2)
_MERGE = re.compile(
    r"(?P<names>.+?)(?:@|\bat\b|[:=])(?P<height>.+?)(?:[;\n]|,(?!\d)|\Z)", re.I | re.S
)
_FILLER = re.compile(r"^[\s;,]*(?:(?:and|then)\s+)*", re.I)


class StoredMerge(Struct, frozen=True):
    left: tuple[str, ...]
    right: tuple[str, ...]
    height: int | float
    exact: str

    @classmethod
    def of(cls, merge: Merge) -> StoredMerge:
        height = merge.height
        return cls(tuple(merge.left), tuple(merge.right), plain_number(height), str(height))


class HistoryKey(Key[Sequence[Merge]], frozen=True, tag="history"):
    """A merge earns its share for the closest pair at its height. It earns half for that pair at
    another height, or for the runner-up at its own: honest slips, which a made-up merge is not.
    """

    value: tuple[StoredMerge, ...]
    labels: tuple[str, ...]
    distances: tuple[tuple[float, ...], ...]
    linkage: str
    decimals: int
    delicate: bool = False

    itemises = True

    @classmethod
    def of(cls, tree: Tree, distances: Distances, linkage: str, delicate: bool) -> HistoryKey:
        rows = tuple(tuple(map(float, row)) for row in distances.rows)
        decimals = max(map(decimals_needed, tree.heights))
        merges = tuple(map(StoredMerge.of, tree.merges))
        return cls(merges, tree.labels, rows, linkage, decimals, delicate)

    @property
    def right(self) -> Sequence[Merge]:
        return [Merge(Cluster(m.left), Cluster(m.right), m.height) for m in self.value]

    @property
    def instruction(self) -> str:
        rounding = rounding_instruction(self.decimals, self.delicate)
        # Other letters than the labels, or the example could be the start of the key.
        initials = {label[0].upper() for label in self.labels}
        a, b, c, *_ = (letter for letter in "XYZUVWPQRKLMN" if letter not in initials)
        form = f"{a}+{b} @ 2; {{{a},{b}}}+{c} @ 3.5; …"
        return f"Use the form {form} Give heights {rounding}"

    def parse(self, text: str) -> Sequence[Merge]:
        merges = self.parse_start(text)
        if len(merges) < len(self.value):
            raise Unreadable(self._progress(merges))
        return merges

    def parse_start(self, text: str) -> list[Merge]:
        """The first merges of a tree, however few."""
        # A name such as "a:b" or "Stoke at Trent" must not be taken for punctuation.
        odd = sorted((label for label in self.labels if not label.isalnum()), key=len, reverse=True)
        for index, label in enumerate(odd):
            text = re.sub(re.escape(label), chr(_MASK + index), text, flags=re.I)
        unmasked = dict(enumerate(odd, _MASK))
        text = re.sub(r"\s(?:and\s+)?then\s", ";", " ".join(text.replace("\n", ";").split()))
        present = [Cluster([label]) for label in self.labels]
        merges: list[Merge] = []
        while text := _FILLER.sub("", text, count=1):
            match = _MERGE.match(text)
            if not match or len(present) == 1:
                raise Unreadable(self._progress(merges))
            left, right = self._pair(match["names"].translate(unmasked), present)
            merges.append(Merge(left, right, evaluate(match["height"])))
            present = [c for c in present if c not in (left, right)] + [left | right]
            text = text[match.end() :]
        return merges

    def score(self, answer: Sequence[Merge]) -> Fraction:
        return sum((credit for credit, _ in self._marks(answer)), Fraction()) / len(self.value)

    def explain(self, answer: Sequence[Merge]) -> list[str]:
        return [fault for credit, fault in self._marks(answer) if credit < 1]

    def show(self, answer: Sequence[Merge]) -> str:
        return "; ".join(
            f"{compact(m.left)}+{compact(m.right)} @ {self._height(m)}" for m in answer
        )

    def is_wrong(self, answer: Sequence[Merge]) -> bool:
        return not all(self._same(a, b, 3) for a, b in zip(answer, self.right, strict=True))

    def follows(self, answer: Sequence[Merge], mistake: Sequence[Merge]) -> bool:
        """It is enough to go with the mistake as far as its first wrong merge."""
        for given, mistaken, right in zip(answer, mistake, self.right, strict=True):
            if not self._same(given, mistaken):
                return False
            if not self._same(mistaken, right):
                return True
        return False

    def vary(self, answer: Sequence[Merge], chance: Chance) -> Sequence[Merge] | None:
        """The same merges but for one, which takes another pair or another entry as its height."""
        step = chance.between(0, len(answer) - 1)
        merge = answer[step]
        if chance.flip(0.4):
            a, b = chance.sample(self.labels, 2)
            swap = {a: b, b: a}
            swapped = []
            for old in answer:
                sides = (Cluster(swap.get(x, x) for x in side) for side in (old.left, old.right))
                left, right = sorted(sides, key=lambda side: min(map(self.labels.index, side)))
                swapped.append(Merge(left, right, old.height))
            return swapped
        heights = [0, *(float(m.height) for m in answer), 1.3 * float(answer[-1].height)]
        low, high = heights[step], heights[step + 2]
        known = [value for row in self.distances for value in row if low < value < high]
        if not known:
            return None
        changed = Merge(merge.left, merge.right, chance.pick(known))
        return [*answer[:step], changed, *answer[step + 1 :]]

    def traits(self, answer: Sequence[Merge]) -> Iterable[Hashable]:
        return [*(m.members for m in answer), *enumerate(map(self._height, answer))]

    def _height(self, merge: Merge) -> str:
        return fixed(merge.height, self.decimals).rstrip("0").rstrip(".")

    def _same(self, first: Merge, second: Merge, units: int = 1) -> bool:
        close = is_within(first.height, second.height, units * 10.0**-self.decimals)
        return close and first.members == second.members

    def _progress(self, merges: list[Merge]) -> str:
        return (
            f"Read {len(merges)} of the {len(self.value)} merges. "
            "Write each as cluster+cluster @ height, with ; between."
        )

    def _pair(self, text: str, present: list[Cluster]) -> tuple[Cluster, Cluster]:
        names = names_in(tokens(text, self.labels), self.labels, "+-|/")
        require_once(names)
        touched = [cluster for cluster in present if not cluster.isdisjoint(names)]
        touched.sort(key=lambda cluster: min(map(names.index, cluster.intersection(names))))
        for cluster in touched:
            if not cluster.issubset(names):
                raise Unreadable(f"{braces(cluster)} is one cluster by then. Name all its members.")
        if len(touched) != 2:
            raise Unreadable(f"'{text.strip()[:30]}' must join two clusters, not {len(touched)}.")
        return touched[0], touched[1]

    def _marks(self, answer: Sequence[Merge]) -> Iterator[tuple[Fraction, str]]:
        stage = Stage.start(Distances(self.labels, self.distances), self.linkage)
        strayed = False
        for step, (merge, key) in enumerate(zip(answer, self.right, strict=True), 1):
            true = Merge(merge.left, merge.right, stage.height(merge.left, merge.right))
            best, *runner_up = (Merge(*pair, stage.height(*pair)) for pair in stage.nearest(2))
            measured = self._same(merge, true)
            where = f"Merge {step}{', following on from yours' if strayed else ''}:"
            sides = f"{braces(merge.left)} and {braces(merge.right)}"
            if is_within(true.height, best.height, 0):
                # The last pair is forced, so only its height can earn anything.
                credit = Fraction(1) if measured else HALF if runner_up else Fraction(0)
                fault = f"{sides} join at {self._height(true)}, not {decimal(merge.height)}."
            else:
                near = measured and is_within(true.height, runner_up[0].height, 0)
                credit = HALF if near else Fraction(0)
                fault = (
                    f"{sides} are {self._height(true)} apart, but {braces(best.left)} and "
                    f"{braces(best.right)} are closer, at {self._height(best)}."
                )
            yield credit, f"{where} {fault}"
            strayed = strayed or merge.members != key.members
            stage = stage.merging(merge.left, merge.right)
