"""From a question to a worded, frozen item."""

from dataclasses import replace
from typing import Any

import msgspec

from quizgen.answers import NumberKey
from quizgen.answers.key import Key
from quizgen.items import catalogue, options
from quizgen.items.family import Family, Question
from quizgen.items.given import as_data
from quizgen.items.item import Item, lettered_key
from quizgen.items.recipe import Recipe, digest
from quizgen.scenarios.chance import Chance
from quizgen.scenarios.scenario import Scenario


def finish(
    family: Family, recipe: Recipe, scenario: Scenario, question: Question, chance: Chance
) -> Item | None:
    """None if the question cannot carry the guarantees."""
    key: Key[Any] | None = question.key
    if key is not None and not isinstance(key, Key):
        raise TypeError(f"its key must be a key, such as NumberKey.calculated(x), not {key!r:.40}")
    if family.kind not in ([key.kind] if key else ["choice", "select"]):
        raise TypeError(f"it is declared as '{family.kind}', but returns another kind of answer")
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
        "linkage": scenario.linkage,
        "metric": scenario.metric,
        "key": key.right if key else None,
        **question.given,
        **question.facts,
    }
    voice = options.Voice(catalogue.wording(), family.template, facts, recipe.deal)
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

    answer = question.key or lettered_key(offer.options, family.kind == "choice")
    given = as_data(shown | dict(question.given))
    keyed = key.show(key.right) if key else ""
    essence = (given, keyed, [(option.about, option.correct) for option in offer.options])
    hints = voice.say("hints")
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
        hints=tuple((hint,) for hint in hints),
        working=(*steps, *offer.review, check),
        single_choice=single,
    )
