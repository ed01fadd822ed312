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
    heat_map: Annotated[
        bool, typer.Option("--heat-map", help="Add the distances as shades, in the tree's order.")
    ] = False,
    figure: Annotated[
        bool,
        typer.Option("--figure", help="Write only the tree, or heat map, as .svg, .png or .pdf."),
    ] = False,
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
    from quizgen.export.figure_file import figure_file, figure_suffix
    from quizgen.export.formats import BankFormat, DataFormat, choose
    from quizgen.solver import pictures, solution, write_up
    from quizgen.tables.text import tidy

    def solved(*, binary: bool) -> solution.Solution:
        check_destination(output, binary=binary, force=force, source=file)
        return solution.pose(reader.read(file, classes), linkage, metric, standardise, k, height)

    title = f"Clustering {tidy(file.name)}"
    if figure:
        if as_json or format:
            raise Refusal(
                "The file's suffix sets a figure's format. Leave out --format and --json."
            )
        suffix = figure_suffix(output)
        draw = pictures.heat_map_figure if heat_map else pictures.tree_figure
        deliver(output, figure_file(draw(solved(binary=True)), suffix, title), force=force)
        return

    chosen = choose("json" if as_json else format, output)
    if isinstance(chosen, BankFormat):
        raise Refusal(f"A solution cannot be written as {chosen.name}.")
    if isinstance(chosen, DataFormat):
        if heat_map:
            raise Refusal("JSON holds no figures. Leave out --heat-map, or choose another format.")
        content = json.dumps(solved(binary=False).as_data()).encode() + b"\n"
    else:
        setup = PageSetup().changed(paper, large_print)
        worked = write_up.document(solved(binary=chosen.binary), title, setup, heat_map=heat_map)
        content = chosen.write(worked)
    deliver(output, content, force=force)
