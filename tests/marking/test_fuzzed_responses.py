"""A mangled file of responses gets a clear refusal, or works; it never crashes."""

from fuzzing import assert_survives, in_a_file

from quizgen.marking.responses import read_responses


def test_responses(tmp_path):
    read = in_a_file(tmp_path / "r.csv", lambda path: read_responses(path, ["1"]))
    assert_survives(read, ["student,version,q1\nAnn,A,b"])
