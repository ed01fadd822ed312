"""Datasets for the lab, each of which makes one point."""

from typing import NamedTuple

from quizgen.study.actions import FewerClusters, MoreClusters
from quizgen.study.views import Control, Phrase


class Preset(NamedTuple):
    name: str
    advice: Phrase
    linkage: str
    k: int
    points: tuple[tuple[int, ...], ...]


PRESETS = (
    Preset(
        "blobs",
        (
            "Clear groups: every linkage finds them. Move the cut with ",
            Control(MoreClusters.name()),
            " and ",
            Control(FewerClusters.name()),
            ".",
        ),
        "average",
        3,
        ((1, 2), (2, 5), (4, 1), (5, 3), (16, 3), (19, 2), (18, 6), (9, 13), (11, 14), (13, 11)),
    ),
    Preset(
        "bridge",
        ("Single linkage chains across the bridge. Complete linkage does not.",),
        "single",
        2,
        ((1, 5), (1, 7), (2, 4), (6, 6), (11, 5), (14, 5), (17, 3), (18, 7), (18, 3), (21, 13)),
    ),
    Preset(
        "rings",
        ("Only single linkage parts the ring from its centre.",),
        "single",
        2,
        (
            *((8, 8), (9, 7), (16, 8), (15, 12), (12, 15), (8, 16), (4, 15), (1, 12)),
            *((0, 7), (2, 3), (5, 1), (9, 0), (13, 2), (15, 5)),
        ),
    ),
    Preset(
        "outlier",
        ("One far point uses up a cluster. Remove it and see the real groups.",),
        "complete",
        2,
        ((22, 16), (1, 1), (2, 5), (4, 2), (9, 1), (11, 3), (10, 6)),
    ),
    Preset(
        "inversion",
        ("The centroid of A and B is nearer to C than they are to each other.",),
        "centroid",
        3,
        ((0, 0), (10, 0), (5, 9), (22, 3)),
    ),
    Preset(
        "tie",
        ("C is as near to B as to D. Nudge it right, and the tree changes.",),
        "complete",
        2,
        ((0, 2), (7, 2), (11, 2), (15, 2)),
    ),
    Preset(
        "profiles",
        ("Euclidean distance groups by size. Change the metric to group by shape.",),
        "average",
        2,
        ((1, 3, 1, 4), (4, 1, 3, 1), (1, 4, 2, 4), (8, 11, 8, 12), (12, 8, 11, 9), (11, 9, 12, 8)),
    ),
)
