"""The ways in: a text, a file or a stream. Each finds the format and calls its reader."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from importlib import import_module
from types import ModuleType
from typing import IO

from ricochet.errors import PuzzleError, quote
from ricochet.formats import grid, westminster
from ricochet.formats.encoding import HEAD_SIZE, check_not_binary, decode, wide_encoding
from ricochet.formats.letters import from_clean_text
from ricochet.formats.places import Outcome
from ricochet.puzzle import Puzzle

MAX_INPUT_SIZE = 1 << 30  # Bytes of a file, or of one line where a file is streamed.

_MODULES = {
    "grid": "grid",
    "array": "grid",
    "westminster": "westminster",
    "json": "json_file",
    "line": "line",
    "game-id": "game_id",
    "dump": "dump",
    "pddl": "pddl",
    "asp": "asp",
    "swerc": "swerc",
}
READ_FORMATS = tuple(_MODULES)
# Tried in this order. Whatever none of them claims is searched for rows of letters.
_RECOGNIZED = ("json", "dump", "pddl", "asp", "swerc")
_ALPHABETS = {
    None: (grid.ALPHABET, westminster.ALPHABET),
    "grid": (grid.ALPHABET,),
    "array": (grid.ALPHABET,),
    "westminster": (westminster.ALPHABET,),
}


def parse(text: str, format: str | None = None) -> Puzzle:
    """The one puzzle in a text. The format is recognised from the content unless it is given."""
    return _only(read_text(text, format=format), None, "parse_all")


def parse_all(text: str, format: str | None = None) -> tuple[Puzzle, ...]:
    """Every puzzle in a text. Raises `PuzzleError` at the first one that cannot be read."""
    return tuple(_raising(read_text(text, format=format)))


def load(path: str | os.PathLike[str], format: str | None = None) -> Puzzle:
    """The one puzzle in a file."""
    return _only(_read_file(path, format), os.fsdecode(path), "load_all")


def load_all(path: str | os.PathLike[str], format: str | None = None) -> tuple[Puzzle, ...]:
    """Every puzzle in a file. Raises `PuzzleError` at the first one that cannot be read."""
    return tuple(_raising(_read_file(path, format)))


def read_text(text: str, source: str | None = None, format: str | None = None) -> Iterator[Outcome]:
    """Each puzzle in a text, or the error that stands in its place. Yields at least one."""
    _check_format(format)
    if not isinstance(text, str):
        raise PuzzleError(f"expected the text of a puzzle, not {quote(text)}")
    return _guarded(_read_text(text, format), source)


def read_stream(
    file: IO[bytes], source: str | None = None, format: str | None = None
) -> Iterator[Outcome]:
    """Like `read_text`, for a binary file. Files with one puzzle a line are read as they come."""
    _check_format(format)
    return _guarded(_read_stream(file, format), source)


def _read_file(path: str | os.PathLike[str], format: str | None) -> Iterator[Outcome]:
    source = os.fsdecode(path)
    try:
        file = open(path, "rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        raise _unreadable(error, source) from error
    with file:
        yield from read_stream(file, source, format)


def _read_stream(file: IO[bytes], format: str | None) -> Iterator[Outcome]:
    if file.isatty():  # Each further read would wait for another Ctrl-D.
        file = io.BytesIO(file.read())
    head = file.readline(HEAD_SIZE)  # One line may be all that a pipe has for now.
    if b"{" in head[:8] and not head.endswith(b"\n"):  # Only its end tells a JSON line.
        head += file.readline(MAX_INPUT_SIZE)
    streams = _is_bank(head, format)
    if not streams:
        head += file.read(HEAD_SIZE)
        streams = _is_bank(head, format)
    if streams:
        from ricochet.formats import bank

        yield from bank.read(bank.stream_lines(head, file, MAX_INPUT_SIZE), format)
    else:
        yield from _read_text(decode(_read_whole(head, file)), format)


def _is_bank(head: bytes, format: str | None) -> bool:
    text = _normalized(head.decode(wide_encoding(head) or "utf-8", "replace"))
    if not _may_be_bank(text):
        return False
    from ricochet.formats import bank

    return bank.recognize(text, format)


def _may_be_bank(head: str) -> bool:
    """A glance that spares a plain board the loading of other formats."""
    return "{" in head or any(digit in head for digit in "123456789")


def _read_whole(head: bytes, file: IO[bytes]) -> bytes:
    check_not_binary(head.decode(wide_encoding(head) or "utf-8", "replace"))
    data = io.BytesIO()
    chunk = head
    while chunk:
        data.write(chunk)
        if data.tell() > MAX_INPUT_SIZE:
            raise PuzzleError(f"the input is larger than the limit of {MAX_INPUT_SIZE:,} bytes")
        chunk = file.read(1 << 20)
    return data.getvalue()


def _read_text(text: str, format: str | None) -> Iterator[Outcome]:
    text = _normalized(text)
    if not text or text.isspace():
        raise PuzzleError("the input is empty")
    if format in _ALPHABETS and (puzzle := from_clean_text(text, _ALPHABETS[format])):
        yield puzzle
        return
    from ricochet.formats import bank

    head = text[: max(HEAD_SIZE, text.find("\n") if "{" in text[:8] else 0)]
    if bank.recognize(head, format):
        yield from bank.read(bank.text_lines(text), format)
        return
    check_not_binary(head)
    format = format or next((name for name in _RECOGNIZED if _module(name).recognize(head)), None)
    if format:
        yield from _module(format).read(text)
    else:
        yield from import_module("ricochet.formats.paste").read(text, _ALPHABETS[None])


def _normalized(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _module(format: str) -> ModuleType:
    return import_module(f"ricochet.formats.{_MODULES[format]}")


def _check_format(format: str | None) -> None:
    if format is not None and format not in READ_FORMATS:
        raise PuzzleError(f"cannot read {quote(format)}; choose from {', '.join(READ_FORMATS)}")


def _guarded(outcomes: Iterable[Outcome], source: str | None) -> Iterator[Outcome]:
    """Name the source in each error, and yield the error that ends a reader like any other."""
    empty = True
    try:
        for outcome in outcomes:
            empty = False
            if isinstance(outcome, PuzzleError):
                outcome.source = source
            yield outcome
    except PuzzleError as error:
        yield PuzzleError(error.cause, source=source, line=error.line, column=error.column)
    except OSError as error:
        yield _unreadable(error, source)
    else:
        if empty:
            yield PuzzleError("the input holds no puzzle", source=source)


def _unreadable(error: Exception, source: str | None) -> PuzzleError:
    cause = getattr(error, "strerror", None) or error
    return PuzzleError(f"cannot read the file: {cause}", source=source)


def _raising(outcomes: Iterable[Outcome]) -> Iterator[Puzzle]:
    for outcome in outcomes:
        if isinstance(outcome, PuzzleError):
            raise outcome
        yield outcome


def _only(outcomes: Iterable[Outcome], source: str | None, alternative: str) -> Puzzle:
    puzzles = _raising(outcomes)
    first = next(puzzles)
    if next(puzzles, None):
        raise PuzzleError(f"there are several puzzles; {alternative} reads them all", source=source)
    return first
