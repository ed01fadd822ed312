"""Counting without data: clusters left, then merges to reach k, then nodes and singletons."""

from quizgen.authoring import Chance, Mistake, NumberKey, Question, family

_ASKS = {
    1: ("left", "to_finish"),
    2: ("to_reach", "between"),
    3: ("nodes", "formed", "fewest_alone"),
}


@family(
    "Count merges and clusters",
    "number",
    position=5,
    options=4,
)
def ask(level: int, chance: Chance) -> Question:
    asks = chance.alike("asks", _ASKS[level])
    n = chance.between(8, {1: 120, 2: 300, 3: 2000}[level])
    step = chance.between(2, n // 2 - 1)
    k = chance.between(2, min(12, n - step - 2))
    key, mistakes, given = {
        "left": (
            n - step,
            {"one-out": n - step - 1, "two-per-merge": n - 2 * step},
            {"step": step},
        ),
        "to_finish": (n - 1 - step, {"n-merges": n - step}, {"step": step}),
        "to_reach": (n - k, {"n-merges": n - k + 1, "one-out": n - k - 1, "k-merges": k}, {"k": k}),
        "between": (
            n - step - k,
            {"ignores-progress": n - k, "n-merges": n - step - k + 1},
            {"step": step, "k": k},
        ),
        "nodes": (2 * n - 1, {"n-merges": 2 * n, "merges-only": n - 1}, {}),
        "formed": (2 * n - k, {"n-merges": 2 * n - k + 1, "merges-only": n - k}, {"k": k}),
        "fewest_alone": (
            n - 2 * step,
            {"all-clusters": n - step, "one-chain": n - step - 1},
            {"step": step},
        ),
    }[asks]
    miscounts = [
        Mistake("miscounts-an-end", key + error, apart=abs(error))
        for error in (1, -1, 2, -2)
        if key + error > 0
    ]
    return Question(
        NumberKey.count(key),
        [Mistake(name, answer) for name, answer in mistakes.items()] + miscounts,
        given={"asks": asks, "n": n, **given},
        facts={
            "all_merges": n - 1,
            "one_fewer": n - 1,
            "clusters_now": n - step,
            "merges_to_k": n - k,
            "clusters_after_k": n - k,
        },
        vary=lambda near, chance: max(1, near + chance.between(-6, 6)),
    )
