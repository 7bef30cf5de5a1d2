"""The ways in which `solve` prints an answer."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from ricochet.batch.bank import asked
from ricochet.batch.listing import Listing
from ricochet.cli import phrases, terminal
from ricochet.errors import PuzzleError, printable
from ricochet.puzzle import Puzzle
from ricochet.result import Result, move_to_dict
from ricochet.rules import Route

_MOST_BOARDS = 20


def result_line(answer: Result | PuzzleError) -> dict[str, Any]:
    if isinstance(answer, PuzzleError):
        puzzle = asked(answer)
        name = puzzle.name if isinstance(puzzle, Puzzle) else None
        return {"name": name, "status": "error", "moves": None, "error": str(answer)}
    expected = answer.puzzle.expected
    return answer.to_dict() | ({} if expected is None else {"expected": expected})


def route_keys(listing: Listing) -> dict[str, Any]:
    shared_dict = cache(move_to_dict)  # Long routes differ in few of their moves.
    routes = [list(map(shared_dict, route)) for route in listing]
    return {"routes": routes, "routes_complete": listing.complete} | limit_key(listing)


def limit_key(listing: Listing) -> dict[str, Any]:
    return {"routes_limit": listing.limit} if listing.limit else {}


def say_count(line: dict[str, Any]) -> None:
    """Every puzzle gets a line, so that the counts stay beside their puzzles."""
    terminal.say(line["status"] if line["moves"] is None else str(line["moves"]))


def say_as_judge(line: dict[str, Any]) -> None:
    if line["status"] == "unsolvable" or line.get("limit") == "moves":
        terminal.say("NO SOLUTION")
    else:
        say_count(line)


def say_in_full(result: Result, listing: Listing | None, number: int) -> None:
    """The count, the route and the board of the run's puzzle with this `number`."""
    puzzle = result.puzzle
    lines = [""] * (number > 1) + [heading(puzzle, phrases.outcome(result))]
    if listing is None:
        lines += phrases.numbered_route(puzzle, result.route, terminal.width())
    if number <= _MOST_BOARDS:
        lines.append(board(puzzle, result.route))
    elif number == _MOST_BOARDS + 1:
        lines.insert(0, f"\n(Only the first {_MOST_BOARDS} boards are drawn.)")
    terminal.say("\n".join(lines))
    if listing is not None:
        for line in _listed_routes(listing):
            terminal.say(line)


def heading(puzzle: Puzzle, verdict: str) -> str:
    text = f"{printable(puzzle.name)}: {verdict}" if puzzle.name else verdict
    return terminal.styled(text, "bold")


def board(puzzle: Puzzle, route: Route = (), **overlays: Any) -> str:
    from ricochet.draw import to_text

    return to_text(puzzle, route, color=terminal.use_color(), width=terminal.width(), **overlays)


def _listed_routes(listing: Listing) -> Iterator[str]:
    listed = 0
    for listed, route in enumerate(listing, 1):
        yield f"route {listed}: {phrases.route_in_one_line(listing.result.puzzle, route)}"
    routes = phrases.count(listed, "shortest route")
    if listing.limit:
        yield f"{routes} listed, then {phrases.stopped(listing.limit)}."
    elif listing.complete:
        yield f"{routes} in all."
    else:
        yield f"{routes} listed, and there are more; raise --max-routes to see them."
