"""Writing files so that an interruption leaves no half of one."""

import os
import shutil
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from quizgen.errors import Refusal


def data_folder() -> Path:
    return Path(os.environ.get("QUIZGEN_HOME") or user_data_path("quizgen", appauthor=False))


def require_writable(path: Path) -> None:
    """Refuse before the work, not after it."""
    if path.is_dir():
        raise Refusal(f"'{path}' is a folder. Name a file to write.")
    if not path.absolute().parent.is_dir():
        raise Refusal(f"There is no folder '{path.parent}' to write '{path.name}' in.")


def require_absent(*paths: Path) -> None:
    if existing := next(filter(Path.exists, paths), None):
        raise Refusal(f"'{existing}' exists already, and is left as it is. Choose another name.")


def write_whole(path: Path, content: bytes) -> None:
    """Any earlier file stays as it was until the new one is complete."""
    if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
        path.write_bytes(content)
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name[:80]}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise Refusal(f"Cannot write '{path}': {error.strerror}.") from None
    finally:
        if draft.exists():
            draft.unlink()


def write_new(path: Path, text: str) -> None:
    require_absent(path)
    write_whole(path, text.encode())


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A scratch folder that takes the name `path` only once the block has succeeded."""
    if not path.is_dir() or any(path.iterdir()):
        require_absent(path)
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".quizgen-unfinished-", dir=path.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        yield draft
        if path.exists():
            path.rmdir()
        draft.rename(path)


def safe_name(text: str) -> str:
    """Letters, digits and hyphens, in any script: safe as part of a file name on any system."""
    composed = unicodedata.normalize("NFC", text)
    # Marks are kept, since they are the vowels of Indic scripts.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in composed)
    return "-".join("".join(kept).split())[:40].strip("-")
