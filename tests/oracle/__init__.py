"""Keys worked out again from an item's JSON alone, with SciPy, NumPy and brute force.

Nothing here imports quizgen. A function is named after its family. It takes `given` and returns
the key or, for choice and select families, a test of whether an option is right.
"""

from . import arithmetic, concepts, trees


def solver(family):
    name = family.replace("-", "_")
    return next(
        getattr(module, name) for module in (trees, arithmetic, concepts) if hasattr(module, name)
    )
