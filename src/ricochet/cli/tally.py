"""Count the result lines of a run, for its summary and its exit code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ricochet.cli import exits, phrases, terminal
from ricochet.errors import printable

_MOST_COMPLAINTS = 20
_MOST_NAMED = 5
_KINDS = {
    "solved": "solved",
    "unsolvable": "unsolvable",
    "limit": "at a limit",
    "error": "in error",
}


class Tally:
    """If the lines are `recorded` somewhere, only the first few faults are also reported here.

    `move_limit_answers` is for a judge, to whom "no route this short" is an answer.
    """

    def __init__(self, *, recorded: bool, move_limit_answers: bool) -> None:
        self.puzzles = 0
        self.exit_code = exits.OK
        self._recorded = recorded
        self._harmless_limits = (None, "moves") if move_limit_answers else (None,)
        self._statuses: Counter[str] = Counter()
        self._complaints = 0
        self._mismatches = 0
        self._first_mismatched: list[str] = []

    def add(self, line: Mapping[str, Any]) -> None:
        self.puzzles += 1
        self._statuses[line["status"]] += 1
        if line["status"] == "error":
            self._complain(line["error"], exits.BAD_INPUT)
        elif found := _contradiction(line):
            name = printable(line["name"] or f"puzzle {self.puzzles}")
            self._mismatches += 1
            if self._mismatches <= _MOST_NAMED:
                self._first_mismatched.append(name)
            expected = phrases.answer(line["expected"])
            self._complain(f"{name}: expected {expected}, but found {found}", exits.FAILED)
        elif line.get("limit") not in self._harmless_limits or "routes_limit" in line:
            self.exit_code = exits.worst(self.exit_code, exits.LIMIT)

    def summary(self, seconds: float) -> Iterator[str]:
        counts = ((self._statuses[status], kind) for status, kind in _KINDS.items())
        kinds = ", ".join(f"{number:,} {kind}" for number, kind in counts if number)
        yield f"{phrases.count(self.puzzles, 'puzzle')} in {seconds:.1f} s: {kinds}"
        if self._mismatches:
            names = ", ".join(self._first_mismatched + ["…"] * (self._mismatches > _MOST_NAMED))
            yield f"{self._mismatches:,} not as expected: {names}"

    def _complain(self, message: str, code: int) -> None:
        self.exit_code = exits.worst(self.exit_code, code)
        self._complaints += 1
        if self._complaints <= _MOST_COMPLAINTS or not self._recorded:
            terminal.complain(printable(message))
        elif self._complaints == _MOST_COMPLAINTS + 1:
            terminal.complain("further faults are only in the result lines")


def _contradiction(line: Mapping[str, Any]) -> str | None:
    """What was found, if it rules out the puzzle's `expected`. A lower bound can do that too."""
    expected = line.get("expected")
    if expected is None:
        return None
    if line["status"] != "limit":
        return None if line["moves"] == expected else phrases.answer(line["moves"])
    bound = line["lower_bound"]
    return f"that it needs at least {bound}" if 0 <= expected < bound else None
