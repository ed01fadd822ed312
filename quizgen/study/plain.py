"""A quiz line by line, for screen readers and pipes."""

from collections.abc import Callable, Iterator, Sequence

from quizgen.errors import Refusal, Unreadable
from quizgen.export.text import heading, prompt_text, with_words
from quizgen.render.text import plain
from quizgen.study.lessons import lesson
from quizgen.study.quiz import Quiz
from quizgen.study.turn import Turn

COMMANDS = "Type an answer, or: hint, skip, another, lesson, quit."


def run(quiz: Quiz, lines: Iterator[str], say: Callable[[str], None]) -> None:
    """Reads one line for each answer, and ends with the score however it is stopped."""
    say(COMMANDS)
    try:
        while _ask(quiz, lines, say) and quiz.advance():
            pass
    except KeyboardInterrupt:
        say("")
    for habit in quiz.recurring():
        say(f"\nRecurring mistake: {habit.name}.")
    say(f"\nScore: {quiz.score_text}")


def marked_text(turn: Turn) -> str:
    return f"\n{turn.headline}.\n\n{plain(turn.outcome + turn.item.working)}"


def missed_text(turns: Sequence[Turn]) -> str:
    parts = (
        f"{heading(t.item)}\n\n{prompt_text(t.item)}\n\nYour answer: {t.typed}\n{marked_text(t)}"
        for t in turns
    )
    return "\n\n\n".join(parts) or "You have missed nothing."


def lesson_text(topic: str, family: str | None = None) -> str:
    title, blocks = lesson(topic, family)
    return f"{title}\n\n{plain(with_words(blocks))}"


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
                try:
                    quiz.another()
                    _show(quiz, say)
                except Refusal as problem:
                    say(str(problem))
            case "lesson":
                say(lesson_text(quiz.turn.item.topic, quiz.turn.item.family))
                _show(quiz, say)
            case "skip":
                quiz.skip()
            case _:
                try:
                    quiz.answer(line)
                except Unreadable as problem:
                    say(f"{problem} Try again; that did not count.")
        if quiz.turn.closed:
            say(marked_text(quiz.turn))
            return True
    return False


def _show(quiz: Quiz, say: Callable[[str], None]) -> None:
    item = quiz.turn.item
    say(f"\nQuestion {len(quiz.turns)} of {quiz.count}: {heading(item)}")
    say(f"\n{prompt_text(item, spoken=True)}")
