"""Boards in whatever people paste: calls in any language, tables, comments and blog posts.

The text is tidied, its rows are found, and neighbouring rows are gathered into boards. What
lies between or beside a board's rows is then checked, so that a damaged row is never skipped.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ricochet.errors import PuzzleError, RicochetWarning, quote
from ricochet.formats import letters
from ricochet.formats.letters import Alphabet
from ricochet.formats.paste_boards import find_boards
from ricochet.formats.paste_rows import COMMENT, SEPARATORS, Row, find_rows, is_prose, words
from ricochet.formats.places import Outcome, attempt
from ricochet.formats.tidy import TidyText
from ricochet.puzzle import Puzzle

MAX_DEPTH = 100

_SIZE_HEADER = r"\s*+([0-9]{1,9})(?:\s*+[xX×*,]\s*+|\s++)([0-9]{1,9})\s*+"
_RULER = r"[\s\-=~_*+:|,;`'\"/\\\[\](){}<>─━┼├┤]*+"


def read(text: str, alphabets: Sequence[Alphabet]) -> Iterator[Outcome]:
    tidy = TidyText(text)
    if (deep := tidy.text.find("[" * (MAX_DEPTH + 1))) >= 0:
        raise tidy.error(f"brackets are nested more than {MAX_DEPTH} deep", deep)
    boards = find_boards(list(find_rows(tidy.text)), tidy.text)
    if not boards:
        first = len(tidy.text) - len(tidy.text.lstrip())
        start = tidy.text[first : first + 100].partition("\n")[0]
        raise tidy.error(
            f"found no puzzle in the text that starts with {quote(start)}; "
            f"a board is rows of {alphabets[0].legend}",
            first,
        )
    taken = {row.start for board in boards for row in board}
    for board in boards:
        yield attempt(None, _Board(board, tidy, alphabets, taken).read)


class _Board:
    def __init__(
        self, rows: list[Row], tidy: TidyText, alphabets: Sequence[Alphabet], taken: set[int]
    ) -> None:
        self.rows = rows
        self.cells = [row.cells for row in rows]
        self.tidy = tidy
        self.text = tidy.text
        self.taken = taken  # Where the rows of all boards start.
        self.width = letters.usual_width(self.cells)
        self.alphabet = max(alphabets, key=self._fit)

    def read(self) -> Puzzle:
        self._check_split_rows()
        self._check_surroundings()
        first = self.rows[0]
        is_column = len(self.rows) == 1 and first.spaced and first.quoted
        if is_column and not first.cells.upper().strip(self.alphabet.letters):
            # `["R", ".", "G"]` is three rows, as the judge would take it.
            puzzle = letters.from_rows(
                first.cells, self.alphabet, lambda cause, row, _: self._fault(cause, 0, row)
            )
        else:
            puzzle = letters.from_rows(self.cells, self.alphabet, self._fault)
        self._check_size_header(puzzle)
        return puzzle

    def _fit(self, alphabet: Alphabet) -> int:
        sample = "".join(self.cells)[:1_000_000].upper()
        return sum(sample.count(letter) for letter in alphabet.letters)

    def _fault(self, cause: str, row: int, col: int) -> PuzzleError:
        return self.tidy.error(cause, self.rows[row].offset(col, self.text))

    def _unknown_letter(self, offset: int) -> PuzzleError:
        return self.tidy.error(letters.unknown_letter(self.text[offset], self.alphabet), offset)

    def _check_split_rows(self) -> None:
        """A comma typed for a dot cuts a row in two, and should be named as the cause."""
        widest = max(map(len, self.cells))
        for left, right in pairwise(self.rows):
            if right.start == left.end + 1 and right.end - left.start == widest:
                if left.line == right.line:
                    raise self._unknown_letter(left.end)
        for row in self.rows:
            if len(row.cells) < self.width and not row.spaced:
                self._check_cut_row(row)

    def _check_cut_row(self, row: Row) -> None:
        for offset in (row.end, row.start - 1):
            mark = self.text[offset : offset + 1]
            beyond = self.text[2 * offset - row.end + 1 :][:1] if offset == row.end else ""
            if mark and mark in ",;/ " and (not row.quoted or offset == row.end):
                if mark != " " or beyond.strip(SEPARATORS + " \n"):
                    raise self._unknown_letter(offset)

    def _check_surroundings(self) -> None:
        for above, below in pairwise(self.rows):
            self._check_between(above, below)
        first, last = self.rows[0], self.rows[-1]
        reach = 2 * self.width + 200
        # Boards with a blank line after each row may have lost an outer row across one.
        lines = 1 + (len(self.rows) > 1 and self.rows[1].line - first.line > 1)
        before = self.text[max(0, first.start - reach) : first.start]
        after = self.text[last.end : last.end + reach]
        start = first.start - len("\n".join(before.split("\n")[-1 - lines :]))
        end = last.end + len("\n".join(after.split("\n")[: 1 + lines]))
        for word in _outermost(words(self.text, start, first.start)[::-1]):
            self._check_neighbour(word, first, self.text[word.end : first.start])
        for word in _outermost(words(self.text, last.end, end)):
            self._check_neighbour(word, last, self.text[last.end : word.start])

    def _check_between(self, above: Row, below: Row) -> None:
        gap = self.text[above.end : below.start]
        if re.fullmatch(_RULER, gap):
            return
        if above.quoted and below.quoted:
            for word in words(self.text, above.end, below.start):
                if _is_list_gap(self.text[above.end : min(word.start, above.end + 200)]):
                    self._refuse(word)
            return
        if above.line == below.line:
            self._refuse(words(self.text, above.end, below.start)[0])
        offset = above.end + gap.find("\n") + 1
        for line in gap.split("\n")[1:-1]:
            if not re.fullmatch(_RULER, line) and line.strip() != "#":
                self._refuse(max(words(self.text, offset, offset + len(line)), key=_length))
            offset += len(line) + 1

    def _check_neighbour(self, word: Row, row: Row, gap: str) -> None:
        if word.start in self.taken or re.search(r"[\]}].*\n|\n.*[\[{]", gap) and not row.spaced:
            return
        in_list = row.quoted and word.quoted and _is_list_gap(gap) and not row.spaced
        if in_list and self._is_bracketed():
            self._refuse(word)
        if (in_list or self._is_in_row_position(word, row, gap)) and self._is_damaged_row(word):
            self._refuse(word)

    def _is_bracketed(self) -> bool:
        return any(
            mark in self.text[max(0, self.rows[0].start - 200) : self.rows[0].start]
            for mark in "[{"
        )

    def _is_in_row_position(self, word: Row, row: Row, gap: str) -> bool:
        if "\n" not in gap:
            return not re.search(r"[\[\](){}]", gap) or word.spaced
        line_start = self.text.rfind("\n", max(0, word.start - 200), word.start) + 1
        before = self.text[max(line_start, word.start - 200) : word.start]
        return not re.search(r"[^\W\d]", before) or (word.quoted and row.quoted)

    def _is_damaged_row(self, word: Row) -> bool:
        """Whether a word beside the board is more like one of its rows than like a title."""
        cells, board = word.cells, "".join(self.cells)
        if abs(len(cells) - self.width) > 1 or re.fullmatch(_RULER, cells):
            return False
        if re.fullmatch(r"[0-9]+[.:]?|\w+[:=]", cells) and "00" not in cells:
            return False
        # "GRID" is made of the board's letters, but the board has its robot and its goal.
        block = "D0"[self.alphabet.robot == "S"]
        ordinary = {".", block if board != board.lower() else block.lower(), *board}
        ordinary -= set(self.alphabet.robot + self.alphabet.goals) & set(board)
        ordinary |= set(self.alphabet.robot + self.alphabet.goals[0]) - set(board.upper())
        fitting = sum(letter in ordinary for letter in cells)
        if len(cells) != self.width:
            return 3 * fitting >= 2 * len(cells) and len(cells) > 3 and cells.strip(".") != ""
        if is_prose(cells):
            return 2 * fitting > len(cells)
        return 2 * fitting >= len(cells) or "." in cells[:-1] or len(set(cells)) == 1 < len(cells)

    def _refuse(self, word: Row) -> None:
        """Raise the error for a word that stands where a row belongs."""
        known = self.alphabet.letters + self.alphabet.letters.lower()
        col = len(word.cells) - len(word.cells.lstrip(known))
        if col < len(word.cells):
            raise self._unknown_letter(word.offset(col, self.text))
        cause = f"cannot tell whether {quote(word.cells)} is a row; give each row a line of its own"
        raise self.tidy.error(cause, word.start)

    def _check_size_header(self, puzzle: Puzzle) -> None:
        start = self.rows[0].start
        above = self.text[max(0, start - 100) : start].split("\n")[-2:-1]
        header = re.fullmatch(_SIZE_HEADER, above[0]) if above else None
        if header and sorted(map(int, header.groups())) != sorted((puzzle.rows, puzzle.cols)):
            warnings.warn(
                f"line {self.tidy.line(start)}: the board is {puzzle.rows} × {puzzle.cols}, "
                f"but {quote(header[0].strip())} stands above it; is a row missing?",
                RicochetWarning,
                stacklevel=2,
            )


def _outermost(found: list[Row]) -> list[Row]:
    return found[:6]


def _length(word: Row) -> int:
    return len(word.cells)


def _is_list_gap(gap: str) -> bool:
    """Whether only a comma parts two strings."""
    return bool(re.fullmatch(r"[\"'`]\s*+,\s*+[\"'`]", COMMENT.sub("", gap)))
