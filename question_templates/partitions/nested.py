"""Which partitions fit one run: given one stage, a finer stage, then two stages."""

from quizgen.authoring import Chance, Claim, Cluster, Needs, Partition, Question, Scenario, family

from ..shared.labellings import random_partition, with_swap


@family(
    "Partitions from one tree",
    "select",
    Needs(("labels",), (5,)),
    Needs(("labels",), (6, 7)),
    Needs(("labels",), (8, 9)),
    position=9,
    sizes=(5, 10),
    linkages=(),
    metrics=(),
)
def ask(scenario: Scenario, level: int, chance: Chance) -> Question | None:
    n = scenario.size
    fine = random_partition(scenario.labels, {1: 3, 2: n // 2 + 1, 3: n - 2}[level], chance)
    known = [fine] if level < 3 else [fine, _joined(fine, max(2, len(fine) - 3), chance)]

    def clash(option: Partition) -> Partition | None:
        return next((p for p in known if not (option.refines(p) or p.refines(option))), None)

    # Renaming keeps sizes, and leaves the wrong options as like each other as the right ones are.
    shared = _renaming(scenario.labels, chance)
    claims = []
    for _ in range(12):
        k = chance.pick([k for k in range(2, n) if k not in map(len, known)])
        coarse = known[-1]
        sound = _joined(coarse, k, chance) if k < len(coarse) else _split(coarse, k, chance, fine)
        renamed = shared if chance.flip(0.55) else _renaming(scenario.labels, chance)
        twin = Partition.of((renamed.get(x, x) for x in cluster) for cluster in sound)
        twin = with_swap(twin, chance) if chance.flip(0.35) else twin
        if not (other := clash(twin)):
            continue
        coarser, finer = sorted((twin, other), key=len)
        broken = next(c for c in finer if not c <= coarser.holding(c.first))
        facts = {"broken": broken, "finer": finer, "coarser": coarser}
        overlooked = "only-later-stages" if k > len(fine) else None
        claims.append(Claim("partition", True, {"clusters": sound}, overlooked, {}, sound.pairs()))
        claims.append(
            Claim("partition", False, {"clusters": twin}, "counts-only", facts, twin.pairs())
        )
    return Question(claims=claims, given={"known": known}) if len(claims) > 10 else None


def _renaming(labels: tuple[str, ...], chance: Chance) -> dict[str, str]:
    moved = chance.sample(labels, chance.between(2, 4))
    return dict(zip(moved, [*moved[1:], moved[0]], strict=True))


def _joined(partition: Partition, k: int, chance: Chance) -> Partition:
    clusters = chance.shuffled(partition)
    while len(clusters) > k:
        clusters = chance.shuffled([clusters[0] | clusters[1], *clusters[2:]])
    return Partition(clusters)


def _split(partition: Partition, k: int, chance: Chance, fine: Partition) -> Partition:
    """Splits along the clusters of `fine` for as long as that is possible."""
    while len(partition) < k:
        if len(partition) < len(fine):
            pieces = list(fine)
        else:
            pieces = [Cluster([x]) for c in fine for x in c]
        cluster = chance.pick([c for c in partition if c not in pieces])
        inside = [piece for piece in pieces if piece < cluster]
        leaving = chance.sample(inside, chance.between(1, len(inside) - 1))
        part = Cluster(x for piece in leaving for x in piece)
        partition = Partition.of([part, *(c - part for c in partition)])
    return partition
