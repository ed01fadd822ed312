"""A mangled blueprint or roster gets a clear refusal, or works; it never crashes."""

from fuzzing import assert_survives, in_a_file

from quizgen.exams import blueprint, versions
from quizgen.exams.roster import Student, read_roster


def test_blueprints(tmp_path):
    def build(path):
        versions.draw(blueprint.load(str(path)), [Student()], "1")

    lines = (line.partition("#")[0].strip() for line in blueprint.starting_point().splitlines())
    assert_survives(in_a_file(tmp_path / "b.toml", build), ["\n".join(filter(None, lines))])


def test_rosters(tmp_path):
    assert_survives(in_a_file(tmp_path / "r.csv", read_roster), ["name,id\nAnn,1", "Lee, Ann", ""])
