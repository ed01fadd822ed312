"""The builder: draws scenarios until a family accepts one, then words and freezes the item."""

from dataclasses import replace
from typing import Any

import msgspec

from quizgen.answers import AnyKey, ChoiceKey, NumberKey, SelectKey
from quizgen.answers.key import Key
from quizgen.errors import Refusal
from quizgen.items import catalogue, options
from quizgen.items.family import Family, Question
from quizgen.items.given import as_data
from quizgen.items.item import Item
from quizgen.items.recipe import Recipe, digest
from quizgen.scenarios.chance import Chance
from quizgen.scenarios.draw import plan
from quizgen.scenarios.scenario import Scenario

MOST_DRAWS = 6000
_PATIENCE = 1500  # Draws after which a key that was settled on is taken to be out of reach.


def build(recipe: Recipe) -> Item:
    return build_counting(catalogue.family_named(recipe.family), recipe)[0]


def rebuild(item_id: str) -> Item:
    recipe, fingerprint = Recipe.from_id(item_id)
    item = build(recipe)
    if not item.id.endswith(fingerprint):
        raise Refusal(
            f"No item has the id '{item_id}' in this release of quizgen. "
            "Check it for a slip; if there is none, it was made by another release."
        )
    return item


def build_counting(family: Family, recipe: Recipe) -> tuple[Item, int]:
    """The item, and how many scenarios were drawn for it."""
    if objection := family.objection(recipe.fixed):
        raise Refusal(f"That cannot be asked: {objection}.")
    chance = Chance(recipe.family, recipe.level, recipe.seed)
    # Options have their own stream, so that the written form is the same question.
    shuffler = Chance("options", recipe.family, recipe.level, recipe.seed)
    needs = family.levels[recipe.level - 1]
    planned = plan(needs, recipe.fixed, chance)
    for draws in range(1, MOST_DRAWS + 1):
        scenario = planned.draw(chance)
        question = scenario and family.ask(scenario, recipe.level, chance)
        if scenario and question and (item := finish(family, recipe, scenario, question, shuffler)):
            return item, draws
        if draws % _PATIENCE == 0:
            chance.unsettle()
            shuffler.unsettle()
            planned = plan(needs, recipe.fixed, chance)
    asked = [f"{name} {value}" for name, value in recipe.fixed._asdict().items() if value]
    raise Refusal(
        f"No fair {family.name} question was found at level {recipe.level}"
        f"{' with ' if asked else ''}{' and '.join(asked)}: in {MOST_DRAWS} draws, "
        "a tie or a near tie always decided the answer, or no mistake would have shown."
    )


def finish(
    family: Family, recipe: Recipe, scenario: Scenario, question: Question, chance: Chance
) -> Item | None:
    """None if the question cannot carry the guarantees."""
    key: Key[Any] | None = question.key
    if key:
        question = replace(question, mistakes=options.telling_mistakes(key, question.mistakes))
        possible = set(map(key.show, question.only))
        if not any(not possible or key.show(m.answer) in possible for m in question.mistakes):
            return None
    shown = {name: fact for name, fact in scenario.given().items() if name not in question.withheld}
    facts = {
        "scenario": scenario,
        "setting": scenario.setting,
        "level": recipe.level,
        "n": scenario.size,
        "tree": scenario.history,
        "key": key.right if key else None,
        **question.given,
        **question.facts,
    }
    voice = options.Voice(catalogue.wording(), family.template, facts)
    ranged = recipe.ranges and isinstance(key, NumberKey)
    single = family.kind == "choice" or bool(recipe.choices) or ranged
    count = recipe.choices or family.options
    if key is None:
        offer = options.from_claims(question, count, single, voice, chance)
    elif ranged and isinstance(key, NumberKey):
        offer = options.from_ranges(key, question.mistakes, count, voice, chance)
    elif single:
        offer = options.from_values(key, question, count, voice, chance)
    else:
        offer = options.written(key, question.mistakes, voice)
    if offer is None:
        return None

    answer = question.key or _lettered(family.kind, offer)
    given = as_data(shown | dict(question.given))
    keyed = key.show(key.right) if key else ""
    essence = (given, keyed, [(option.about, option.correct) for option in offer.options])
    first_hint, second_hint = voice.say("hints")
    *steps, check = voice.say("solution")
    return Item(
        id=recipe.id(digest(msgspec.json.encode(essence), 3)),
        family=family.name,
        topic=family.topic,
        title=family.title,
        level=recipe.level,
        given=given,
        answer=answer,
        options=offer.options,
        mistakes=offer.mistakes,
        question=voice.say("prompt"),
        hints=((first_hint,), (second_hint,)),
        working=(*steps, *offer.review, check),
        single_choice=single,
    )


def identity(item: Item) -> str:
    """Equal for items with the same family, question and givens, whatever their options."""
    return digest(msgspec.json.encode((item.family, item.given)), 16)


def _lettered(kind: str, offer: options.Offer) -> AnyKey:
    right = tuple(option.letter for option in offer.options if option.correct)
    count = len(offer.options)
    return ChoiceKey(right[0], count) if kind == "choice" else SelectKey(right, count)
