"""Heights are drawn to scale, or the figure says that they are not. Labels keep clear."""

import re
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import history

from quizgen.content.figure_layout import drawing_of
from quizgen.content.figures import dendrogram, scatter
from quizgen.core.clusters import Cluster
from quizgen.core.tree import Merge, Tree
from quizgen.render import char_plots, svg, vector
from quizgen.render.artwork import Lettering, Polyline
from quizgen.render.char_grid import unstyled
from quizgen.render.char_scale import Room
from quizgen.render.text import plain
from quizgen.render.vector_labels import box_of

examples = settings(max_examples=60, deadline=None, derandomize=True, database=None)


@st.composite
def trees(draw, lowest=0):
    """Any shape, with heights that may be tied, inverted or very close."""
    labels = "ABCDEFGHIJ"[: draw(st.integers(2, 10))]
    top = draw(st.sampled_from([12, 60, 5000]))
    heights = [Fraction(draw(st.integers(lowest, top)), 100) for _ in labels[1:]]
    clusters, merges = [Cluster([label]) for label in labels], []
    for height in sorted(heights) if draw(st.booleans()) else heights:
        left, right, *clusters = draw(st.permutations(clusters))
        merges.append(Merge(left, right, height))
        clusters.append(merges[-1].members)
    return Tree(tuple(labels), tuple(merges))


def letterings(figure, **options):
    shapes = vector.artwork_of(drawing_of(figure), **options).shapes
    return [shape for shape in shapes if isinstance(shape, Lettering) and shape.text]


def collisions(texts):
    pairs = combinations(texts, 2)
    return [(a.text, b.text) for a, b in pairs if box_of(a).overlaps(box_of(b))]


@examples
@given(trees(), st.booleans(), st.booleans())
def test_in_print_a_merge_is_drawn_in_proportion_to_its_height(tree, sideways, small):
    art = vector.artwork_of(drawing_of(dendrogram(tree, sideways=sideways)), small=small)
    branches = [s for s in art.shapes if isinstance(s, Polyline) and s.pen.square_ends]
    along = 0 if sideways else 1
    # Whichever stems a branch has, its second point is on the bar.
    drawn = [branch.points[1][along] for branch in branches]
    zero, *_ = (
        (s.x if sideways else None)
        for s in art.shapes
        if isinstance(s, Lettering) and s.text == "0"
    )
    pairs = sorted(zip(map(float, tree.heights), drawn, strict=True))
    if zero is not None:
        pairs.insert(0, (0, zero))
    (low, start), (high, end) = pairs[0], pairs[-1]
    for height, position in pairs:
        assert (position - start) * (high - low) == pytest.approx((end - start) * (height - low))


@examples
@given(trees(), st.booleans())
def test_in_print_every_height_has_a_label_of_its_own_on_the_axis(tree, small):
    figure = dendrogram(tree)
    on_axis = [text for text in letterings(figure, small=small) if text.anchor == "end"]
    assert {joint.label for joint in figure.joints} <= {text.text for text in on_axis}
    assert collisions(on_axis) == []


def test_close_heights_are_written_on_their_bars_or_spelt_out():
    figure = dendrogram(history("A+B@440 C+D@441 E+F@900 EF+G@901 AB+CD@1500 ABCD+EFG@2000"))
    texts = [text.text for text in letterings(figure)]
    assert (texts.count("440"), texts.count("441"), texts.count("1500")) == (2, 2, 1)
    assert "{E, F} at 900; {E, F, G} at 901." in " ".join(texts)
    assert collisions(letterings(figure)) == []


@examples
@given(trees(lowest=1), st.integers(5, 40), st.integers(24, 100), st.booleans())
def test_in_characters_a_tree_is_to_scale_or_says_so(tree, rows, width, fill):
    figure = dendrogram(tree)
    drawn = unstyled(char_plots.draw(figure, Room(width, rows, fill=fill)))
    rises = {
        float(label[1]): rise
        for rise, line in enumerate(reversed(drawn.splitlines()))
        if (label := re.match(r" *([\d.]+) ┤", line))
    }
    assert set(rises) == {joint.height for joint in figure.joints}
    if "not to scale" not in drawn:
        per_unit = rises[max(rises)] / max(rises)
        assert all(abs(rise - height * per_unit) <= 0.5001 for height, rise in rises.items())


def test_a_stretched_axis_is_declared_however_little_room_there_is():
    tree = history("A+B@1 AB+C@1.01 ABC+D@90")
    figure = dendrogram(tree, cut=95, mark=tree.cut_k(1))
    assert all("not to scale" in plain([figure], width) for width in (14, 30, 78))


def test_a_coarse_axis_stays_to_scale_by_giving_near_heights_one_row():
    drawn = plain([dendrogram(history("A+B@3.84 C+D@3.88 AB+CD@12"), axis="coarse")])
    assert "≈3.9 ┤ ┌───┴───┐       ┌───┴───┐" in drawn
    assert "not to scale" not in drawn


@examples
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 4)), min_size=2, max_size=8))
def test_no_two_names_of_a_scatter_plot_collide(crowd):
    points = {f"C{number}": point for number, point in enumerate([*crowd, (20, 16)], 1)}
    figure = scatter(points, ("x", "y"))
    assert collisions(letterings(figure)) == []
    assert all(name in svg.draw(figure).svg for name in points)
    for width in (40, 78):
        words = re.findall(r"[\w●]+", plain([figure], width))
        assert all(words.count(name) == 1 for name in points)
