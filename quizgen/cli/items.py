"""Commands that list, write, show and grade items."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from quizgen.cli.output import (
    Force,
    FormatName,
    Json,
    LargePrint,
    Output,
    Paper,
    check_destination,
    deliver,
)
from quizgen.cli.progress_bar import progress_bar
from quizgen.cli.reading import Data, DataReader, with_data_reader
from quizgen.cli.selecting import with_selection
from quizgen.errors import Refusal

if TYPE_CHECKING:
    from quizgen.items.selection import Selection

commands = typer.Typer()

ItemId = Annotated[str, typer.Argument(metavar="ID", help="As printed beside the question.")]


@commands.command("list", epilog="Example: quizgen list --json")
def list_families(as_json: Json = False) -> None:
    """List the families of questions, by topic."""
    from quizgen.export import listing

    print(json.dumps(listing.as_data(), indent=1) if as_json else listing.as_text())


@commands.command(epilog="Example: quizgen generate --topic linkage --count 8 -o sheet.pdf")
@with_selection
def generate(
    selection: "Selection",
    format: FormatName = None,
    output: Output = None,
    title: Annotated[str | None, typer.Option(help="The heading of the sheet or bank.")] = None,
    no_solutions: Annotated[bool, typer.Option("--no-solutions", help="Questions only.")] = False,
    split: Annotated[bool, typer.Option("--split", help="Solutions in a second file.")] = False,
    paper: Paper = None,
    large_print: LargePrint = False,
    force: Force = False,
) -> None:
    """Write fresh questions, with a key and worked solutions."""
    from quizgen.export import formats, sheets
    from quizgen.export.document import PageSetup
    from quizgen.tables.text import tidy

    if split and (no_solutions or not output):
        raise Refusal("--split needs a file name from -o, and cannot go with --no-solutions.")
    unless_split: sheets.Solutions = "omit" if no_solutions else "include"
    sheet = sheets.Sheet(
        formats.choose(format, output),
        tidy(title or "") or sheets.TITLE,
        "split" if split else unless_split,
        PageSetup().changed(paper, large_print),
    )
    source = selection.data.file.path if selection.data and selection.data.file else None
    check_destination(output, binary=sheet.format.binary, force=force, source=source)
    beside = output and output.with_name(f"{output.stem}-solutions{output.suffix}")
    if split:
        check_destination(beside, binary=sheet.format.binary, force=force, source=source)
    elif output and beside and output.exists() and beside.exists():
        raise Refusal(f"'{beside}' would no longer match '{output}'. Remove it, or add --split.")
    with progress_bar("Generating", selection.count) as tick:
        questions, *solutions = sheets.from_selection(selection, sheet, tick)
    deliver(output, questions, force=force)
    if solutions:
        deliver(beside, solutions[0], force=force)


@commands.command(epilog="Example: quizgen show ID --solution")
@with_data_reader
def show(
    reader: DataReader,
    item_id: ItemId,
    solution: Annotated[bool, typer.Option("--solution", help="Add the solution.")] = False,
    data: Data = None,
) -> None:
    """Print one question again."""
    from quizgen.export.text import item_text
    from quizgen.items.build import rebuild

    print(
        item_text(rebuild(item_id, reader.read_to_ask_about(data)), solution=solution),
        flush=True,
    )


# An answer such as -0.5 is not an option.
@commands.command(
    epilog="Example: quizgen check ID 'AB|CD'", context_settings={"ignore_unknown_options": True}
)
@with_data_reader
def check(
    reader: DataReader,
    item_id: ItemId,
    answer: Annotated[str, typer.Argument(help="As a student would type it.")],
    as_json: Json = False,
    data: Data = None,
) -> None:
    """Grade one answer."""
    from quizgen.export.json_items import verdict_data
    from quizgen.export.text import verdict_text
    from quizgen.items.build import rebuild
    from quizgen.items.grading import grade

    verdict = grade(rebuild(item_id, reader.read_to_ask_about(data)), answer)
    print(json.dumps(verdict_data(verdict)) if as_json else verdict_text(verdict), flush=True)


@commands.command(epilog="Example: quizgen audit --family cut-height --count 2000")
def audit(
    family: Annotated[list[str] | None, typer.Option(help="Only this family; repeatable.")] = None,
    count: Annotated[int, typer.Option(help="Items for each family.")] = 400,
    level: Annotated[int | None, typer.Option(min=1, max=3, help="Only this level.")] = None,
    choices: Annotated[int | None, typer.Option(help="With this many options.")] = None,
    ranges: Annotated[bool, typer.Option("--ranges", help="With numbers as ranges.")] = False,
    linkage: Annotated[str | None, typer.Option(help="With this linkage fixed.")] = None,
    metric: Annotated[str | None, typer.Option(help="With this metric fixed.")] = None,
    seed: Annotated[str | None, typer.Option(help="To repeat an audit.")] = None,
    as_json: Json = False,
) -> None:
    """Measure the guarantees. Exits with 1 if one fails."""
    import msgspec

    from quizgen.audit import display, run
    from quizgen.items.selection import Selection, constraints, new_seed

    settings = run.Settings(constraints(None, linkage, metric), choices, ranges)
    families = Selection(families=family or (), choices=choices, fixed=settings.fixed).eligible
    with progress_bar("Auditing", count * len(families)) as tick:
        reports = list(run.audit(families, count, seed or new_seed(), level, tick, settings))
    if as_json:
        print(
            json.dumps([msgspec.to_builtins(r) | {"passed": r.passed} for r in reports], indent=1)
        )
    else:
        display.print_table(reports)
    raise typer.Exit(0 if all(report.passed for report in reports) else 1)
