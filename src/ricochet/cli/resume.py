"""Match the lines of an interrupted `solve --output` with the puzzles that they answer."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator, Mapping
from typing import Any

from ricochet.batch.journal import Journal, fingerprint
from ricochet.errors import PuzzleError
from ricochet.puzzle import Puzzle


def kept_lines(
    args: Namespace, journal: Journal, puzzles: Iterator[Puzzle | PuzzleError]
) -> Iterator[dict[str, Any]]:
    """The earlier run's lines. Each takes its puzzle from `puzzles`."""
    for line in journal.kept():
        puzzle = next(puzzles, None)
        if puzzle is None:
            raise journal.refusal("is past the end of the input")
        if line.get("fingerprint") != fingerprint_of(args, puzzle):
            raise journal.refusal()
        if not _is_result_line(line):
            raise journal.refusal("is damaged")
        yield line


def fingerprint_of(args: Namespace, puzzle: Puzzle | PuzzleError) -> str:
    """Everything that a line depends on. Threads and jobs may change between runs."""
    options = [args.time_limit, args.memory_limit, args.max_moves, args.max_routes]
    if isinstance(puzzle, PuzzleError):
        return fingerprint([options, puzzle.cause, puzzle.line])
    rules = [puzzle.cols, puzzle.robots, puzzle.goal, puzzle.must_turn, puzzle.max_moves]
    return fingerprint([options, rules, puzzle.name, puzzle.expected], puzzle.terrain)


def _is_result_line(line: Mapping[str, Any]) -> bool:
    """Whether a line that was read back from a file has all that a tally looks at."""
    match line:
        case {"status": "solved" | "unsolvable", "moves": int(), "name": str() | None}:
            return isinstance(line.get("expected", 0), int)
        case {"status": "limit", "limit": str(), "lower_bound": int(), "name": str() | None}:
            return isinstance(line.get("expected", 0), int)
        case {"status": "error", "error": str()}:
            return True
    return False
