"""Running Typst: sources to PDF, and pictures to PNG."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import typst

from quizgen.errors import Refusal
from quizgen.render.svg import Picture
from quizgen.render.typst import string

_NO_GLYPH = re.compile(r'the text `"(.*?)"` could not be displayed')


@cache
def _compiler(system_fonts: bool) -> typst.Compiler:
    return typst.Compiler(font_paths=typst.Fonts(include_system_fonts=system_fonts))


def pdf(source: str) -> bytes:
    """Compile Typst source to a PDF that is tagged to PDF/UA-1.

    That standard also makes Typst report a character that it cannot draw.
    System fonts are slow to find and differ between machines, so they come in only when needed.
    """
    for system_fonts in (False, True):
        try:
            compiled: Any = _compiler(system_fonts).compile(source.encode(), pdf_standards=["ua-1"])
        except typst.TypstError as error:
            if not (missing := _NO_GLYPH.search(error.message)):
                raise
        else:
            return bytes(compiled)
    assert missing
    raise _no_font_for(missing[1])


def _no_font_for(escaped: str) -> Refusal:
    spelt = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), escaped)
    codes = " ".join(f"U+{ord(character):04X}" for character in spelt)
    return Refusal(
        f"No font on this computer has the character '{spelt}' ({codes}). "
        "Install one that does, such as a Noto font, or spell the text without it."
    )


def pngs(pictures: Sequence[Picture], pixels_per_inch: int) -> list[bytes]:
    """Each picture as a PNG. They are the pages of one document, so Typst runs only once."""
    if not pictures:
        return []
    pages = "#pagebreak()".join(f"#image(bytes({string(p.svg)}));" for p in pictures)
    source = f"#set page(width: auto, height: auto, margin: 0pt)\n{pages}"
    beyond_bundled = any(character >= "\u0500" and character not in "−…" for character in source)
    images: Any = _compiler(beyond_bundled).compile(
        source.encode(), format="png", ppi=pixels_per_inch
    )
    return list(images) if len(pictures) > 1 else [images]
