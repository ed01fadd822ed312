"""Reading a typed list of merges, such as "A+B @ 2; AB+C @ 5" or "AB 2, all 5"."""

import re

from quizgen.answers.labels import (
    has_numbers_as_names,
    names_in,
    require_once,
    tokens,
    without_numbering,
)
from quizgen.answers.spelling import read_number
from quizgen.content.notation import braces
from quizgen.core.clusters import Cluster
from quizgen.core.tree import Merge
from quizgen.errors import Unreadable

_FIRST_MASK = 0xE000  # The start of Unicode's private use area.
_SIGN = r"@|\bat\b(?: height\b)?|\bheight\b|->|[:=≈→]"
_GAP_BEFORE_A_NUMBER = r",? (?=\(?(?:[\d.√]|sqrt|root))"
_SEPARATOR = r";|,(?!\d)|\. (?!\d)|,? (?=\d\d?[.)] )|\Z"
# With only a space between merges, a height is a plain number and a name follows it.
_SPACED_HEIGHT = r"(?P<plain> ?\d+(?:[.,]\d+)?) (?!x |sqrt|root|out )(?=[{a-z][^;,]*?[ @=:]\d)"
_HEIGHT = rf"(?:{_SPACED_HEIGHT}|(?P<height>.+?)(?:{_SEPARATOR}))"
_WITH_SIGN = re.compile(rf"(?P<names>[^;]+?)(?:{_SIGN}){_HEIGHT}", re.I)
_WITH_SIGN_OR_GAP = re.compile(
    rf"(?P<names>[^;]+?)(?: ?(?:{_SIGN})|{_GAP_BEFORE_A_NUMBER}){_HEIGHT}", re.I
)
_HEIGHT_FIRST = re.compile(r" ?(?:at |height )*(?P<height>\d+(?:[.,]\d+)?) ?:(?P<names>\D+)", re.I)
_DASH_BEFORE_A_HEIGHT = re.compile(r"(?<=[^\W\d]|})(?<![\d.]e)(?<!\bat) ?[-–] ?(?=\d)", re.I)
_BETWEEN_MERGES = re.compile(r"^[\s;,]*(?:(?:and|then|finally)\s+)*", re.I)
_JOINING_WORDS = re.compile(r"\b(?:merges?|joins?|with)\b", re.I)
_EVERYTHING = ("all", "everything", "rest", "the rest", "root", "last", "final")


def read_merges(text: str, labels: tuple[str, ...]) -> list[Merge]:
    """The merges that are given in full, however few. A last one without its height is ignored."""
    text, unmasked = _masked(text, labels)
    text = re.sub(r"\s(?:and\s+)?then\s", ";", " ".join(text.replace("\n", ";").split()))
    if not has_numbers_as_names(labels):
        text = _with_heights_last(text, labels)
    pattern = _WITH_SIGN if has_numbers_as_names(labels) else _WITH_SIGN_OR_GAP
    present = [Cluster([label]) for label in labels]
    merges: list[Merge] = []
    while text := without_numbering(_BETWEEN_MERGES.sub("", text, count=1), labels):
        if len(present) == 1:
            raise Unreadable(f"The tree is whole after {len(merges)} merges, but more follows.")
        match = pattern.match(text)
        if not match:
            _require_unfinished(text.translate(unmasked), labels)
            break
        left, right = _pair(match["names"], unmasked, labels, present)
        merges.append(Merge(left, right, read_number(match["plain"] or match["height"])))
        present = [cluster for cluster in present if cluster not in (left, right)] + [left | right]
        text = text[match.end() :]
    return merges


def _with_heights_last(text: str, labels: tuple[str, ...]) -> str:
    """As "AB @ 8", for each of "8: AB", "AB-8" and "AB h=8"."""
    leading = [_HEIGHT_FIRST.fullmatch(merge) for merge in text.split(";") if merge.strip()]
    merges = [(match["names"], match["height"]) for match in leading if match]
    counts_steps = all(height == str(step) for step, (_, height) in enumerate(merges, 1))
    if all(leading) and not counts_steps:
        return "; ".join(f"{names} @ {height}" for names, height in merges)
    if "h" not in labels and ("H" not in labels or not text.islower()):
        text = re.sub(r",? h ?= ?", " @ ", text)
    return _DASH_BEFORE_A_HEIGHT.sub(" @ ", text)


def _masked(text: str, labels: tuple[str, ...]) -> tuple[str, dict[int, str]]:
    """A name such as "a:b" or "Stoke at Trent" must not be taken for punctuation."""
    odd = sorted((label for label in labels if not label.isalnum()), key=len, reverse=True)
    unmasked = dict(enumerate(odd, _FIRST_MASK))
    for mask, label in unmasked.items():
        text = re.sub(re.escape(label), chr(mask), text, flags=re.I)
    return text, unmasked


def _require_unfinished(text: str, labels: tuple[str, ...]) -> None:
    """What is left must be the start of one merge, or a merge further on would be overlooked."""
    try:
        names_in(tokens(text.rstrip("; "), labels), labels, "+-–|/@=:")
    except Unreadable:
        raise Unreadable(
            f"'{text[:30]}' is not a merge. Write each as cluster+cluster @ height, with ; between."
        ) from None


def _pair(
    text: str, unmasked: dict[int, str], labels: tuple[str, ...], present: list[Cluster]
) -> tuple[Cluster, Cluster]:
    """The two clusters that `text` names, in the order in which it names them."""
    if text.strip().lower() in _EVERYTHING and len(present) == 2:
        return present[0], present[1]
    text = _JOINING_WORDS.sub(" ", text).translate(unmasked)
    names = names_in(tokens(text, labels), labels, "+-–|/")
    require_once(names)
    touched = [cluster for cluster in present if not cluster.isdisjoint(names)]
    touched.sort(key=lambda cluster: min(map(names.index, cluster.intersection(names))))
    for cluster in touched:
        if not cluster.issubset(names):
            raise Unreadable(f"{braces(cluster)} is one cluster by then. Name all its members.")
    if len(touched) != 2:
        raise Unreadable(f"'{text.strip()[:30]}' must join two clusters, not {len(touched)}.")
    return touched[0], touched[1]
