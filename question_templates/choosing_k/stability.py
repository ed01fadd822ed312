from quizgen.authoring import (
    Chance,
    Cluster,
    Mistake,
    Needs,
    NumberKey,
    Partition,
    Question,
    Real,
    Scenario,
    divide,
    family,
)


@family(
    "Stability under resampling",
    "number",
    Needs(("labels",), (4,)),
    Needs(("labels",), (5,)),
    Needs(("labels",), (6, 7)),
    position=4,
    linkages=(),
    metrics=(),
)
def ask(scenario: Scenario, level: int, chance: Chance) -> Question | None:
    k = 3 if level == 3 else 2
    a, b = Cluster(chance.sample(scenario.labels, 2))
    bond = _bond(chance)
    runs: list[dict[str, int]] = []
    wanted = chance.between(*{1: (6, 11), 2: (8, 12), 3: (8, 10)}[level])
    while len(runs) < wanted:
        run = {x: chance.between(1, k) for x in scenario.labels}
        run[b] = run[a] if chance.flip(bond) else run[a] % k + 1
        run = {x: number for x, number in run.items() if level == 1 or chance.flip(0.8)}
        if len(set(run.values())) == k:
            runs.append(run)
    present = [i for i, run in enumerate(runs, 1) if a in run and b in run]
    together = [i for i in present if runs[i - 1][a] == runs[i - 1][b]]
    if not 0 < len(together) < len(present) or (level > 1 and len(present) == len(runs)):
        return None
    if 2 * len(together) == len(present):  # The share apart would earn the mark too.
        return None
    as_first = [i for i in together if runs[i - 1][a] == runs[together[0] - 1][a]]
    mistakes = [
        Mistake("counts-absent-resamples", divide(len(together), len(runs))),
        Mistake(
            "compares-label-numbers", divide(len(as_first), len(present)) if level < 3 else None
        ),
        Mistake("share-apart", divide(len(present) - len(together), len(present))),
    ]

    def vary(near: Real, chance: Chance) -> Real | None:
        """The share in another such experiment."""
        bottom, other = max(3, len(present) + chance.between(-2, 2)), _bond(chance)
        top = sum(chance.flip(other) for _ in range(bottom))
        return divide(top, bottom) if 0 < top < bottom != 2 * top else None

    return Question(
        NumberKey.calculated(divide(len(together), len(present)), bounds=(0, 1)),
        mistakes,
        given={"pair": (a, b), "resamples": runs},
        facts={
            "rows": {x: [run.get(x, "–") for run in runs] for x in scenario.labels},
            "partitions": list(map(Partition.from_labelling, runs)),
            "resample_numbers": range(1, len(runs) + 1),
            "present": present,
            "together": together,
        },
        vary=vary,
        most_named=1,
    )


def _bond(chance: Chance) -> float:
    """How likely the pair is to stay together."""
    return 0.15 + 0.7 * chance.uniform()
