"""The ways in: a text, a file or a stream. Each finds the format and calls its reader."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import IO, Any, NamedTuple

from ricochet.errors import PuzzleError, quote
from ricochet.formats.alphabet import GRID, WESTMINSTER
from ricochet.formats.encoding import (
    HEAD_SIZE,
    check_not_binary,
    decode,
    stream_lines,
    wide_encoding,
)
from ricochet.formats.faults import Admit, Parsed, admit_all, attempt, refusal
from ricochet.formats.legend import Legend, LegendLike, as_legend
from ricochet.formats.letters import from_clean_pack, from_clean_text
from ricochet.puzzle import Puzzle
from ricochet.words import later, say

MAX_INPUT_SIZE = 1 << 30  # Bytes of a file, or of one line where a file is streamed.

_ALPHABETS = {
    None: (GRID, WESTMINSTER),
    "grid": (GRID,),
    "array": (GRID,),
    "westminster": (WESTMINSTER,),
}
# Tried in this order. Whatever none of them claims is searched for rows.
_MODULES = {
    "leetcode": "leetcode",
    "json": "json_file",
    "dump": "dump",
    "pddl": "pddl",
    "asp": "asp",
    "swerc": "swerc",
}
READ_FORMATS = (
    "grid", "array", "westminster", "line", "game-id", *_MODULES, "drawing", "csv", "tiled"
)  # fmt: skip


class Unread(NamedTuple):
    """One line of a bank, small enough to send to the process that will read it."""

    source: str | None
    line: int
    text: str
    format: str | None

    def read(self, admit: Admit | None = None) -> Parsed:
        from ricochet.formats.bank import read_line

        parsed = attempt(self.line, read_line, self.text, self.format, admit or admit_all)
        if isinstance(parsed, PuzzleError):
            parsed.source = self.source
        return parsed


class _Request(NamedTuple):
    source: str | None
    format: str | None
    legend: Legend | None
    admit: Admit


def parse(text: str, format: str | None = None, *, legend: LegendLike | None = None) -> Puzzle:
    """The one puzzle in a text. The format is recognised from the content unless it is given."""
    return _only(read_text(text, format=format, legend=legend), None, "parse_all")


def parse_all(
    text: str, format: str | None = None, *, legend: LegendLike | None = None
) -> tuple[Puzzle, ...]:
    """Every puzzle in a text. Raises `PuzzleError` at the first one that cannot be read."""
    return tuple(_raising(read_text(text, format=format, legend=legend)))


def load(
    path: str | os.PathLike[str], format: str | None = None, *, legend: LegendLike | None = None
) -> Puzzle:
    """The one puzzle in a file."""
    return _only(_read_file(path, format, legend), os.fsdecode(path), "load_all")


def load_all(
    path: str | os.PathLike[str], format: str | None = None, *, legend: LegendLike | None = None
) -> tuple[Puzzle, ...]:
    """Every puzzle in a file. Raises `PuzzleError` at the first one that cannot be read."""
    return tuple(_raising(_read_file(path, format, legend)))


def read_text(
    text: str,
    source: str | None = None,
    format: str | None = None,
    *,
    legend: LegendLike | None = None,
    admit: Admit | None = None,
) -> Iterator[Parsed]:
    """Each puzzle in a text, or the error that stands in its place. Yields at least one.

    `admit(rows, cols)` may raise `PuzzleError` to refuse a size before its board is built.
    """
    request = _request(source, format, legend, admit)
    if not isinstance(text, str):
        raise refusal("expected the text of a puzzle, not {text}", text=quote(text))
    return _all_read(_guarded(_split_text(text, request), request), admit)


def read_stream(
    file: IO[bytes],
    source: str | None = None,
    format: str | None = None,
    *,
    legend: LegendLike | None = None,
    admit: Admit | None = None,
) -> Iterator[Parsed]:
    """Like `read_text`, for a binary file. Files with one puzzle a line are read as they come."""
    return _all_read(split_stream(file, source, format, legend=legend, admit=admit), admit)


def split_stream(
    file: IO[bytes],
    source: str | None = None,
    format: str | None = None,
    *,
    legend: LegendLike | None = None,
    admit: Admit | None = None,
) -> Iterator[Parsed | Unread]:
    """Like `read_stream`, but a bank's lines are left for the caller to read."""
    request = _request(source, format, legend, admit)
    return _guarded(_split_stream(file, request), request)


def _request(
    source: str | None, format: str | None, legend: LegendLike | None, admit: Admit | None
) -> _Request:
    if format is not None and format not in READ_FORMATS:
        formats = ", ".join(READ_FORMATS)
        raise refusal(
            "cannot read {format}; choose from {formats}", format=quote(format), formats=formats
        )
    return _Request(source, format, as_legend(legend), admit or admit_all)


def _all_read(items: Iterable[Parsed | Unread], admit: Admit | None) -> Iterator[Parsed]:
    return (item.read(admit) if isinstance(item, Unread) else item for item in items)


def _read_file(
    path: str | os.PathLike[str], format: str | None, legend: LegendLike | None
) -> Iterator[Parsed]:
    source = os.fsdecode(path)
    try:
        file = open(path, "rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        raise _unreadable(error, source) from error
    with file:
        yield from read_stream(file, source, format, legend=legend)


def _split_stream(file: IO[bytes], request: _Request) -> Iterator[Parsed | Unread]:
    if file.isatty():  # Each further read would wait for another Ctrl-D.
        file = io.BytesIO(file.read())
    head = file.readline(HEAD_SIZE)  # One line may be all that a pipe has for now.
    if b"{" in head[:8] and not head.endswith(b"\n"):  # Only its end tells a JSON line.
        head += file.readline(MAX_INPUT_SIZE)
    streams = _is_bank(_preview(head), request)
    if not streams:
        head += file.read(HEAD_SIZE)
        streams = _is_bank(_preview(head), request)
    if streams:
        yield from _split_bank(stream_lines(head, file, MAX_INPUT_SIZE), request)
    else:
        yield from _split_text(decode(_read_whole(head, file)), request)


def _preview(head: bytes) -> str:
    return _normalized(head.decode(wide_encoding(head) or "utf-8", "replace"))


def _is_bank(head: str, request: _Request) -> bool:
    if request.legend and not request.format and _module("mark_rows").covers(head, request.legend):
        return False
    # A glance first, which spares a plain board the loading of other formats.
    may_be = request.format in ("line", "game-id") or any(sign in head for sign in "{123456789")
    return may_be and _module("bank").recognize(head, request.format)


def _split_bank(lines: Iterable[str], request: _Request) -> Iterator[Unread]:
    for line, text, format in _module("bank").split(lines):
        yield Unread(request.source, line, text, request.format or format)


def _read_whole(head: bytes, file: IO[bytes]) -> bytes:
    check_not_binary(_preview(head))
    data = io.BytesIO()
    chunk = head
    while chunk:
        data.write(chunk)
        if data.tell() > MAX_INPUT_SIZE:
            raise refusal(
                "the input is larger than the limit of {limit:,} bytes", limit=MAX_INPUT_SIZE
            )
        chunk = file.read(1 << 20)
    return data.getvalue()


def _split_text(text: str, request: _Request) -> Iterator[Parsed | Unread]:
    text, (_, format, legend, admit) = _normalized(text), request
    if not text or text.isspace():
        raise refusal("the input is empty")
    if legend and not legend.is_meant_for(text):
        legend = None
    alphabets = () if legend else _ALPHABETS.get(format, ())
    if alphabets and (puzzle := from_clean_text(text, alphabets)):
        yield puzzle
        return
    head = text[: max(HEAD_SIZE, text.find("\n") if "{" in text[:8] else 0)]
    if _is_bank(head, request):
        yield from _split_bank((line[0] for line in re.finditer(r".++\n?|\n", text)), request)
        return
    check_not_binary(head)
    if not format and not (legend and _module("mark_rows").covers(head, legend)):
        format = _recognized(head, text[-HEAD_SIZE:])
    if format in _MODULES:
        yield from _module(_MODULES[format]).read(text, admit)
    elif format in ("drawing", "tiled"):
        yield from _module(format).read(text, admit, legend)
    elif legend and format in (None, "grid", "csv"):
        yield from _module("mark_rows").read(text, admit, legend, format)
    elif format == "csv":
        raise refusal("{to} needs a legend, such as --legend floor=0 --legend block=1", to=format)
    else:
        alphabets = _ALPHABETS[format]
        yield from from_clean_pack(text, alphabets) or _module("paste").read(text, alphabets)


def _recognized(head: str, tail: str) -> str | None:
    # Tiled sorts a map's keys, so that this one may follow all its layers.
    if (
        re.search(r'"tilewidth"\s*:|<map\s[^<>]*\btilewidth', head + tail)
        and '"robots"' not in head
    ):
        return "tiled"
    for name, module in _MODULES.items():
        if _module(module).recognize(head):
            return name
    has_frame = re.search(r"\+-|[─━═┃┈╍┊╏]", head)
    return "drawing" if has_frame and _module("drawing").recognize(head) else None


def _normalized(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _module(name: str) -> Any:
    return import_module(f"ricochet.formats.{name}")


def _guarded(items: Iterable[Parsed | Unread], request: _Request) -> Iterator[Parsed | Unread]:
    """Name the source in each error, and yield the error that ends a reader like any other."""
    source, empty = request.source, True
    try:
        for item in items:
            empty = False
            if isinstance(
                item, Puzzle
            ):  # A reader whose text is as large as its board may not ask.
                try:
                    request.admit(item.rows, item.cols)
                except PuzzleError as error:
                    item = PuzzleError(error.cause)
            if isinstance(item, PuzzleError):
                item.source = source
            yield item
    except PuzzleError as error:
        yield PuzzleError(error.cause, source=source, line=error.line, column=error.column)
    except OSError as error:
        yield _unreadable(error, source)
    else:
        if empty:
            yield PuzzleError(say("the input holds no puzzle"), source=source)


def _unreadable(error: Exception, source: str | None) -> PuzzleError:
    cause = say(getattr(error, "strerror", None) or str(error))
    return PuzzleError(say("cannot read the file: {cause}", cause=cause), source=source)


def _raising(items: Iterable[Parsed]) -> Iterator[Puzzle]:
    for item in items:
        if isinstance(item, PuzzleError):
            raise item
        yield item


def _only(items: Iterable[Parsed], source: str | None, alternative: str) -> Puzzle:
    puzzles = _raising(items)
    first = next(puzzles)
    if next(puzzles, None):
        message = later("there are several puzzles; {function} reads them all")
        raise PuzzleError(say(message, function=alternative), source=source)
    return first
