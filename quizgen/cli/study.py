"""Commands for students."""

import importlib
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from quizgen.cli.selecting import with_selection

if TYPE_CHECKING:
    from quizgen.items.selection import Selection

commands = typer.Typer()

Plain = Annotated[bool, typer.Option("--plain", help="Line by line, for screen readers and pipes.")]


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def open_app() -> None:
    if _has_terminal():
        importlib.import_module("quizgen.tui.app").QuizgenApp().run()
    else:
        from quizgen.items.selection import Selection

        _practise(Selection(), plain=True)


@commands.command(epilog="Example: quizgen practice --family cut-height --count 5")
@with_selection
def practice(selection: "Selection", plain: Plain = False) -> None:
    """Take a graded quiz."""
    _practise(selection, plain=plain or not _has_terminal())


def _practise(selection: "Selection", *, plain: bool) -> None:
    from quizgen.items.selection import stream
    from quizgen.study.plain import run
    from quizgen.study.quiz import Quiz

    quiz = Quiz(stream(selection), selection.count, selection.data)
    if plain:
        run(quiz, iter(sys.stdin), lambda text: print(text, flush=True))
    else:
        importlib.import_module("quizgen.tui.app").QuizgenApp(quiz).run()
