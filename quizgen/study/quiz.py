"""One run of questions, with its answers, hints and score."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from quizgen.content.blocks import Blocks, Strong, paragraph
from quizgen.content.notation import decimal
from quizgen.core.exact import rounded
from quizgen.export.text import answer_blocks
from quizgen.items.build import build, identity
from quizgen.items.grading import Verdict, grade, labelled
from quizgen.items.item import Item
from quizgen.items.recipe import Recipe, item_seed
from quizgen.scenarios.scenario import Scenario


@dataclass
class Turn:
    """One question as this student met it. It is `closed` once answered or skipped."""

    item: Item
    hints_shown: int = 0
    verdict: Verdict | None = None
    closed: bool = False

    @property
    def score(self) -> Fraction:
        return self.verdict.score if self.verdict else Fraction(0)

    @property
    def headline(self) -> str:
        return self.verdict.headline if self.verdict else "Skipped"

    @property
    def hints(self) -> list[Blocks]:
        shown = enumerate(self.item.hints[: self.hints_shown], 1)
        return [labelled(f"Hint {number}.", hint) for number, hint in shown]

    @property
    def your_answer(self) -> Blocks:
        return paragraph(f"Your answer: {self.verdict.reading}") if self.verdict else ()

    @property
    def outcome(self) -> Blocks:
        """The feedback and the answer, to follow the headline."""
        feedback = self.verdict.feedback if self.verdict else ()
        return feedback + answer_blocks(self.item)


class Quiz:
    def __init__(self, items: Iterator[Item], count: int, data: Scenario | None = None) -> None:
        self._data = data
        self._items = items
        self.count = count
        self.turns = [Turn(next(items))]

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def closed_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.closed]

    @property
    def score_text(self) -> str:
        """Such as "2.5/3", over the questions closed so far."""
        points = sum((turn.score for turn in self.turns), Fraction(0))
        return f"{decimal(rounded(points, 2))}/{len(self.closed_turns)}"

    def hint(self) -> Blocks:
        turn = self.turn
        if turn.hints_shown == len(turn.item.hints):
            return paragraph(Strong(("No more hints.",)), " Skip to see the solution.")
        turn.hints_shown += 1
        return turn.hints[-1]

    def answer(self, text: str) -> Verdict:
        """Raises `Unreadable`, and then the question stays open."""
        self.turn.verdict = grade(self.turn.item, text)
        self.turn.closed = True
        return self.turn.verdict

    def skip(self) -> None:
        self.turn.closed = True

    def advance(self) -> bool:
        """Open the next question; False if there is none."""
        item = next(self._items, None)
        if item:
            self.turns.append(Turn(item))
        return item is not None

    def another(self) -> None:
        """A fresh item like the present one: in its place if it is open, else as an extra."""
        recipe, _ = Recipe.from_id(self.turn.item.id, self._data)
        seen = {identity(turn.item) for turn in self.turns}
        for attempt in range(50):
            item = build(recipe._replace(seed=item_seed(recipe.seed, attempt)))
            if identity(item) not in seen:
                break
        if self.turn.closed:
            self.count += 1
        else:
            self.turns.pop()
        self.turns.append(Turn(item))
