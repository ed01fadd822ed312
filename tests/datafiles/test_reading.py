"""Reading points and matrices from users' files."""

from fractions import Fraction
from functools import partial

import pytest
from file_samples import DATA, MATRIX, read_as_file

from quizgen.datafiles.reading import read_dataset
from quizgen.errors import Refusal

POINTS = [[Fraction(3, 2), 2], [3, -4], [5, Fraction(1, 4)]]


@pytest.fixture
def read(tmp_path):
    return partial(read_as_file, tmp_path)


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
