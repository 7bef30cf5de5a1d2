"""`ricochet check`: find the smallest board that breaks a learner's solution."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout

from ricochet.cli import exits, flags, inputs, terminal
from ricochet.cli.language import add_lang_flag
from ricochet.cli.progress import ProgressLine
from ricochet.formats.grid import from_rows
from ricochet.learn import verdict_text
from ricochet.learn.checker import MEMORY_LIMIT, TIME_LIMIT, CheckProgress, check_file
from ricochet.learn.messages import message
from ricochet.learn.report import Report
from ricochet.puzzle import Puzzle


def configure(parser: ArgumentParser) -> None:
    parser.epilog = """\
examples:
  ricochet check solution.py
  ricochet check Solution.java --lang ko
  ricochet check solution.cpp --board '["R..", ".G.", "..."]'

The file runs with your own rights: this is no sandbox. Check only code that you trust.
Exits with 0 on a pass and 1 on a failure."""
    parser.add_argument("file", metavar="FILE", help="a solution in .py, .js, .java or .cpp")
    parser.add_argument("--board", help="try this board first: its text, or a file that holds it")
    parser.add_argument("--json", action="store_true", help="print the verdict as one JSON object")
    parser.add_argument("--open", action="store_true", help="open the failing board in the page")
    add_lang_flag(parser)
    parser.add_argument(
        "--seed", type=flags.whole_number(0), metavar="N", help="try other random boards"
    )
    parser.add_argument(
        "--time-limit",
        type=flags.duration,
        metavar="TIME",
        help=f"for a large board: seconds, or as in 500ms (default: {TIME_LIMIT:g})",
    )
    parser.add_argument(
        "--memory-limit",
        type=flags.size,
        metavar="SIZE",
        help=f"megabytes, or as in 500M, 2G (default: {MEMORY_LIMIT >> 30}G)",
    )


def run(args: Namespace) -> int:
    given = None
    if args.board is not None:
        given = inputs.read_one(Namespace(inputs=[args.board], format=None, must_turn=False))
    report = _check(args, given)
    if args.json:
        advice = report.diagnosis and message(report.diagnosis, args.lang)
        terminal.say_json(report.to_dict() | {"advice": advice})
    else:
        title = terminal.styled(verdict_text.headline(report, args.lang), _color_of(report))
        width = terminal.width()
        details = verdict_text.details(report, args.lang, color=terminal.use_color(), width=width)
        terminal.say("\n\n".join([title, *details]))
    shown = from_rows(report.board) if report.board else given
    if args.open and shown is not None:
        from ricochet.cli.serve import open_page

        with redirect_stdout(sys.stderr if args.json else sys.stdout):  # JSON stands alone.
            open_page(shown, view="learn")
    elif args.open:
        terminal.complain("there is no failing board to open")
    return exits.OK if report.passed else exits.FAILED


def _check(args: Namespace, given: Puzzle | None) -> Report:
    with ProgressLine(unit=message("runs", args.lang)) as line:

        def show(progress: CheckProgress) -> None:
            line.done, line.detail = progress.runs, message(progress.stage, args.lang)

        return check_file(
            args.file,
            board=given,
            seed=args.seed,
            time_limit=args.time_limit,
            memory_limit=args.memory_limit,
            progress=show,
        )


def _color_of(report: Report) -> str:
    return "green" if report.passed else "red"
