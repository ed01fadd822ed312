"""Whether single or complete linkage gives a split: on a line, a string of points, a ring."""

from quizgen.authoring import Chance, Claim, Needs, Partition, Points, Question, agglomerate, family

from ..shared.cuts import first_merge_across
from ..shared.layouts import bridge_or_outlier, chain, ring

_VERDICTS = ("single", "complete", "both", "neither")


@family(
    "Chains and compact clusters",
    "choice",
    Needs(("scatter",), (5,), dimensions=(1,), layout=chain),
    Needs(("scatter",), (6,), layout=bridge_or_outlier),
    Needs(("scatter",), (10,), layout=ring),
    position=11,
    sizes=(5, 10),
    linkages=(),
    metrics=("euclidean",),
)
def ask(scenario: Points, level: int, chance: Chance) -> Question | None:
    # Nobody should run complete linkage on a whole ring by hand, so there one of two is promised.
    offered = _VERDICTS if level < 3 else _VERDICTS[:2]
    verdict = chance.settle("key", offered)
    single = agglomerate(scenario.rough_distances, "single").tree
    if single.heights[-1] - single.heights[-2] < 0.3:
        return None
    complete = scenario.clear_tree("complete")
    if not complete:
        return None
    cuts = {"single": single.cut_k(2), "complete": complete.cut_k(2)}
    if (cuts["single"] == cuts["complete"]) != (verdict == "both"):
        return None
    across = sorted(scenario.labels, key=lambda label: scenario.points[label][0])
    splits = [Partition.of((across[:i], across[i:])) for i in range(1, scenario.size)]
    others = [split for split in splits if split not in cuts.values()]
    clusters = chance.pick(others) if verdict == "neither" else cuts.get(verdict, cuts["single"])

    def mistake(option: str) -> str:
        wrong_on_single = (option in ("single", "both")) != (clusters == cuts["single"])
        return "single-as-compact" if wrong_on_single else "complete-as-gap"

    return Question(
        claims=[
            Claim("verdict", option == verdict, {"gives": option}, mistake(option))
            for option in offered
        ],
        given={"clusters": clusters},
        facts={
            "cuts": cuts,
            "single": single,
            "complete": complete,
            "crossings": {
                "single": first_merge_across(single, clusters),
                "complete": first_merge_across(complete, clusters),
            },
        },
        ordered=True,
    )
