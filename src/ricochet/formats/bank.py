"""Files with one puzzle a line: JSON objects, one-line forms or game IDs, in any mix."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any

from ricochet.errors import PuzzleError, quote
from ricochet.formats import game_id, json_file, line
from ricochet.formats.encoding import decode, wide_encoding
from ricochet.formats.places import Outcome, attempt
from ricochet.puzzle import Puzzle

_READERS: dict[str, Callable[[str], Puzzle]] = {
    "json": json_file.read_line,
    "line": line.read_line,
    "game-id": game_id.read_line,
}
_COMMENT_MARKS = ("#", "//", "```", "~~~")
_MAX_TITLE_LINES = 100


def recognize(head: str, format: str | None) -> bool:
    if format not in (None, "json"):
        return format in _READERS
    if json_file.recognize_lines(head):
        return True
    if format or json_file.recognize(head):
        return False
    # Other formats may quote an ID or a line in a comment.
    uncommented = re.sub(r"(?m)^[ \t]*(?:[#;%]|//).*", "", head)
    return line.recognize(uncommented) or game_id.recognize(uncommented)


def read(lines: Iterable[str], format: str | None) -> Iterator[Outcome]:
    """One outcome for each line that is not blank, a comment or a title."""
    entries = _entries(lines, format)
    start = list(islice(entries, 1))
    if start and start[0][2] is None:  # Only a file that starts with prose needs a look ahead.
        start += islice(entries, _MAX_TITLE_LINES)
        start = _without_titles(start)
    for number, text, kind in chain(start, entries):
        yield attempt(number, _READERS.get(kind or format or "", _refuse), text)


def _entries(lines: Iterable[str], format: str | None) -> Iterator[tuple[int, str, str | None]]:
    for number, text in enumerate(lines, 1):
        text = text.replace("\ufeff", "")  # Files joined end to end keep their marks.
        bare = text.strip()
        if not bare.strip(",;\x1a") or bare.startswith(_COMMENT_MARKS):
            continue
        kind = None
        if bare[0] == "{" or re.match(r"\[\s*\{", bare):
            kind = "json"
        elif line.recognize(bare):
            kind = "line"
        elif game_id.resembles(bare):
            kind = "game-id"
        yield number, text, kind and (format or kind)


def _without_titles(
    entries: list[tuple[int, str, str | None]],
) -> list[tuple[int, str, str | None]]:
    """Drop the prose around a lone puzzle, or a heading that is set off from a list of them.

    Anywhere else a line that is no puzzle may be a damaged one, and keeps its place as an error.
    """
    puzzles = [entry for entry in entries if entry[2]]
    if not puzzles:
        return entries
    if len(puzzles) == 1 and len(entries) <= _MAX_TITLE_LINES:
        return puzzles
    first = entries.index(puzzles[0])
    number, text, _ = entries[first - 1]
    set_off = text.rstrip().endswith(":") or puzzles[0][0] > number + 1
    return entries[first:] if set_off else entries


def _refuse(text: str) -> Puzzle:
    raise PuzzleError(
        f"{quote(text.strip())} is no JSON object, one-line form or game ID; "
        "a comment starts with #"
    )


def text_lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r".*\n|.+", text))


def stream_lines(head: bytes, rest: IO[bytes], max_length: int) -> Iterator[str]:
    """The lines of a file of which `head` is already read. Each may have its own encoding."""
    wide = wide_encoding(head)
    file = io.TextIOWrapper(
        io.BufferedReader(_Rejoined(head, rest)),
        encoding=wide or "utf-8",
        errors="replace" if wide else "surrogateescape",
    )
    while text := file.readline(max_length):
        if len(text) == max_length:
            raise PuzzleError(f"a line is longer than the limit of {max_length:,} characters")
        if not wide and not text.isascii():
            try:
                text = decode(text.encode("utf-8", "surrogateescape"))
            except PuzzleError:  # Binary data spoils this line alone, when it is read.
                text = text.encode("ascii", "replace").decode()
        yield text


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._read = getattr(rest, "read1", rest.read)  # `read1` does not wait for a full buffer.

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
