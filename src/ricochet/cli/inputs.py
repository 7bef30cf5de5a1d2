"""Puzzles from files, from standard input, or from the command line itself."""

from __future__ import annotations

import io
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import BinaryIO

from ricochet import formats
from ricochet.cli import terminal
from ricochet.errors import PuzzleError, RouteError, printable, quote
from ricochet.puzzle import MAX_NAME_LENGTH, Puzzle

STDIN = "-"
_MOST_ROUTE_BYTES = 64 << 20
_SMALL_FILE_BYTES = 256 << 10
# The likes of .txt and .json, but not the end of a row of floor, blocks, a robot and a goal.
_FILE_ENDING = r"(?i)\.(?![drg]+$)[a-z]{2,5}$"


def add_input_flags(parser: ArgumentParser, *, nargs: str | int = "*") -> None:
    """Add `PUZZLE...`, `--format` and `--must-turn`. Use `nargs=1` if an argument follows."""
    parser.add_argument(
        "inputs",
        nargs=nargs,
        metavar="PUZZLE",
        help="a file, the puzzle's own text, or - for standard input",
    )
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=formats.READ_FORMATS,
        metavar="FORMAT",
        help="read the input as one of %(choices)s (default: recognise it)",
    )
    parser.add_argument(
        "--must-turn",
        action="store_true",
        help="the board game's rule: the robot must move along both axes",
    )


def read_puzzles(args: Namespace, *, name_by_file: bool = True) -> Iterator[Puzzle | PuzzleError]:
    """Stream the puzzles. What cannot be read comes as an error in its place.

    Among several inputs, `name_by_file` names a puzzle after its file unless it has a name.
    """
    sources = _sources(args)
    for word in sources:
        labelled = name_by_file and len(sources) > 1 and os.path.isfile(word)
        for number, puzzle in enumerate(_read(word, args.format), 1):
            if isinstance(puzzle, Puzzle) and labelled and puzzle.name is None:
                name = word if number == 1 else f"{word} #{number}"
                puzzle = replace(puzzle, name=name[-MAX_NAME_LENGTH:])
            if isinstance(puzzle, Puzzle) and args.must_turn and not puzzle.must_turn:
                puzzle = replace(puzzle, must_turn=True, expected=None)  # It was for another rule.
            yield puzzle


def read_one(args: Namespace) -> Puzzle:
    """The puzzle of a command that works on just one."""
    puzzles = read_puzzles(args)
    first = next(puzzles)
    if isinstance(first, PuzzleError):
        raise first
    second = next(puzzles, None)
    if isinstance(second, PuzzleError):
        raise second
    if second is not None:
        raise PuzzleError("the input holds several puzzles, and this command takes one")
    return first


def read_route(args: Namespace, words: Sequence[str]) -> str:
    """The text of a route that was typed, or is in a file or on standard input."""
    from ricochet.formats.encoding import decode

    text = " ".join(words)
    if text == STDIN:
        if STDIN in _sources(args):
            raise RouteError("the puzzle and the route cannot both come from standard input")
        data = _stdin("the route").read(_MOST_ROUTE_BYTES + 1)
    elif os.path.exists(text) and not os.path.isdir(text):
        with open(text, "rb") as file:
            data = file.read(_MOST_ROUTE_BYTES + 1)
    elif len(words) == 1 and re.search(_FILE_ENDING, text):
        raise RouteError(f"{printable(text)}: no such file")
    else:
        return text
    if len(data) > _MOST_ROUTE_BYTES:
        raise RouteError(f"the route is past the limit of {_MOST_ROUTE_BYTES >> 20} MB")
    return decode(data) if data else ""


def count_puzzles(args: Namespace) -> int | None:
    """About how many puzzles will come, if that is cheap to tell. For a progress bar."""
    counts = [_count(word, args.format) for word in _sources(args)]
    return None if None in counts else sum(filter(None, counts))


def is_piped(args: Namespace) -> bool:
    return any(map(_is_pipe, _sources(args)))


def is_typed(args: Namespace) -> bool:
    return STDIN in _sources(args) and sys.stdin.isatty()


def is_input(args: Namespace, path: str) -> bool:
    def is_same(word: str) -> bool:
        try:
            source = os.fstat(sys.stdin.fileno()) if word == STDIN else os.stat(word)
            return os.path.isfile(path) and os.path.samestat(source, os.stat(path))
        except (OSError, ValueError):
            return False

    return any(map(is_same, _sources(args)))


def require_readable(args: Namespace) -> None:
    """Raise now for an input that would fail as a whole, such as a file that is not there."""
    for word in _sources(args):
        if os.path.isfile(word):
            open(word, "rb").close()
        elif not _is_pipe(word):
            first = next(_read(word, args.format))
            if isinstance(first, PuzzleError):
                raise first


def _sources(args: Namespace) -> list[str]:
    words: list[str] = args.inputs or [STDIN]
    if sys.platform == "win32":  # Its shells leave wildcards to the program.
        from glob import glob

        words = [path for word in words for path in sorted(glob(word)) or [word]]
    return [_one_board(words)] if _are_rows(words) else words


def _is_pipe(word: str) -> bool:
    """Whether it can be read only once, and may keep its reader waiting."""
    is_special = os.path.exists(word) and not os.path.isfile(word) and not os.path.isdir(word)
    return word == STDIN or is_special


def _are_rows(words: list[str]) -> bool:
    """Whether these are the rows of one board, typed without quotes around them all."""
    if len(words) < 2 or STDIN in words or any(map(os.path.lexists, words)):
        return False
    if not all(re.fullmatch(r"\[?[.A-Za-z0]+[],]?", word) for word in words):
        return False
    each_has_a_robot = all(re.search("[RrSs]", word) for word in words)
    return not each_has_a_robot and not any(re.search(_FILE_ENDING, word) for word in words)


def _one_board(rows: list[str]) -> str:
    return "\n".join(row.strip("[],") for row in rows)


def _stdin(wanted: str) -> BinaryIO:
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        terminal.notify(f"Paste {wanted}, then press {end} on a new line.")
    try:
        # Python aborts at its exit if a thread is still waiting on `sys.stdin` itself.
        return open(sys.stdin.fileno(), "rb", closefd=False)
    except io.UnsupportedOperation:
        return sys.stdin.buffer


def _read(word: str, format: str | None) -> Iterator[Puzzle | PuzzleError]:
    try:
        if word == STDIN:
            yield from formats.read_stream(_stdin("a puzzle"), None, format)
        elif os.path.isdir(word):
            yield PuzzleError("this is a folder; name the files in it", source=word)
        elif os.path.lexists(word):
            with open(word, "rb") as file:
                yield from formats.read_stream(file, word, format)
        else:
            for puzzle in formats.read_stream(io.BytesIO(os.fsencode(word)), None, format):
                yield puzzle if isinstance(puzzle, Puzzle) else _argument_error(word, puzzle)
    except OSError as error:
        yield PuzzleError(error.strerror or str(error), source=word)


def _argument_error(word: str, error: PuzzleError) -> PuzzleError:
    """An argument that is neither a file nor a puzzle may have been meant as either."""
    if re.search(r'[\n"[{]', word):
        return error
    if re.search(_FILE_ENDING, word):
        return PuzzleError("no such file", source=word)
    return PuzzleError(f"{quote(word)} is neither a file nor a puzzle ({error})")


def _count(word: str, format: str | None) -> int | None:
    if _is_pipe(word):
        return None
    try:
        if not os.path.isfile(word) or os.path.getsize(word) <= _SMALL_FILE_BYTES:
            return sum(1 for _ in _read(word, format))
        with open(word, "rb") as file:
            first = formats.read_stream(io.BytesIO(file.readline(_SMALL_FILE_BYTES)), word, format)
            one_a_line = list(map(type, first)) == [Puzzle]
            return 1 + sum(not line.isspace() for line in file) if one_a_line else None
    except OSError:
        return None
