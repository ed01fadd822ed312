"""What the lab shows, as blocks."""

from msgspec.structs import replace

from quizgen.content.blocks import Blocks, Dendrogram, Figure, Table, paragraph
from quizgen.content.figures import dendrogram, height_plot, profiles, scatter
from quizgen.content.notation import coordinates, decimal, fixed, nickname
from quizgen.content.tables import stage_table
from quizgen.core.exact import mean
from quizgen.core.tree import Tree
from quizgen.render.text import inline
from quizgen.study.lab import Lab
from quizgen.study.presets import PRESETS

_LARGEST_MATRIX = 6


def settings(lab: Lab) -> str:
    parts = [PRESETS[lab.preset].name if lab.preset is not None else "your data", lab.linkage]
    parts += [lab.metric] * lab.has_points + ["standardised"] * lab.standardise
    return " · ".join([*parts, f"k = {lab.k}"])


def remarks(lab: Lab) -> list[str]:
    mark, name = lab.marks[lab.selected], lab.data.labels[lab.selected]
    about = f"[{mark}]" + (f" {name}" if name != mark else "")
    if lab.has_points:
        about += f" is at {inline(coordinates(lab.data.values[lab.selected][:4]))}."
    if (width := lab.mean_silhouette(lab.k)) is not None:
        about += f" Mean silhouette {fixed(width, 2)}."
    for word, steps in (("Inversion", lab.tree.inversions), ("Tie", lab.telling_ties)):
        about += f" {word} at step {', '.join(map(str, steps[:3]))}." if steps else ""
    preset = PRESETS[lab.preset] if lab.preset is not None else None
    untouched = preset and preset.points == tuple(map(tuple, lab.data.values))
    if preset and untouched:
        return [about, preset.advice]
    return [about, lab.data.file.account if lab.data.file else ""]


def data_figure(lab: Lab) -> Figure | None:
    if not lab.has_points:
        return None
    points = dict(zip(lab.marks, lab.data.values, strict=True))
    if len(lab.data.features) > 2 and lab.data.size <= 6 and len(lab.data.features) <= 4:
        return profiles(points, lab.data.features)
    return scatter(points, lab.data.features, lab.clusters)


def tree_figure(tree: Tree, k: int, rows: int) -> Dendrogram:
    """Where rows are short, the lowest merges share them and go unlabelled."""
    made = len(tree.labels) - k
    below, above = max(tree.heights[:made], default=0), min(tree.heights[made:], default=None)
    cut = mean((below, above)) if above is not None and below < above else None
    figure = dendrogram(tree, cut=cut, mark=tree.cut_k(k))
    leaves, joints = len(figure.leaves), figure.joints
    depths = [0] * leaves
    for joint in joints:
        depths.append(max(depths[joint.left], depths[joint.right]) + 1)
    fits = (
        n
        for n in range(made + 1)
        if len(joints) - n + max(depths[leaves : leaves + n], default=0) <= rows - 3
    )
    folded = next(fits, made)
    floor = (
        min(joint.height for joint in joints if joint.height > 0)
        if any(j.height for j in joints)
        else 1
    )
    lowered = [
        replace(joint, height=floor * depth / (leaves + 1), label="")
        for joint, depth in zip(joints[:folded], depths[leaves:], strict=False)
    ]
    return replace(figure, joints=(*lowered, *joints[folded:]))


def next_step(lab: Lab) -> Blocks:
    step = lab.data.size - lab.k
    if lab.k == 1:
        return paragraph("Every merge is made. Press + to undo one.")
    stage, merge = lab.run.stages[step], lab.run.tree.merges[step]
    lead = (
        f"Merge {step + 1} joins {nickname(merge.left)} and "
        f"{nickname(merge.right)} at {decimal(merge.height)}. Press − to make it."
    )
    if lab.k <= _LARGEST_MATRIX:
        return (*paragraph(lead), stage_table(stage, (merge.left, merge.right)))
    pairs = tuple(
        (f"{nickname(a)} + {nickname(b)}", decimal(stage.height(a, b))) for a, b in stage.nearest(8)
    )
    return (*paragraph(lead), Table(("Closest pairs", "Distance"), pairs, (0, 1)))


def choosing_k(lab: Lab) -> tuple[Figure, Blocks]:
    """The last merges' heights, and the gap and silhouette of each small k."""
    tree, ks = lab.tree, range(2, min(lab.data.size, 8))
    plot = height_plot(tree)
    plot = replace(plot, ticks=plot.ticks[-9:], series=(("", plot.series[0][1][-9:]),))
    widths = {k: lab.mean_silhouette(k) or 0 for k in ks}
    rows = tuple(
        (str(k), fixed(tree.heights[1 - k] - tree.heights[-k], 2), fixed(widths[k], 2)) for k in ks
    )
    if not rows:
        return plot, ()
    best = max(ks, key=widths.__getitem__)
    verdict = (
        f"The largest gap gives k = {lab.k_at_largest_gap}. "
        f"Of these, the best silhouette is at k = {best}."
    )
    return plot, (Table(("k", "Gap", "Silhouette"), rows), *paragraph(verdict))
