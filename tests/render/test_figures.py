"""A figure's one layout, and the back ends that draw it."""

import pytest
from lxml import etree
from samples import groups, history

from quizgen.content.blocks import Bars, Dot, LinePlot, Scatter
from quizgen.content.drawing import HIGH_EDGE, LOW_EDGE, Drawing, Label, RowAxes, Stroke
from quizgen.content.figure_layout import drawing_of
from quizgen.content.figures import dendrogram
from quizgen.core.orders import untangled
from quizgen.render import svg, vector
from quizgen.render.char_axes import write_axes
from quizgen.render.char_elements import write_elements
from quizgen.render.char_grid import Canvas, unstyled
from quizgen.render.char_scale import Room
from quizgen.render.text import plain

NAME = "<b>&'x"
TANGLED = history("A+B@8 AB+C@5 D+ABC@6")


def svg_texts(picture):
    return [element.text for element in etree.fromstring(picture.svg).iter("{*}text")]


def test_a_tree_is_laid_out_in_leaves_and_heights():
    figure = dendrogram(history("A+B@2 AB+C@5"), cut=3, mark=groups("AB C"))
    assert [(s.role, list(s.points), list(s.groups)) for s in drawing_of(figure).strokes()] == [
        ("cut", [(LOW_EDGE, 3), (HIGH_EDGE, 3)], [None]),
        ("branch", [(0, LOW_EDGE), (0, 2), (1, 2), (1, LOW_EDGE)], [0, 0, 0]),
        ("branch", [(0.5, 2), (0.5, 5), (2, 5), (2, LOW_EDGE)], [0, None, 1]),
        ("group", [(0, LOW_EDGE), (1, LOW_EDGE)], [0]),
        ("group", [(2, LOW_EDGE), (2, LOW_EDGE)], [1]),
    ]


def test_a_crossing_never_looks_like_a_junction():
    figure = dendrogram(TANGLED)
    hops = [hop for stroke in drawing_of(figure).strokes() for hop in stroke.hops]
    assert hops == [(1, 6), (2, 6), (3, 6)]
    assert svg.draw(figure).svg.count("a3 3") == 3
    assert "──│───────│───────│──" in plain([figure])


def test_untangling_keeps_the_tree_and_removes_the_crossings():
    tree = untangled(TANGLED)
    assert (tree.order, tree.step_of) == (tuple("DCAB"), TANGLED.step_of)
    assert not any(stroke.hops for stroke in drawing_of(dendrogram(tree)).strokes())


@pytest.mark.parametrize(
    "figure",
    [
        Scatter((Dot(NAME, 1, 2), Dot("B", 5, 4)), "x", "y"),
        Scatter((Dot(NAME, 1, 0), Dot("B", 2, 0)), "x"),
        LinePlot(("p", "q"), ((NAME, (1, 3)), ("B", (2, 0)))),
        Bars(((NAME, 2), ("B", -1)), "Title"),
    ],
)
def test_both_back_ends_show_names_as_typed(figure):
    assert {NAME, "B"} <= set(svg_texts(svg.draw(figure)))
    assert NAME in plain([figure])


def test_a_new_figure_on_known_axes_needs_nothing_of_a_back_end():
    bars = [Stroke("bar", ((1, 0), (3, 0))), Label("value", (3, 0), "wide")]
    drawing = Drawing(RowAxes("Ranges", ["A"], 4), bars)
    canvas = Canvas()
    write_elements(canvas, drawing, write_axes(canvas, drawing, Room(13, 5)))
    assert unstyled(canvas.lines()) == "Ranges\nA  ██ wide"
    assert svg_texts(svg.picture_of(vector.artwork_of(drawing))) == ["Ranges", "A", "wide"]
