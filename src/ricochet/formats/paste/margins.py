"""The search for damaged rows between and beside a board's rows.

Without it a typo could turn the first row into a title, and the answer would be for another board.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from ricochet.errors import quote
from ricochet.formats import letters
from ricochet.formats.letters import Alphabet
from ricochet.formats.paste.rows import CELL_GAPS, COMMENT, REACH, TABLE_RULE, Word, is_prose, words

Damage = tuple[str, int]  # A cause, and its offset in the text.

_RULE = re.compile(r"[\s\-=~_*+:|,;`'\"/\\\[\](){}<>─━┼├┤]*+|\s*#\s*")
_FRAME = re.compile(r"[0-9]*[1-9][0-9]*[.:]?|0[.:]|[#*+:=-]+")  # Numbers and marks beside rows.
_STRING = r"""["'](?P<row>[^"'\n]*+)["']"""
_NEXT_STRING = re.compile(rf"""["']\s*+,\s*+(?:(?:#|//).*+\s*+)*+{_STRING}(?!\s*+:)""")
_PREVIOUS_STRING = re.compile(rf"""{_STRING}\s*+,\s*+(?:(?:#|//).*+\s*+)*+["']\Z""")


class Margins:
    """The text around one board's rows, within the `room` that other boards leave it."""

    def __init__(self, rows: list[Word], room: range, text: str, alphabet: Alphabet) -> None:
        self._rows, self._room, self._text, self._alphabet = rows, room, text, alphabet
        self._width = letters.usual_width([row.cells for row in rows])
        self._model = next(row for row in rows if len(row.cells) == self._width)
        # The letters that a lost row would be made of. The title "GRID" has a robot and a goal
        # that the board already has, and "dry" is in the wrong case.
        every = alphabet.letters + alphabet.letters.lower()
        used = {letter for letter in every if any(letter in row.cells for row in rows)}
        marks = alphabet.robot + alphabet.goals
        basic = alphabet.letters[:4]  # Floor, block, robot and goal.
        self._ordinary = used | set(basic.lower() if used & set(marks.lower()) else basic)
        self._ordinary -= {letter for letter in used if letter.upper() in marks}

    def damage(self) -> Iterator[Damage]:
        for row in self._rows:
            yield from self._in_row(row)
        for above, below in pairwise(self._rows):
            if below.start > above.end + 1:
                yield from self._between(above, below)
        yield from self._before(self._rows[0])
        yield from self._after(self._rows[-1])

    def _in_row(self, row: Word) -> Iterator[Damage]:
        if row.commented and not row.quoted and not all(self._rows[at].commented for at in (0, -1)):
            yield "only some rows are in a comment; is this one part of the board?", row.start
        # A comma typed for a dot cuts a row short, and should be named as the cause.
        if len(row.cells) < self._width and not row.spaced:
            for offset, usual in (
                (row.end, self._model.end),
                (row.start - 1, self._model.start - 1),
            ):
                mark = self._text[offset : offset + 1]
                if mark in (",", ";", "/") and mark != self._text[usual : usual + 1]:
                    yield self._unknown_letter(offset)

    def _between(self, above: Word, below: Word) -> Iterator[Damage]:
        gap = self._text[above.end : below.start]
        if _RULE.fullmatch(gap):
            return
        yield from self._listed(_NEXT_STRING.match(self._text, above.end, below.start))
        yield from self._search(above.end, below.start)
        if not above.quoted and not below.quoted:
            offset = above.end + gap.find("\n") + 1
            for line in gap.split("\n")[1:-1]:
                if not _RULE.fullmatch(line):
                    yield self._describe(
                        offset + len(line) - len(line.lstrip()), offset + len(line)
                    )
                offset += len(line) + 1

    def _before(self, first: Word) -> Iterator[Damage]:
        start = max(self._room.start, first.start - self._reach())
        margin = self._text[start : first.start]
        if self._is_list(margin):
            yield from self._listed(
                _PREVIOUS_STRING.search(
                    self._text, max(start, first.start - 5 * REACH), first.start
                )
            )
        if not first.spaced:
            margin = re.split(r"[\[{](?![^\[{]{0,9}[\]}])", margin)[-1]
        lines = margin.split("\n")
        below_rule = len(lines) > 1 and bool(TABLE_RULE.fullmatch(lines[-2]))
        margin = "\n".join(lines[-1 - below_rule - self._line_step(0, 1) :])
        yield from self._search(first.start - len(margin), first.start)

    def _after(self, last: Word) -> Iterator[Damage]:
        margin = self._text[last.end : min(self._room.stop, last.end + self._reach())]
        if self._is_list(self._text[max(0, self._rows[0].start - REACH) : self._rows[0].start]):
            yield from self._listed(
                _NEXT_STRING.match(self._text, last.end, last.end + len(margin))
            )
        if not last.spaced:
            margin = re.split(r"(?<!\[\d)(?<!\[\d\d)[\]}]", margin)[0]
        margin = "\n".join(margin.split("\n")[: 1 + self._line_step(-2, -1)])
        yield from self._search(last.end, last.end + len(margin))

    def _reach(self) -> int:
        return 3 * (self._model.end - self._model.start) + REACH

    def _is_list(self, before: str) -> bool:
        """Whether the board is a list of strings in brackets, where every string is a row."""
        return (
            self._model.quoted
            and not self._model.spaced
            and bool(re.search(r"[\[{][^\]}]*\Z", before[-REACH:]))
        )

    def _line_step(self, upper: int, lower: int) -> int:
        """How many lines away another row would be: two, where a blank line follows each."""
        if len(self._rows) == 1:
            return 2
        return max(1, min(3, self._rows[lower].line - self._rows[upper].line))

    def _listed(self, string: re.Match[str] | None) -> Iterator[Damage]:
        if string:
            yield self._describe(*string.span("row"))

    def _search(self, start: int, end: int) -> Iterator[Damage]:
        """Look for a row where one would stand: at either end of a line or of a string."""
        margin = self._text[start:end]
        if not self._model.commented:
            margin = COMMENT.sub(self._blank_remark, margin)
        breaks = r"\n\[\]{}()" + ("" if self._model.spaced else "\"'`")
        for field in re.finditer(f"[^{breaks}]+", margin):
            found = words(self._text, start + field.start(), start + field.end())
            runs = [(prose, list(run)) for prose, run in groupby(found, self._is_prose)]
            for prose, run in (*runs[:1], *runs[1:][-1:]):
                if not prose and self._is_damaged_row(run, beside_prose=len(runs) > 1):
                    run = [word for word in run if not _FRAME.fullmatch(word.cells)] or run
                    yield self._describe(run[0].start, run[-1].end)

    def _blank_remark(self, comment: re.Match[str]) -> str:
        """Line breaks keep the offsets. What starts like `#..D` is a typo, and no comment."""
        text = comment[0]
        return (
            text if re.match(r"#[^\s#]|//[.D]|#(?:\s++[.DRG])*+\s*+$", text) else "\n" * len(text)
        )

    def _is_prose(self, word: Word) -> bool:
        fitting = self._fitting(word.cells)
        if len(word.cells) == self._width and 2 * fitting > self._width:
            return False
        return is_prose(word.cells) or (
            word.cells.isalpha()
            and len(word.cells) > 1
            and not fitting
            and len(set(word.cells)) > 1
        )

    def _is_damaged_row(self, run: list[Word], beside_prose: bool) -> bool:
        width = self._width
        cells = "".join(word.cells for word in run if not _FRAME.fullmatch(word.cells))
        fitting = self._fitting(cells)
        if beside_prose and (cells.endswith("...") and fitting == 3 or fitting < 2):
            return False
        # With all its letters but one, whatever became of that one. An ellipsis is no such row.
        if fitting >= max(2, width - 1) and 2 * fitting > len(cells):
            return [word.cells for word in run] != ["..."] or width == 3
        whole = (word.cells for word in run if len(word.cells) == width > 1)
        return not beside_prose and any(map(self._is_garbled_row, whole))

    def _is_garbled_row(self, cells: str) -> bool:
        """For a word as wide as the board, with several wrong letters."""
        if _RULE.fullmatch(cells) or re.fullmatch(r"\w*[0-9][0-9.:]*|\w+\.[0-9]+", cells):
            return False
        return 2 * self._fitting(cells) >= len(cells) or "." in cells[:-1] or len(set(cells)) == 1

    def _fitting(self, cells: str) -> int:
        return sum(map(cells.count, self._ordinary))

    def _describe(self, start: int, end: int) -> Damage:
        """What is wrong with the text that stands where a row belongs."""
        known = self._alphabet.letters + self._alphabet.letters.lower()
        known += CELL_GAPS if self._model.spaced else ""
        row = self._text[start:end].rstrip()
        if rest := row.lstrip(known):
            return self._unknown_letter(start + len(row) - len(rest))
        cells = len(row.translate(str.maketrans("", "", CELL_GAPS)))
        if cells != self._width:
            return letters.ragged(cells, self._width), start
        return f"cannot tell whether {quote(row)} is a row; write it as the others are", start

    def _unknown_letter(self, offset: int) -> Damage:
        return letters.unknown_letter(self._text[offset], self._alphabet), offset
