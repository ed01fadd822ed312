from fractions import Fraction
from math import comb, isqrt

from quizgen.authoring import (
    Chance,
    Mistake,
    Needs,
    NumberKey,
    Question,
    Real,
    Scenario,
    family,
)

_ASKS = {1: ("pairs",), 2: ("memory", "added", "time"), 3: ("capacity", "updates", "time")}


@family(
    "The cost of clustering",
    "number",
    *[Needs(("labels",), (2,))] * 3,
    position=2,
    sizes=None,
    linkages=(),
    metrics=(),
)
def ask(scenario: Scenario, level: int, chance: Chance) -> Question:
    asks = chance.alike("asks", _ASKS[level])
    n = chance.between(6, chance.pick((60, 400, 3000)))
    given: dict[str, object] = {}
    wrong: dict[str, Real]
    if asks == "pairs":
        key = NumberKey.count(comb(n, 2))
        wrong = {"n-squared": n * n, "both-ways": n * (n - 1), "with-diagonal": comb(n + 1, 2)}
    elif asks == "added":
        given["more"] = more = chance.between(3, 30)
        key = NumberKey.count(comb(n + more, 2) - comb(n, 2))
        wrong = {"misses-new-pairs": n * more, "all-pairs": comb(n + more, 2)}
    elif asks == "updates":
        key = NumberKey.count(comb(n - 1, 2))
        wrong = {"one-row-too-long": comb(n, 2), "rows-never-shrink": (n - 1) * (n - 2)}
    elif asks == "memory":
        n *= 100
        key = NumberKey.calculated(Fraction(8 * comb(n, 2), 10**6))
        wrong = {"n-squared": Fraction(8 * n * n, 10**6), "linear-growth": Fraction(8 * n, 10**6)}
    elif asks == "capacity":
        given["megabytes"] = megabytes = 10 * n
        slots = megabytes * 10**6 // 8
        key = NumberKey.count((1 + isqrt(1 + 8 * slots)) // 2)
        wrong = {"n-squared": isqrt(slots), "linear-growth": slots}
    else:
        n *= 100
        times, seconds, power = chance.between(2, 6), chance.between(2, 30), level
        given |= {"times": times, "seconds": seconds, "power": power}
        key = NumberKey.count(seconds * times**power)
        wrong = {"linear-growth": seconds * times, "wrong-power": seconds * times ** (5 - power)}
    return Question(
        key,
        [Mistake(name, answer) for name, answer in wrong.items()],
        given={"asks": asks, **({} if asks == "capacity" else {"n": n}), **given},
        withheld=("labels",),
    )
