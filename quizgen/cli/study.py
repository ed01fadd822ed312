"""Commands for students."""

import importlib
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quizgen.cli.output import Force, Json, check_destination, deliver
from quizgen.cli.reading import DataReader, report, with_data_reader
from quizgen.cli.selecting import with_selection
from quizgen.errors import Refusal

if TYPE_CHECKING:
    from quizgen.items.selection import Selection
    from quizgen.study.store import Store

commands = typer.Typer()

Plain = Annotated[bool, typer.Option("--plain", help="Line by line, for screen readers and pipes.")]


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _say(text: str) -> None:
    print(text, flush=True)


def _store(plain: bool) -> "Store":
    from quizgen.study.store import Store

    store = Store.open_or_unsaved()
    if store.notice and plain:
        print(f"Warning: {store.notice}", file=sys.stderr)
    return store


def _launch(store: "Store", activity: object = None) -> None:
    from quizgen.study.keys import remapped_keys

    tui = importlib.import_module("quizgen.tui.app")
    app = tui.QuizgenApp(store, activity, remapped_keys(tui.action_names))
    app.run()
    if app.return_code:
        raise typer.Exit(app.return_code)


def open_app() -> None:
    if _has_terminal():
        _launch(_store(plain=False))
        return
    from quizgen.items.selection import Selection

    _practise(Selection(), plain=True, adaptive=True)


@commands.command(epilog="Example: quizgen practice --family cut-height --count 5")
@with_selection
def practice(
    selection: "Selection",
    context: typer.Context,
    plain: Plain = False,
    random: Annotated[
        bool, typer.Option("--random", help="Do not adapt to your progress.")
    ] = False,
) -> None:
    """Take a graded quiz. It adapts to your progress, unless it has a seed."""
    _practise(
        selection,
        plain=plain or not _has_terminal(),
        adaptive=not random and context.params["seed"] is None,
    )


def _practise(selection: "Selection", *, plain: bool, adaptive: bool) -> None:
    from quizgen.study.plain import run
    from quizgen.study.quiz import Quiz

    store = _store(plain)
    quiz = Quiz.adaptive(selection, store) if adaptive else Quiz(selection, store)
    if plain:
        run(quiz, iter(sys.stdin), _say)
    else:
        _launch(store, quiz)


@commands.command(epilog="Example: quizgen mock data-mining --negative-marking")
def mock(
    blueprint: Annotated[
        str, typer.Argument(help="srm, data-mining, dendrograms or a TOML file.")
    ] = "srm",
    plain: Plain = False,
    negative_marking: Annotated[
        bool, typer.Option("--negative-marking", help="A wrong choice loses points.")
    ] = False,
    new: Annotated[bool, typer.Option("--new", help="Drop an unfinished sitting.")] = False,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same paper.")] = None,
) -> None:
    """Sit a timed exam, or carry on with an unfinished one."""
    from quizgen.study.mock import Mock
    from quizgen.study.plain_mock import PAUSED, run

    plain = plain or not _has_terminal()
    store = _store(plain)
    sitting = Mock.open(blueprint, store, afresh=new, negative_marking=negative_marking, seed=seed)
    for account in sitting.accounts:
        report(account)
    if plain:
        run(sitting, iter(sys.stdin), _say)
    else:
        _launch(store, sitting)
        if not sitting.turns:
            _say(PAUSED)


@commands.command(epilog="Example: quizgen explore cities.csv")
@with_data_reader
def explore(
    reader: DataReader,
    file: Annotated[Path | None, typer.Argument(help="Your own data; presets if left out.")] = None,
) -> None:
    """Open the clustering lab."""
    from quizgen.study.lab import Lab

    data = reader.read(file) if file else reader.read_to_ask_about(None)
    lab = Lab.of_data(data) if data else Lab.of_preset()
    if not _has_terminal():
        raise Refusal("The lab needs a terminal. For the same as text, use quizgen solve.")
    _launch(_store(plain=False), lab)


@commands.command(epilog="Example: quizgen lesson inversions")
def lesson(topic: str) -> None:
    """Read a short page on a topic, with a fresh worked example."""
    from quizgen.study.plain import lesson_text

    _say(lesson_text(topic))


@commands.command(epilog="Example: quizgen progress --export answers.csv")
def progress(
    as_json: Json = False,
    missed: Annotated[
        bool, typer.Option("--missed", help="Show the last ten that you missed.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(help="Write every answer to this CSV file.")
    ] = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="Delete all progress, after asking.")
    ] = False,
    force: Force = False,
) -> None:
    """Show mastery, recurring mistakes and reviews due."""
    from quizgen.render.text import plain
    from quizgen.study.plain import missed_text
    from quizgen.study.progress import summarise
    from quizgen.study.store import COLUMNS, Store, progress_path
    from quizgen.tables.writing import csv_bytes

    store = Store(progress_path() if progress_path().exists() else None)
    summary = summarise(store)
    if export:
        check_destination(export, binary=False, force=force, source=progress_path())
        deliver(export, csv_bytes([COLUMNS, *store.answers()]), force=force)
    if reset:
        _say(f"This deletes all {summary.attempts:,} answers for good. Type yes to go on.")
        agreed = sys.stdin.readline().strip().lower() in ("y", "yes")
        if agreed:
            store.reset()
        _say("Your progress is reset." if agreed else "Nothing was deleted.")
    elif missed:
        _say(missed_text(store.missed(10)))
    elif not export:
        _say(json.dumps(summary.as_data(), indent=1) if as_json else plain(summary.as_blocks()))
