"""What the bank formats share: which answers they can grade, their HTML, and their pictures.

Each format's module has `question(parts, points, pictures)`, which gives one question's source,
and `package(title, pools)`, which gives the file.
"""

import importlib
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from io import BytesIO
from typing import NamedTuple

from quizgen.answers import NumberKey
from quizgen.answers.number import working_advice
from quizgen.content.blocks import Paragraph, Strong
from quizgen.export.entries import shared_stem
from quizgen.export.formats import Format
from quizgen.export.text import answer_blocks
from quizgen.items.item import Item, Option
from quizgen.items.recipe import digest
from quizgen.items.workers import in_order
from quizgen.render.html import Html
from quizgen.render.svg import Picture

# An LMS would mark some right answers of these kinds wrong: it compares group names, holds one
# order, and cannot follow a slip through. They go as multiple choice, in every format.
NOT_GRADABLE = ("partition", "cluster", "order", "history", "numbers")
CHOICES = 5
_BATCH = 50


class Pictures(dict[str, Picture]):
    """The pictures that some HTML refers to, by file name. A name is a hash of the drawing."""

    def html(self, prefix: str, suffix: str, table_attributes: str = "") -> Html:
        def source(picture: Picture) -> str:
            name = f"figure-{digest(picture.svg, 14)}{suffix}"
            self[name] = picture
            return prefix + name

        return Html(source, mathml=False, table_attributes=table_attributes)


class Variant(NamedTuple):
    source: bytes  # Half the size of the text, which counts in a large bank.
    pictures: Pictures


class Pool(NamedTuple):
    """Each student draws one of the variants."""

    name: str
    points: float
    variants: list[Variant]


def gradable(
    format: Format, items: Sequence[Item], as_choices: Sequence[Item | None]
) -> list[Item]:
    """The form of each part that this format can mark."""
    if not format.grades:
        return list(items)
    # Canvas has only drop-downs for a question in parts.
    all_choices = bool(items[1:]) and format.name == "canvas"
    all_choices |= any(
        form and form.given != item.given for item, form in zip(items, as_choices, strict=True)
    )
    return [
        form if form and (all_choices or item.answer.kind in NOT_GRADABLE) else item
        for item, form in zip(items, as_choices, strict=True)
    ]


def variant(format: Format, parts: Sequence[Item], points: float) -> Variant:
    pictures = Pictures()
    module = importlib.import_module(f"quizgen.export.{format.writer}")
    return Variant(module.question(parts, points, pictures).encode(), pictures)


def alone(format: Format, item: Item) -> tuple[str, Variant]:
    return item.family, variant(format, [item], 1)


def package(format: Format, title: str, pools: Sequence[Pool]) -> bytes:
    distinct = [
        pool._replace(variants=list({v.source: v for v in pool.variants}.values()))
        for pool in pools
    ]
    return bytes(
        importlib.import_module(f"quizgen.export.{format.writer}").package(title, distinct)
    )


def prompts(parts: Sequence[Item], html: Html, *, instruct: bool = True) -> tuple[str, list[str]]:
    """What comes before all the parts, and each part's own question and instruction."""
    stem, rests = shared_stem(parts) if parts[1:] else ((), [parts[0].question])
    leads = [Paragraph((Strong((f"Part {i}",)),)) for i in range(1, len(parts) + 1)]
    return html.blocks(stem), [
        html.blocks((lead, *rest) if parts[1:] else rest)
        + f"<p><em>{escape(instruction(item))}</em></p>" * (instruct or bool(item.options))
        for lead, rest, item in zip(leads, rests, parts, strict=True)
    ]


def instruction(item: Item) -> str:
    key = item.response
    if not isinstance(key, NumberKey):
        return key.instruction
    if key.counts:
        return "Type a whole number, in digits only."
    # An LMS reads 2,5 as 25, and does not work out 5/2.
    rounding = "exactly" if key.decimals is None else f"to {key.decimals} decimals"
    advice = working_advice(key.decimals, key.delicate)
    return f"Type a decimal number with a point, {rounding}: no fractions or roots.{advice}"


def option_html(option: Option, html: Html) -> str:
    """With its letter, which the solution refers to."""
    body = option.body[0]
    inner = (
        html.inline(body.text)
        if isinstance(body, Paragraph)
        else html.block(body, small=True)[3:-4]
    )
    return f"({option.letter}) {inner}"


def with_options(texts: Sequence[str], parts: Sequence[Item], html: Html) -> list[str]:
    """Each part's text, and under it its options as plain paragraphs."""
    return [
        text + "".join(f"<p>{option_html(option, html)}</p>" for option in part.options)
        for text, part in zip(texts, parts, strict=True)
    ]


def solution_html(parts: Sequence[Item], html: Html) -> str:
    return "".join(
        f"<p><strong>Part {number}</strong></p>" * bool(parts[1:])
        + html.blocks(answer_blocks(item) + item.working)
        for number, item in enumerate(parts, 1)
    )


def accepted(key: NumberKey, value: float) -> tuple[str, str]:
    """The ends of the range that counts as `value`, with a hair to spare for an LMS's floats."""
    spare = 0 if key.counts else 1e-7 * min(1, 10 * abs(key.value) or 1)
    reach = key.tolerance + spare
    return digits(value - reach), digits(value + reach)


def mistaken_values(item: Item, key: NumberKey) -> list[float]:
    return [float(key.read(mistake.text)) for mistake in item.mistakes]


def digits(value: float) -> str:
    return f"{value:.{10 if abs(value) >= 1e-4 else 16}f}".rstrip("0").rstrip(".")


def rasterised(pools: Iterable[Pool]) -> Iterator[tuple[str, bytes]]:
    """Each picture's name and PNG."""
    pictures = {name: p for pool in pools for v in pool.variants for name, p in v.pictures.items()}
    drawings = list(pictures.values())
    batches = [drawings[start : start + _BATCH] for start in range(0, len(drawings), _BATCH)]
    images = (
        image
        for batch in in_order(_pngs, batches, len(batches), worth_a_worker=2)
        for image in batch
    )
    return zip(pictures, images, strict=True)


def zipped(files: Iterable[tuple[str, bytes | Iterable[str | bytes]]]) -> bytes:
    """Text is compressed as it comes; pictures are compressed already."""
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, body in files:
            if isinstance(body, bytes):
                archive.writestr(zipfile.ZipInfo(name), body)
                continue
            with archive.open(name, "w") as member:
                member.writelines(
                    piece.encode() if isinstance(piece, str) else piece for piece in body
                )
    return content.getvalue()


def _pngs(batch: list[Picture]) -> list[bytes]:
    from quizgen.render.compiler import pngs

    return pngs(batch, 108)  # The size at which they are shown.
