"""Arrays that start on a cache line, so that no vector load straddles two."""

from __future__ import annotations

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ricochet.search.intrinsics import VECTOR_BYTES, Memory
from ricochet.search.jit import kernel

Item = TypeVar("Item", np.uint8, np.int64)


@kernel("int64(uint8[::1])")
def _bytes_to_skip(memory: Memory) -> int:
    """In a kernel, because asking NumPy for an address takes microseconds."""
    return -int(memory.ctypes.data) & VECTOR_BYTES - 1


def aligned(array: NDArray[Item]) -> NDArray[Item]:
    """All of a flat array but `VECTOR_BYTES`, which are cut from its two ends."""
    start = _bytes_to_skip(array.view(np.uint8)) // array.itemsize
    return array[start : start + len(array) - VECTOR_BYTES // array.itemsize]
