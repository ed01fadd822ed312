"""The options that choose questions, which several commands share."""

from typing import Annotated, Any

from typer import Option

from quizgen.cli.reading import Data, DataReader, with_data_reader
from quizgen.cli.shared_options import sharing


@with_data_reader
def _selection(
    reader: DataReader,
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
        reader.read_to_ask_about(data),
    )


with_selection = sharing(_selection)
