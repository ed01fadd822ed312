"""Writing files so that an interruption leaves no half of one."""

import os
import shutil
import tempfile
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_data_path

from quizgen.errors import Refusal


def data_folder() -> Path:
    return Path(os.environ.get("QUIZGEN_HOME") or user_data_path("quizgen", appauthor=False))


def require_writable(path: Path, *, force: bool, how_to_force: str = "add --force") -> None:
    """Refuse before the work, not after it. Only with `force` may a file's content be replaced."""
    if path.is_dir():
        raise Refusal(f"'{path}' is a folder. Name a file to write.")
    if not path.absolute().parent.is_dir():
        raise Refusal(f"There is no folder '{path.parent}' to write '{path.name}' in.")
    if path.is_file() and path.stat().st_size and not force:
        raise Refusal(
            f"'{path}' exists already, and is left as it is. "
            f"Choose another name, or {how_to_force} to replace it."
        )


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


def require_unused_folder(path: Path) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise Refusal(
            f"'{path}' exists already, and is left as it is. Name a new or an empty folder."
        )


def write_folder(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Fill a new or empty folder with `files`, each a path from it and its content.

    Until the last is ready they wait in a file that has no name, so even a killed process leaves
    nothing behind.
    """
    require_unused_folder(path)
    path = path.resolve()
    nearest = next(folder for folder in (path, *path.parents) if folder.is_dir())
    with tempfile.TemporaryFile(dir=nearest) as spool:
        sizes = [(name, spool.write(content)) for name, content in files]
        spool.seek(0)
        require_unused_folder(path)
        # A folder that exists must stay the same folder: a shell may be standing in it.
        draft = path / "unfinished" if path.exists() else path.with_name(f"{path.name}-unfinished")
        require_absent(draft)
        try:
            for name, size in sizes:
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(spool.read(size))
            for part in list(draft.iterdir()) if draft.parent == path else [draft]:
                part.rename(path if part == draft else path / part.name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def safe_name(text: str) -> str:
    """Letters, digits and hyphens, in any script: safe as part of a file name on any system."""
    composed = unicodedata.normalize("NFC", text)
    # Marks are kept, since they are the vowels of Indic scripts.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in composed)
    return "-".join("".join(kept).split())[:40].strip("-")
