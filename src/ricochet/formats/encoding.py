"""Bytes to text, however the file was saved.

This is ours because charset_normalizer cannot keep the promise. It judges by samples of prose, and
a puzzle has one word of that: held to our encodings, it misread 34 of 180 trial files, such as
`it’s` in cp1252 as Korean, and a short Korean name in a deal's JSON as cp1252.
"""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from ricochet.errors import PuzzleError
from ricochet.formats.faults import refusal

HEAD_SIZE = 1 << 16  # Encodings and formats are recognised from this much of the start.

_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Much Western text is also valid cp949, as rare syllables. Korean has common ones, or else
# bytes that cp1252 has for neither an accented letter nor everyday punctuation.
_KOREAN = rb"[\xa1-\xc8][\xa1-\xfe]|[^\x00-\x80\x85\x91-\x97\xa0\xab\xb0\xb4\xb7\xbb\xbf-\xff]"


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, or else what Korean or Western Windows saves."""
    wide = wide_encoding(data)
    try:
        text = data.decode(wide or "utf-8-sig")
    except UnicodeDecodeError:
        if wide:
            raise refusal(
                "the text starts as {encoding} but is damaged or cut short", encoding=wide.upper()
            ) from None
        text = _from_code_page(data.removeprefix(codecs.BOM_UTF8))
    check_not_binary(text)
    return text


def _from_code_page(data: bytes) -> str:
    if re.search(_KOREAN, data):
        with suppress(UnicodeDecodeError):
            return data.decode("cp949")
    return data.decode("cp1252", "replace")


def wide_encoding(data: bytes) -> str | None:
    """The encoding, if it is one that spends two or four bytes on an ASCII character."""
    for mark, encoding in _WIDE_MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:1024:2], data[1:1024:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if 2 * high.count(0) > len(high) and 8 * low.count(0) < len(low):
            return encoding
    return None


def check_not_binary(text: str) -> None:
    head = text[:HEAD_SIZE]
    if head.replace("\n", "").isprintable():
        return
    if control := re.search(r"[\x00-\x08\x0e-\x19\x1c-\x1f]", head):
        raise refusal(
            "this is binary data, not text: it holds the byte 0x{byte:02X}",
            byte=ord(control[0]),
            line=head.count("\n", 0, control.start()) + 1,
        )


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
            raise refusal(
                "a line is longer than the limit of {limit:,} characters",
                limit=max_length,
            )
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
