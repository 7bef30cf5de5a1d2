"""Putting boards to a solution, through the harness for its language.

A harness reads one board a line, its rows parted by spaces. Amid whatever the solution prints,
it writes replies of the form `\\x1ericochet KIND PLACE TEXT\\n`. PLACE is a line or 0. KIND is

- `ready`, once, or else `compile_error`;
- `skipped`, before a board's reply, if top-level test code was left out;
- for each board `answer`, `crash`, `overflow` (of the stack), `memory_limit` or `no_solution`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from ricochet.learn.robot.boards import Rows
from ricochet.learn.running.process import Event, Process

_START_SECONDS = 60


class Run(NamedTuple):
    """What a solution did. `kind` is a reply's kind, `time_limit` or `output_limit`.

    `got` is the answer: the text of the value if it is no integer, and `None` if there is none.
    `printed` is the last number that the solution printed.
    """

    kind: str
    got: int | str | None = None
    place: str = "0"
    message: str = ""
    printed: int | None = None
    seconds: float = 0.0


class CompileError(Exception):
    """The solution cannot be run at all. Without a message, its entry function is missing."""

    def __init__(self, message: str = "", line: int | None = None) -> None:
        self.message = message
        self.line = line


class Runner:
    """Keeps one harness alive, and starts another after a board has brought it down."""

    def __init__(self, command: Sequence[str], folder: Path, memory_limit: int) -> None:
        self.skipped_top_level = False
        self._launch = partial(Process, command, folder, memory_limit)
        self._process: Process | None = None

    def run(self, board: Rows, seconds: float) -> Run:
        if self._process is None:
            self._process = self._launch()
            greeting = _outcome(self._process.wait(_START_SECONDS))
            if greeting.kind != "ready":
                self.close()
                return greeting
        started = perf_counter()
        self._process.send(" ".join(board))
        while (event := self._process.wait(seconds)).text.startswith("skipped"):
            self.skipped_top_level = True
        outcome = _outcome(event)._replace(seconds=perf_counter() - started)
        if event.kind != "reply" or outcome.kind == "memory_limit":
            self.close()
        return outcome

    def close(self) -> None:
        if self._process is not None:
            self._process.close()
            self._process = None


def _outcome(event: Event) -> Run:
    numbers = re.findall(r"-?\d{1,18}", event.printed[-200:])
    printed = int(numbers[-1]) if numbers else None
    if event.kind == "exit":
        last_words = event.printed.strip()[-300:].splitlines()[-1:]
        message = ": ".join([f"exit status {event.text}", *last_words])
        return Run("crash", message=message, printed=printed)
    if event.kind != "reply":
        return Run(event.kind)
    kind, place, text = (*event.text.rstrip().split(" ", 2), "")[:3]
    if kind == "no_solution":
        raise CompileError
    if kind == "compile_error":
        raise CompileError(text, int(place) or None)
    if kind != "answer":
        return Run(kind, None, place, text, printed)
    return Run(kind, int(text) if re.fullmatch(r"-?\d+", text) else text or None, printed=printed)
