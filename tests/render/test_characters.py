"""Figures drawn in characters."""

from itertools import pairwise

from samples import groups, history

from quizgen.content.figures import dendrogram, scatter
from quizgen.render.text import plain


def test_a_cut_has_its_own_row_and_clusters_are_bracketed():
    tree = history("A+B@2 C+D@3 AB+CD@8")
    assert plain([dendrogram(tree, cut=5, mark=groups("AB CD"))]).splitlines() == [
        "8 ┤     ┌───────────────┐",
        "  │     │               │",
        "  │     │               │",
        "5 ┤╌╌╌╌╌│╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌│╌╌╌╌╌╌ cut",
        "  │     │               │",
        "  │     │               │",
        "3 ┤     │           ┌───┴───┐",
        "2 ┤ ┌───┴───┐       │       │",
        "  │ │       │       │       │",
        "    A       B       C       D",
        "   ╰─────────╯     ╰─────────╯",
    ]


def test_a_crossing_is_not_drawn_as_a_junction():
    assert plain([dendrogram(history("A+B@8 C+D@9 AB+CD@7"))]).splitlines() == [
        "9 ┤                 ┌───┬───┐",
        "8 ┤ ┌───┬───┐       │   │   │",
        "7 ┤ │   └───│───────│───┘   │",
        "  │ │       │       │       │",
        "  │ │       │       │       │",
        "  │ │       │       │       │",
        "  │ │       │       │       │",
        "    A       B       C       D",
    ]


def test_a_scatter_plot_puts_each_label_on_its_coordinates():
    lines = plain([scatter({"A": (0, 0), "B": (2, 1)}, ("x", "y"))]).splitlines()
    assert lines == ["y", "1 ┤ ·  ·  B", "0 ┤ A  ·  ·", "  └─┬──┬──┬─ x", "    0  1  2"]


def test_a_linear_axis_keeps_gaps_to_scale():
    figure = dendrogram(history("A+B@2 AB+C@5 ABC+D@7"), axis="linear")
    labels = [line.split()[0] for line in plain([figure]).splitlines()]
    assert [labels.index(height) for height in "752"] == [0, 2, 5]


def test_a_stem_under_a_tied_merge_stays_attached():
    drawn = plain([dendrogram(history("A+B@1 AB+C@2 ABC+D@2 ABCD+E@4"))], 26).splitlines()
    for above, below in pairwise(drawn):
        assert not any(a == "┴" and b == "│" for a, b in zip(above, below, strict=False))
