"""The entries that wait, in chunks. A thread that runs out takes full chunks from the others."""

from __future__ import annotations

from ricochet.search.intrinsics import Memory, load, prefetch, store, swap_if, unchecked
from ricochet.search.jit import inline, part
from ricochet.search.several.buckets import CLASSES, first_bucket
from ricochet.search.several.packed.memory import (
    CHILDREN,
    CHUNK,
    DETAILS,
    FREE,
    FULL,
    IN_USE,
    INCOMING,
    LINE,
    LOCK,
    PENDING,
    TAILS,
    TAKEN,
    TAKEN_CLASS,
    UNUSED,
)


@inline
def _lock(own: Memory) -> None:
    while not swap_if(own, LOCK, 0, 1):
        pass


@inline
def _unlock(own: Memory) -> None:
    swap_if(own, LOCK, 1, 0)


@inline
def _prefetch_chunk(pool: Memory, chunk: int) -> None:
    for line in range(chunk, chunk + CHUNK, LINE):
        prefetch(pool, line)


@part
def _open_chunk(shared: Memory, own: Memory, pool: Memory, words: int, bucket: int) -> int:
    """Stack the bucket's full chunk, and give a place in a new one: 0 if none is left."""
    chunk: int = own[FREE]
    if chunk:
        own[FREE] = pool[chunk]
    while not chunk:
        unused = shared[UNUSED]
        if unused >= words:
            return 0
        if swap_if(shared, UNUSED, unused, unused + CHUNK):
            chunk = unused
    own[IN_USE] += 1
    if own[TAILS + bucket]:
        full = own[TAILS + bucket] - CHUNK
        _lock(own)
        pool[full] = own[FULL + bucket]
        own[FULL + bucket] = full
        _unlock(own)
        _prefetch_chunk(pool, chunk)
    return chunk + 1


@part
def file_children(shared: Memory, own: Memory, pool: Memory, words: int) -> bool:
    """Say whether all were filed. If the pool runs out, the rest stay pending."""
    for index in range(own[PENDING] - 1, -1, -1):
        bucket = own[DETAILS + index]
        if bucket < 0:
            continue
        tail = own[TAILS + bucket]
        if tail & CHUNK - 1 == 0:
            tail = _open_chunk(shared, own, pool, words, bucket)
            if not tail:
                own[PENDING] = index + 1
                return False
        pool[tail] = own[CHILDREN + index]
        own[TAILS + bucket] = tail + 1
    own[PENDING] = 0
    return True


@part
def _take_from(holder: Memory, own: Memory, pool: Memory, bucket: int, any_size: bool) -> bool:
    chunk, count = 0, CHUNK - 1
    if holder[FULL + bucket]:
        _lock(holder)
        chunk = holder[FULL + bucket]
        if chunk:
            holder[FULL + bucket] = pool[chunk]
            _prefetch_chunk(pool, pool[chunk])
        _unlock(holder)
    if not chunk and any_size and own[TAILS + bucket]:
        last = own[TAILS + bucket] - 1
        chunk, count = last & -CHUNK, last & CHUNK - 1
        own[TAILS + bucket] = 0
    if not chunk:
        return False
    for index in range(0, count + 1, LINE):
        store(own, INCOMING - 1 + index, load(pool, chunk + index))
    own[TAKEN], own[TAKEN_CLASS] = count, bucket % CLASSES
    pool[chunk], own[FREE] = own[FREE], chunk
    own[IN_USE] -= 1
    return True


@inline
def take(crew: Memory, own: Memory, pool: Memory, layer: int) -> None:
    """Take the layer's chunk that is nearest the goal, if there is one."""
    first = first_bucket(layer)
    for bucket in range(first, first + CLASSES):
        is_filled = own[FULL + bucket] | own[TAILS + bucket]
        if is_filled and _take_from(own, own, pool, bucket, True):
            return
    for other in range(len(crew)):
        for bucket in range(first + CLASSES - 1, first - 1, -1):  # The far ones hold most work.
            is_filled = crew[other, FULL + bucket]
            if is_filled and _take_from(unchecked(crew[other]), own, pool, bucket, False):
                return
