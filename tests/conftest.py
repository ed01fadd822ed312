import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def pytest_sessionstart(session):
    """Commands run away from the checkout, so an installed copy would be tested in its place."""
    if hasattr(session.config, "workerinput") or not (ROOT / "question_templates").is_dir():
        return
    probe = "import quizgen.tui, quizgen.question_templates as t; print(t.__file__)"
    with tempfile.TemporaryDirectory() as elsewhere:
        command = [sys.executable, "-c", probe]
        found = subprocess.run(command, capture_output=True, text=True, cwd=elsewhere).stdout
    if Path(found.strip()).resolve().parent.parent != ROOT:
        advice = 'Install this checkout with: python -m pip install -e ".[test]"'
        pytest.exit(f"The installed quizgen is another copy. {advice}", returncode=1)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("QUIZGEN_HOME", str(folder))
    return folder


@pytest.fixture
def quizgen(tmp_path):
    """Runs the real command, in an empty folder."""

    def run(*arguments, stdin="", status=0, env=None, stderr=False):
        command = [sys.executable, "-m", "quizgen", *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, env=env
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done.stderr if status == 2 or stderr else done.stdout

    return run
