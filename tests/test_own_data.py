"""Users' files: reading them, solving them and asking about them."""

import json
import math
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from samples import FAMILIES
from scipy.cluster import hierarchy
from test_keys import check

import quizgen as api
from quizgen.audit.checks import faults, slow_faults
from quizgen.datafiles.reading import read_dataset
from quizgen.errors import Refusal
from quizgen.export.document import PageSetup
from quizgen.export.formats import FORMATS
from quizgen.items import catalogue
from quizgen.items.build import rebuild
from quizgen.items.recipe import LINKAGE_NAMES
from quizgen.items.selection import Selection, stream
from quizgen.render.text import plain
from quizgen.scenarios.own_data import dataset
from quizgen.solver import write_up
from quizgen.solver.solution import pose

DATA = Path(__file__).parent / "data"
POINTS = [[Fraction(3, 2), 2], [3, -4], [5, Fraction(1, 4)]]
MATRIX = [[0, 2, 5, 9], [2, 0, 4, 7], [5, 4, 0, 3], [9, 7, 3, 0]]
NAMES = ("Washington, D.C.", "Korea (South)", "北京", "a:b @ c", "Stoke at Trent", "Zoë", "<b>")


@pytest.fixture
def read(tmp_path):
    def read(text, kind=None, encoding="utf-8"):
        (tmp_path / "d.csv").write_bytes(text.encode(encoding))
        return read_dataset(tmp_path / "d.csv", kind)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name,x,y\nZoë,1.5,2\nB,3,-4\nC,5,0.25\n", "utf-8"),
        ("name;x;y\r\nZoë;1,5;2\r\nB;3;-4\r\nC;5;0,25\r\n", "cp1252"),
        ("Zoë\t3/2\t2\nB\t3\t−4\nC\t5\t1/4", "utf-16"),
        ("My data, 2027\n\n,x,y,\nZoë, 1.5, 2,\n,,,\nB,3,-4,\nC,5,2.5e-1,\n", "utf-8-sig"),
        ('"x","y"\n"Zoë",1.5,2\n"B",3,-4\n"C",5,.25\n', "utf-8"),
        ("x,,y,city\n1.5,,2,Zoë\n3,,-4,B\n5,,0.25,C\n", "utf-8"),
        ("Zoë 1.5 2\nB   3 -4\nC   5 0.25\n", "utf-8"),
        ("name,id,x,y\nZoë,31,1.5,2\nB,7,3,-4\nC,12,5,0.25\n", "utf-8"),
        ("name,2020,2021\nZoë,1.5,2\nB,3,-4\nC,5,0.25\n", "utf-8"),
    ],
)
def test_points_as_people_save_them(read, text, encoding):
    data = read(text, encoding=encoding)
    assert (data.labels, data.values) == (("Zoë", "B", "C"), POINTS)


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_spreadsheets(suffix):
    data = read_dataset(DATA / f"points.{suffix}")
    assert (data.labels, data.values) == (("Zoë", "B", "C"), POINTS)


def test_one_of_several_sheets_must_be_named():
    with pytest.raises(Refusal, match=r"several sheets: Draft, Final.*sheets.ods#Draft"):
        read_dataset(DATA / "sheets.ods")
    with pytest.raises(Refusal, match="no sheet 'Last'"):
        read_dataset(DATA / "sheets.ods#Last")
    assert read_dataset(DATA / "sheets.ods#final").values == [[1], [5]]


def test_tiny_values_keep_their_figures(read):
    solved = pose(read("name,x,y\nA,0,0\nB,1e-5,2e-5\nC,9e-5,1e-5"), "single")
    text = FORMATS["text"].write(write_up.document(solved, "t", PageSetup())).decode()
    assert "0.0000224" in text
    assert not re.search(r"[=≈] 0\.0+\b", text)


def test_numbers_are_names_only_under_a_heading_that_says_so(read):
    assert read("ID,x\n7,1\n8,2\n9,4\n").labels == ("7", "8", "9")
    assert read("w,x\n7,1\n8,2\n9,4\n").values == [[7, 1], [8, 2], [9, 4]]
    assert read("Student,x\n101,1\n205,2\n309,4\n").labels == ("101", "205", "309")
    assert read("x,y\n1,5\n2,2\n3,4\n").values == [[1, 5], [2, 2], [3, 4]]
    assert read("Plot,y\n1,5\n2,2\n3,4\n", "points").values == [[1, 5], [2, 2], [3, 4]]
    assert read("0\n2\n6\n").values == [[0], [2], [6]]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (",A,B,C,D\nA,0,2,5,9\nB,2,0,4,7\nC,5,4,0,3\nD,9,7,3,0", None),
        (",D,B,C,A\nA,9,2,5,0\nB,7,0,4,2\nC,3,4,0,5\nD,0,7,3,9", None),
        ("0,2,5,9\n2,0,4,7\n5,4,0,3\n9,7,3,0", "matrix"),
        ("A,B,C,D\n0,2,5,9\n2,0,4,7\n5,4,0,3\n9,7,3,0", "matrix"),
        ("0\n2,0\n5,4,0\n9,7,3,0", None),
        ("2\n5,4\n9,7,3", "matrix"),
        (",A,B,C\nB,2\nC,5,4\nD,9,7,3", "matrix"),
        (",A,B,C,D\nA\nB,2\nC,5,4\nD,9,7,3", "matrix"),
        ("A\nB,2\nC,5,4\nD,9,7,3", "matrix"),
        (",A,B,C,D\nA,0,2,5,9\nB,,0,4,7\nC,,,0,3\nD,,,,0", None),
        (",B,C,D\nA,2,5,9\nB,,4,7\nC,,,3", "matrix"),
        (",A,B,C,D\nA,-,2,5,9\nB,2,-,4,7\nC,5,4,-,3\nD,9,7,3,-", "matrix"),
        ("0,2,5,9\n0,4,7\n0,3\n0", "matrix"),
    ],
)
def test_full_and_triangular_matrices(read, text, kind):
    data = read(text, kind)
    assert (data.form, data.labels, data.values) == ("matrix", tuple("ABCD"), MATRIX)


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("0,2,3\n2,0,1\n3,1,0", None, "--matrix"),
        ("name,x,y\nA,1,2\nB,,3\nC,4,5", None, r"Row 3 \(B\), column 2 \(x\): a value is missing"),
        ("name,x,y\nA,1,2\nB,3\nC,4,5", None, r"Row 3 \(B\), column 3"),
        (
            "name,x,y\nA,n/a,?\nB,3,1\nC,4,5",
            None,
            r"Row 2 \(A\), column 2 \(x\): 'n/a' is not a number",
        ),
        ("name,x\nA,abc\nB,3\nC,4", None, r"Row 2 \(A\)"),
        ("x,y\nNA,NA\n3,1\n4,5", None, "Row 2"),
        ("name,x\nA,1\na,2", None, "more than once"),
        ("0,2,3\n2,0,1\n4,1,0", "matrix", "row A, column C is 3, but row C, column A is 4"),
        ("0,2,3\n2,0,\n3,1,0", "matrix", "Row B, column C: a value is missing"),
        ('name,x\nA,"1,234"\nB,5', None, "could be 1234 or 1.234"),
        ("Ort;x\nKöln;1.084\nBonn;331", None, "could be 1084 or 1,084"),
        (",B%1,2\nB,  ", None, "No column of numbers"),
        ("Plot,y\n1,5\n2,2\n3,4", None, "only counts the rows"),
        ("name,x\nA,1/2024\nB,3/2024", None, "looks like a date"),
        ("Ort;x\nKöln;1\nBonn;3\nSumme;9", None, "looks like a summary"),
        ("land,2020,2021\nA,1,2\nB,3,4", None, "header of years"),
        ("x\n1,5\n2,5\n7,25", None, "decimal commas"),
        ("\n".join(map(str, range(201))), None, "2 to 200"),
        (",A,B\nA,0,1\nB,1,0\nTotal,1,3", None, "looks like a summary"),
        ("", None, "empty"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_bad_data_are_refused_by_place(read, text, kind, message):
    with pytest.raises(Refusal, match=message):
        read(text, kind)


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
        "scikit-learn and SciPy's cut_tree do not, and give {A, B} {C} {D}"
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
    assert "Only the last 15 merges are drawn" in words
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


@pytest.mark.parametrize("form", ["points", "similarity"])
@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_asks_fairly_about_own_data_or_says_why(read, family, form):
    points = [(1, 2.5), (2, 7), (9, 3), (14.25, 11), (6, 17), (20, 1), (31, 22)]
    data = read("\n".join(f"{name}\t{x}\t{y}" for name, (x, y) in zip(NAMES, points, strict=True)))
    if form == "similarity":
        rows = [[1 - Fraction(round(math.dist(p, q) * 2), 100) for q in points] for p in points]
        data = dataset(form, list(NAMES), rows, [])
    try:
        built = next(stream(Selection(families=[family], count=1, seed="1", data=data)))
    except Refusal as refusal:
        assert not isinstance(refusal, catalogue.BrokenFamily)
        assert family in str(refusal)
        assert family not in ("cut-k", "merge-height", "build-tree", "redraw", "silhouette")
        return
    check(built)
    assert "similarity" not in built.given or "1 − similarity" in plain(built.question, 999)
    assert set(built.given["labels"]) <= set(NAMES)
    assert [*faults(built), *slow_faults(built)] == []
    assert rebuild(built.id, data) == built
    with pytest.raises(Refusal, match="--data"):
        rebuild(built.id)


def test_the_api_agrees_with_scipy_both_ways():
    points = np.random.default_rng(1).normal(size=(9, 2))
    z = hierarchy.linkage(points, "ward")
    assert api.to_scipy(api.cluster(points, "ward")) == pytest.approx(z)
    assert api.to_scipy(api.from_scipy(z)) == pytest.approx(z)
    assert api.cluster([0.1, 0.2, 0.3]).ties == (1,)
    assert api.cluster(points)._repr_svg_().startswith("<svg")
    assert "<details>" in api.generate(count=1)[0]._repr_html_()
    for bad in ([[1, 2], [3]], [[1, float("nan")], [2, 3]], MATRIX, [1]):
        with pytest.raises(api.Refusal):
            api.cluster(bad)


@pytest.mark.parametrize(
    "call", [lambda t: t.join("A", "Z"), lambda t: t.cut_k(9), lambda t: t.after(-1)]
)
def test_the_api_refuses_what_a_tree_does_not_have(call):
    with pytest.raises(Refusal):
        call(api.cluster([0, 2, 6, 15]))


def test_a_float_height_means_what_it_prints_as():
    assert len(api.cluster([0.1, 0.4, 2]).cut_height(0.3)) == 2
    tree = api.cluster([[0, 0], [1, 2], [9, 9], [9, 12]], "average")
    assert [len(tree.cut_height(float(height))) for height in tree.heights] == [3, 2, 1]


def test_the_data_file_is_never_written_over(quizgen, tmp_path):
    (tmp_path / "d.txt").write_text("1\n4\n11\n23\n42", "utf-8")
    assert "would replace the data" in quizgen(
        "generate", "--data", "d.txt", "-o", "d.txt", status=2
    )


def test_a_workbook_is_not_written_over_when_a_sheet_is_named(quizgen, tmp_path):
    (tmp_path / "b.ods").write_bytes((DATA / "sheets.ods").read_bytes())
    said = quizgen("solve", "b.ods#Final", "--format", "text", "-o", "b.ods", status=2)
    assert "would replace the data" in said
