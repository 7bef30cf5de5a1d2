"""Puzzles from files, from standard input, or from the command line itself."""

from __future__ import annotations

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace

from ricochet import formats
from ricochet.cli import terminal
from ricochet.errors import PuzzleError, quote
from ricochet.puzzle import Puzzle

STDIN = "-"


def add_input_flags(parser: ArgumentParser, *, nargs: str | int = "*") -> None:
    """Add `PUZZLE...`, `--format` and `--must-turn`. Use `nargs=1` if an argument follows."""
    parser.add_argument(
        "inputs",
        nargs=nargs,
        metavar="PUZZLE",
        help="a file, the puzzle's own text, or - for standard input",
    )
    parser.add_argument("--format", help="read the input as this format")
    parser.add_argument(
        "--must-turn",
        action="store_true",
        help="the board game's rule: the robot must move along both axes",
    )


def read_puzzles(args: Namespace) -> Iterator[Puzzle | PuzzleError]:
    """Stream the puzzles. What cannot be read comes as an error in its place."""
    for word in args.inputs or [STDIN]:
        for puzzle in _read(word, args.format):
            if args.must_turn and isinstance(puzzle, Puzzle) and not puzzle.must_turn:
                # A known answer was for the other rule.
                puzzle = replace(puzzle, must_turn=True, expected=None)
            yield puzzle


def read_one(args: Namespace) -> Puzzle:
    """The puzzle of a command that works on just one."""
    puzzles = read_puzzles(args)
    first = next(puzzles, PuzzleError("the input holds no puzzle"))
    if isinstance(first, PuzzleError):
        raise first
    second = next(puzzles, None)
    if isinstance(second, PuzzleError):
        raise second
    if second is not None:
        raise PuzzleError("the input holds several puzzles, and this command takes one")
    return first


def _read(word: str, format: str | None) -> Iterator[Puzzle | PuzzleError]:
    try:
        if word == STDIN:
            yield from formats.read_stream(sys.stdin.buffer, None, format)
        elif os.path.lexists(word):
            with open(word, "rb") as file:
                yield from formats.read_stream(file, word, format)
        else:
            yield from formats.parse_all(word, format)
    except PuzzleError as error:
        yield error
    except OSError as error:
        yield PuzzleError(error.strerror or str(error), source=word)
