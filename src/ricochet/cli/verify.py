"""`ricochet verify`: judge a player's route without giving a better one away."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from ricochet.cli import exits, flags, inputs, phrases, printers, terminal
from ricochet.cli.progress import ProgressLine
from ricochet.cli.route_input import read_route
from ricochet.result import move_to_dict
from ricochet.search.coach import Verification, verify

_EXAMPLES = """\
examples:
  ricochet verify level.txt down left up
  ricochet verify deal.json "red up, blue left down"
  ricochet verify deal.json "RU BL BD"
  ricochet solve deal.json --json | ricochet verify deal.json -

A route that solves the puzzle exits with 0, even if a shorter one exists.
One that is illegal or misses the goal exits with 1.
"""


def configure(parser: ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    inputs.add_input_flags(parser, nargs=1)
    parser.add_argument(
        "route",
        nargs="+",
        metavar="ROUTE",
        help="the moves, a file that holds them, or - for standard input",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    flags.add_limit_flags(parser)


def run(args: Namespace) -> int:
    route = read_route(args, args.route)
    puzzle = inputs.read_one(args)
    with ProgressLine() as progress:
        verdict = verify(puzzle, route, **flags.search_options(args, progress))
    if args.json:
        terminal.say_json(_as_json(verdict))
    else:
        terminal.say("\n".join([*_as_text(verdict), printers.board(puzzle, verdict.route)]))
    if not verdict.solved:
        return exits.FAILED
    return exits.LIMIT if verdict.best.limit else exits.OK


def _as_json(verdict: Verification) -> dict[str, Any]:
    best, illegal = verdict.best.to_dict(), verdict.illegal
    best.pop("route", None)
    return {
        "name": best.pop("name"),
        "solved": verdict.solved,
        "moves": len(verdict.route),
        "extra_moves": verdict.extra_moves,
        "illegal": illegal and {"number": illegal.number, "reason": illegal.reason},
        "route": [move_to_dict(move) for move in verdict.route],
        "best": best,
    }


def _as_text(verdict: Verification) -> Iterator[str]:
    best, illegal = verdict.best, verdict.illegal
    moves = phrases.count(len(verdict.route), "move")
    if illegal is not None:
        yield terminal.styled(f"Move {illegal.number} is illegal: {illegal.reason}.", "red")
    elif not verdict.solved:
        rule = " under must_turn" if best.puzzle.must_turn else ""
        yield terminal.styled(f"The route is legal, but does not solve the puzzle{rule}.", "red")
    elif verdict.extra_moves == 0:
        yield terminal.styled(f"Solved in {moves}, which is the minimum.", "green")
    elif verdict.extra_moves is not None:
        yield f"Solved in {moves}, {verdict.extra_moves:,} more than the minimum of {best.moves:,}."
    else:
        yield f"Solved in {moves}."

    if best.limit:
        yield f"The search for the minimum {phrases.outcome(best)}."
    elif best.status == "unsolvable":
        yield "No route exists."
    elif not verdict.solved:
        yield f"The minimum is {phrases.count(len(best.route), 'move')}."
