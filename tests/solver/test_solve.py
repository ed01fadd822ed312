"""Solving a user's own data."""

import json
import re
from functools import partial

import numpy as np
import pytest
from file_samples import DATA, read_as_file
from scipy.cluster import hierarchy

from quizgen.core.clusters import Partition
from quizgen.datafiles.reading import read_dataset
from quizgen.export.document import PageSetup
from quizgen.export.formats import FORMATS
from quizgen.items.recipe import LINKAGE_NAMES
from quizgen.solver import write_up
from quizgen.solver.solution import pose


@pytest.fixture
def read(tmp_path):
    return partial(read_as_file, tmp_path)


def test_tiny_values_keep_their_figures(read):
    solved = pose(read("name,x,y\nA,0,0\nB,1e-5,2e-5\nC,9e-5,1e-5"), "single")
    text = FORMATS["text"].write(write_up.document(solved, "t", PageSetup())).decode()
    assert "0.0000224" in text
    assert not re.search(r"[=≈] 0\.0+\b", text)


def solved(read, text, *arguments, **options):
    solution = pose(read(text), *arguments, **options)
    words = FORMATS["text"].write(write_up.document(solution, "T", PageSetup())).decode()
    return solution.as_data(), " ".join(words.split())


def test_a_tie_that_changes_the_cut_shows_the_other_answer(read):
    data, words = solved(read, "0\n4\n2\n3", "complete", k=2)
    assert (data["unique"], data["ties"], data["clusters"]) == (
        False,
        [1, 2],
        [["A", "C"], ["B", "D"]],
    )
    assert "just as valid, and gives {A} {B, C, D}" in words


def test_a_harmless_tie_leaves_the_tree_unique_but_not_every_cut(read):
    data, words = solved(read, "0\n1\n10\n11\n16", "complete", k=4)
    assert (data["unique"], data["ties"]) == (True, [1])
    assert "gives {A} {B} {C, D} {E}" in words


def test_where_other_software_differs(read):
    assert (
        "Other software may drop it, and give {A, B} {C} {D}"
        in solved(read, "0\n2\n6\n15", "single", height="4")[1]
    )
    data, words = solved(read, "0,0\n10,0\n5,9\n30,3", "centroid", height="9,5")
    assert (data["inversions"], len(data["clusters"])) == ([2], 4)
    assert "each subtree whose merges are all at or below 9.5" in words
    assert "1369/12" in solved(read, "0\n2\n6\n15", "ward-sse")[1]


@pytest.mark.parametrize("linkage", LINKAGE_NAMES)
def test_larger_and_heavily_tied_data_solve(read, linkage):
    points = np.random.default_rng(0).normal(size=(30, 3)).round(3)
    data, words = solved(read, "\n".join(",".join(map(str, p)) for p in points), linkage, k=3)
    assert all(f"{label} ─" in words for label in data["labels"])
    if linkage not in ("diana", "ward-sse"):
        assert [m["height"] for m in data["merges"]] == pytest.approx(
            hierarchy.linkage(points, linkage)[:, 2]
        )
    assert not solved(read, "\n".join(f"{i % 5},{i // 5}" for i in range(25)), linkage, k=2)[0][
        "unique"
    ]


@pytest.mark.parametrize(
    "case", json.loads((DATA / "published.json").read_text("utf-8")), ids=lambda case: case["id"]
)
def test_published_cases_through_a_file(read, case):
    rows = case.get("points") or case["matrix"]
    header = [
        "name",
        *(case["labels"] if "matrix" in case else (f"f{i}" for i in range(len(rows[0])))),
    ]
    text = "\n".join(
        ",".join(map(str, row))
        for row in (header, *([x, *r] for x, r in zip(case["labels"], rows, strict=True)))
    )
    data, _ = solved(read, text, case["linkage"] or "single", case.get("metric"))
    assert data["unique"] == (case.get("valid_trees", 1) == 1)
    heights = {frozenset(m["left"] + m["right"]): m["height"] for m in data["merges"]}
    for merge in case["published"]["merges"] if data["unique"] else ():
        assert heights[frozenset(merge["members"])] == pytest.approx(merge["height"], abs=1e-5)


def test_solve_writes_each_format(quizgen, tmp_path):
    (tmp_path / "d.csv").write_text("0,0\n1,2\n3,1\n", "utf-8")
    assert json.loads(quizgen("solve", "d.csv", "--json", "--k", 2))["clusters"] == [
        ["A", "B"],
        ["C"],
    ]
    document = write_up.document(
        pose(read_dataset(tmp_path / "d.csv"), "ward"), "Sites", PageSetup()
    )
    for name in ("text", "markdown", "html", "typst"):
        assert "2.2361" in FORMATS[name].write(document).decode()
    assert FORMATS["docx"].write(document).startswith(b"PK")
    quizgen("solve", "d.csv", "-o", "s.pdf")
    assert (tmp_path / "s.pdf").read_bytes().startswith(b"%PDF")
    assert "A is all zeros" in quizgen("solve", "d.csv", "--metric", "cosine", status=2)


def test_the_note_on_a_cut_at_a_merge_allows_for_what_scipy_does(read):
    rng, outcomes = np.random.default_rng(0), set()
    for _ in range(40):
        values = rng.choice(100, size=5, replace=False) / 10
        text = "\n".join(map(str, values))
        whole = pose(read(text), "single")
        if whole.ties or len(set(whole.tree.heights)) < 4:
            continue
        merges = hierarchy.linkage(values[:, None], "single")
        for height in map(float, whole.tree.heights):
            solution = pose(read(text), "single", height=str(height))
            labelling = hierarchy.fcluster(merges, height, "distance")
            theirs = Partition.from_labelling(dict(zip("ABCDE", labelling, strict=True)))
            assert theirs in (solution.clusters, solution.clusters_just_below)
            outcomes.add(theirs == solution.clusters)
    assert outcomes == {True, False}


def test_cutree_is_only_said_to_refuse_an_inverted_tree(read):
    _, words = solved(read, "0,0\n10,0\n5,9\n30,3", "centroid", height="10")
    assert "exactly on a merge" in words
    assert words.count("cutree") == words.count("cutree refuses") == 1


def test_a_cut_on_a_merge_that_is_not_kept_has_no_note(read):
    _, words = solved(read, "0,0\n10,0\n5,9\n30,3", "centroid", height="9")
    assert "exactly on a merge" not in words
