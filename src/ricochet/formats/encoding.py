"""Bytes to text, however the file was saved.

This is ours because charset_normalizer cannot keep the promise. It judges by samples of prose, and
a puzzle has one word of that: held to our encodings, it reads `it’s` in cp1252 as Korean, and a
short Korean name in a deal's JSON as cp1252.
"""

from __future__ import annotations

import codecs
import re
from contextlib import suppress

from ricochet.errors import PuzzleError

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
            raise PuzzleError(
                f"the text starts as {wide.upper()} but is damaged or cut short"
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
        raise PuzzleError(
            f"this is binary data, not text: it holds the byte 0x{ord(control[0]):02X}",
            line=head.count("\n", 0, control.start()) + 1,
        )
