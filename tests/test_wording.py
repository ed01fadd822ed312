from itertools import pairwise

import jinja2
import pytest
from samples import groups, history

from quizgen.content.blocks import Bullets, Paragraph, Strong
from quizgen.content.figures import dendrogram, scatter
from quizgen.content.templates import Templates
from quizgen.render.text import plain


def render(tmp_path, source, **facts):
    (tmp_path / "t.j2").write_text(source, "utf-8")
    return Templates([tmp_path]).render("t.j2", None, facts)


def test_values_stay_text(tmp_path):
    name = "*a* `b` <i> \ue000"
    assert render(tmp_path, "**Hi** {{ name }}\n\n- {{ 0.5 }}", name=name) == (
        Paragraph((Strong(("Hi",)), f" {name}")),
        Bullets((("0.5",),)),
    )


def test_an_undefined_value_is_an_error(tmp_path):
    with pytest.raises(jinja2.UndefinedError):
        render(tmp_path, "{{ missing }}")


def test_a_figure_inside_a_sentence_is_an_error(tmp_path):
    with pytest.raises(TypeError, match="inside a sentence"):
        render(tmp_path, "See {{ dendrogram(tree) }}", tree=history("A+B@1"))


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


def test_a_figure_without_an_axis_does_not_hold_its_heights():
    figure = dendrogram(history("A+B@2.5 AB+C@7.25"), axis="none")
    assert [(joint.height, joint.label) for joint in figure.joints] == [(1, ""), (2, "")]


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
