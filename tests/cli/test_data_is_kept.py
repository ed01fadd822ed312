"""No command writes over the data that it reads."""

from file_samples import DATA


def test_the_data_file_is_never_written_over(quizgen, tmp_path):
    (tmp_path / "d.txt").write_text("1\n4\n11\n23\n42", "utf-8")
    assert "would replace the data" in quizgen(
        "generate", "--data", "d.txt", "-o", "d.txt", status=2
    )


def test_a_workbook_is_not_written_over_when_a_sheet_is_named(quizgen, tmp_path):
    (tmp_path / "b.ods").write_bytes((DATA / "sheets.ods").read_bytes())
    said = quizgen("solve", "b.ods#Final", "--format", "text", "-o", "b.ods", status=2)
    assert "would replace the data" in said
