"""Reading a merge history, and redrawing it."""

import pytest
from samples import groups, history, valid_orders

from quizgen.core.clusters import Cluster

TREE = history("A+B@1 C+D@2 AB+CD@5")


def test_a_parent_is_the_merge_that_takes_a_cluster_whole():
    parents = [TREE.parent(Cluster(names)) for names in ("A", "D", "AB", "CD", "ABCD", "AC")]
    first, second, root = TREE.merges
    assert parents == [first, second, root, root, None, None]


def test_steps_run_from_none_to_all():
    assert [TREE.after(0), TREE.after(3)] == [groups("A B C D"), groups("ABCD")]
    for steps in (-1, 4):
        with pytest.raises(ValueError, match=f"has 3 merges, not {steps}"):
            TREE.after(steps)


def test_new_heights_keep_the_shape_and_are_one_to_a_merge():
    assert TREE.with_heights([3, 4, 9]) == history("A+B@3 C+D@4 AB+CD@9")
    with pytest.raises(ValueError, match="shorter"):
        TREE.with_heights([3, 4])


def test_a_rotation_swaps_only_its_own_branches_and_keeps_the_heights():
    assert TREE.rotated([1, 3]) == history("B+A@1 C+D@2 CD+AB@5")


def test_every_valid_order_is_reached_by_its_rotations():
    assert TREE.steps_to_rotate("CDBA") == [1, 3]
    for order in valid_orders(TREE):
        assert TREE.rotated(TREE.steps_to_rotate(order)).order == order
