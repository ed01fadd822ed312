"""Data files in the layouts of real programs: read rightly, or refused with what settles them."""

import json
import re
import zipfile
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import zscore

import quizgen as api
from quizgen.core.metrics import METRICS, Distances, standardised
from quizgen.datafiles.reading import read_dataset
from quizgen.errors import Refusal
from quizgen.tables.grid import ReadingOptions

FILES = Path(__file__).parent.parent / "data/files"
PLANTS = [[1, 1], [3, 3], [3, 4], [4, 3], [4, 4], [1, 2]]
THREE = [[2, 3], [4, 4], [9, 5]]
FOUR = [[0, 2, 5, 9], [2, 0, 4, 7], [5, 4, 0, 3], [9, 7, 3, 0]]


@pytest.fixture
def read(tmp_path):
    def read(text, kind=None, **options):
        (tmp_path / "d.csv").write_text(text, "utf-8")
        return read_dataset(tmp_path / "d.csv", kind, ReadingOptions(**options))

    return read


def floats(data):
    return [list(map(float, row)) for row in data.values]


@pytest.mark.parametrize(
    ("name", "form", "labels", "values", "left_out"),
    [
        ("row-counter.csv", "points", "fern/palm/reed/cane/teak/moss", PLANTS, "column 1 (row"),
        ("unnamed-0.csv", "points", "0/1/2/3/4/5", PLANTS, "nothing"),
        ("quoted-spaces.txt", "points", "Ash/Old Birch/Cedar", THREE, "nothing"),
        ("class-column.csv", "points", "A/B/C/D", [[1, 2], [2, 2], [8, 9], [9, 7]], "'kind'"),
        (
            "count-line.phy",
            "matrix",
            "newt/toad/frog",
            [[0, 0.31, 0.72], [0.31, 0, 0.66], [0.72, 0.66, 0]],
            "row 1 (a count)",
        ),
        (
            "print-dist.txt",
            "matrix",
            "1/2/3/4",
            [[0, 2, 5, 9], [2, 0, 4, 7.5], [5, 4, 0, 3], [9, 7.5, 3, 0]],
            "nothing",
        ),
        ("pasted.md", "matrix", "P/Q/R", [[0, 3, 7], [3, 0, 5], [7, 5, 0]], "nothing"),
        ("second-header.csv", "points", "A/B/C", [[1, 2], [2, 2], [8, 9]], "row 2 (units"),
        (
            "first-name-is-a-heading.csv",
            "points",
            "NO/SE/DK/FI",
            [[1, 2], [1, 0], [5, 5], [6, 6]],
            "nothing",
        ),
        (
            "apostrophes.csv",
            "points",
            "Site #3/Côte d'Ivoire/'s-Hertogenbosch",
            [[3.9], [5.8], [8.3]],
            "nothing",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_sample_files(name, form, labels, values, left_out):
    data = read_dataset(FILES / name)
    assert (data.form, "/".join(data.labels), floats(data)) == (form, labels, values)
    assert f"Left out: {left_out}" in data.file.account


@pytest.mark.parametrize(
    "text",
    [
        '"","u","v"\n"1",2,3\n"2",4,4\n"3",9,5',
        '"u" "v"\n"1" 2 3\n"2" 4 4\n"3" 9 5',
        "...1,u,v\n1,2,3\n2,4,4\n3,9,5",
        "Unnamed: 0.1,Unnamed: 0,u,v\n0,0,2,3\n1,1,4,4\n2,2,9,5",
        ",u,v\n0,2,3\n17,4,4\n40,9,5",
        ",0,1\n0,2,3\n1,4,4\n2,9,5",
        "u,v,\n2,3,0\n4,4,1\n9,5,2",
        "Rank,tree,u,v\n1,Ash,2,3\n2,Elm,4,4\n3,Oak,9,5",
        "1,Ash,2,3\n2,Elm,4,4\n3,Oak,9,5",
        "CustomerID,u,v\n17,2,3\n4,4,4\n90,9,5",
        "   u  v\n0  2  3\n1  4  4\n2  9  5\n\n[3 rows x 2 columns]",
        "          u v\nAsh       2 3\nOld Birch 4 4\nCedar     9 5",
        "     [,1] [,2]\n[1,]    2    3\n[2,]    4    4\n[3,]    9    5",
        "```\n| tree | u | v |\n|:--|--:|--:|\n| Ash | 2 | 3 |\n|Elm|4|4|\n|Oak|9|5|\n```",
        "+---+---+\n| u | v |\n+===+===+\n| 2 | 3 |\n| 4 | 4 |\n| 9 | 5 |\n+---+---+",
        "tree\tu\tv\nstring\tcontinuous\tcontinuous\nmeta\t\t\nAsh\t2\t3\nElm\t4\t4\nOak\t9\t5",
        "u,v\ncm,kg\n2,3\n4,4\n9,5",
        "tree,u,v\n(name),(cm),(kg)\nAsh,2,3\nElm,4,4\nOak,9,5",
        "# made in 2026\n# u v\n2 3\n4 4\n9 5",
        "Rows:,3\nYear:,2026\n\nname,u,v\nAsh,2,3\nElm,4,4\nOak,9,5\n\nSource: the 2026 survey",
        "sep=;\ntree;u;v\nAsh;2;3\nElm;4;4\nOak;9;5\nTotal;15;12",
        "tree,u,v,Total\nAsh,2,3,5\nElm,4,4,8\nOak,9,5,14\nMean,5,4,9",
        "u,v,target\n2,3,0\n4,4,0\n9,5,1",
        "2,3,oak\n4,4,oak\n9,5,elm",
        "day,u,v,seen\n2026-01-05,2,3,yes\n2026-01-06,4,4,no\n2026-01-07,9,5,no",
        "tree,u,empty,v\nAsh,2,,3\nElm,4,,4\nOak,9,,5",
        "ID,2,3\nSE,4,4\nNA,9,5",
        "Ash 2,0 3,0\nElm 4,0 4,0\nOak 9,0 5,0",
        "tree,u,v\nAsh,2,3\nElm,4,4\nOak,9,5\n\nMean,5,4\nSD,3.6,1\nMin,2,3\nMax,9,5",
        "tree,u,v\nAsh,2,3\nElm,4,4\nMax,9,5",
        "Gene,0,6\nabl,2,3\nmyc,4,4\nras,9,5",
        "Patient,u,v\n17,2,3\n4,4,4\n90,9,5",
        "S.No,tree,u,v\n1,Ash,2,3\n2,Elm,4,4\n4,Oak,9,5",
        "town,area,u,v\nAsh,02139,2,3\nElm,10001,4,4\nOak,94110,9,5",
        "tree,NO,NO2\nAsh,2,3\nElm,4,4\nOak,9,5",
        "name,a,b\nA,2,3\nB,4,4\nC,9,5",
        "tree,u,v\nAsh,2%,3 cm\nElm,4%,4 cm\nOak,9%,5 cm",
        "tree,day,u,v\nAsh,1 Jan,$2,3\nElm,2 Jan,$4,4\nOak,5 Jan,$9,5",
        "# A tibble: 3 × 3\n  name u v\n  <chr> <dbl> <dbl>\n1 Ash 2 3\n2 Elm 4 4\n3 Oak 9 5",
        "[[2. 3.]\n [4. 4.]\n [9. 5.]]",
        "array([[2, 3],\n       [4, 4],\n       [9, 5]], dtype=int32)",
        "X = [2 3; 4 4; 9 5];",
        "[(2, 3), (4, 4), (9, 5)]",
        "A (2, 3)\nB (4, 4)\nC (9, 5)",
        "P1 = (2,3), P2 = (4,4), P3 = (9,5).",
    ],
)
def test_other_layouts_of_points(read, text):
    assert floats(read(text)) == THREE


@pytest.mark.parametrize(
    "text",
    [
        "4\nA\nB 2\nC 5 4\nD 9 7 3",
        "  A B C\nB 2    \nC 5 4  \nD 9 7 3",
        "  1 2 3 4\n1 0 2 5 9\n2 2 0 4 7\n3 5 4 0 3\n4 9 7 3 0",
        ",0,1,2,3\n0,0,2,5,9\n1,2,0,4,7\n2,5,4,0,3\n3,9,7,3,0",
        "From/to,A,B,C,D\nA,0,2,5,9\nB,2,0,4,7\nC,5,4,0,3\nD,9,7,3,0",
        "A,B,C,D\nA,0,2,5,9\nB,2,0,4,7\nC,5,4,0,3\nD,9,7,3,0",
        ",A,B,C,D\nA,1e-17,2,5,9\nB,2.0000000000000004,0,4,7\nC,5,4,0,3\nD,9,7,3,0",
        "2\n5,4\n9,7,3",
        "from,to,distance\nA,B,2\nA,C,5\nA,D,9\nB,C,4\nB,D,7\nC,D,3",
        "i,j,d\n1,2,2\n1,3,5\n1,4,9\n2,3,4\n2,4,7\n3,4,3",
        ",A,B,C,D\nA,0,2,5,9\nB,2,0,4,7\nC,5,4,0,3\nD,9,7,3,0\nThis is a dissimilarity matrix",
    ],
)
def test_other_layouts_of_distances(read, text):
    data = read(text)
    assert (data.form, data.values) == ("matrix", FOUR)


@pytest.mark.parametrize(
    ("text", "message", "kind", "options", "size"),
    [
        ("X,u,v\n1,2,3\n2,4,4\n3,9,5", "--names 1", None, {"names": "1"}, (3, 2)),
        ("1,2,3\n2,4,4\n3,9,5\n4,1,1", "--columns", None, {"columns": "2,3"}, (4, 2)),
        ("land,2020,2021\nA,1,2\nB,3,4", "--header", None, {"header": True}, (2, 2)),
        ("Dose,10,20\nA,1,2\nB,3,4", "--header", None, {"header": True}, (2, 2)),
        ("A,B,.9\nA,C,.2\nB,C,.3", "--similarity", "similarity", {}, (3, 3)),
        ("Case,7,2\nSmith,1,2\nLi,3,4", "--no-header", None, {"header": False}, (3, 2)),
        ("0,1,2\n.5,1.5,.1\n.2,3.5,4.5", "--header", None, {"header": True}, (2, 3)),
        ("n,u,w\nA,1,5 kg\nB,3,600 g", "--columns", None, {"columns": "u"}, (2, 1)),
        ("n,u,v\nA,1,2\nB,3,4\nC,5,9\nSumma,9,15", "--points", "points", {}, (4, 2)),
        ("0,1,2\n1.1,0,3\n2,3,0", "--points", "points", {}, (3, 3)),
        ("0,0,0,0\n2,0,0,0\n5,4,0,0\n9,7,3,0", "--points", "points", {}, (4, 4)),
        (",A,B,C\nB,.9\nC,.2,.3\nD,.1,.4,.5", "--similarity", "similarity", {}, (4, 4)),
        (
            "gene,a,b,c\n" + "".join(f"g{i % 290},{i},{i % 7},{i % 11}\n" for i in range(300)),
            "--transpose",
            None,
            {"transpose": True},
            (3, 300),
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_two_readings_are_refused_with_the_option_that_settles_them(
    read, text, message, kind, options, size
):
    with pytest.raises(Refusal, match=message):
        read(text)
    assert np.shape(read(text, kind, **options).values) == size


def test_a_line_of_numbers_is_a_feature_and_yes_and_no_are_one_and_zero(read):
    assert floats(read("1, 4, 9")) == [[1], [4], [9]]
    assert floats(read("pet,fur,eggs\ncat,yes,no\nhen,FALSE,TRUE", "points")) == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("   a  ...  z\n0  1  ...  2\n1  3  ...  4", "left some out"),
        ("[[1 2]\n ...\n [3 4]]", "left some out"),
        ("A 2,10\nB 3,5", "separator or a decimal mark"),
        ("from,to,distance\nA,B,2\nB,C,4\nC,D,3", "column C: a value is missing"),
    ],
)
def test_what_cannot_be_read_whole_is_refused(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_numbers_as_bookkeepers_and_other_locales_write_them(read):
    assert floats(read("n;u;v\nA;1.250;(4)\nB;0,5;4-")) == [[1250, -4], [0.5, -4]]
    with pytest.raises(Refusal, match=r"Row 3.*'1\.25' has a '\.'"):
        read("n;u\nA;0,5\nB;1.25")


def test_a_matrix_with_a_typo_names_both_cells():
    with pytest.raises(Refusal, match=r"row A, column 2 is 1, and row B, column 1 is 1\.1"):
        read_dataset(FILES / "matrix-typo.csv")


def rewritten(source, target, part, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name == part else old.read(name))
    return target


def test_a_formula_without_a_value_names_its_cell(tmp_path):
    book, sheet = FILES / "formula-row.xlsx", "xl/worksheets/sheet1.xml"
    with pytest.raises(Refusal, match=r"Row 3, column 1 \(x\).*no stored value"):
        read_dataset(book)

    def holding(value, kind="n"):
        def change(xml):
            return xml.replace("<v />", f"<v>{value}</v>").replace('3"><f>', f'3" t="{kind}"><f>')

        return rewritten(book, tmp_path / "b.xlsx", sheet, change)

    assert read_dataset(holding(2)).values[1] == [2, 2]
    with pytest.raises(Refusal, match=r"Row 3, column 1.*#DIV/0!.*spreadsheet error"):
        read_dataset(holding("#DIV/0!", "e"))
    with pytest.raises(Refusal, match="no stored value"):
        read_dataset(holding(0))  # As XlsxWriter leaves every formula.


def test_an_error_in_an_open_document_names_its_cell(tmp_path):
    error = (
        '<table:table-cell table:formula="of:=1/0" office:value-type="string" '
        'office:string-value=""><text:p>#DIV/0!</text:p></table:table-cell>'
    )
    cell = re.compile(r'<table:table-cell[^>]*office:value="-4[.0]*".*?</table:table-cell>', re.S)
    book = rewritten(
        FILES.parent / "points.ods", tmp_path / "b.ods", "content.xml", lambda x: cell.sub(error, x)
    )
    with pytest.raises(Refusal, match=r"\(B\), column 3.*#DIV/0!"):
        read_dataset(book)


def test_solve_says_what_it_read_and_compares_with_the_classes(quizgen):
    said = quizgen("solve", FILES / "class-column.csv", "--k", 2, stderr=True)
    assert said == (
        "Read class-column.csv: 4 observations (A, B, C, D) with 2 features (length, width). "
        "Left out: 'kind' (not a feature, but offered as the true classes).\n"
    )
    solved = json.loads(quizgen("solve", FILES / "class-column.csv", "--k", 3, "--json"))
    assert (solved["classes"]["C"], solved["rand_index"]) == ("elm", pytest.approx(5 / 6))
    assert "oak  elm" in quizgen("solve", FILES / "class-column.csv", "--k", 2)


def test_the_api_warns_of_what_it_leaves_out():
    with pytest.warns(UserWarning, match="column 1"):
        api.generate("point-distance", data=FILES / "row-counter.csv", count=1)


def test_questions_follow_the_scale_of_the_data():
    (item,) = api.generate("merge-height", data=FILES / "small-distances.csv", count=1, seed=1)
    assert 0.001 < item.answer.value < 0.04
    assert api.grade(item, item.answer.value * 1.02).score == 0
    (item,) = api.generate("standardise", data=FILES / "tiny-values.csv", count=1, seed=1)
    shown = {cell for block in item.question for row in getattr(block, "rows", ()) for cell in row}
    small = {cell for cell in shown if cell.startswith("0.")}
    assert len(small) >= 4
    assert small <= {"0.00001", "0.00004", "0.00014", "0.00006", "0.00012"}


@pytest.mark.parametrize("metric", METRICS)
def test_wide_points_are_measured_exactly(metric):
    rng = np.random.default_rng(0)
    points = rng.integers(-(10**12), 10**12, (5, 150)) * (rng.random((5, 150)) < 0.6)
    exact = [[Fraction(int(x), 10**9) for x in point] for point in points]
    wide = Distances.from_points("ABCDE", exact, metric)
    assert wide("A", "E") == METRICS[metric](exact[0], exact[4])
    name = {"manhattan": "cityblock"}.get(metric, metric)
    expected = pdist(points != 0 if metric == "jaccard" else points / 1e9, name)
    assert list(map(float, wide.within("ABCDE"))) == pytest.approx(expected)


def test_wide_data_are_standardised_and_asked_about(tmp_path):
    points = np.random.default_rng(1).normal(size=(8, 400)).round(3) * np.arange(1, 9)[:, None]
    np.savetxt(tmp_path / "genes.tsv", points, "%.3f", "\t")
    scores = standardised(read_dataset(tmp_path / "genes.tsv").values, "n")
    assert np.array(scores, dtype=float) == pytest.approx(zscore(points), abs=1e-9)
    (item,) = api.generate("merge-height", data=tmp_path / "genes.tsv", count=1, seed=1)
    assert "matrix" in item.given
