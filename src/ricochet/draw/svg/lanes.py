"""Moves that share a stretch of a row or a column run side by side, like lines on a metro map."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from ricochet.draw.scene import Leg

LANE_WIDTH = 16
_ALL_LANES_WIDTH = 32
_MAX_LANES = 8


def lanes_of(legs: list[Leg]) -> list[float]:
    """How far each move runs beside the middle of its row or column."""
    spans = defaultdict(list)
    for index, (_, start, end) in enumerate(legs):
        along = int(start[0] == end[0])
        low, high = sorted((start[along], end[along]))
        spans[along, start[1 - along]].append((low, high, index))
    offsets = [0.0] * len(legs)
    for line in spans.values():
        for group in _overlapping(sorted(line)):
            count = max(group.values()) + 1
            gap = min(LANE_WIDTH, _ALL_LANES_WIDTH / max(1, count - 1))
            for index, lane in group.items():
                offsets[index] = (lane - (count - 1) / 2) * gap
    return offsets


def _overlapping(spans: list[tuple[int, int, int]]) -> Iterator[dict[int, int]]:
    """Each run of spans that overlap, as the lane of each: the first that is free."""
    group: dict[int, int] = {}
    busy_until: list[int] = []
    for low, high, index in spans:
        if group and low >= max(busy_until):
            yield group
            group, busy_until = {}, []
        free = (lane for lane, end in enumerate(busy_until) if end <= low)
        lane = next(free, min(len(busy_until), _MAX_LANES - 1))
        busy_until[lane : lane + 1] = [max([high, *busy_until[lane : lane + 1]])]
        group[index] = lane
    yield group
