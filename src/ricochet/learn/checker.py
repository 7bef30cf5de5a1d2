"""`check` and `check_file`: try a solution of Programmers 169199, and report on it."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypedDict, Unpack, cast

from ricochet.errors import RicochetError, printable, quote
from ricochet.formats import parse
from ricochet.formats.encoding import decode
from ricochet.formats.grid import from_rows
from ricochet.learn.hunt import Finding, Hunt, Stage
from ricochet.learn.report import Report, Verdict
from ricochet.learn.robot.boards import Rows, answer, from_puzzle
from ricochet.learn.running.languages import PYTHON, Language, build_callable, language_of
from ricochet.learn.running.pickling import unsendable
from ricochet.learn.running.runner import CompileError, Runner
from ricochet.learn.submission import Submission, is_right
from ricochet.puzzle import Puzzle
from ricochet.search import plain
from ricochet.search.budget import Budget

MAX_SOURCE_BYTES = 1 << 20
TIME_LIMIT = 10.0
MEMORY_LIMIT = 1 << 30


class CheckProgress(NamedTuple):
    stage: Stage
    runs: int


class CheckOptions(TypedDict, total=False):
    """`None` means the default."""

    board: Puzzle | str | Sequence[str] | None  # Tried first: a puzzle, a paste or its rows.
    seed: int | None
    time_limit: float | None  # Seconds a board.
    memory_limit: int | None  # Bytes.
    progress: Callable[[CheckProgress], object] | None  # Called before each run.


def check(solution: Callable[[list[str]], object], **options: Unpack[CheckOptions]) -> Report:
    """Check a Python function. It runs in a child process, on a fresh copy of its globals."""
    if not callable(solution):
        raise RicochetError(f"check takes a function, not {quote(solution)}; see check_file")
    report = _check(PYTHON, lambda folder, _: build_callable(solution, folder), **options)
    if report.verdict == "compile_error":
        raise unsendable(report.message)
    return report


def check_file(path: str | os.PathLike[str], **options: Unpack[CheckOptions]) -> Report:
    """Check a file of Python, JavaScript, Java or C++, as it would be submitted."""
    path = Path(path)
    language = language_of(path)
    source = _read_source(path)
    report = _check(language, lambda *place: language.build(source, *place), **options)
    lines = source.split("\n")
    if report.line is None or report.line > len(lines):
        return report
    return replace(report, source_line=lines[report.line - 1].strip()[:200])


def _read_source(path: Path) -> str:
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise RicochetError(f"{name}: {error.strerror}") from error
    if len(data) > MAX_SOURCE_BYTES:
        raise RicochetError(f"{name}: a solution may have at most {MAX_SOURCE_BYTES:,} bytes")
    try:
        return decode(data).replace("\r\n", "\n").replace("\r", "\n")
    except RicochetError as error:
        raise RicochetError(f"{name}: {error}") from error


def _check(
    language: Language,
    build: Callable[[Path, int], Sequence[str]],
    *,
    board: Puzzle | str | Sequence[str] | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: Callable[[CheckProgress], object] | None = None,
) -> Report:
    Budget(time_limit=time_limit, memory_limit=memory_limit)  # Refuses nonsense.
    if time_limit == 0:
        raise RicochetError("the time limit must be more than 0")
    memory_limit = int(memory_limit or MEMORY_LIMIT)
    given = [] if board is None else [_given_board(board)]
    meter = _Meter(progress)
    with tempfile.TemporaryDirectory(prefix="ricochet-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        try:
            with closing(Runner(build(folder, memory_limit), folder, memory_limit)) as runner:
                submission = Submission(runner, time_limit or TIME_LIMIT, meter.count_run)
                hunt = Hunt(submission, seed or 0, meter.enter)
                finding = hunt.run(given)
        except CompileError as error:
            message = error.message or f"missing: {language.entry}"
            return Report("compile_error", message=message, line=error.line)
        report = Report("pass") if finding is None else _failure(finding, language, folder)
    passed = [b in submission.seen and is_right(b, submission.seen[b]) for b in given]
    return replace(
        report,
        tried=dict(hunt.tried),
        given_passed=passed[0] if passed else None,
        cut_short=hunt.cut_short,
        skipped_top_level=runner.skipped_top_level,
    )


def _given_board(board: Puzzle | str | Sequence[str]) -> Rows:
    if not isinstance(board, Puzzle):
        board = parse(board) if isinstance(board, str) else from_rows(board)
    return from_puzzle(board)


def _failure(finding: Finding, language: Language, folder: Path) -> Report:
    board, outcome = finding.board, finding.outcome
    verdict = {"answer": "wrong_answer", "overflow": "crash"}.get(outcome.kind, outcome.kind)
    puzzle = from_rows(board)
    route = plain.shortest_route(puzzle, puzzle.start, Budget()) or ()
    return Report(
        cast(Verdict, verdict),
        board,
        answer(board),
        outcome.got,
        finding.mistake,
        route=route,
        minimal=finding.minimal,
        message=outcome.message or None,
        line=language.find_line(outcome.place, folder),
    )


class _Meter:
    def __init__(self, progress: Callable[[CheckProgress], object] | None) -> None:
        self._progress = progress or (lambda _: None)
        self._stage: Stage = "starting"
        self._runs = 0
        self._progress(CheckProgress(self._stage, 0))

    def enter(self, stage: Stage) -> None:
        self._stage = stage

    def count_run(self) -> None:
        self._progress(CheckProgress(self._stage, self._runs))
        self._runs += 1
