"""Why a scenario could not be made into a question."""

from enum import Enum


class Obstacle(Enum):
    """Each value completes "No fair question was found: ..."."""

    NEAR_TIE = "a tie or a near tie would decide the answer"
    NO_TIE = "the data have no tie to ask about"
    NO_INVERSION = "the data give no inversion"
    INVERSION = "the linkage inverts on the data"
    CLOSE_HEIGHTS = "two heights are too close to draw apart"
    TINY_DISTANCES = "the distances are too small to work by hand, so change the units"
    NO_PATTERN = "no data had the pattern that it asks about"
    NO_MISTAKE = "no mistake would give a different answer from the key"
    GIVEAWAY = "one part would give away the answer to another"
