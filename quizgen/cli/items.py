"""Commands that list, write, show and grade items."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quizgen.cli.progress_bar import progress_bar
from quizgen.cli.selecting import with_selection

if TYPE_CHECKING:
    from quizgen.items.selection import Selection

commands = typer.Typer()

Json = Annotated[bool, typer.Option("--json", help="Write JSON.")]
ItemId = Annotated[str, typer.Argument(metavar="ID", help="As printed beside the question.")]


@commands.command("list", epilog="Example: quizgen list --json")
def list_families(as_json: Json = False) -> None:
    """List the families of questions, by topic."""
    from quizgen.export import listing

    print(json.dumps(listing.as_data(), indent=1) if as_json else listing.as_text())


@commands.command(epilog="Example: quizgen generate --topic linkage --count 5 -o items.json")
@with_selection
def generate(
    selection: "Selection",
    format: Annotated[str | None, typer.Option(help="text or json.")] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="The file to write.")
    ] = None,
) -> None:
    """Write fresh questions with their solutions."""
    from quizgen.export.formats import export

    content = export(selection, format, output)
    if output:
        output.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


@commands.command(epilog="Example: quizgen show ID --solution")
def show(
    item_id: ItemId,
    solution: Annotated[bool, typer.Option("--solution", help="Add the solution.")] = False,
) -> None:
    """Print one question again."""
    from quizgen.export.text import item_text
    from quizgen.items.build import rebuild

    print(item_text(rebuild(item_id), solution=solution), flush=True)


# An answer such as -0.5 is not an option.
@commands.command(
    epilog="Example: quizgen check ID 'AB|CD'", context_settings={"ignore_unknown_options": True}
)
def check(
    item_id: ItemId,
    answer: Annotated[str, typer.Argument(help="As a student would type it.")],
    as_json: Json = False,
) -> None:
    """Grade one answer."""
    from quizgen.export.json_items import verdict_data
    from quizgen.export.text import verdict_text
    from quizgen.items.build import rebuild
    from quizgen.items.grading import grade

    verdict = grade(rebuild(item_id), answer)
    print(json.dumps(verdict_data(verdict)) if as_json else verdict_text(verdict), flush=True)


@commands.command(epilog="Example: quizgen audit --family cut-height --count 2000")
def audit(
    family: Annotated[list[str] | None, typer.Option(help="Only this family; repeatable.")] = None,
    count: Annotated[int, typer.Option(help="Items for each family.")] = 400,
    level: Annotated[int | None, typer.Option(min=1, max=3, help="Only this level.")] = None,
    seed: Annotated[str | None, typer.Option(help="To repeat an audit.")] = None,
    as_json: Json = False,
) -> None:
    """Measure the guarantees. Exits with 1 if one fails."""
    import msgspec

    from quizgen.audit import display, run
    from quizgen.items.selection import Selection, new_seed

    families = Selection(families=family or ()).eligible
    with progress_bar("Auditing", count * len(families)) as tick:
        reports = list(run.audit(families, count, seed or new_seed(), level, tick))
    if as_json:
        print(
            json.dumps([msgspec.to_builtins(r) | {"passed": r.passed} for r in reports], indent=1)
        )
    else:
        display.print_table(reports)
    raise typer.Exit(0 if all(report.passed for report in reports) else 1)
