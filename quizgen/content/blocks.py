"""The content model. A plain `str` is always literal text, never markup."""

from __future__ import annotations

from typing import Literal, TypeAlias

from msgspec import Struct


class Node(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """Its tag and the names of its fields are part of the item format."""


class Strong(Node, frozen=True, tag="strong"):
    text: Text


class Emphasis(Node, frozen=True, tag="emphasis"):
    text: Text


class Code(Node, frozen=True, tag="code"):
    code: str


class Frac(Node, frozen=True, tag="frac"):
    top: Text
    bottom: Text


class Root(Node, frozen=True, tag="root"):
    text: Text


Inline: TypeAlias = str | Strong | Emphasis | Code | Frac | Root
Text: TypeAlias = tuple[Inline, ...]


class Paragraph(Node, frozen=True, tag="paragraph"):
    text: Text


class Bullets(Node, frozen=True, tag="bullets"):
    items: tuple[Text, ...]


class Listing(Node, frozen=True, tag="listing"):
    """Software output, in a fixed-width font."""

    lines: tuple[str, ...]


class Table(Node, frozen=True, tag="table"):
    """The first column names the rows. `marked` is the (row, column) of a cell to point at."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    marked: tuple[int, int] | None = None

    @property
    def worded_columns(self) -> list[int]:
        """Those to align on the left, as numbers are not."""
        columns = enumerate(zip(*self.rows, strict=True))
        return [i for i, cells in columns if i == 0 or any(map(str.isalpha, "".join(cells)))]


class Joint(Struct, frozen=True, omit_defaults=True):
    """A merge. Leaves count from 0, left to right, and joint i is node (leaves + i)."""

    left: int
    right: int
    height: float
    label: str
    note: str = ""


class Dendrogram(Node, frozen=True, tag="dendrogram"):
    """A "labelled" axis may be stretched so that every height is legible; a "linear" one may not.

    With "none", heights are only ranks. `groups` are the first and last leaf of marked clusters.
    """

    leaves: tuple[str, ...]
    joints: tuple[Joint, ...]
    axis: Literal["labelled", "linear", "none"] = "labelled"
    cut: float | None = None
    groups: tuple[tuple[int, int], ...] = ()


class Dot(Struct, frozen=True, omit_defaults=True):
    label: str
    x: float
    y: float
    group: int | None = None


class Scatter(Node, frozen=True, tag="scatter"):
    """Points in the plane or, without `y_name`, on a line."""

    dots: tuple[Dot, ...]
    x_name: str
    y_name: str = ""


class LinePlot(Node, frozen=True, tag="lineplot"):
    ticks: tuple[str, ...]
    series: tuple[tuple[str, tuple[float, ...]], ...]
    x_name: str = ""
    y_name: str = ""


class Bars(Node, frozen=True, tag="bars"):
    bars: tuple[tuple[str, float], ...]
    title: str
    full: float = 0  # What a bar of full length stands for, if not the longest.

    @property
    def scale(self) -> float:
        return max(self.full, *(size for _, size in self.bars)) or 1


Figure: TypeAlias = Dendrogram | Scatter | LinePlot | Bars
Block: TypeAlias = Paragraph | Bullets | Listing | Table | Figure
Blocks: TypeAlias = tuple[Block, ...]


def paragraph(*text: Inline) -> Blocks:
    return (Paragraph(text),)
