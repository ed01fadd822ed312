"""The errors that a user can cause. Their messages are shown as they stand."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class Refusal(ValueError):
    """A request or an input cannot be served; the message names the cause."""


class Unreadable(Refusal):
    """A typed answer is malformed, incomplete or ambiguous. It costs no attempt."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Opens the message of any refusal in the block with the place that caused it."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def known_name(name: str, known: Collection[str], what: str) -> str:
    """Return `name` as spelt in `known`, or refuse and suggest the nearest."""
    spelt = name.strip().lower().replace("_", "-").replace(" ", "-")
    for spelling in (spelt, spelt.replace("-", "_")):
        if spelling in known:
            return spelling
    nearest = get_close_matches(spelt[:60], known, n=1, cutoff=0.5 if len(known) < 15 else 0)
    advice = f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from {', '.join(known)}."
    raise Refusal(f"There is no {what} '{name[:60]}'. {advice}")
