"""Trees as options."""

from collections.abc import Hashable

from quizgen.authoring import Chance, Cluster, Merge, Tree


def looks(tree: Tree) -> list[Hashable]:
    """What the eye compares in two drawings: the clusters, the leaf row and the outline."""
    spans = (tuple(sorted(map(tree.order.index, cluster))) for cluster in tree.step_of)
    return [*tree.step_of, *enumerate(tree.order), *spans]


def relabelled(tree: Tree, names: dict[str, str]) -> Tree:
    """The same outline, with the leaves in `names` renamed."""

    def renamed(cluster: Cluster) -> Cluster:
        return Cluster(names.get(label, label) for label in cluster)

    return Tree(
        tree.labels, tuple(Merge(renamed(m.left), renamed(m.right), m.height) for m in tree.merges)
    )


def with_two_leaves_swapped(tree: Tree, chance: Chance) -> Tree:
    a, b = chance.sample(tree.labels, 2)
    return relabelled(tree, {a: b, b: a})
