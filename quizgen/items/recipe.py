"""All that it takes to build an item again, and its spelling as an id."""

from __future__ import annotations

import hashlib
import re
from typing import NamedTuple

from quizgen.errors import Refusal
from quizgen.scenarios.draw import Constraints

# Ids hold places in these, so they may only grow at the end.
LINKAGE_NAMES = (
    *("single", "complete", "average", "weighted", "centroid", "median"),
    *("ward", "ward-sse", "diana"),
)
METRIC_NAMES = (
    *("euclidean", "sqeuclidean", "manhattan", "chebyshev"),
    *("cosine", "correlation", "jaccard", "hamming"),
)

# Crockford's base 32, which leaves out the letters that get misread on paper.
_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
_MISREAD = str.maketrans("oil", "011")
_ID = re.compile(
    r"(?P<family>[a-z][a-z0-9-]*?)-(?P<level>[123])"
    r"(?:k(?P<linkage>[0-8]))?(?:m(?P<metric>[0-7]))?(?:n(?P<size>\d\d?))?"
    r"(?:c(?P<choices>[2-8]))?(?P<ranges>r)?"
    r"-(?P<seed>[0-9a-z]{7})(?P<fingerprint>[0-9a-z]{3})"
)


def digest(content: bytes | str, length: int) -> str:
    raw = content.encode() if isinstance(content, str) else content
    return "".join(_DIGITS[byte % 32] for byte in hashlib.blake2b(raw).digest()[:length])


def item_seed(*source: object) -> str:
    return digest("/".join(map(str, source)), 7)


class Recipe(NamedTuple):
    family: str
    level: int
    seed: str
    fixed: Constraints = Constraints()
    choices: int | None = None
    ranges: bool = False

    def id(self, fingerprint: str) -> str:
        size, linkage, metric = self.fixed
        codes = (
            f"k{LINKAGE_NAMES.index(linkage)}" if linkage else "",
            f"m{METRIC_NAMES.index(metric)}" if metric else "",
            f"n{size}" if size else "",
            f"c{self.choices}" if self.choices else "",
            "r" if self.ranges else "",
        )
        return f"{self.family}-{self.level}{''.join(codes)}-{self.seed}{fingerprint}"

    @classmethod
    def from_id(cls, item_id: str) -> tuple[Recipe, str]:
        """The recipe and the fingerprint."""
        match = _ID.fullmatch(item_id.strip().lower()[:200])
        if not match:
            raise Refusal(
                f"'{item_id[:60]}' is not an item id. One looks like cut-height-2-7k3m9xq2ab."
            )
        fixed = Constraints(
            int(match["size"]) if match["size"] else None,
            LINKAGE_NAMES[int(match["linkage"])] if match["linkage"] else None,
            METRIC_NAMES[int(match["metric"])] if match["metric"] else None,
        )
        choices = int(match["choices"]) if match["choices"] else None
        seed = match["seed"].translate(_MISREAD)
        recipe = cls(
            match["family"], int(match["level"]), seed, fixed, choices, bool(match["ranges"])
        )
        return recipe, match["fingerprint"].translate(_MISREAD)
