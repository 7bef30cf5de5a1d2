"""The entries that wait. Threads share full chunks under a lock, and keep unfinished ones."""

from __future__ import annotations

from ricochet.search.intrinsics import (
    Memory,
    load,
    prefetch,
    store,
    swap_if,
)
from ricochet.search.jit import inline, part
from ricochet.search.several.buckets import CLASSES, first_bucket
from ricochet.search.several.packed.memory import (
    BATCH,
    CHILDREN,
    CHUNK,
    DETAILS,
    FREE,
    FULL,
    IN_USE,
    LAYER,
    LINE,
    LOCK,
    PENDING,
    TAILS,
    UNUSED,
)


@inline
def _lock(shared: Memory) -> None:
    while not swap_if(shared, LOCK, 0, 1):
        pass


@inline
def _unlock(shared: Memory) -> None:
    swap_if(shared, LOCK, 1, 0)


@part
def _open_chunk(shared: Memory, pool: Memory, words: int, bucket: int, tail: int) -> int:
    """File the full chunk that ends at `tail`, and give a place in a new one: 0 if none is left."""
    _lock(shared)
    chunk = shared[FREE]
    if chunk:
        shared[FREE] = pool[chunk]
    elif shared[UNUSED] < words:
        chunk = shared[UNUSED]
        shared[UNUSED] += CHUNK
    if chunk:
        shared[IN_USE] += 1
        if tail:
            pool[tail - CHUNK] = shared[FULL + bucket]
            shared[FULL + bucket] = tail - CHUNK
    _unlock(shared)
    for line in range(chunk, chunk + CHUNK, LINE):
        prefetch(pool, line)
    return chunk + 1 if chunk else 0


@part
def file_children(shared: Memory, own: Memory, pool: Memory, words: int) -> bool:
    """Say whether all were filed. If the pool runs out, the rest stay pending."""
    for index in range(own[PENDING] - 1, -1, -1):
        bucket = own[DETAILS + index]
        if bucket < 0:
            continue
        tail = own[TAILS + bucket]
        if tail & CHUNK - 1 == 0:
            tail = _open_chunk(shared, pool, words, bucket, tail)
            if not tail:
                own[PENDING] = index + 1
                return False
        pool[tail] = own[CHILDREN + index]
        own[TAILS + bucket] = tail + 1
    own[PENDING] = 0
    return True


@part
def take(shared: Memory, own: Memory, pool: Memory) -> tuple[int, int]:
    """Copy the layer's chunk nearest the goal into the batch. Give its size and its class."""
    bucket = first_bucket(shared[LAYER])
    _lock(shared)
    while not shared[FULL + bucket] | own[TAILS + bucket]:
        bucket += 1
        if bucket % CLASSES == 0:
            _unlock(shared)
            return 0, 0
    chunk, count = shared[FULL + bucket], CHUNK - 1
    if chunk:
        shared[FULL + bucket] = pool[chunk]
    else:
        last = own[TAILS + bucket] - 1
        chunk, count = last & -CHUNK, last & CHUNK - 1
        own[TAILS + bucket] = 0
    _unlock(shared)
    for index in range(0, count + 1, LINE):
        store(own, BATCH - 1 + index, load(pool, chunk + index))
    _lock(shared)
    pool[chunk] = shared[FREE]
    shared[FREE] = chunk
    shared[IN_USE] -= 1
    _unlock(shared)
    return count, bucket % CLASSES
