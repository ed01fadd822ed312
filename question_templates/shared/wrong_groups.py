"""Groups that come of misreading a tree, each named by what went wrong."""

from quizgen.authoring import Chance, History, Mistake, Partition

from .cuts import near_misses, other_runs, runs


def misread_groups(scenario: History, key: Partition, chance: Chance) -> list[Mistake]:
    """With as many groups as the key, which a student who counts would keep to."""
    found = near_misses([key], other_runs(scenario.tree.order, key), chance, tries=30)
    return [named_slip(scenario, key, answer) for answer in found if len(answer) == len(key)]


def named_slip(scenario: History, key: Partition, answer: Partition) -> Mistake:
    tree = scenario.tree
    if all(len(group) == 1 or group in tree.step_of for group in answer):
        made = [
            [m for m in tree.merges if any(m.members <= group for group in groups)]
            for groups in (answer, key)
        ]
        kept = next(merge for merge in reversed(made[0]) if merge not in made[1])
        undone = next(merge for merge in made[1] if merge not in made[0])
        return Mistake("uneven-cut", answer, kept=kept, undone=undone)
    starts = [min(map(tree.order.index, group)) for group in answer]
    if scenario.form == "tree" and runs(tree.order, set(starts) - {0}) == answer:
        return Mistake("groups-neighbours", answer)
    pair = wrongly_paired(key, answer)
    return Mistake("wrong-branch", answer, pair=pair, meeting=tree.join(*pair))


def wrongly_paired(key: Partition, answer: Partition) -> tuple[str, str]:
    """Two observations that the answer puts together and the key does not."""
    return min(answer.pairs() - key.pairs())
