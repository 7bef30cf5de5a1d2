"""Bytes to text, however the file was saved."""

from __future__ import annotations

import codecs
import re

from ricochet.errors import PuzzleError

HEAD_SIZE = 1 << 16  # Encodings and formats are recognised from this much of the start.

_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, or else what Korean or Western Windows saves."""
    wide = wide_encoding(data)
    if not wide:
        data = data.removeprefix(codecs.BOM_UTF8)
    for encoding in (wide,) if wide else ("utf-8", "cp949", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        check_not_binary(text)
        return text
    if wide:
        raise PuzzleError(f"the text starts as {wide.upper()} but is damaged or cut short")
    # Puzzles are ASCII, so a title in yet another encoding does no harm.
    text = data.decode("utf-8", "replace")
    check_not_binary(text)
    return text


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
        raise PuzzleError(
            f"this is binary data, not text: it holds the byte 0x{ord(control[0]):02X}",
            line=head.count("\n", 0, control.start()) + 1,
        )
