"""Every named formula, so that a convention is written in one place."""

from quizgen.content.blocks import Frac, Root, Text

_SIZES = Frac(("|U|·|V|",), ("|U| + |V|",))

FORMULAS: dict[str, Text] = {
    "ward_cost": (_SIZES, " × (distance between the centroids of U and V)²"),
    "ward_height": (Root(("2Δ",)),),
    "average_update": (Frac(("|U|·d(U, W) + |V|·d(V, W)",), ("|U| + |V|",)),),
    "weighted_update": (Frac(("d(U, W) + d(V, W)",), ("2",)),),
    "cosine": ("1 − ", Frac(("u·v",), ("‖u‖ ‖v‖",))),
    "silhouette": (Frac(("b − a",), ("max(a, b)",)),),
    "pairs": (Frac(("n(n − 1)",), ("2",)),),
    "nmi_geometric": (Frac(("I(Z; Q)",), (Root(("H(Z)·H(Q)",)),)),),
    "nmi_arithmetic": (Frac(("2·I(Z; Q)",), ("H(Z) + H(Q)",)),),
}
