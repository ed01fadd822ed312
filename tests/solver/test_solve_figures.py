"""The tree and the heat map of a solution."""

import base64
import io
import re
import zipfile

import numpy as np
import pytest
from file_samples import read_as_file

from quizgen.content.blocks import Dendrogram
from quizgen.export.document import PageSetup
from quizgen.export.formats import FORMATS
from quizgen.render import svg
from quizgen.render.text import plain
from quizgen.solver import write_up
from quizgen.solver.pictures import heat_map_figure, numbered_clusters, tree_figure
from quizgen.solver.solution import pose

NAMES = [f"site {number}" for number in range(200)]


@pytest.fixture(scope="module")
def largest(tmp_path_factory):
    points = np.random.default_rng(0).normal(size=(200, 2)).round(4)
    rows = (f"{name},{x},{y}" for name, (x, y) in zip(NAMES, points, strict=True))
    data = read_as_file(tmp_path_factory.mktemp("data"), "\n".join(["name,x,y", *rows]))
    solution = pose(data, "average", k=4)
    return solution, write_up.document(solution, "Sites", PageSetup(), heat_map=True)


def names_in(pictures):
    return sorted(re.findall(r">(site \d+)</text>", pictures))


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_every_leaf_is_named_in_characters(largest, format):
    text = FORMATS[format].write(largest[1]).decode()
    assert sorted(re.findall(r"(site \d+) ─", text)) == sorted(NAMES)
    assert sorted(re.findall(r"(site \d+) [█▓▒░·]", text)) == sorted(NAMES)
    assert "not to scale" not in text


def test_every_leaf_is_named_in_print(largest):
    _, document = largest
    assert names_in(FORMATS["typst"].write(document).decode()) == sorted(NAMES)
    tree, _ = re.findall(r'base64,([^"]+)', FORMATS["html"].write(document).decode())
    assert names_in(base64.b64decode(tree).decode()) == sorted(NAMES)
    word = zipfile.ZipFile(io.BytesIO(FORMATS["docx"].write(document)))
    assert sum(name.endswith(".png") for name in word.namelist()) == 5


@pytest.mark.parametrize(("zoom", "count"), [(1, 4), (16 / 11, 6)])
def test_each_part_of_a_long_tree_fits_a_page(largest, zoom, count):
    parts = [picture for picture, _ in svg.draw_for_pages(tree_figure(largest[0]), zoom=zoom)]
    assert len(parts) == count
    assert all(part.width * zoom <= 414 and part.height * zoom <= 610 for part in parts)


def test_the_text_and_both_figures_number_the_clusters_alike(largest):
    solution, _ = largest
    clusters = list(numbered_clusters(solution).values())
    for figure in (tree_figure(solution), heat_map_figure(solution)):
        names = figure.leaves if isinstance(figure, Dendrogram) else figure.names
        assert [set(names[first : last + 1]) for first, last in figure.groups] == clusters


def test_a_heat_map_is_fullest_where_observations_are_nearest(tmp_path):
    solution = pose(read_as_file(tmp_path, "0\n10\n1\n11"), "single", k=2)
    assert plain([heat_map_figure(solution)]).splitlines()[:4] == [
        "1 ┌ A ████····",
        "  └ C ████░░··",
        "2 ┌ B ··░░████",
        "  └ D ····████",
    ]


@pytest.mark.parametrize(
    ("cut", "line"),
    [({"k": 2}, 5), ({"k": 1}, None), ({"height": "2"}, 2), ({"height": "1000"}, None)],
)
def test_the_cut_is_drawn_unless_it_is_far_above_the_tree(tmp_path, cut, line):
    assert tree_figure(pose(read_as_file(tmp_path, "0\n10\n1\n11"), "single", **cut)).cut == line


@pytest.mark.parametrize("count", [3, 12])
def test_observations_that_all_coincide_are_drawn(tmp_path, count):
    rows = [f"{name},1,1" for name in NAMES[:count]]
    solution = pose(read_as_file(tmp_path, "\n".join(["name,x,y", *rows])), "single", k=2)
    document = write_up.document(solution, "Sites", PageSetup(), heat_map=True)
    assert "no line is drawn" in " ".join(FORMATS["text"].write(document).decode().split())
    assert FORMATS["html"].write(document)


def test_a_figure_can_be_written_alone(quizgen, tmp_path):
    (tmp_path / "d.csv").write_text("0,0\n1,2\n3,1\n", "utf-8")
    for name, opening in (("t.svg", b"<svg"), ("t.png", b"\x89PNG"), ("t.pdf", b"%PDF")):
        quizgen("solve", "d.csv", "--figure", "-o", name)
        assert (tmp_path / name).read_bytes().startswith(opening)
    quizgen("solve", "d.csv", "--figure", "--heat-map", "-o", "h.svg")
    assert "distance" in (tmp_path / "h.svg").read_text("utf-8")
    assert ".svg, .png or .pdf" in quizgen("solve", "d.csv", "--figure", status=2)
    assert "--force" in quizgen("solve", "d.csv", "--figure", "-o", "t.svg", status=2)
    assert "no figures" in quizgen("solve", "d.csv", "--heat-map", "--json", status=2)


@pytest.mark.parametrize("unit", ["e-7", "e9"])
def test_very_small_and_very_large_heights_get_an_axis(tmp_path, unit):
    rows = [f"{name},{number**2}{unit}" for number, name in enumerate(NAMES[:12])]
    solution = pose(read_as_file(tmp_path, "\n".join(["name,x", *rows])), "ward-sse", k=2)
    for figure in (tree_figure(solution), heat_map_figure(solution)):
        assert names_in(svg.draw(figure).svg)
        assert "site 11" in plain([figure])
