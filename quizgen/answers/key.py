"""What every answer kind provides."""

from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from quizgen.answers.spelling import normalised
from quizgen.content.notation import braces
from quizgen.core.clusters import Cluster
from quizgen.errors import Unreadable
from quizgen.scenarios.chance import Chance

V = TypeVar("V")

LONGEST_ANSWER = 1000


class Shown(NamedTuple):
    """What another question on the same data shows, set beside the one that has a key."""

    clusters: set[Cluster]  # Drawn in a tree, or listed as merges or by labels.
    heights: list[float]
    words: str
    own_words: str
    stated: list[float]  # Its k, or the height of its cut.
    to_work_out: bool  # Whether the key is worked out from data, and not read off a tree.

    def has(self, cluster: Cluster) -> bool:
        return cluster in self.clusters or braces(cluster) in self.words

    def adds(self, cluster: Cluster) -> bool:
        """Whether the cluster is shown there, and not stated by the question itself."""
        return self.has(cluster) and braces(cluster) not in self.own_words


class Key(Struct, Generic[V], frozen=True, tag_field="kind"):
    """All that is needed to grade an answer, as plain data. `V` is an answer once it is read."""

    # Whether `explain` adds something even when the mistake has a name.
    itemises: ClassVar[bool] = False

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def right(self) -> V:
        """An answer that earns full marks."""
        raise NotImplementedError

    @property
    def instruction(self) -> str:
        """How to write an answer. Its example must not depend on the key."""
        raise NotImplementedError

    def read(self, text: str) -> V:
        """Parse one whole answer, or raise `Unreadable`."""
        return self.parse(self._tidied(text))

    def read_so_far(self, text: str) -> V:
        """Like `read`, but an answer that was left unfinished counts as far as it goes."""
        return self.parse_so_far(self._tidied(text))

    def parse(self, text: str) -> V:
        raise NotImplementedError

    def parse_so_far(self, text: str) -> V:
        return self.parse(text)

    def _tidied(self, text: str) -> str:
        if len(text) > LONGEST_ANSWER:
            raise Unreadable(
                f"That is too long: an answer has at most {LONGEST_ANSWER} characters."
            )
        text = normalised(text).strip().rstrip(".").strip()
        if not text:
            raise Unreadable(f"Nothing is typed. {self.instruction}")
        return text

    def score(self, answer: V) -> Fraction:
        return Fraction(answer == self.right)

    def is_too_rough(self, answer: V) -> bool:
        """Whether a wrong answer is only the right one, rounded further than was asked."""
        return False

    def explain(self, answer: V) -> list[str]:
        """What is wrong with an answer that scores less than full marks."""
        raise NotImplementedError

    def show(self, answer: V) -> str:
        """For people to read, in a form that `read` takes back."""
        raise NotImplementedError

    def echo(self, answer: V) -> str:
        """A student's own answer as it was understood, not rounded as the key is."""
        return self.show(answer)

    def is_given_away_by(self, shown: Shown) -> bool:
        """Whether a student could copy the answer, or most of it, from another question."""
        raise NotImplementedError

    def is_wrong(self, answer: V) -> bool:
        """Whether an answer is far enough from the key to be offered as a mistake."""
        return self.score(answer) < 1

    def follows(self, answer: V, mistake: V) -> bool:
        """Whether a wrong answer is the one that a mistake leads to."""
        return answer == mistake

    def confusable(self, first: V, second: V) -> bool:
        """Whether a student who made one mistake could be told that they made the other."""
        return self.follows(first, second) or self.follows(second, first)

    def resembles(self, answer: V) -> bool:
        """Whether a wrong answer could pass for the key of some such question."""
        return True

    def vary(self, answer: V, chance: Chance) -> V | None:
        """A near miss of `answer`, as plausible as it is."""
        return None

    def traits(self, answer: V) -> Iterable[Hashable]:
        """Two answers look alike when they share most of these."""
        return ()
