"""Small kernels for the tests of the loader."""

from ricochet.search.intrinsics import count_ones, load_half, shift_lanes, store, unchecked
from ricochet.search.jit import kernel

FACTOR = 2


def scaled(number):
    return FACTOR * number


@kernel("float64(Array(uint8, 1, 'C', readonly=True), float64[:, ::1], boolean, int32)")
def fill(text, grid, negate, index):
    unchecked(grid)[index] = grid.shape[1]
    return scaled(len(text)) * (-0.5 if negate else 0.5)


@kernel("int64(uint16[::1])")
def mix(lanes):
    vector = load_half(lanes, 0)
    vector |= ~(shift_lanes(vector, 1) << 2) & 0xFF ^ vector >> 1
    store(lanes, 0, vector)
    return count_ones(vector)
