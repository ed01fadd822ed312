"""Which clusters a tie allows: more observations by level, and up to three trees at level 3."""

from itertools import islice

from quizgen.authoring import (
    Chance,
    Claim,
    Cluster,
    Dataset,
    Merge,
    Needs,
    Question,
    Tree,
    family,
    valid_trees,
)

_LINKAGES = ("single", "complete", "average")


@family(
    "What a tie allows",
    "select",
    Needs(("points", "matrix"), (4, 5), _LINKAGES[:2], dimensions=(1,), tied=True),
    Needs(("matrix", "points"), (5,), ("complete", "average"), dimensions=(1,), tied=True),
    Needs(("matrix", "points"), (6,), _LINKAGES, ("manhattan",), (1,), tied=True),
    position=12,
    sizes=(4, 7),
    linkages=_LINKAGES,
    metrics=("euclidean", "manhattan", "chebyshev", "sqeuclidean"),
)
def ask(scenario: Dataset, level: int, chance: Chance) -> Question | None:
    trees = list(islice(valid_trees(scenario.distances, scenario.linkage), 4))
    if not 2 <= len(trees) <= (3 if level == 3 else 2):
        return None
    in_some_tree = dict.fromkeys(cluster for tree in trees for cluster in tree.step_of)
    candidates = [cluster for cluster in in_some_tree if len(cluster) < scenario.size]
    for _ in range(14):
        like = chance.pick(candidates)
        newcomer = chance.pick([label for label in scenario.labels if label not in like])
        candidates.append(like - {chance.pick(list(like))} | {newcomer})
    claims = []
    for cluster in dict.fromkeys(candidates):
        found_in = [number for number, tree in enumerate(trees, 1) if cluster in tree.step_of]
        mistake = None
        if not found_in:
            mistake = "anything-goes"
        elif 1 not in found_in:
            mistake = "tree-is-unique"
        claims.append(
            Claim(
                "cluster",
                bool(found_in),
                {"cluster": cluster},
                mistake,
                {"found_in": found_in, "spoilers": [_spoiler(tree, cluster) for tree in trees]},
                cluster,
            )
        )
    run = scenario.clustering
    stage = run.stages[run.ties[0] - 1]
    return Question(claims=claims, facts={"trees": trees, "step": run.ties[0], "stage": stage})


def _spoiler(tree: Tree, cluster: Cluster) -> Merge:
    """The first merge that joins part of `cluster` to something outside it."""
    return next(m for m in tree.merges if m.members & cluster and m.members - cluster)
