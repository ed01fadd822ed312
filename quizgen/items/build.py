"""The builder: draws scenarios until a family accepts one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import msgspec

from quizgen.errors import Refusal
from quizgen.items import catalogue
from quizgen.items.exposure import parts_give_away
from quizgen.items.family import Family
from quizgen.items.finish import finish
from quizgen.items.item import Item
from quizgen.items.parts import common_needs
from quizgen.items.recipe import Recipe, digest
from quizgen.scenarios.borrow import TIED, borrow
from quizgen.scenarios.chance import Chance
from quizgen.scenarios.draw import Needs, plan
from quizgen.scenarios.scenario import Scenario

MOST_DRAWS = 6000
_PATIENCE = 1500  # Draws after which a key that was settled on is taken to be out of reach.
_GIVEAWAY = "one part would give away the answer to another"
_MOST_GIVEAWAYS = 40
_MOST_BORROWINGS = 400
_TRIES_ON_ALL_ROWS = 40


class Built(NamedTuple):
    """One item for each part, and how many scenarios were drawn."""

    items: list[Item]
    draws: int


def build(recipe: Recipe) -> Item:
    return build_parts(recipe).items[recipe.parts.index(recipe.family) if recipe.parts else 0]


def rebuild(item_id: str, data: Scenario | None = None) -> Item:
    recipe, fingerprint = Recipe.from_id(item_id, data)
    item = build(recipe)
    if item.id != recipe._replace(family=item.family).id(fingerprint):
        raise Refusal(
            f"No item has the id '{item_id}' in this release of quizgen. Check it for a slip; "
            f"if there is none, it was made by another "
            f"release{' or on other data' * bool(recipe.data)}."
        )
    return item


def identity(item: Item) -> str:
    """Equal for items with the same family, question and givens, whatever their options."""
    return digest(msgspec.json.encode((item.family, item.given)), 16)


def build_parts(recipe: Recipe) -> Built:
    families = [catalogue.family_named(name) for name in recipe.parts or [recipe.family]]
    for family in families:
        # A part to which the linkage means nothing can still stand beside others.
        fixed = (
            recipe.fixed._replace(linkage=None)
            if recipe.parts and not family.linkages
            else recipe.fixed
        )
        if objection := family.objection(fixed, recipe.data, recipe.level):
            raise Refusal(f"That cannot be asked: {objection}.")
    source = ("+".join(family.name for family in families), recipe.level, recipe.seed)
    drawing = Chance(*source)
    # Options have their own stream, so that the written form is the same question.
    asking, offering = (
        [Chance(role, family.name, *source, style=recipe.style) for family in families]
        for role in ("ask", "offer")
    )
    needs = common_needs(families, recipe.level)
    scenarios = (
        _borrowed(families, needs, recipe, drawing)
        if recipe.data
        else _drawn(needs, recipe, drawing)
    )
    obstacles: Counter[str] = Counter()
    for draws, scenario in zip(
        range(1, MOST_DRAWS + 1), _blamed(scenarios, families), strict=False
    ):
        if recipe.data or draws % _PATIENCE == 0:
            for chance in asking + offering:
                chance.unsettle()
        outcome = (
            scenario
            if isinstance(scenario, str)
            else _ask_all(families, recipe, scenario, asking, offering)
        )
        if not isinstance(outcome, str):
            return Built(outcome, draws)
        obstacles[outcome] += 1
        if obstacles[_GIVEAWAY] == _MOST_GIVEAWAYS:
            break
    asked = [f"{name} {value}" for name, value in recipe.fixed._asdict().items() if value]
    obstacle = max(
        obstacles, key=lambda reason: (reason == _GIVEAWAY, reason != TIED, obstacles[reason])
    )
    raise Refusal(
        f"No fair {source[0]} question was found at level {recipe.level}"
        f"{' on these data' * bool(recipe.data)}"
        f"{' with ' * bool(asked)}{' and '.join(asked)}: {obstacle}."
    )


def _ask_all(
    families: Sequence[Family],
    recipe: Recipe,
    scenario: Scenario,
    asking: Sequence[Chance],
    offering: Sequence[Chance],
) -> list[Item] | str:
    """The items, or what stood in the way."""
    questions = []
    for family, chance in zip(families, asking, strict=True):
        with catalogue.blaming(family):
            if not (question := family.ask(scenario, recipe.level, chance)):
                data = "the data do not have" if recipe.data else "no draw had"
                return f"{data} the pattern that {family.name} asks about"
        questions.append(question)
    items = []
    for family, question, chance in zip(families, questions, offering, strict=True):
        with catalogue.blaming(family):
            if not (
                item := finish(
                    family, recipe._replace(family=family.name), scenario, question, chance
                )
            ):
                return "no mistake would give a different answer from the key"
        items.append(item)
    return _GIVEAWAY if parts_give_away(items) else items


def _blamed(
    scenarios: Iterator[Scenario | str], families: Sequence[Family]
) -> Iterator[Scenario | str]:
    """Drawing runs a family's own code too, if it has a layout."""
    with catalogue.blaming(families[0]):
        yield from scenarios


def _style(recipe: Recipe, chance: Chance) -> Chance:
    return chance if recipe.style is None else Chance("style", recipe.style)


def _drawn(needs: Needs, recipe: Recipe, chance: Chance) -> Iterator[Scenario | str]:
    while True:
        planned = plan(needs, recipe.fixed, chance, _style(recipe, chance))
        for _ in range(_PATIENCE):
            yield planned.draw(chance) or TIED


def _borrowed(
    families: Sequence[Family], needs: Needs, recipe: Recipe, chance: Chance
) -> Iterator[Scenario | str]:
    """All the rows while that may be fair, then samples of them."""
    assert recipe.data
    rows = recipe.data.size
    workable = min(
        max(size for level in family.levels for size in level.sizes) + 1 for family in families
    )
    whole = rows <= min(workable, *(family.sizes[1] for family in families if family.sizes))
    for tries in count():
        if tries == _MOST_BORROWINGS:
            return
        style = _style(recipe, chance)
        sample = min(rows, style.pick(needs.sizes))
        size = recipe.fixed.size or (rows if whole and tries < _TRIES_ON_ALL_ROWS else sample)
        yield borrow(recipe.data, needs, recipe.fixed, size, chance, style)
