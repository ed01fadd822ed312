"""How a mistake in an item is matched with a habit in a student's record."""

from quizgen.items.item import Item, KnownMistake
from quizgen.study.record import Habit


def mistake_key(mistake: KnownMistake) -> str:
    return mistake.name


def habit_key(habit: Habit) -> str:
    """Equal to the `mistake_key` of the mistake that has become this habit."""
    return habit.name


def mistake_keys(item: Item) -> set[str]:
    """The mistakes that would show on this item."""
    return {mistake_key(mistake) for mistake in item.mistakes}
