"""`ricochet analyze`: a designer's report on each level."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from ricochet.cli import exits, flags, inputs, phrases, pictures, printers, terminal
from ricochet.cli.progress import ProgressLine
from ricochet.design import LevelAnalysis, RobotsAnalysis, analyze
from ricochet.design.fixes import Fix
from ricochet.design.graph import MAX_ROUTES
from ricochet.design.reports import outcome_keys
from ricochet.errors import LimitError, PuzzleError, printable
from ricochet.puzzle import Cell, Puzzle
from ricochet.result import Result

_MOST_CELLS = 6
_MOST_FIXES_OF_A_KIND = 5
_EXAMPLES = """\
examples:
  ricochet analyze level.txt
  ricochet analyze level.txt --svg heat.svg
  ricochet analyze 7DE8+42+E96D5EDB+D9
  ricochet generate --moves 20 --count 10 | ricochet analyze --json
"""


def configure(parser: ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    inputs.add_input_flags(parser)
    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print one JSON line a puzzle")
    output.add_argument(
        "--svg",
        type=flags.svg_name,
        metavar="FILE",
        help=f"draw the heat map in {pictures.FILE_HELP}",
    )
    flags.add_limit_flags(parser)


def run(args: Namespace) -> int:
    code = exits.OK
    for number, puzzle in enumerate(pictures.read_puzzles(args), 1):
        if number > 1 and not args.json:
            terminal.say()
        try:
            if isinstance(puzzle, PuzzleError):
                raise puzzle
            code = exits.worst(code, _report(puzzle, number, args))
        except PuzzleError as error:
            terminal.complain(error)
            if args.json:
                terminal.say_json(printers.result_line(error))
            code = exits.BAD_INPUT
    return code


def _report(puzzle: Puzzle, number: int, args: Namespace) -> int:
    try:
        with ProgressLine() as progress:
            report = analyze(puzzle, **flags.search_options(args, progress))
    except LimitError as stop:
        result = Result(puzzle, "limit", None, limit=stop.limit, lower_bound=stop.lower_bound)
        line = {"name": puzzle.name} | outcome_keys(result)
        _say(args, line.copy, [printers.heading(puzzle, phrases.outcome(result))])
        return exits.LIMIT
    if isinstance(report, LevelAnalysis):
        _say(args, report.to_dict, _level_lines(report))
        limited = False
    else:
        _say(args, report.to_dict, _robots_lines(report))
        limited = any(result.limit for result in (report.result, *report.targets))
    if args.svg is not None:
        pictures.save(args, number, report.to_svg())
    return exits.LIMIT if limited else exits.OK


def _say(args: Namespace, to_dict: Callable[[], dict[str, Any]], lines: Iterable[str]) -> None:
    if args.json:
        terminal.say_json(to_dict())
    else:
        terminal.say("\n".join(lines))


def _level_lines(report: LevelAnalysis) -> Iterator[str]:
    solvable = report.par >= 0
    yield printers.heading(report.puzzle, f"par {report.par}" if solvable else "unsolvable")
    labels = dict.fromkeys(set(report.stops) - {*report.traps, report.puzzle.goal.cell}, "+")
    yield printers.board(report.puzzle, labels=labels, marks=report.traps)
    if solvable:
        yield _row("shortest routes", _amount(report.shortest_routes))
    yield _row("stops (+, ×)", f"{len(report.stops):,}")
    yield _row("traps (×)", _listed(report.traps) if solvable else "every stop")
    yield _row("idle blocks", _listed(report.idle_blocks))
    for title, place in (("start", report.hardest_start), ("goal", report.hardest_goal)):
        yield _row(f"hardest {title}", f"{list(place.cell)}, par {place.par}" if place else "none")
    if not solvable:
        yield from _fix_lines(report)


def _fix_lines(report: LevelAnalysis) -> Iterator[str]:
    if report.fixes:
        yield f"Single edits that make it solvable ({len(report.fixes):,}):"
    else:
        yield f"No single edit {'' if report.all_fixes else 'that was tried '}makes it solvable."
    for _, group in groupby(report.fixes, key=lambda fix: fix.thing):
        fixes = list(group)
        yield from (f"  par {fix.par:<3} {_edit(fix)}" for fix in fixes[:_MOST_FIXES_OF_A_KIND])
        if hidden := len(fixes[_MOST_FIXES_OF_A_KIND:]):
            yield f"  … {hidden:,} more of this kind, which --json lists"
    if not report.all_fixes:
        yield "The level is too large to try every edit, so there may be others."


def _edit(fix: Fix) -> str:
    thing = "stop cell" if fix.thing == "stop" else fix.thing
    place = {None: "at", "right": "right of", "down": "below"}[fix.side]
    return f"{fix.action} {'a' if fix.action == 'add' else 'the'} {thing} {place} {list(fix.cell)}"


def _robots_lines(report: RobotsAnalysis) -> Iterator[str]:
    yield printers.heading(report.puzzle, _par(report.result))
    pars = {result.puzzle.goal.cell: result.moves for result in report.targets if result.route}
    yield printers.board(report.puzzle, labels=pars)
    if report.robots:
        yield f"Robots that take part: {', '.join(map(printable, report.robots))}"
    if report.targets:
        yield "Targets:"
    for result in report.targets:
        cell, robot = result.puzzle.goal
        yield f"  {list(cell)!s:<9} {printable(robot or 'any robot'):<10} {_par(result)}"


def _par(result: Result) -> str:
    if result.limit is not None:
        return phrases.outcome(result)
    return f"par {result.moves}" if result.status == "solved" else "unsolvable"


def _row(title: str, value: str) -> str:
    return f"{title:<17}{value}"


def _amount(routes: int) -> str:
    if routes == MAX_ROUTES:
        return f"at least {routes:.0e}"
    return f"{routes:,}" if routes < 10**30 else f"about {routes:.2e}"


def _listed(cells: Sequence[Cell]) -> str:
    shown = " ".join(str(list(cell)) for cell in cells[:_MOST_CELLS])
    return f"{len(cells):,}: {shown}{' …' * (len(cells) > _MOST_CELLS)}" if cells else "none"
