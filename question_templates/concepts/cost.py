"""What clustering costs: pairs, then memory, time or new data, then capacity, time or updates."""

from fractions import Fraction
from math import comb, isqrt

from quizgen.authoring import (
    Chance,
    Mistake,
    NumberKey,
    Question,
    Real,
    family,
)

_ASKS = {1: ("pairs",), 2: ("memory", "added", "time"), 3: ("capacity", "updates", "time")}


@family(
    "The cost of clustering",
    "number",
    position=2,
)
def ask(level: int, chance: Chance) -> Question:
    asks = chance.alike("asks", _ASKS[level])
    sizes = range(2, 61) if asks == "time" else range(6, chance.pick((80, 400, 3000)))
    size = chance.pick(sizes)
    extra = chance.between(2, 6) if asks == "time" else chance.between(3, 30)
    given, value, wrong = _posed(asks, size, extra, level)
    if asks == "time":
        given["n"] = 100 * chance.between(6, 400)

    def vary(near: Real, chance: Chance) -> Real:
        """The key of a like question: a count of pairs, say, is always a triangular number."""
        place = sizes.index(size)
        reach = 7 + size // 8 if asks == "memory" else 7
        other_size = chance.pick(sizes[max(place - reach, 0) : place + reach])
        _, other_key, _ = _posed(asks, other_size, extra, level)
        return other_key

    mistakes = [Mistake(name, answer) for name, answer in wrong.items()]
    copied = {"time": "seconds", "capacity": "megabytes"}.get(asks, "n")
    for other_size in chance.sample((each for each in sizes if 0 < abs(each - size) < 10), 12):
        other, answer, _ = _posed(asks, other_size, extra, level)
        facts = {"read": other[copied], "true_value": given[copied]}
        mistakes.append(Mistake("miscopies-a-number", answer, **facts))
    return Question(
        NumberKey.count(value) if isinstance(value, int) else NumberKey.calculated(value),
        mistakes,
        given={"asks": asks, **given},
        facts=_quoted(asks, given, value),
        vary=vary,
    )


def _posed(
    asks: str, n: int, extra: int, power: int
) -> tuple[dict[str, int], Real, dict[str, Real]]:
    """The givens, the key, and what each mistake leads to."""
    if asks == "pairs":
        wrong: dict[str, Real] = {
            "n-squared": n * n,
            "both-ways": n * (n - 1),
            "with-diagonal": comb(n + 1, 2),
        }
        return {"n": n}, comb(n, 2), wrong
    if asks == "added":
        wrong = {"misses-new-pairs": n * extra, "all-pairs": comb(n + extra, 2)}
        return {"n": n, "more": extra}, comb(n + extra, 2) - comb(n, 2), wrong
    if asks == "updates":
        wrong = {"one-row-too-long": comb(n, 2), "rows-never-shrink": (n - 1) * (n - 2)}
        return {"n": n}, comb(n - 1, 2), wrong
    if asks == "memory":
        n, each = 100 * n, Fraction(8, 10**6)
        return {"n": n}, each * comb(n, 2), {"n-squared": each * n * n, "linear-growth": each * n}
    if asks == "capacity":
        slots = 10 * n * 10**6 // 8
        wrong = {"n-squared": isqrt(slots), "linear-growth": slots}
        return {"megabytes": 10 * n}, (1 + isqrt(1 + 8 * slots)) // 2, wrong
    wrong = {"linear-growth": n * extra, "wrong-power": n * extra ** (5 - power)}
    return {"times": extra, "seconds": n, "power": power}, n * extra**power, wrong


def _quoted(asks: str, given: dict[str, int], key: Real) -> dict[str, int]:
    """The numbers that the wording quotes on the way from the givens to the key."""
    if asks == "capacity":
        most = int(float(key))
        return {
            "room": given["megabytes"] * 10**6 // 8,
            "pairs_that_fit": comb(most, 2),
            "one_fewer": most - 1,
            "one_more": most + 1,
            "pairs_with_one_more": comb(most + 1, 2),
        }
    n = given["n"]
    if asks == "time":
        return {"grown_n": n * given["times"], "time_factor": given["times"] ** given["power"]}
    if asks == "updates":
        return {
            "left_after_first": n - 1,
            "others_after_first": n - 2,
            "others_after_second": n - 3,
        }
    if asks == "added":
        return {"new_partners": given["more"] - 1}
    return {"partners": n - 1}
