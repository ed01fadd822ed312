"""Questions on hierarchical clustering and dendrograms, with exact keys."""

import importlib
import pkgutil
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

# In a checkout, this finds the `tui` and `question_templates` of the installed copy.
__path__ = pkgutil.extend_path(__path__, __name__)


def __getattr__(name: str) -> Any:
    """The API is loaded on first use, so that the command line starts at once."""
    if name in __all__:
        return getattr(importlib.import_module("quizgen.api"), name)
    raise AttributeError(f"module 'quizgen' has no attribute '{name}'")
