"""Hypothesis settings, and the check that mangled input works or is refused, but never crashes."""

import os
from typing import NamedTuple

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from quizgen.errors import Refusal
from quizgen.items.catalogue import BrokenFamily

repeatable = settings(
    max_examples=int(os.environ.get("QUIZGEN_TEST_FUZZ", 15)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)

LEAST_SHARE_REFUSED = 0.1
BITS = [
    *"{}()[]|/;,.:=+-*^@#'\" \t\n\\0129eEAabx²½√−%北\x00\u0663",
    "sqrt",
    " and ",
    "1e99",
    "**",
    "999",
    "nan",
    "[[",
    "\r",
]


class Edit(NamedTuple):
    """Replaces `length` characters with `bit`, or with three copies of themselves if it is None."""

    fifties: int
    units: int
    length: int
    bit: str | None

    def applied_to(self, text):
        start = (50 * self.fifties + self.units) % (len(text) + 1)
        end = start + self.length
        inserted = text[start:end] * 3 if self.bit is None else self.bit
        return text[:start] + inserted + text[end:]


# Every draw is from fewer than 100 values. Into wider ones, Hypothesis mixes constants from the
# modules that happen to be loaded, so the examples would depend on which other tests had run.
DIGITS = st.integers(0, 49)
INSERTIONS = st.sampled_from(["", "", None, *BITS])
EDITS = st.tuples(DIGITS, DIGITS, st.sampled_from([0, 1, 5]), INSERTIONS).map(Edit._make)


def mangled(original, edits):
    """The texts that each edit gives alone, and on top of those before it."""
    texts, so_far = [], original
    for edit in edits:
        so_far = edit.applied_to(so_far)
        texts += [edit.applied_to(original), so_far]
    return texts


def assert_survives(function, originals):
    """Calls `function` on mangled `originals`. It may only refuse, and must refuse a good share.

    Drawing an example costs more than most calls do, so each is used on every original.
    """
    refused = {}

    @repeatable
    @given(st.lists(EDITS, min_size=3, max_size=4))
    def works_or_is_refused(edits):
        for original in originals:
            for text in mangled(original, edits):
                if text not in refused:
                    refused[text] = _is_refused(function, text)

    works_or_is_refused()
    assert sum(refused.values()) >= LEAST_SHARE_REFUSED * len(refused)


def _is_refused(function, text):
    try:
        function(text)
    except Exception as error:
        if isinstance(error, Refusal) and not isinstance(error, BrokenFamily):
            return True
        error.add_note(f"The input was {text!r}")
        raise
    return False


def in_a_file(path, function):
    """Turns a function of a file into one of the file's text."""

    def run(text):
        path.write_text(text, "utf-8")
        function(path)

    return run
