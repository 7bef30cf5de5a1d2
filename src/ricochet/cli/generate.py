"""`ricochet generate`: puzzles of a chosen difficulty."""

from __future__ import annotations

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from typing import TYPE_CHECKING, cast

from ricochet._version import __version__
from ricochet.cli import exits, flags, phrases, printers, terminal
from ricochet.cli.progress import ProgressLine
from ricochet.design.generator import Run
from ricochet.design.specification import Specification, WishError, WishOptions
from ricochet.errors import PuzzleError, quote
from ricochet.formats import convert, json_file
from ricochet.puzzle import Puzzle
from ricochet.search.budget import Progress, SearchOptions

if TYPE_CHECKING:
    from ricochet.batch.journal import Journal

_DEFAULT_MOVES = (10, 20)
_DEFAULT_MOVES_WITH_SEVERAL_ROBOTS = (8, None)
_DEFAULT_SHARES = {"walls": 0.08, "stops": 0.03, "holes": 0.03}
_EXAMPLES = """\
examples:
  ricochet generate --rows 12 --cols 12 --moves 20 --count 10 --seed 1
  ricochet generate --moves 15-25 --no-traps --unique --stops --holes
  ricochet generate --standard --robots 4 --moves 15+
  ricochet generate --moves 40 --count 100000 --jobs 4 --output bank.jsonl --resume
"""


def configure(parser: ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    whole = flags.whole_number(1)
    wishes = parser.add_argument_group("difficulty")
    wishes.add_argument(
        "--moves",
        type=_par_range,
        metavar="N",
        help="the par: 20, 15-25 or 15+ (default: 10-20, or 8+ with several robots)",
    )
    wishes.add_argument("--unique", action="store_true", help="exactly one shortest route")
    wishes.add_argument("--no-traps", action="store_true", help="the goal can never be lost")
    wishes.add_argument("--must-turn", action="store_true", help="the board game's turn rule")

    board = parser.add_argument_group("board (a SHARE is of the cells, as in 0.05)")
    board.add_argument("--rows", type=whole, metavar="R", help="default: --cols, or 12")
    board.add_argument("--cols", type=whole, metavar="C", help="default: --rows, or 12")
    board.add_argument("--robots", type=whole, metavar="N", help="default: 1, or 4 if --standard")
    board.add_argument("--standard", action="store_true", help="deal from the board game's tiles")
    board.add_argument(
        "--density", type=_share, metavar="SHARE", help="exactly this many blocks, none removed"
    )
    for name, things in (("walls", "thin walls"), ("stops", "stop cells"), ("holes", "holes")):
        board.add_argument(
            f"--{name}",
            type=_share,
            nargs="?",
            const=_DEFAULT_SHARES[name],
            metavar="SHARE",
            help=f"add {things} ({_DEFAULT_SHARES[name]} if no share is given)",
        )
    board.add_argument("--keep-blocks", action="store_true", help="keep blocks that change nothing")

    run = parser.add_argument_group("run (a wish that is not met exits with 3)")
    run.add_argument("--count", type=whole, default=1, metavar="K", help="puzzles to make")
    run.add_argument("--seed", type=flags.whole_number(0), metavar="S", help="default: at random")
    run.add_argument("--json", action="store_true", help="print one format-1 line a puzzle")
    run.add_argument(
        "--effort", type=whole, default=1, metavar="N", help="try N times as long before giving up"
    )
    run.add_argument("--time-limit", type=flags.duration, metavar="TIME", help="for the whole run")
    run.add_argument("--memory-limit", type=flags.size, metavar="SIZE", help="as in 500M or 2G")
    flags.add_bank_flags(parser)


def run(args: Namespace) -> int:
    several = args.standard or (args.robots or 1) > 1
    moves = args.moves or (_DEFAULT_MOVES_WITH_SEVERAL_ROBOTS if several else _DEFAULT_MOVES)
    wished = {name: getattr(args, name) for name in WishOptions.__annotations__}
    wishes = Specification.read(moves, cast(WishOptions, wished))
    batch = Run(wishes, count=args.count, seed=args.seed, effort=args.effort)
    progress = ProgressLine(total=args.count)
    with flags.open_output(args) as journal, progress:
        if journal is not None:
            _restore(batch, journal)
        if args.seed is None:
            terminal.tell(f"ricochet {__version__}, --seed {batch.seed}")
        try:
            _print_puzzles(batch, args, journal, progress)
        except WishError as error:
            terminal.complain(f"{error}{_advice(error, wishes)}")
            return exits.LIMIT
    if args.count > 1 or journal is not None:
        terminal.notify(f"{phrases.count(batch.found, 'puzzle')} in {progress.seconds:.1f} s")
    return exits.OK


def _restore(batch: Run, journal: Journal) -> None:
    for line in journal.kept():
        try:
            puzzle = (
                json_file.from_dict(line) if "robots" in line and "status" not in line else None
            )
        except PuzzleError:
            raise journal.refusal("is damaged") from None
        if batch.found == batch.count:
            raise journal.refusal("is past the --count")
        if puzzle is None or not batch.restore(puzzle):
            raise journal.refusal("was made with another seed, version or options")


def _print_puzzles(
    batch: Run, args: Namespace, journal: Journal | None, progress: ProgressLine
) -> None:
    def show(search: Progress) -> None:
        progress.detail = f"par {search.lower_bound} so far"

    progress.done = batch.found
    options: SearchOptions = {"time_limit": args.time_limit, "memory_limit": args.memory_limit}
    with closing(batch.puzzles(args.jobs, args.scheduler, options | {"progress": show})) as puzzles:
        for puzzle in puzzles:
            if journal is not None:
                journal.write(json_file.to_dict(puzzle))
            elif args.json:
                terminal.say_json(json_file.to_dict(puzzle))
            else:
                terminal.say(_as_text(puzzle, batch.wishes, batch.found))
            progress.advance()


def _as_text(puzzle: Puzzle, wishes: Specification, number: int) -> str:
    """Text that the other commands read back. A terminal also gets the par and a picture."""
    is_grid = wishes.robots == 1 and not wishes.walls and not wishes.must_turn
    form = "grid" if is_grid else "game-id" if wishes.standard and not wishes.must_turn else "line"
    lines = [convert(puzzle, form)]
    watched = sys.stdout.isatty()
    if watched and not is_grid:
        lines.insert(0, printers.board(puzzle))
    if watched:
        lines.insert(0, terminal.styled(f"Level {number}, par {puzzle.expected}", "bold"))
    return "\n".join([""] * (number > 1 and (is_grid or watched)) + lines)


def _advice(error: WishError, wishes: Specification) -> str:
    if error.limit is not None:
        return ""
    repeats = (error.closest or 0) >= wishes.least
    if repeats and wishes.prunes:
        return ". Try --keep-blocks or a larger board."
    return ". Try a higher --effort" + ("." if wishes.standard else " or a larger board.")


def _par_range(text: str) -> tuple[int, int | None]:
    match = re.fullmatch(r"(\d{1,7})(?: ?(\+|[-–~:]|\.\.) ?(\d{1,7})?)?", text.strip())
    if not match or (match[2] == "+" and match[3]):
        raise ArgumentTypeError(f"expected a par such as 20, 15-25 or 15+, not {quote(text)}")
    least = int(match[1])
    return least, int(match[3]) if match[3] else None if match[2] else least


def _share(text: str) -> float:
    if not re.fullmatch(r"0|0?\.\d{1,9}|\d{1,2}(\.\d{1,9})?%", text):
        raise ArgumentTypeError(f"expected a share such as 0.05 or 5%, not {quote(text)}")
    return float(text[:-1] + "e-2" if text.endswith("%") else text)
