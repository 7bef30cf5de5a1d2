"""Which words of a paste are rows of a board, judged one line at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ricochet.formats import grid, westminster

LETTERS = grid.ALPHABET.letters + westminster.ALPHABET.letters
LETTERS += LETTERS.lower()
QUOTES = ('"', "'", "`")
SEPARATORS = "\"'`,;|/\\[](){}<>"

_CHAR = rf"[^\s{re.escape(SEPARATORS)}]"
_GAP = " \t,;|\"'`"
# A label such as `board=`, single letters with gaps between them, or any other word.
_WORD = re.compile(
    rf"\w++[:=]|(?P<cells>(?![#*:=+-]){_CHAR}(?:[{_GAP}]++(?!#[ \t]*+\w\w){_CHAR}(?!{_CHAR}))++)"
    rf"|{_CHAR}++"
)
_WITHOUT_GAPS = str.maketrans("", "", _GAP)
_WITHOUT_LETTERS = str.maketrans("", "", LETTERS)
_NUMBER = re.compile(r"-?[0-9]+[.:]?")
# What may stand before or after a row on its line: marks, numbers, labels and comments.
_PREFIX = re.compile(r"(?:.*[:=→]|(?i:row|line|행))?[\W\d]*+")
_SUFFIX = re.compile(r"[^\w#/<←=]*+(?:(?:#|//|/\*|<-|←|=>).*|[\W\d]*+)")
COMMENT = re.compile(r"(?<![^\s,;\[{(])(?:#|//).*")


class Row(NamedTuple):
    """A word that may be a row. `spaced` is for one written cell by cell, as in `R . D`."""

    cells: str
    start: int
    end: int
    line: int
    quoted: bool
    spaced: bool
    alone: bool = False
    commented: bool = False

    def offset(self, col: int, text: str) -> int:
        """Where a cell stands in the text."""
        if not self.spaced:
            return self.start + col
        offsets = [at for at in range(self.start, self.end) if text[at] not in _GAP]
        return [*offsets, self.end][col]


def words(text: str, start: int, end: int, line: int = 0) -> list[Row]:
    """The words between two offsets."""
    found = []
    for match in _WORD.finditer(text, start, end):
        first, last = match.span()
        spaced = bool(match["cells"])
        cells = match[0].translate(_WITHOUT_GAPS) if spaced else match[0]
        if spaced and cells[0].isdigit() and cells[0] != "0" and not cells.isdigit():
            cells, first = cells[1:], last - len(match[0][1:].lstrip(_GAP))  # A row's number.
        opened, closed = text[first - 1 : first] in QUOTES, text[last : last + 1] in QUOTES
        # One quote may have been left behind, but an apostrophe opens nothing.
        quoted = (opened and closed) or ((opened or closed) and is_pure(cells) and len(cells) > 2)
        found.append(Row(cells, first, last, line, quoted, spaced))
    return found


def find_rows(text: str) -> Iterator[Row]:
    start = 0
    for number, line in enumerate(text.split("\n")):
        end = start + len(line)
        if line and not line.strip(LETTERS) and not _NUMBER.fullmatch(line):
            yield Row(line, start, end, number, quoted=False, spaced=False, alone=True)
        elif line:
            yield from _rows_of_line(text, start, end, number)
        start = end + 1


def is_pure(word: str) -> bool:
    return not word.translate(_WITHOUT_LETTERS)


def is_prose(word: str) -> bool:
    """Whether a word holds more of a language than a slip of the finger explains."""
    runs = re.findall(r"[^\W\d_]{2,}", word)
    return any(len(set(run.translate(_WITHOUT_LETTERS))) > 1 for run in runs)


def _is_rowlike(word: Row) -> bool:
    """Board letters, or mostly so. The rest is then a typo, which the board's reader reports."""
    cells = word.cells
    foreign = len(cells.translate(_WITHOUT_LETTERS))
    if not foreign:
        return word.spaced or word.quoted or not _NUMBER.fullmatch(cells)
    if len(cells) < 3 or 2 * foreign > len(cells) or "." not in cells:
        return False
    if re.fullmatch(r"\w*[0-9]\.[0-9.]*|\w\w+\.", cells):  # A version, or a sentence's end.
        return False
    return not is_prose(cells) or (4 * foreign <= len(cells) and 2 * cells.count(".") > len(cells))


def _rows_of_line(text: str, start: int, end: int, number: int) -> list[Row]:
    line_words = words(text, start, end, number)
    rowlike = [word for word in line_words if _is_rowlike(word)]
    if not rowlike:
        return []
    # A single letter is a row only where nothing else is, as on a board of one column.
    rows = [word for word in rowlike if len(word.cells) > 1] or rowlike[:1]
    if not any(word.quoted for word in rows):
        rows = _bare_rows(line_words, set(rows))
    else:
        rows = [word for word in rows if word.quoted or ".." in word.cells]
    if not rows:
        return []

    before, after = text[start : rows[0].start], text[rows[-1].end : end]
    alone = bool(_PREFIX.fullmatch(before) and _SUFFIX.fullmatch(after))
    first = rows[0].cells
    if "." not in first and len(rows) == 1 and (len(first) == 1 or not rows[0].quoted):
        # Words such as "dr" or "TC" abound in code and titles, so they get no label or comment.
        if not alone or re.search(r"[^\W\d]", before + after):
            return []
    elif not alone and len(rows) == 1 and not rows[0].quoted:
        opens_line = _PREFIX.fullmatch(before) and first.strip(".") + first[3:]
        if not opens_line and not re.search(r"\.\.[DRGSF0]|[DRGSF0]\.\.", first):
            return []
    comment = COMMENT.search(text, start, end)
    return [
        row._replace(alone=alone, commented=bool(comment and comment.start() < row.start))
        for row in rows
    ]


def _bare_rows(line_words: list[Row], rowlike: set[Row]) -> list[Row]:
    """Rows without quotes show themselves by standing side by side, and by their dots."""
    runs = [list(run) for is_row, run in groupby(line_words, rowlike.__contains__) if is_row]
    dotted = [run for run in runs if any("." in word.cells for word in run)]
    lists = [run for run in dotted if len(run) > 1]
    if lists:
        return [word for run in dotted for word in run if len(run) > 1 or ".." in word.cells]
    return max(dotted or runs, key=lambda run: len(run[0].cells))
