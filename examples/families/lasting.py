"""A family of questions. It works as it stands; change it into your own."""

from itertools import combinations

from quizgen.authoring import Chance, History, Mistake, Needs, NumberKey, Question, family


@family(
    "How long a cluster lasts",
    "number",  # The kind of answer.
    # What each of the three levels asks about: how it is shown, and how many observations.
    Needs(("tree",), (5,)),
    Needs(("tree",), (6, 7)),
    Needs(("merges",), (8, 9)),
    topic="heights",
)
def ask(scenario: History, level: int, chance: Chance) -> Question | None:
    """Return None to decline a scenario; another is then drawn."""
    tree = scenario.tree
    born = chance.pick(tree.merges[:-1])
    ended = tree.parent(born.members)
    # Most stems are short, so small options would be a good guess. Settle the length first.
    fifths = chance.settle("length", (1, 2, 3))
    if ended is None or 5 * (ended.height - born.height) // max(tree.heights) != fifths:
        return None
    gaps = {high - low: (low, high) for low, high in combinations((0, *tree.heights), 2)}
    # Each mistake has a block in the template, named mistake_ and its id. The likeliest go first.
    mistakes = [Mistake("gives-the-end", ended.height), Mistake("gives-the-start", born.height)]
    mistakes += [Mistake("reads-other-heights", gap, ends=ends) for gap, ends in gaps.items()]
    return Question(
        NumberKey.exact(ended.height - born.height),
        mistakes,
        given={"clusters": [born.members]},  # Stored with the item, and seen by the template.
        facts={"born": born, "ended": ended},  # Seen by the template only.
        only=sorted(gaps),  # Multiple choice takes its other options from these.
    )
