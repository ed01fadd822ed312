"""An inverted tree cut at a height: with the cut drawn, without it, then from a table."""

from quizgen.authoring import Chance, History, Mistake, Needs, PartitionKey, Question, family

from ..shared.cuts import other_runs
from ..shared.inverted import INVERTING, telling_height
from ..shared.wrong_groups import misread_groups


@family(
    "Cut an inverted tree",
    "partition",
    Needs(("tree",), (5,), inversions=(1,)),
    Needs(("tree",), (6, 7), inversions=(1,)),
    Needs(("merges",), (8, 9), inversions=(2,)),
    position=4,
    linkages=INVERTING,
    metrics=("euclidean",),
)
def ask(scenario: History, level: int, chance: Chance) -> Question | None:
    tree = scenario.tree
    height = telling_height(tree, chance)
    if height is None:
        return None
    kept = tree.kept_at(height)
    trapped = [merge for merge in tree.merges if merge.height <= height and merge not in kept]
    crossed = [
        child for merge in trapped for child in tree.children(merge) if child.height > height
    ]
    mistakes = [
        Mistake("keeps-the-low-parent", tree.applying(kept + trapped)),
        Mistake("counts-crossings", tree.applying(kept + crossed)),
        *misread_groups(scenario, tree.cut_height(height), chance),
    ]
    return Question(
        PartitionKey.of(tree.cut_height(height)),
        mistakes,
        given={"height": height},
        facts={"made": kept, "trapped": trapped, "crossed": crossed},
        vary=other_runs(tree.order, tree.cut_height(height)),
    )
