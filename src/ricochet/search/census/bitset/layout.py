"""How the bit-set census lays out its arrays. Offsets count 16-bit rows, of which a set has 16.

A spot is `16 * line + place along the line`, where the lines are the board's rows or its columns.
"""

SIDE = 16
HELPERS = 3
PLACES = SIDE**HELPERS  # Of a block.
SAMPLES = 40  # Of a block: ten positions, even if each is met once for each of four robots.

# What is kept for each placement of the helpers.
WON, NEXT, ENTRY = 0, SIDE, 2 * SIDE

# Helpers that the puzzle lacks are parked, each on a line of its own beyond the board.
SPOTS = (SIDE + HELPERS) * SIDE

# A spot's sets: its own cell, and where a finisher stops a helper from leaving it, in either
# direction. Before a wall that is everywhere.
ALONE, BACK, FORTH, SPOT_SETS = range(0, 4 * SIDE, SIDE)
# The board's sets follow. `OPEN` is four: the cells with no wall in each direction.
EVERY_CELL, FLOOR, OPEN = range(SPOTS * SPOT_SETS, SPOTS * SPOT_SETS + 3 * SIDE, SIDE)
SETS = OPEN + 4 * SIDE

# In a block's copy, from one place of each helper to its next. Powers of two would crowd the cache.
STRIDES = SIDE, (SIDE + 2) * SIDE, ((SIDE + 2) * SIDE + 2) * SIDE
