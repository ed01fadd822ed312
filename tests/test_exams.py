"""Blueprints, rosters, exam folders and marking."""

import csv
import json
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest
from pypdfium2 import PdfDocument
from scipy.stats import pointbiserialr

from quizgen.errors import Refusal
from quizgen.exams import blueprint, exam, versions
from quizgen.exams.job import ExamJob
from quizgen.exams.roster import Student, read_roster
from quizgen.export.formats import FORMATS, BankFormat
from quizgen.items.build import identity, rebuild
from quizgen.marking import statistics
from quizgen.marking.results import Marking

SIX_PARTS = (
    '["cut-height", "join-height", "redraw", "count-orders", "closest-in-tree", "valid-order"]'
)
PLAN = f"""title = "#x *y*"
[[questions]]
family = "merge-height"
points = 2
[[questions]]
family = "cut-k"
choices = 4
[[questions]]
parts = {SIX_PARTS}
level = 2
points = 1
"""


def written(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / name


def drawn(name, count=4):
    built = versions.draw(blueprint.load(str(name)), [Student()] * count, "seed")
    return [exam.decode_version(version) for version in built.versions]


@pytest.mark.parametrize("name", [*blueprint.built_in(), "starter"])
def test_versions_differ_only_in_their_data(name, tmp_path):
    papers = drawn(
        written(tmp_path, "s.toml", blueprint.starting_point()) if name == "starter" else name, 6
    )
    tasks = [list(paper.tasks()) for paper in papers]
    for same in zip(*tasks, strict=True):
        givens = [task.item.given for task in same]
        assert len({(t.item.family, t.item.level, t.points) for t in same}) == 1
        assert (
            len(
                {
                    (len(g.get("labels", ())), g.get("linkage"), g.get("metric"), "matrix" in g)
                    for g in givens
                }
            )
            == 1
        )
        assert rebuild(same[0].item.id) == same[0].item
    assert len({identity(task.item) for paper in tasks for task in paper}) == 6 * len(tasks[0])


def test_parts_share_a_dataset_and_give_nothing_away(tmp_path):
    plan = written(
        tmp_path, "p.toml", '[[questions]]\nparts = ["next-merge", "update-matrix"]\nlevel = 2'
    )
    for paper in drawn(plan, 12):
        first, second = paper.questions[0].items
        assert all(
            first.given[name] == second.given[name] for name in first.given if name != "step"
        )
        assert second.given["step"] < first.given["step"]


def test_same_data_shuffles_questions_and_options(tmp_path):
    plan = written(
        tmp_path,
        "p.toml",
        'same_data = true\n[[questions]]\ntopic = "leaf-order"\ncount = 4\nchoices = 4',
    )
    papers = [sorted(paper.tasks(), key=lambda task: task.slot) for paper in drawn(plan, 6)]
    for same in zip(*papers, strict=True):
        assert (
            len({(identity(t.item), frozenset(o.body for o in t.item.options)) for t in same}) == 1
        )
    assert len({tuple(task.label for task in paper) for paper in papers}) > 1
    assert len({tuple(task.item.right_text for task in paper) for paper in papers}) > 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "x"', "Did you mean 'title'"),
        ("title = x", "line 1"),
        ('title = "x"', "no questions"),
        (
            '[[questions]]\nfamily = "cut-k"\n[[questions]]\nfamily = "cut-hight"',
            r"\[\[questions\]\] 2: .*'cut-height'",
        ),
        ('[[questions]]\nfamily = "cut-k"\nlevel = "hard"', "'level' must be a whole number"),
        ('[[questions]]\nfamily = "cut-k"\npoints = -1', "above 0"),
        ('[[questions]]\nfamily = "cut-k"\ncount = 500', "at most 100"),
        ("[[questions]]\ncount = 2", "either 'parts'"),
        ('[[questions]]\nparts = ["cut-k", "merge-height"]', "shows the tree"),
        ('[[questions]]\nparts = ["cut-k", "cost"]', "makes up its own"),
        ('[[questions]]\nfamily = "cut-k"\ndata = "none.csv"', "Cannot read"),
    ],
)
def test_a_faulty_blueprint_is_refused_with_its_place(tmp_path, text, message):
    with pytest.raises(Refusal, match=f"p.toml.*{message}"):
        drawn(written(tmp_path, "p.toml", text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Lee\n\nBo Ng\n", [("Ann Lee", ""), ("Bo Ng", "")]),
        ("Lee, Ann\nNg, Bo\n", [("Lee, Ann", ""), ("Ng, Bo", "")]),
        (
            "Student,ID,SIS User ID,Section\n    Points "
            'Possible,,,\n"Lee, Ann",7,0042,A\n"Student, Test",9,,A\n',
            [("Lee, Ann", "0042")],
        ),
        (
            "Class list\nFirst name;Last name;ID number;Email address\nAnn;Lee;;a@x.example\n",
            [("Ann Lee", "a@x.example")],
        ),
        ("OrgDefinedId\tLast Name\tFirst Name\n#17\tLee\tAnn\n", [("Ann Lee", "17")]),
        ("Name,Surname\nAnn,Lee\nAnn Ng,Ng\n", [("Ann Lee", ""), ("Ann Ng", "")]),
        ("Name;Vorname;Matrikelnummer\nMüller;Jörg;41\n", [("Jörg Müller", "41")]),
        ("No,Name\n1,Bo\n2,Suma\n,Total: 2\n", [("Bo", ""), ("Suma", "")]),
        ("First name,Last name\nAli,Ben Ali\n", [("Ali Ben Ali", "")]),
        ("Nom;Prénom;Groupe\nRoux;Zoé;2\n", [("Zoé Roux", "")]),
        ("Name\nLee, Ann\nLee, Bo\nTotal: 2\n", [("Lee, Ann", ""), ("Lee, Bo", "")]),
    ],
)
def test_rosters_as_they_come(tmp_path, text, expected):
    students = read_roster(written(tmp_path, "r.csv", text)).students
    assert [(student.name, student.student_id) for student in students] == expected


def test_no_statement_comes_twice_on_a_paper():
    for paper in drawn("srm", 12):
        shown = [s["id"] for task in paper.tasks() for s in task.item.given.get("statements", ())]
        assert len({name.rpartition("-")[0] for name in shown}) == len(shown) == 15


def test_a_title_above_bare_names_gets_no_paper(tmp_path):
    with pytest.raises(Refusal, match=r"Row 1 .* may be a title"):
        read_roster(written(tmp_path, "r.csv", "STAT 301, autumn\nAnn Lee\nBo Ng\n"))


def test_questions_on_the_same_data_do_not_give_each_other_away(tmp_path):
    written(tmp_path, "d.csv", "\n".join(map(str, (1, 4, 11, 23, 42, 71, 113, 170))))
    line = '[[questions]]\nfamily = "{}"\ndata = "d.csv"\nlinkage = "average"\nsize = {}\n'
    plan = line.format("merge-height", 5) + line.format("cut-k", 5)
    for paper in drawn(written(tmp_path, "p.toml", plan), 30):
        worked, shown = (task.item for task in paper.tasks())
        assert all(abs(m["height"] - worked.answer.value) > 0.01 for m in shown.given["merges"])
    plan = line.format("merge-height", 8) + line.format("cut-k", 8)
    with pytest.raises(Refusal, match="give each other away"):
        drawn(written(tmp_path, "p.toml", plan))


def test_a_pdf_exam_is_secret_padded_and_never_overwritten(quizgen, tmp_path):
    written(tmp_path, "p.toml", PLAN)
    written(tmp_path, "r.csv", "name\n../a\n<b>\nAnn\nAnn\n=1+1\n")
    quizgen("exam", "p.toml", "--roster", "r.csv", "-o", "e")
    stored = json.loads((tmp_path / "e/instructor/exam.json").read_text("utf-8"))
    secrets = [
        stored["seed"],
        "Method",
        *(i["id"] for v in stored["versions"] for q in v["questions"] for i in q["items"]),
    ]
    combined = tmp_path / "e/papers/all-double-sided.pdf"
    papers = [PdfDocument(path) for path in combined.parent.iterdir() if path != combined]
    assert len(PdfDocument(combined)) == sum(len(paper) + len(paper) % 2 for paper in papers)
    texts = [[page.get_textpage().get_text_range() for page in paper] for paper in papers]
    assert sorted(text[0].split("Name: ")[1].split()[0] for text in texts) == [
        "../a",
        "<b>",
        "=1+1",
        "Ann",
        "Ann",
    ]
    for text in texts:
        assert text[0].startswith("#x *y*")
        assert all(
            f"Page {i} of {len(text)}" in page and "Version " in page
            for i, page in enumerate(text, 1)
        )
        assert not any(secret in "".join(text) for secret in secrets)
    assert "'=1+1" in (tmp_path / "e/instructor/responses.csv").read_text("utf-8")
    assert "exists already" in quizgen("exam", "srm", "--versions", 1, "-o", "e", status=2)


def test_an_interrupted_build_leaves_nothing(tmp_path):
    ticks = [None] * 3
    with pytest.raises(IndexError):
        ExamJob.prepare("srm", 2).fill(tmp_path / "e", FORMATS["html"], ticks.pop)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "pdf"])
def test_exam_json_alone_reprints_in_any_format(tmp_path, name):
    source = Path(__file__).parent / "data/format-1/exam.json"
    ExamJob.prepare(str(source)).fill(tmp_path / "e", FORMATS[name])
    format = FORMATS[name]
    assert len(list(tmp_path.glob("e/papers/*"))) == (
        0 if isinstance(format, BankFormat) or name == "json" else 2
    )
    assert json.loads((tmp_path / "e/instructor/exam.json").read_bytes()) == json.loads(
        source.read_bytes()
    )
    assert (tmp_path / f"e/instructor/{name}{format.suffix}").exists() == isinstance(
        format, BankFormat
    )


@pytest.fixture
def sat(tmp_path):
    """An exam with a roster, and rows of right answers."""
    roster = written(tmp_path, "r.csv", "name\nAnn\nAnn\nBo\n007\n=Cy\n")
    ExamJob.prepare(str(written(tmp_path, "p.toml", PLAN)), roster=roster, seed="1").fill(
        tmp_path / "e", FORMATS["json"]
    )
    papers = map(exam.decode_version, exam.load(tmp_path / "e/instructor/exam.json").versions)
    return [
        [paper.student, paper.code, *(task.item.right_text for task in paper.tasks())]
        for paper in papers
    ]


def marked(tmp_path, rows):
    header = (tmp_path / "e/instructor/responses.csv").read_text("utf-8").splitlines()[0].split(",")
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["Marks"], header, *rows])
    marking = Marking(tmp_path / "e")
    marking.add([tmp_path / "in.csv"])
    summary = "\n".join(marking.mark(FORMATS["html"], lambda *_: nullcontext(lambda: None)))
    with (tmp_path / "e/instructor/scores.csv").open(encoding="utf-8-sig") as file:
        return summary, list(csv.DictReader(file))


def test_right_answers_earn_exactly_full_marks(tmp_path, sat):
    sat[3][0], sat[2][1] = "7", sat[2][1].lower()
    summary, scores = marked(tmp_path, sat)
    assert "attention" not in summary
    assert [(row["student"], row["total"]) for row in scores] == [
        (name, "4") for name in ("Ann", "Ann", "Bo", "007", "'=Cy")
    ]


def test_scores_carry_the_rosters_numbers(tmp_path):
    roster = written(tmp_path, "r.csv", "name,id\nLi Wei,0041\nLi Wei,0107\n")
    ExamJob.prepare(str(written(tmp_path, "p.toml", PLAN)), roster=roster).fill(
        tmp_path / "e", FORMATS["json"]
    )
    _, *rows = csv.reader((tmp_path / "e/instructor/responses.csv").read_text("utf-8").splitlines())
    assert [row["student_id"] for row in marked(tmp_path, rows[::-1])[1]] == ["0107", "0041"]


def test_problems_are_listed_and_never_silently_zero(tmp_path, sat):
    sat[0][2], sat[1][2], sat[2][1], sat[3][2] = "01/02/27", "", "ZZZ", "points: 1.5"
    summary, scores = marked(tmp_path, [*sat[:4], sat[3]])
    assert [row["total"] for row in scores] == ["", "2", "", "3.5", "3.5"]
    for words in (
        "Row 3 (Ann): q1 is unreadable",
        "made a date",
        "'ZZZ' is unknown",
        "repeated, in rows 6, 7",
        "=Cy (version",
    ):
        assert words in summary
    report = (tmp_path / "e/instructor/report.html").read_text("utf-8")
    assert "that takes 15 students, and there are 3" in report


def test_marking_again_replaces_old_sheets_and_keeps_other_files(tmp_path, sat):
    marked(tmp_path, sat)
    written(tmp_path, "e/instructor/feedback/mine.html", "")
    _, scores = marked(tmp_path, sat[:2])
    assert len(scores) == 2
    assert len(list(tmp_path.glob("e/instructor/feedback/*.html"))) == 3


def test_the_report_names_the_mistakes_and_a_harder_version(tmp_path, sat):
    mistake = next(
        exam.decode_version(exam.load(tmp_path / "e/instructor/exam.json").versions[1]).tasks()
    ).item.mistakes[0]
    sat[1][2] = mistake.text
    marked(tmp_path, [[f"s{i}", *sat[i % 2][1:]] for i in range(20)])
    report = (tmp_path / "e/instructor/report.html").read_text("utf-8")
    for words in (
        mistake.neutral_name,
        f"Version {sat[1][1]} seems",
        "quizgen generate --family merge-height",
        "Cronbach",
    ):
        assert words in report


def test_statistics_match_their_definitions():
    points = (np.random.default_rng(0).random((40, 5)) < np.linspace(0.2, 0.9, 40)[:, None]).astype(
        float
    )
    assert statistics.point_biserial(points, 0) == pytest.approx(
        pointbiserialr(points[:, 0], points[:, 1:].sum(axis=1))[0]
    )
    covariance = np.cov(points.T)
    assert statistics.reliability(points) == pytest.approx(
        25 * covariance[~np.eye(5, dtype=bool)].mean() / covariance.sum()
    )
    assert statistics.chance_of_version_gaps(points.sum(axis=1), ["A", "B"] * 20) > 0.2
