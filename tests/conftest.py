import subprocess
import sys

import pytest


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
