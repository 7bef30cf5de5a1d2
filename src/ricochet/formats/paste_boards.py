"""Which rows of a paste belong to one board."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ricochet.formats.paste_rows import COMMENT, Row, is_pure

_MAX_GAP_LINES = 4


class _Gap(NamedTuple):
    """What parts two rows. The greater gap is the likelier end of a board."""

    brackets: int
    parentheses: int
    lines: int


_TIGHT = _Gap(0, 0, 0)


def find_boards(rows: list[Row], text: str) -> list[list[Row]]:
    rows = _join_cells(_without_commented_out(rows, text), text)
    pieces = [piece for run, gaps in _runs(rows, text) for piece in _split(run, gaps)]
    pieces = [_without_numbers(_trimmed(piece), text) for piece in pieces]
    boards = [piece for piece in pieces if _is_board(piece, text)]
    # With no better board in sight, a doubtful one is read, if only for the error that it gives.
    doubtful = [piece for piece in pieces if _marks(piece) or any("." in r.cells for r in piece)]
    return boards or sorted(doubtful, key=_size)[-1:]


def _without_commented_out(rows: list[Row], text: str) -> list[Row]:
    """Drop the strings in comments inside a list, which are no part of it."""
    live = [row.quoted and not row.commented for row in rows]
    kept: list[Row] = []
    for at, row in enumerate(rows):
        if row.commented and not row.spaced and kept and kept[-1].quoted and not kept[-1].commented:
            gap = text[kept[-1].end : min(row.start, kept[-1].end + 1000)]
            if not re.search(r"[\]})]", COMMENT.sub("", gap)) and row.line - kept[-1].line < 20:
                continue
        kept.append(row)
    del live, at
    return kept


def _join_cells(rows: list[Row], text: str) -> list[Row]:
    return rows


def _runs(rows: list[Row], text: str) -> Iterator[tuple[list[Row], list[_Gap]]]:
    """Rows that may be one board, with the gaps between them."""
    gaps = [_gap(above, below, text) for above, below in pairwise(rows)]
    start = 0
    run_gaps: list[_Gap] = []
    for at, gap in enumerate(gaps):
        # A list of several rows is whole; `add("...")`, row after row, is not.
        after_list = at > 0 and gaps[at - 1] is not None and gaps[at - 1][:2] == (0, 0)
        before_list = at + 1 < len(gaps) and gaps[at + 1] is not None and gaps[at + 1][:2] == (0, 0)
        if gap is None or (
            (after_list or before_list) and _leaves_list(rows[at], rows[at + 1], text)
        ):
            yield rows[start : at + 1], run_gaps
            start, run_gaps = at + 1, []
        else:
            run_gaps.append(gap)
    if rows:
        yield rows[start:], run_gaps


def _between(above: Row, below: Row, text: str) -> str:
    gap = text[above.end : below.start]
    return gap if below.commented else COMMENT.sub("", gap)


def _gap(above: Row, below: Row, text: str) -> _Gap | None:
    """`None` where two rows cannot be on one board."""
    if below.start == above.end + 1:
        return _TIGHT
    between = _between(above, below, text)
    lines = between.split("\n")[1:-1]
    prose = sum(bool(re.search(r"\w", line)) for line in lines)
    brackets = min(3, between.count("]") + between.count("}"))
    gap = _Gap(brackets, min(3, between.count(")")), min(_MAX_GAP_LINES, len(lines)))
    if not above.quoted and not below.quoted and above.line < below.line and above.alone:
        gap = gap._replace(parentheses=0)
    if above.quoted != below.quoted or above.spaced != below.spaced:
        return gap if gap[1:] == (0, 0) and not re.search(r"[^\W\d]{2}", between) else None
    if above.spaced and re.search(r"[^\W\d]{2}", between) and brackets + gap.parentheses:
        return None
    if above.line == below.line and re.search(r"\w\w", between) and gap == _TIGHT:
        return _Gap(0, 0, 1)
    return None if prose > (2 if above.quoted else 1) or "```" in between else gap


def _leaves_list(above: Row, below: Row, text: str) -> bool:
    if above.spaced and below.spaced:
        return False
    between = _between(above, below, text)
    while True:
        between, pairs = re.subn(r"[\[({][^\[\](){}]*+[\])}]", "", between[:1000])
        if not pairs:
            return bool(re.search(r"[\[\]{}]" if not above.quoted else r"[\[\](){}]", between))


def _split(rows: list[Row], gaps: list[_Gap]) -> Iterator[list[Row]]:
    """Cut at the greatest gaps until no piece has two robots or two goals."""
    greatest = max(gaps, default=_TIGHT)
    if greatest == _TIGHT or not _is_several(rows, gaps):
        yield rows
        return
    cuts = [0, *(at + 1 for at, gap in enumerate(gaps) if gap == greatest), len(rows)]
    for start, end in pairwise(cuts):
        yield from _split(rows[start:end], gaps[start : end - 1])


def _is_several(rows: list[Row], gaps: list[_Gap]) -> bool:
    greatest = max(gaps)
    cuts = [0, *(at + 1 for at, gap in enumerate(gaps) if gap == greatest), len(rows)]
    pieces = [rows[start:end] for start, end in pairwise(cuts)]
    if all(len(piece) == 1 for piece in pieces):  # Evenly spread rows, unless each is a board.
        return all(_is_whole(piece) for piece in pieces)
    widths = {len(piece[0].cells) for piece in pieces}
    robots, goals = _count(rows, "RS"), _count(rows, "GCF")
    if len(pieces) > 2 and sum(len(piece) == 1 for piece in pieces) > len(pieces) / 2:
        return robots > 1 and goals > 1
    return robots > 1 or goals > 1 or max(widths) - min(widths) > 1


def _trimmed(rows: list[Row]) -> list[Row]:
    """Without a title such as "TC" that happens to be spelled in board letters."""
    first = rows[0].cells
    if len(rows) > 2 and not rows[0].quoted and len(first) != len(rows[1].cells):
        if not set(first.upper()) & set(".D0") and _is_whole(rows[1:]):
            return rows[1:]
    return rows


def _without_numbers(rows: list[Row], text: str) -> list[Row]:
    """Rows that are numbered from 0 have lost every number but the first, which reads as rock."""
    first = rows[0]
    if len(rows) > 1 and first.spaced and first.cells[0] == "0":
        if len(first.cells) == len(rows[1].cells) + 1 and text[: rows[1].start][-9:].count("1"):
            return [first._replace(cells=first.cells[1:], start=first.offset(1, text)), *rows[1:]]
    return rows


def _is_board(rows: list[Row], text: str) -> bool:
    """Whether rows were meant as a board, even a faulty one, and are not prose or code."""
    dotted = any("." in row.cells for row in rows)
    apart = all(row.alone or row.quoted for row in rows)
    if len(rows) > 1:
        if not dotted:
            return apart and _is_whole(rows) and all(row.cells.isupper() for row in rows)
        runs = any(".." in row.cells for row in rows)
        return (apart and (runs or _marks(rows))) or (runs and _marks(rows))
    [row] = rows
    if not dotted or row.commented and not _is_whole(rows):
        return False
    if row.spaced:
        return False
    before = text[max(0, row.start - 2) : row.start]
    if row.quoted:
        return before[:1] in ("[", "{") and _is_whole(rows) and is_pure(row.cells)
    on_own_line = before[-1:] in ("", "\n") and text[row.end : row.end + 1] in ("", "\n")
    return on_own_line and is_pure(row.cells) and bool(row.cells.strip(".") or row.cells[4:])


def _count(rows: list[Row], letters: str) -> int:
    return sum(row.cells.count(letter) for row in rows for letter in letters + letters.lower())


def _marks(rows: list[Row]) -> bool:
    return _count(rows, "RSGCF") > 0


def _is_whole(rows: list[Row]) -> bool:
    return _count(rows, "RS") == _count(rows, "GCF") == 1


def _size(rows: list[Row]) -> int:
    return sum(len(row.cells) for row in rows)
