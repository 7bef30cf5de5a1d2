"""The plainest rule of a paste: in a list of strings, every item is a row."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ricochet.formats.paste.rows import Word

_SPACE = r"(?:\s|(?:#|//).*+)*+"
_STRING = r"""\"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_ITEM = re.compile(
    rf"{_SPACE}(?:(?P<string>{_STRING})(?:\.\w++\(\))?|(?P<name>[\w.-]++))"
    rf"""{_SPACE}(?:,|(?=["'\]}})]))"""
)


def list_items(rows: list[Word], near: range, text: str) -> Iterator[range]:
    """Where the items stand, without their quotes, of the list that holds these rows."""
    first, last = rows[0].start, rows[-1].end
    for bracket in reversed([*re.compile(r"[\[{(]").finditer(text, near.start, first)][-9:]):
        items, at = [], bracket.end()
        while item := _ITEM.match(text, at, near.stop):
            items.append(item)
            at = item.end()
        if at > first and any(item["string"] for item in items):
            break
    else:
        return
    spans = [
        range(item.start(1) + 1, item.end(1) - 1) if item["string"] else range(*item.span("name"))
        for item in items
    ]
    may_be_one = rows[0].spaced or bracket[0] == "("
    if may_be_one and any(first in s and last - 1 in s for s in spans):
        return  # One string holds the whole board.
    is_even = len(set(map(len, spans))) == 1
    for item, span in zip(items, spans, strict=True):
        # A call has other arguments, and a list may end in an answer or in C's NULL.
        is_other = bracket[0] == "(" or re.fullmatch(r"-?\d+|(?i:null)", item["name"] or "")
        if not is_other or (is_even and item["string"]) or first < span.start < last:
            yield span
