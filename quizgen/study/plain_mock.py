"""A mock exam line by line."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from quizgen.errors import Unreadable
from quizgen.exams.papers import points_text
from quizgen.export.text import prompt_text
from quizgen.items.grading import reading
from quizgen.render.text import plain
from quizgen.study.mock import Mock, clock_text
from quizgen.study.plain import marked_text

PAUSED = "The clock is stopped. Run the same command to carry on."
COMMANDS = "Type an answer, or: skip, back, go 3, flag, clear, list, hand in, quit."


def run(mock: Mock, lines: Iterator[str], say: Callable[[str], None]) -> None:
    """After the last question the exam is handed in, unless some are flagged."""
    penalty = " A wrong choice loses points." * mock.sitting.negative_marking
    say(f"{mock.title}{', resumed' * mock.resumed}.{penalty}\n{COMMANDS}")
    finished = False
    with suppress(KeyboardInterrupt):
        finished = _sit(mock, lines, say)
    if not finished:
        mock.go(mock.sitting.place)
        say(f"\n{PAUSED}")
        return
    mock.hand_in()
    for task, turn, seconds in zip(mock.tasks, mock.turns, mock.sitting.seconds, strict=True):
        say(f"\nQuestion {task.label}: {task.item.title} ({clock_text(seconds)})  [{task.item.id}]")
        say(marked_text(turn))
    say(f"\n{plain(mock.by_topic())}\n\nScore: {mock.score_text}")


def _sit(mock: Mock, lines: Iterator[str], say: Callable[[str], None]) -> bool:
    """True if it is to be handed in."""
    labels, shown = [task.label for task in mock.tasks], None
    while not mock.over:
        place = mock.sitting.place
        task = mock.tasks[place]
        if place != shown:
            say(
                f"\nQuestion {task.label} of {labels[-1]}, "
                f"{points_text(task.points)}. {clock_text(mock.remaining)} left."
            )
            say(f"\n{prompt_text(task.item, spoken=True)}")
            if mock.sitting.answers[place]:
                say(f"Your answer so far: {mock.sitting.answers[place]}")
        shown, line = place, next(lines, "quit").strip()
        match line.lower().split():
            case ["quit" | "exit"]:
                return False
            case ["hand", "in"]:
                return True
            case ["list" | "help"]:
                say(f"{mock.loose_ends} {clock_text(mock.remaining)} left.\n{COMMANDS}")
            case ["flag"]:
                mock.flag()
                say("Flagged." if mock.sitting.flagged[place] else "Flag removed.")
            case ["clear"]:
                mock.write("")
            case ["back"]:
                mock.go(max(place - 1, 0))
            case ["go", label] if label in labels:
                mock.go(labels.index(label))
            case words:
                try:
                    if words != ["skip"]:
                        reading(task.item, line, handed_in=True)
                        mock.write(line)
                except Unreadable as problem:
                    say(f"{problem} Try again.")
                    continue
                if place + 1 < len(labels):
                    mock.go(place + 1)
                elif any(mock.sitting.flagged):
                    say(f"That was the last. {mock.loose_ends} Go back to one, or hand in.")
                else:
                    return True
    say("Time is up.")
    return True
