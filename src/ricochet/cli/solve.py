"""`ricochet solve`: one puzzle, or a bank of them.

What only some flags need is imported late, because a small board must be answered at once.
"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from ricochet.batch.bank import answer_each, asked
from ricochet.batch.listing import Listing
from ricochet.batch.mapping import runs_here
from ricochet.cli import flags, inputs, pictures, printers, terminal
from ricochet.cli.progress import ProgressLine
from ricochet.cli.tally import Tally
from ricochet.errors import PuzzleError, RicochetError
from ricochet.result import Result
from ricochet.search.solver import solve

if TYPE_CHECKING:
    from ricochet.batch.journal import Journal

DEFAULT_MAX_ROUTES = 100
_EXAMPLES = """\
examples:
  ricochet solve '["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."]'
  ricochet solve level.txt --svg route.svg
  ricochet solve 7650+42+E2302B12+C9 --time-limit 10
  ricochet solve level.txt --all
  ricochet solve --quiet < boards.txt
  ricochet solve bank.jsonl --jobs 4 --output results.jsonl --resume
"""


def configure(parser: ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    inputs.add_input_flags(parser)
    output = parser.add_argument_group("output")
    form = output.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one result line a puzzle")
    form.add_argument("-q", "--quiet", action="store_true", help="print only the counts")
    form.add_argument(
        "--judge-output",
        action="store_true",
        help="answer as the SWERC 2014 judge expects: the count, or NO SOLUTION",
    )
    output.add_argument(
        "--svg",
        type=flags.svg_name,
        metavar="FILE",
        help=f"draw the route in {pictures.FILE_HELP}",
    )
    output.add_argument(
        "--all", action="store_true", help=f"list up to {DEFAULT_MAX_ROUTES} shortest routes"
    )
    output.add_argument(
        "--max-routes", type=flags.whole_number(1), metavar="N", help="list up to N shortest routes"
    )
    flags.add_limit_flags(parser)
    flags.add_bank_flags(parser)


def run(args: Namespace) -> int:
    if args.all and args.max_routes is None:
        args.max_routes = DEFAULT_MAX_ROUTES
    _check_flags(args)
    puzzles = pictures.read_puzzles(args)
    tally = Tally(
        recorded=args.json or args.output is not None, move_limit_answers=args.judge_output
    )
    progress = ProgressLine(count=partial(_count, args))
    try:
        with flags.open_output(args) as journal, progress:
            if journal is not None:
                from ricochet.cli.resume import kept_lines

                for line in kept_lines(args, journal, puzzles):
                    tally.add(line)
                    progress.advance()
            answers = answer_each(
                _search(args),
                puzzles,
                jobs=args.jobs,
                scheduler=args.scheduler,
                options=flags.search_options(args, progress),
                may_stall=inputs.is_piped(args),
            )
            with closing(answers):
                for answer in answers:
                    _report(args, answer, journal, tally)
                    progress.advance()
    finally:
        is_bank = tally.puzzles > 1 or (tally.puzzles and args.output is not None)
        if is_bank and not args.judge_output:
            terminal.notify("\n".join(tally.summary(progress.seconds)))
    return tally.exit_code


def _check_flags(args: Namespace) -> None:
    if args.max_routes and (args.quiet or args.judge_output) and args.output is None:
        raise RicochetError("--all lists routes, but --quiet and --judge-output print only counts")
    if args.judge_output and args.output is not None:
        raise RicochetError("--output holds JSON lines; send --judge-output to a file with >")
    if args.output is not None:
        inputs.refuse_to_overwrite(args, "--output", args.output)
        if args.svg is not None and os.path.realpath(args.svg) == os.path.realpath(args.output):
            raise RicochetError("--output and --svg name the same file")
        inputs.require_readable(args)  # A slip in a name must not cost the earlier results.


def _count(args: Namespace) -> int | None:
    from ricochet.cli.counting import count_puzzles

    return count_puzzles(args)


def _search(args: Namespace) -> Callable[..., Result | Listing]:
    if args.max_routes is None:
        return solve
    return partial(Listing, most=args.max_routes, lazy=runs_here(args.jobs, args.scheduler))


def _report(
    args: Namespace, answer: Result | Listing | PuzzleError, journal: Journal | None, tally: Tally
) -> None:
    result = answer.result if isinstance(answer, Listing) else answer
    listing = answer if isinstance(answer, Listing) and answer.result.status == "solved" else None
    line = printers.result_line(result)
    if listing is not None and (args.json or journal is not None):
        line |= printers.route_keys(listing)

    if journal is not None:
        from ricochet.cli.resume import fingerprint_of

        journal.write(line | {"fingerprint": fingerprint_of(args, asked(result))})
    elif args.json:
        terminal.say_json(line)
    elif args.quiet:
        printers.say_count(line)
    elif args.judge_output:
        printers.say_as_judge(line)
    elif isinstance(result, Result):
        printers.say_in_full(result, listing, tally.puzzles + 1)
        line |= printers.limit_key(listing) if listing else {}
    tally.add(line)
    if args.svg is not None and isinstance(result, Result):
        from ricochet.draw import to_svg

        pictures.save(args, tally.puzzles, to_svg(result.puzzle, result.route))
