"""Puzzles from files, from standard input, or from the command line itself."""

from __future__ import annotations

import io
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from ricochet import formats
from ricochet.cli import terminal
from ricochet.errors import PuzzleError, RicochetError, printable, quote
from ricochet.puzzle import MAX_NAME_LENGTH, Puzzle

STDIN = "-"
# The likes of .txt and .json, but not the end of a row of floor, blocks, a robot and a goal.
FILE_ENDING = r"(?i)\.(?![drg]+$)[a-z]{2,5}$"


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
    sources = sources_of(args)
    for word in sources:
        labelled = name_by_file and len(sources) > 1 and os.path.isfile(word)
        for number, puzzle in enumerate(read_source(word, args.format), 1):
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


def is_piped(args: Namespace) -> bool:
    return any(map(is_pipe, sources_of(args)))


def refuse_to_overwrite(args: Namespace, flag: str, path: str | None) -> None:
    """Raise if the file that `flag` names is one of the inputs."""
    if path is None:
        return

    def is_same(word: str) -> bool:
        try:
            source = os.fstat(sys.stdin.fileno()) if word == STDIN else os.stat(word)
            return os.path.isfile(path) and os.path.samestat(source, os.stat(path))
        except (OSError, ValueError):
            return False

    if any(map(is_same, sources_of(args))):
        raise RicochetError(f"{flag} would write over the input {printable(path)}")


def require_readable(args: Namespace) -> None:
    """Raise now for an input that would fail as a whole, such as a file that is not there."""
    for word in sources_of(args):
        if os.path.isfile(word):
            open(word, "rb").close()
        elif not is_pipe(word):
            first = next(read_source(word, args.format))
            if isinstance(first, PuzzleError):
                raise first


def sources_of(args: Namespace) -> list[str]:
    """The inputs, each a path, a puzzle's text or `STDIN`."""
    words: list[str] = args.inputs or [STDIN]
    if sys.platform == "win32":  # Its shells leave wildcards to the program.
        from glob import glob

        words = [path for word in words for path in sorted(glob(word)) or [word]]
    return ["\n".join(row.strip("[],") for row in words)] if _are_rows(words) else words


def is_pipe(word: str) -> bool:
    """Whether it can be read only once, and may keep its reader waiting."""
    is_special = os.path.exists(word) and not os.path.isfile(word) and not os.path.isdir(word)
    return word == STDIN or is_special


def _are_rows(words: list[str]) -> bool:
    """Whether these are the rows of one board, typed without quotes around them all."""
    if len(words) < 2 or STDIN in words or any(map(os.path.lexists, words)):
        return False
    if not all(re.fullmatch(r"\[?[.A-Za-z0]+[],]?", word) for word in words):
        return False
    if any(re.search(FILE_ENDING, word) for word in words) or "." not in "".join(words):
        return False
    return not all(re.search("[RrSs]", word) for word in words)  # Else each is a board.


def open_stdin(wanted: str) -> BinaryIO:
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        terminal.notify(f"Paste {wanted}, then press {end} on a new line.")
        return io.BytesIO(sys.stdin.buffer.read())  # Each further read would wait for another end.
    try:
        # Python aborts at its exit if a thread is still waiting on `sys.stdin` itself.
        return open(sys.stdin.fileno(), "rb", closefd=False)
    except io.UnsupportedOperation:
        return sys.stdin.buffer


def read_source(word: str, format: str | None) -> Iterator[Puzzle | PuzzleError]:
    try:
        if word == STDIN:
            yield from formats.read_stream(open_stdin("a puzzle"), None, format)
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
    if re.search(FILE_ENDING, word):
        return PuzzleError("no such file", source=word)
    return PuzzleError(f"{quote(word)} is neither a file nor a puzzle ({error})")
