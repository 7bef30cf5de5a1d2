"""How long a bank is, for its progress bar."""

from __future__ import annotations

import io
import os
from argparse import Namespace

from ricochet import formats
from ricochet.cli.inputs import is_pipe, read_source, sources_of
from ricochet.puzzle import Puzzle

_SMALL_FILE_BYTES = 256 << 10


def count_puzzles(args: Namespace) -> int | None:
    """About how many puzzles will come, if that is cheap to tell."""
    counts = [_count(word, args.format) for word in sources_of(args)]
    return None if None in counts else sum(filter(None, counts))


def _count(word: str, format: str | None) -> int | None:
    if is_pipe(word):
        return None
    try:
        if not os.path.isfile(word) or os.path.getsize(word) <= _SMALL_FILE_BYTES:
            return sum(1 for _ in read_source(word, format))
        with open(word, "rb") as file:
            first = formats.read_stream(io.BytesIO(file.readline(_SMALL_FILE_BYTES)), word, format)
            one_a_line = list(map(type, first)) == [Puzzle]
            return 1 + sum(not line.isspace() for line in file) if one_a_line else None
    except OSError:
        return None
