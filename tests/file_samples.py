"""Users' files, for tests."""

from pathlib import Path

from quizgen.datafiles.reading import read_dataset

DATA = Path(__file__).parent / "data"
MATRIX = [[0, 2, 5, 9], [2, 0, 4, 7], [5, 4, 0, 3], [9, 7, 3, 0]]


def written(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / name


def read_as_file(tmp_path, text, kind=None, encoding="utf-8"):
    """The dataset in `text`, which is saved as d.csv."""
    (tmp_path / "d.csv").write_bytes(text.encode(encoding))
    return read_dataset(tmp_path / "d.csv", kind)
