"""The options that choose questions, which several commands share."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from quizgen.errors import Refusal

if TYPE_CHECKING:
    from quizgen.items.selection import Selection
    from quizgen.scenarios.scenario import Scenario


Data = Annotated[Path | None, Option(help="Ask about the observations in this file.")]
Matrix = Annotated[bool, Option("--matrix", help="The file holds distances.")]
Similarity = Annotated[bool, Option("--similarity", help="The file holds similarities.")]
Points = Annotated[bool, Option("--points", help="The file holds points, though it is square.")]


def dataset(path: Path | None, matrix: bool, similarity: bool, points: bool) -> Scenario | None:
    if matrix + similarity + points > bool(path):
        raise Refusal("Give at most one of --matrix, --similarity and --points, with a data file.")
    if not path:
        return None
    from quizgen.scenarios.reading import read_dataset

    return read_dataset(
        path, "matrix" if matrix else "similarity" if similarity else "points" if points else None
    )


def _selection(
    topic: Annotated[list[str] | None, Option(help="Only this topic; repeatable.")] = None,
    family: Annotated[list[str] | None, Option(help="Only this family; repeatable.")] = None,
    level: Annotated[int | None, Option(help="1, 2 or 3. Mixed if left out.")] = None,
    count: Annotated[int, Option(help="Questions in total.")] = 10,
    choices: Annotated[int | None, Option(help="Multiple choice, with this many options.")] = None,
    ranges: Annotated[bool, Option("--ranges", help="Offer numbers as ranges.")] = False,
    linkage: Annotated[str | None, Option(help="Such as single, complete or ward.")] = None,
    metric: Annotated[str | None, Option(help="Such as euclidean or cosine.")] = None,
    size: Annotated[int | None, Option(help="The number of observations.")] = None,
    data: Data = None,
    matrix: Matrix = False,
    similarity: Similarity = False,
    points: Points = False,
    seed: Annotated[str | None, Option(help="The same seed gives the same questions.")] = None,
) -> Any:
    from quizgen.items.selection import Selection, constraints, new_seed

    fixed = constraints(size, linkage, metric)
    seed = new_seed() if seed is None else seed
    return Selection(
        topic or (),
        family or (),
        level,
        count,
        choices,
        ranges,
        fixed,
        seed,
        dataset(data, matrix, similarity, points),
    )


def with_selection(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the selection options in place of its first parameter."""
    shared = inspect.signature(_selection, eval_str=True).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        selection: Selection = _selection(**{name: arguments.pop(name) for name in shared})
        command(selection, **arguments)

    parameters = sorted([*shared.values(), *own], key=lambda each: each.default is not each.empty)
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
