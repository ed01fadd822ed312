"""A mangled data file gets a clear refusal, or is solved; it never crashes."""

from random import Random

import pytest
from fuzzing import assert_survives, in_a_file

from quizgen.datafiles.reading import read_dataset
from quizgen.errors import Refusal
from quizgen.solver.solution import pose

FILES = [
    "name,x,y\nA,1,2\nB,3,4.5\nC,0,1",
    ";A;B;C\nA;0;1,5;2\nB;1,5;0;3\nC;2;3;0",
    "1\n0.5,1\n0.2,0.1,1",
    ",B,C\nA,1,2\nB,,3",
]


@pytest.mark.parametrize("kind", [None, "matrix", "similarity"])
def test_data_files(tmp_path, kind):
    def solve(path):
        pose(read_dataset(path, kind), "ward", k=2).as_data()

    assert_survives(in_a_file(tmp_path / "d.csv", solve), FILES)


def test_files_that_are_not_tables(tmp_path):
    for name in ("d.csv", "d.xlsx", "d.ods"):
        (tmp_path / name).write_bytes(Random(1).randbytes(3000))
        with pytest.raises(Refusal, match=name):
            read_dataset(tmp_path / name)
