"""Files with one puzzle a line: JSON objects, one-line forms or game IDs, in any mix."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ricochet.errors import quote
from ricochet.formats import dump, game_id, json_file, line
from ricochet.formats.faults import Admit, caution, refusal
from ricochet.puzzle import Puzzle

_READERS: dict[str, Callable[[str, Admit], Puzzle]] = {
    "json": json_file.read_line,
    "line": line.read_line,
    "game-id": game_id.read_line,
}
# An address's fragment, `#r1.`, is no comment. Bare commas are a spreadsheet's empty row.
_SKIPPED = re.compile(r"\s*+(?:#(?!r\d+\.\d)|//|```|~~~|[\s,;\x1a]*+\Z)")
_JSON = re.compile(r"\s*+(?:\[\s*+)?\{")
_MAX_TITLE_LINES = 100


class _Entry(NamedTuple):
    line: int
    text: str
    format: str | None  # None for a line that resembles no puzzle.


def recognize(head: str, format: str | None) -> bool:
    if format not in (None, "json"):
        return format in _READERS
    if json_file.recognize_lines(head):
        return True
    if format or _JSON.match(head) or json_file.recognize(head):
        # A torn JSON line may also lead a bank of one-line forms.
        return not format and bool(re.search(r"(?m)^r\d++\.\d++x", head))
    if dump.recognize(head):  # Its Base64 may hold what looks like a game ID.
        return False
    # Other formats may quote an ID or a line in a comment.
    uncommented = re.sub(r"(?m)^[ \t]*+(?:#(?!r\d)|[;%]|//).*", "", head)
    return line.recognize(uncommented) or game_id.recognize(uncommented)


def split(lines: Iterable[str]) -> Iterator[_Entry]:
    """Each line that is not blank, a comment or a title."""
    entries = _entries(lines)
    start = list(islice(entries, 1))
    if start and not start[0].format:  # Only a file that starts with prose needs a look ahead.
        start = _without_titles([*start, *islice(entries, _MAX_TITLE_LINES)])
    return chain(start, entries)


def read_line(text: str, format: str | None, admit: Admit) -> Puzzle:
    if format is None:
        raise refusal(
            "{text} is no JSON object, one-line form or game ID; a comment starts with #",
            text=quote(text.strip()),
        )
    return _READERS[format](text, admit)


def _entries(lines: Iterable[str]) -> Iterator[_Entry]:
    for number, marked in enumerate(lines, 1):
        text = marked.removeprefix("\ufeff")  # Files joined end to end keep their marks.
        if _JSON.match(text):
            yield _Entry(number, text, "json")
        elif _SKIPPED.match(text):
            continue
        elif line.recognize(text):
            yield _Entry(number, text, "line")
        else:
            yield _Entry(number, text, "game-id" if game_id.resembles(text) else None)


def _without_titles(entries: list[_Entry]) -> list[_Entry]:
    """Drop a heading that is set off from the puzzles, or the prose around a lone puzzle.

    Anywhere else a line that is no puzzle may be a damaged one, and keeps its place as an error.
    """
    puzzles = [entry for entry in entries if entry.format]
    if not puzzles:
        return entries
    first = entries.index(puzzles[0])
    title = entries[first - 1]
    if title.text.rstrip().endswith(":") or puzzles[0].line > title.line + 1:
        entries = entries[first:]
    prose = [entry for entry in entries if not entry.format]
    if len(puzzles) > 1 or not prose or first + len(entries) > _MAX_TITLE_LINES:
        return entries
    caution(
        "line {line}: {text} is no puzzle, and is skipped",
        line=prose[0].line,
        text=quote(prose[0].text.strip()),
    )
    return puzzles
