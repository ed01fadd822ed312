"""A blueprint for the tests of building and of marking."""

SIX_PARTS = (
    '["cut-height", "join-height", "redraw", "count-orders", "closest-in-tree", "valid-order"]'
)
PLAN = f"""title = "#x *y*"
[[questions]]
family = "merge-height"
points = 2
[[questions]]
family = "cut-k"
choices = 4
[[questions]]
parts = {SIX_PARTS}
level = 2
points = 1
"""
