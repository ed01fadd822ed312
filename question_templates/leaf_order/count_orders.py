"""How many leaf orders meet a condition: larger trees and tighter conditions by level."""

from itertools import permutations
from math import factorial

from quizgen.authoring import (
    Chance,
    History,
    Mistake,
    Needs,
    NumberKey,
    Question,
    Real,
    family,
)

_CONDITIONS = {
    1: ("none", "left_of", "first"),
    2: ("left_of", "first", "end"),
    3: ("neighbours", "ends"),
}


@family(
    "Count the leaf orders",
    "number",
    Needs(("tree",), (5,)),
    Needs(("tree",), (6, 7)),
    Needs(("tree",), (8, 9, 10)),
    position=4,
    sizes=(5, 10),
)
def ask(scenario: History, level: int, chance: Chance) -> Question | None:
    tree, n = scenario.tree, scenario.size
    pinnable = {1: range(3), 2: range(1, 5), 3: range(2, 7)}[level]
    possible = [count for count in pinnable if count < n - 1]
    pinned = chance.settle("pinned", possible)
    above = {x: [m.height for m in tree.merges if x in m.members] for x in tree.labels}
    condition = chance.pick(_CONDITIONS[level])
    for a, b in chance.sample(permutations(tree.labels, 2), 12):
        meeting = tree.join(a, b).height
        fixed: list[Real] | None = {
            "none": [],
            "left_of": [meeting],
            "first": above[a],
            "end": above[a][:-1],
            "neighbours": [height for height in above[a] + above[b] if height < meeting],
            "ends": above[a] + above[b][:-1] if meeting == tree.heights[-1] else None,
        }[condition]
        if fixed is not None and len(fixed) == pinned:
            break
    else:
        return None
    free = n - 1 - pinned
    count, all_orders = 2**free, 2 ** (n - 1)
    mistakes = [
        Mistake("ignores-the-condition", all_orders),
        Mistake("one-switch-too-many", 2 * count),
        Mistake("one-switch-too-few", count // 2),
        Mistake("any-permutation", factorial(n) if condition == "none" else None),
        Mistake("any-permutation", factorial(n - 1) if condition == "first" else None),
    ]
    mistakes += [
        Mistake("miscounts-the-switches", 2 ** (n - 1 - each), counted=n - 1 - each)
        for each in possible
    ]
    leaves = {"none": (), "first": (a,), "end": (a,)}.get(condition, (a, b))
    return Question(
        NumberKey.count(count),
        mistakes,
        given={"condition": condition, "leaves": leaves},
        facts={
            "fixed": sorted(fixed),
            "free": free,
            "doublings": [2] * free,
            "all_orders": all_orders,
        },
        only=[2 ** (n - 1 - each) for each in possible],
    )
