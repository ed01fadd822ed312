"""Class lists as they come: every student gets a paper, and nothing else does."""

from pathlib import Path

import pytest

from quizgen.errors import Refusal
from quizgen.exams.roster import read_roster
from quizgen.tables.grid import ReadingOptions

FILES = Path(__file__).parent.parent / "data/files"


def listed(roster):
    return "; ".join(f"{s.name} {s.student_id}".strip() for s in roster.students)


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", **options):
        (tmp_path / "r.csv").write_bytes(text.encode(saved_as))
        return read_roster(tmp_path / "r.csv", ReadingOptions(**options))

    return read


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("blank-names.csv", "Mia Arden; Tom Brook; Eva Cole"),
        ("colon-list.csv", "Mia Arden 101; Tom Brook 102"),
        ("header-as-student.csv", "Aino Koski; Eero Lahti"),
        ("text-named.xls", "Mia Arden 00123; Tom Brook 00456"),
        ("student-number.csv", "Mia Arden 00123; Tom Brook 00456"),
        ("given-names.csv", "Anna Smith 1001; Bob Smith 1002"),
        ("full-name.csv", "Anna Smith 1001; Bob Jones 1002"),
        ("no-heading.csv", "Anna Smith; Bob Last; Carla Diaz; Dan Wu"),
        ("cp1250.csv", "Łukasz Wałęsa; Jiří Dvořák"),
    ],
)
def test_sample_files(name, expected):
    assert listed(read_roster(FILES / name)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "UID,UIN,Name,Role\na@x.example,0041,Ann Lee,Student\nb@x.example,0107,Bo Ng,Student",
        "Student,Name\n0041,Ann Lee\n0107,Bo Ng",
        "Reg. No,Preferred First Name,Family Name(s),Phone\n"
        "0041,Ann,Lee,5550001\n0107,Bo,Ng,5550002",
        "Kennitala;Nafn\n0041;Ann Lee\n0107;Bo Ng",
        "Eiginnafn;Kenninafn;Kennitala\nAnn;Lee;0041\nBo;Ng;0107",
        "0041,Ann,Lee\n0107,Bo,Ng",
        "Autumn intake\nAnn Lee,0041\nBo Ng,0107",
        "Ann Lee\t0041\tBiology\nBo Ng\t0107\tPhysics",
        "Course:,STAT 301\nTerm:,Autumn 2026\n\nName,ID\nAnn Lee,0041\nBo Ng,0107",
        "Student,SIS User ID,Quiz 1\n,,Manual Posting\nPoints Possible,,10\n"
        "Ann Lee,0041,7\nBo Ng,0107,9",
        "Name,ID,Quiz 1\nDue date,,2027-01-04\nMax points,,10\n"
        "Ann Lee,0041,7\nBo Ng,0107,9\nClass average,,8",
        "Name,ID\nAnn Lee,0041\nName,ID\nBo Ng,0107",
        "| # | Name | SID |\n|---|---|---|\n| 1 | Ann Lee | 0041 |\n| 2 | Bo Ng | 0107 |",
        "Roll No,Name of the Candidate,Father's Name\n0041,Ann Lee,Cy Lee\n0107,Bo Ng,Di Ng",
        "Matr.-Nr.;Nachname;Vorname\n0041;Lee;Ann\n0107;Ng;Bo",
        "Name,ID\nSection A\nAnn Lee,0041\nSection B\nBo Ng,0107\nTotal students: 2\n"
        "Printed 4 Jan 2027",
        "Name,ID,Role\nCy Wu,9,Instructor\nAnn Lee,0041,Student\nBo Ng,0107,Student\nDi Fox,8,TA",
        "Name,ID,Section\nAnn Lee,0041,L1\nBo Ng,0107,L1\nAnn Lee,0041,T2",
        "Code,Name,Student No\nST301,Ann Lee,0041\nST301,Bo Ng,0107",
        "1. Ann Lee 0041\n2. Bo Ng 0107",
        "- Ann Lee (0041)\n- Bo Ng (0107)",
        "0041 Ann Lee\n0107 Bo Ng",
    ],
)
def test_other_layouts(read, text):
    assert listed(read(text)) == "Ann Lee 0041; Bo Ng 0107"


@pytest.mark.parametrize(
    "names", [["Max", "Suma", "Sum", "Maxine"], ["Bo", "First", "Sid"], ["Student 1", "Student 2"]]
)
def test_people_whose_names_are_also_words(read, names):
    assert listed(read("\n".join(names))) == "; ".join(names)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("김민수; 이서연; 박지훈", "cp949"),
        ("Ayşe Yılmaz; Çağrı Öztürk", "cp1254"),
        ("Νίκος Παππάς; Ελένη Γεωργίου", "cp1253"),
        ("Иван Петров; Анна Смирнова", "cp1251"),
        ("Søren Bæk; Jörg Müller; François Lefèvre", "cp1252"),
    ],
)
def test_windows_code_pages(read, names, encoding):
    roster = read("name\n" + names.replace("; ", "\n"), encoding)
    assert listed(roster) == names
    assert "--encoding" in roster.account


@pytest.mark.parametrize(
    ("text", "message", "options", "expected"),
    [
        ("Eiginnafn,Kenninafn\nAnn,Lee", "Row 1.*--header", {"header": True}, "Ann Lee"),
        ("Bo,Last\nAnn,Lee", "Row 1.*--no-header", {"header": False}, "Bo Last; Ann Lee"),
        ("Ann Lee\n\nBo\nCy\nDi", "Row 1.*title", {"header": False}, "Ann Lee; Bo; Cy; Di"),
        ("nemandi\nAnn\nBo", "Row 1.*--header", {"header": True}, "Ann; Bo"),
        ("Ann,Marie,Lee\nBo,Tao,Ng", "--names", {"names": "1,3"}, "Ann Lee; Bo Ng"),
        (
            "name,id,q\nHámark,,10\nAnn,0041,7",
            "Row 2.*--header",
            {"header": True},
            "Hámark; Ann 0041",
        ),
    ],
)
def test_two_readings_name_the_option_that_settles_them(read, text, message, options, expected):
    with pytest.raises(Refusal, match=message):
        read(text)
    assert listed(read(text, **options)) == expected


def test_identity_columns_are_kept_as_they_came_and_the_rest_is_reported(read):
    roster = read("OrgDefinedId,Last Name,First Name,Email,Quiz\n#0041,Lee,Ann,a@x.example,7")
    assert roster.students[0].identity == {
        "OrgDefinedId": "#0041",
        "Last Name": "Lee",
        "First Name": "Ann",
        "Email": "a@x.example",
    }
    assert "Left out: 'Quiz'" in roster.account


def test_ids_come_from_one_column(read):
    roster = read("name,ID number,email\nAnn,0041,a@x.example\nBo,,b@x.example")
    assert listed(roster) == "Ann 0041; Bo"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nombre,Primer apellido,Segundo apellido\nAna,Gil,Paz", "Ana Gil Paz"),
        ("Apellido paterno,Apellido materno,Nombres\nGil,Paz,Ana", "Ana Gil Paz"),
        ("Roepnaam;Tussenvoegsel;Achternaam\nJan;van;Dijk\nEva;;Bos", "Jan van Dijk; Eva Bos"),
        ("Ann Lee <a@x.example>; Bo <b@x.example>", "Ann Lee a@x.example; Bo b@x.example"),
        ("Name,ID\nAnn,0041\nMean,0107", "Ann 0041; Mean 0107"),
        (",name,id\n0,Ann,2041.0\n1,Bo,", "Ann 2041; Bo"),
        ("1. Ann Lee\n2. Bo Ng", "Ann Lee; Bo Ng"),
        ("Group 1\nGroup 2", "Group 1; Group 2"),
        ("Name\nSection A\nAnn Lee\nPage Lee\nSection B\nBo Ng", "Ann Lee; Page Lee; Bo Ng"),
    ],
)
def test_names_are_whole_and_only_names(read, text, expected):
    assert listed(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("No,Name,No,Name\n1,Ann,3,Cy\n2,Bo,4,Di", "side by side"),
        ("Name,ID\nAnn,0041\nBo,0041", "Rows 2 and 3 give the ID '0041' to different names"),
        ("Name,ID\nAnn,2.02301E+11\nBo,2.02302E+11", "cut a long number short"),
        ("Ann Lee, Bo Ng", "--transpose"),
    ],
)
def test_lists_that_would_give_wrong_papers_are_refused(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
