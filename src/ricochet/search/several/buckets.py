"""The order of the search: by layer, which is moves made plus bound, and then by bound."""

from __future__ import annotations

from ricochet.search.jit import inline

LAYERS = 256  # A child lies at most 255 layers past its parent, so layers form a ring.
CLASSES = 16  # Bounds from 15 up share a class.
BUCKETS = LAYERS * CLASSES


@inline
def first_bucket(layer: int) -> int:
    return (layer & LAYERS - 1) * CLASSES


@inline
def bucket_of(made: int, bound: int) -> int:
    return first_bucket(made + bound) + min(bound, CLASSES - 1)
