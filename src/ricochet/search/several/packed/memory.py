"""Where things lie in the flat arrays that the kernel works on."""

from ricochet.search.several.buckets import BUCKETS

LINE = 8  # Words to a cache line, and to a vector.
CHUNK = 128  # Words to a chunk of waiting entries. The first links it to the next chunk.
LANES = 32  # Four directions for each of eight robots.

# The words of `shared`, which all threads see. The first are settings.
ROBOTS, CELL_BITS, NOTE_BITS, AXES, COLS, HOLES = range(6)
BOUND_STRIDE, BOUND_MASK, EXHAUSTIVE, LAST_LAYER = range(6, 10)
SETTINGS = 10
LAYER, FOUND = 10, 11
LOCK, FREE, UNUSED, IN_USE = range(24, 28)  # Written often, so apart from the settings.
FULL = 40  # For each bucket, a stack of full chunks.
SHARED_WORDS = FULL + BUCKETS

# The words of `own`, one array a thread.
STATES, PENDING = range(2)
BATCH = LINE  # The chunk in hand.
PLACES = BATCH + CHUNK  # Its entries' places in the table.
MADE = PLACES + CHUNK  # Its children's moves from the start.
TAILS = MADE + CHUNK  # For each bucket, where this thread puts its next entry.
CHILDREN = TAILS + BUCKETS
DETAILS = CHILDREN + LANES * CHUNK + LINE  # Each child's move, and later its bucket.
OWN_WORDS = DETAILS + LANES * CHUNK

# The 16-bit words of `scratch`, one array a thread.
DIRECTION_OF_LANE = 0
STRIDES = LANES  # At `4 * a + b`, what a step in direction b adds to the coordinate along a.
NOTES = 2 * LANES  # For each entry of the batch and each lane, its child's note.
MOVE_LIST = NOTES + LANES * CHUNK  # The moves to make, as indices of notes.
SCRATCH_WORDS = MOVE_LIST + LANES * CHUNK

WORDS = "int64[::1]"
