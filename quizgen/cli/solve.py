"""The command that works through a user's own data."""

import json
from pathlib import Path
from typing import Annotated

import typer

from quizgen.cli.output import Force, Json, LargePrint, Output, Paper, check_destination, deliver
from quizgen.cli.reading import DataReader, with_data_reader
from quizgen.errors import Refusal

commands = typer.Typer()


@commands.command(epilog="Example: quizgen solve cities.csv --linkage average --k 3")
@with_data_reader
def solve(
    reader: DataReader,
    file: Annotated[Path, typer.Argument(help="Points or a matrix, as CSV or a spreadsheet.")],
    metric: Annotated[str | None, typer.Option(help="Euclidean if left out.")] = None,
    linkage: Annotated[str, typer.Option(help="Such as single, ward or diana.")] = "complete",
    standardise: Annotated[str | None, typer.Option(help="The divisor to use: n or n-1.")] = None,
    k: Annotated[int | None, typer.Option(help="Cut into this many clusters.")] = None,
    height: Annotated[str | None, typer.Option(help="Cut at this height.")] = None,
    classes: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="True classes, to compare the cut with.")
    ] = None,
    as_json: Json = False,
    format: Annotated[
        str | None, typer.Option(help="text, json, html, pdf, docx, markdown or typst.")
    ] = None,
    output: Output = None,
    paper: Paper = None,
    large_print: LargePrint = False,
    force: Force = False,
) -> None:
    """Work through your own data, step by step."""
    from quizgen.export.document import PageSetup
    from quizgen.export.formats import BankFormat, DataFormat, choose
    from quizgen.solver import solution, write_up
    from quizgen.tables.text import tidy

    chosen = choose("json" if as_json else format, output)
    if isinstance(chosen, BankFormat):
        raise Refusal(f"A solution cannot be written as {chosen.name}.")
    check_destination(output, binary=chosen.binary, force=force, source=file)
    solved = solution.pose(reader.read(file, classes), linkage, metric, standardise, k, height)
    if isinstance(chosen, DataFormat):
        content = json.dumps(solved.as_data()).encode() + b"\n"
    else:
        setup = PageSetup().changed(paper, large_print)
        content = chosen.write(write_up.document(solved, f"Clustering {tidy(file.name)}", setup))
    deliver(output, content, force=force)
