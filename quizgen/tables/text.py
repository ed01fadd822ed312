"""Reading a user's file as bytes or as text."""

import unicodedata
from pathlib import Path

from quizgen.errors import Refusal

LARGEST_FILE = 50_000_000


def tidy(text: str) -> str:
    """On one line, without control characters, which no document can hold."""
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Cannot read '{path}': {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise Refusal(f"{path.name} is over the limit of {LARGEST_FILE // 10**6} MB.")
    return content


def decode(content: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    import chardet

    encoding = encoding or chardet.detect(content, max_bytes=LARGEST_FILE)["encoding"]
    encoding = encoding or "utf-8"
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        raise Refusal(f"There is no encoding '{encoding}'. Try utf-8 or cp1252.") from None
    except UnicodeError:
        raise Refusal(
            f"{name} is not {encoding} text. Name its --encoding, or save it as CSV or xlsx."
        ) from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path.name)[0]
