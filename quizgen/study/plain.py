"""A quiz line by line, for screen readers and pipes."""

from collections.abc import Callable, Iterator

from quizgen.errors import Unreadable
from quizgen.export.text import heading, prompt_text
from quizgen.render.text import plain
from quizgen.study.quiz import Quiz

COMMANDS = "Type an answer, or: hint, skip, another, quit."


def run(quiz: Quiz, lines: Iterator[str], say: Callable[[str], None]) -> None:
    """Reads one line for each answer, and ends with the score however it is stopped."""
    say(COMMANDS)
    try:
        while _ask(quiz, lines, say) and quiz.advance():
            pass
    except KeyboardInterrupt:
        say("")
    say(f"\nScore: {quiz.score_text}")


def _ask(quiz: Quiz, lines: Iterator[str], say: Callable[[str], None]) -> bool:
    """False if the student has left."""
    _show(quiz, say)
    for line in lines:
        match line.strip().lower():
            case "quit" | "exit":
                break
            case "hint" | "?":
                say(plain(quiz.hint()))
            case "help":
                say(f"{quiz.turn.item.response.instruction}\n{COMMANDS}")
            case "another":
                quiz.another()
                _show(quiz, say)
            case "skip":
                quiz.skip()
            case _:
                try:
                    quiz.answer(line)
                except Unreadable as problem:
                    say(f"{problem} Try again; that did not count.")
        if quiz.turn.closed:
            turn = quiz.turn
            say(f"\n{turn.headline}.\n\n{plain(turn.outcome + turn.item.working)}")
            return True
    return False


def _show(quiz: Quiz, say: Callable[[str], None]) -> None:
    item = quiz.turn.item
    say(f"\nQuestion {len(quiz.turns)} of {quiz.count}: {heading(item)}")
    say(f"\n{prompt_text(item, spoken=True)}")
