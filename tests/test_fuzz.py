"""Mangled input gets a clear refusal, or works; it never crashes."""

import os
from random import Random

import pytest
from samples import item

from quizgen.datafiles.reading import read_dataset
from quizgen.errors import Refusal
from quizgen.exams import blueprint, versions
from quizgen.exams.roster import Student, read_roster
from quizgen.items.build import rebuild
from quizgen.items.catalogue import BrokenFamily
from quizgen.items.grading import grade
from quizgen.marking.responses import read_responses
from quizgen.solver.solution import pose

ROUNDS = int(os.environ.get("QUIZGEN_TEST_FUZZ", 300))
BITS = [
    *"{}()[]|/;,.:=+-*^@#'\" \t\n\\0129eEAabx²½√−%北\x00\u0663",
    "sqrt",
    " and ",
    "1e99",
    "**",
    "999",
    "nan",
    "[[",
    "\r",
]


def mangled(text, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(text))
        end = start + rng.choice((0, 0, 1, 1, 5))
        text = text[:start] + rng.choice([*BITS, "", "", text[start:end] * 3]) + text[end:]
    return text


def survives(function, originals, rounds=ROUNDS):
    rng, refused = Random(1), 0
    for _ in range(rounds):
        text = mangled(rng.choice(originals), rng)
        try:
            function(text)
        except Refusal as refusal:
            assert not isinstance(refusal, BrokenFamily), text
            refused += 1
        except Exception as error:
            pytest.fail(f"{text!r}: {error!r}")
    return refused


@pytest.mark.parametrize(
    "family",
    [
        "merge-height",
        "cost",
        "update-matrix",
        "next-merge",
        "cut-k",
        "redraw",
        "build-tree",
        "nested",
    ],
)
def test_answers(family):
    built = item(family)
    assert survives(
        lambda text: grade(built, text),
        [built.right_text, "A=1 B=2", "(1+2)^2/√8", "{}", ""],
        3 * ROUNDS,
    )


def test_ids():
    assert survives(
        rebuild,
        [item("cut-k").id, "merge-height-3k6m0n6c5s12v3-0000000000+next-merge+merge-height"],
    )


def in_a_file(tmp_path, name, function):
    def run(text):
        (tmp_path / name).write_text(text, "utf-8")
        function(tmp_path / name)

    return run


def test_blueprints(tmp_path):
    lines = (line.partition("#")[0].strip() for line in blueprint.starting_point().splitlines())
    build = in_a_file(
        tmp_path, "b.toml", lambda path: versions.draw(blueprint.load(str(path)), [Student()], "1")
    )
    assert survives(build, ["\n".join(filter(None, lines))])


@pytest.mark.parametrize("kind", [None, "matrix", "similarity"])
def test_data_files(tmp_path, kind):
    files = [
        "name,x,y\nA,1,2\nB,3,4.5\nC,0,1",
        ";A;B;C\nA;0;1,5;2\nB;1,5;0;3\nC;2;3;0",
        "1\n0.5,1\n0.2,0.1,1",
        ",B,C\nA,1,2\nB,,3",
    ]
    assert survives(
        in_a_file(
            tmp_path, "d.csv", lambda path: pose(read_dataset(path, kind), "ward", k=2).as_data()
        ),
        files,
    )


def test_rosters_and_responses(tmp_path):
    assert survives(in_a_file(tmp_path, "r.csv", read_roster), ["name,id\nAnn,1", "Lee, Ann", ""])
    assert survives(
        in_a_file(tmp_path, "r.csv", lambda path: read_responses(path, ["1"])),
        ["student,version,q1\nAnn,A,b"],
    )


def test_files_that_are_not_tables(tmp_path):
    for name in ("d.csv", "d.xlsx", "d.ods"):
        (tmp_path / name).write_bytes(Random(1).randbytes(3000))
        with pytest.raises(Refusal, match=name):
            read_dataset(tmp_path / name)
