"""Where things lie in the flat arrays that the kernel works on."""

from ricochet.search.several.buckets import BUCKETS

LINE = 8  # Words to a cache line, and to a vector.
CHUNK = 256  # Words to a chunk of waiting entries. The first links it to the next chunk.
LANES = 32  # Four directions for each of eight robots.

# The words of `shared`, which all threads see. The first are settings.
ROBOTS, CELL_BITS, NOTE_BITS, AXES, COLS, HOLES = range(6)
BOUND_STRIDE, BOUND_MASK, EXHAUSTIVE, LAST_LAYER = range(6, 10)
SETTINGS = 10
LAYER, FOUND, PAUSE = range(10, 13)
UNUSED = 24  # The pool's first unused chunk. It changes often, so it lies apart.
SHARED_WORDS = 32

# The words of `own`. Each thread has one row of the `crew`; others touch only `LOCK` and `FULL`.
STATES, LOCK, FREE, IN_USE = range(4)
TAKEN, TAKEN_CLASS, PENDING = range(4, 7)
FULL = LINE  # For each bucket, a stack of full chunks.
TAILS = FULL + BUCKETS  # For each bucket, where the next entry goes.
INCOMING = TAILS + BUCKETS + LINE  # The `TAKEN` entries of the next chunk.
PLACES = INCOMING + CHUNK  # Their places in the table.
BATCH = PLACES + CHUNK  # The new entries of the chunk in hand.
MADE = BATCH + CHUNK  # Their children's moves from the start.
CHILDREN = MADE + CHUNK  # Of which `PENDING` are not filed yet.
DETAILS = CHILDREN + LANES * CHUNK + LINE  # Each child's move, and later its bucket.
OWN_WORDS = DETAILS + LANES * CHUNK

# The 16-bit words of `scratch`, one array a thread.
DIRECTION_OF_LANE = 0
STRIDES = LANES  # At `4 * a + b`, what a step in direction b adds to the coordinate along a.
NOTES = 2 * LANES  # For each entry of the batch and each lane, its child's note.
MOVE_LIST = NOTES + LANES * CHUNK  # The moves to make, as indices of notes.
SCRATCH_WORDS = MOVE_LIST + LANES * CHUNK

WORDS = "int64[::1]"
