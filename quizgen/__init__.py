"""Questions on hierarchical clustering and dendrograms, with exact keys."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quizgen.errors import Refusal, Unreadable

if TYPE_CHECKING:
    from quizgen.api import cluster, export_items, from_scipy, generate, grade, load_items, to_scipy

__version__ = "0.1.0"
__all__ = [
    "Refusal",
    "Unreadable",
    "cluster",
    "export_items",
    "from_scipy",
    "generate",
    "grade",
    "load_items",
    "to_scipy",
]

# `tui` and `question_templates` install inside this package. In a checkout they lie beside it,
# and those are the ones to use, whatever is installed.
_CHECKOUT = Path(__file__).parent.parent
if (_CHECKOUT / "question_templates").is_dir():
    __path__.append(str(_CHECKOUT))


def __getattr__(name: str) -> Any:
    """The API is loaded on first use, so that the command line starts at once."""
    if name in __all__:
        return getattr(importlib.import_module("quizgen.api"), name)
    raise AttributeError(f"module 'quizgen' has no attribute '{name}'")
