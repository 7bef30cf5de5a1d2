"""The puzzle file, format 1: one JSON object, a list of them, or one a line."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Iterator
from typing import Any

from ricochet.errors import PuzzleError, RicochetWarning, quote
from ricochet.formats.places import Outcome, Places, attempt
from ricochet.puzzle import Goal, Puzzle

VERSION = 1

_REQUIRED = ("rows", "cols", "robots", "goal")
_KEYS = frozenset(
    "format name blocks walls stops holes must_turn expected game_id targets".split()  # noqa: SIM905
).union(_REQUIRED)
_GOAL_KEYS = frozenset(("cell", "robot"))
_TELLTALE_KEY = r"""["'“”](?i:format|rows|cols|robots|goal|blocks|walls)["'“”]\s*:"""
_FIRST_BRACKET = r"(?m)^[ \t]*+(?:\[\s*+)?\{"
_TOO_DEEP = "the JSON is nested too deeply; a puzzle file needs five levels at most"


def recognize(head: str) -> bool:
    """An object with none of a puzzle's keys may be a test case that holds a board's rows."""
    if not re.search(_FIRST_BRACKET, head):
        return False
    is_other_object = re.match(r'[\s\[]*+\{\s*+(?:\}|"[^"]*+"\s*+:)', head) and "." not in head
    return bool(is_other_object or re.search(_TELLTALE_KEY, head))


def recognize_lines(head: str) -> bool:
    """Whether each object stands on a line of its own, outside any list."""
    first = re.search(_FIRST_BRACKET, head)
    if not first or "[" in first[0] or head.startswith("\n", first.end()):
        return False
    whole_lines = re.findall(r"(?m)^[ \t]*+\{.*\}[ \t]*+$", head)
    return any(text.count('"robots"') == 1 and '"rows"' in text for text in whole_lines)


def read(text: str) -> Iterator[Outcome]:
    """Read objects and lists of objects, one after another, below any title."""
    places = Places(text)
    first = re.search(_FIRST_BRACKET, text)
    at = _skip_filler(text, first.start() if first else 0)
    in_list = False
    while at < len(text):
        if text[at] == "[]"[in_list]:
            in_list, at = not in_list, at + 1
        else:
            line = places.line(at)
            value, at = _decode(text, at, places)
            yield attempt(line, from_dict, value)
        at = _skip_filler(text, at)
    if in_list:
        raise places.error("the JSON list is never closed; is the file cut short?", at)


def read_line(text: str) -> Puzzle:
    try:
        value = _DECODER.decode(text.rstrip().removesuffix(","))
    except (ValueError, RecursionError) as error:
        raise PuzzleError(_syntax_cause(error), column=getattr(error, "colno", None)) from None
    return from_dict(value)


def from_dict(data: object) -> Puzzle:
    """The puzzle for a format-1 object, as `json.loads` gives it."""
    try:
        return _from_dict(data)
    except RecursionError:  # From quoting a value.
        raise PuzzleError(_TOO_DEEP) from None


def to_dict(puzzle: Puzzle) -> dict[str, Any]:
    """The format-1 object for a puzzle, without the optional keys that it has no value for."""
    data = {
        "format": VERSION,
        "name": puzzle.name,
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "blocks": [list(cell) for cell in puzzle.blocks],
        "walls": [list(wall) for wall in puzzle.walls],
        "stops": [list(cell) for cell in puzzle.stops],
        "holes": [list(cell) for cell in puzzle.holes],
        "robots": {name: list(cell) for name, cell in puzzle.robots},
        "goal": _goal_dict(puzzle.goal),
        "must_turn": puzzle.must_turn,
        "expected": puzzle.expected,
        "game_id": puzzle.game_id,
        "targets": [_goal_dict(target) for target in puzzle.targets] or None,
    }
    return {key: value for key, value in data.items() if value is not None}


def write(puzzle: Puzzle) -> str:
    return json.dumps(to_dict(puzzle), separators=(",", ":"))


def _skip_filler(text: str, at: int) -> int:
    filler = re.compile(r"(?:[\s,\ufeff\x1a]++|(?:#|//|```|~~~).*+)*+").match(text, at)
    return filler.end() if filler else at


def _decode(text: str, at: int, places: Places) -> tuple[object, int]:
    """The value at an offset and where it ends. Nothing after a syntax error can be trusted."""
    try:
        return _DECODER.raw_decode(text, at)
    except (ValueError, RecursionError) as error:
        raise places.error(_syntax_cause(error), getattr(error, "pos", at)) from None


def _syntax_cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        return f"not valid JSON: {cause[0].lower()}{cause[1:]}"
    return _TOO_DEEP if isinstance(error, RecursionError) else "a number is absurdly long"


class _Repeats(dict[str, Any]):
    """An object that had a key twice, which `json` would let pass by keeping the last."""

    key: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) == len(pairs):
        return data
    repeats = _Repeats(data)
    repeats.key = next(key for key, _ in pairs if data.pop(key, pairs) is pairs)
    return repeats


def _number(text: str) -> float:
    """Data frames write 7 as 7.0, which is the same number to JSON."""
    value = float(text)
    return int(value) if value.is_integer() else value


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)


def _from_dict(value: object) -> Puzzle:
    data = _mapping(value, "a puzzle")
    version = data.get("format", VERSION)
    if type(version) is not int or version < VERSION:
        raise PuzzleError(f'"format" must be {VERSION}, not {quote(version)}')
    if version > VERSION:
        raise PuzzleError(
            f"the file is in format {quote(version)}, which is newer than format {VERSION} "
            "that this version reads; upgrade Ricochet"
        )
    _check_keys(data, _KEYS, _REQUIRED, "the puzzle")
    robots = _mapping(data["robots"], '"robots"')
    for name, cell in robots.items():
        _check_cell(cell, f"robot {quote(name)}")
    expected = _optional(data, "expected", int, "a whole number")
    if expected is not None and not -1 <= expected < 10**18:
        raise PuzzleError(f'"expected" is a count of moves or -1, not {quote(expected)}')
    targets = _optional(data, "targets", list, "a list") or ()
    return Puzzle.build(
        data["rows"],
        data["cols"],
        robots=robots,
        goal=_goal(data["goal"], "the goal"),
        blocks=_lists(data, "blocks", 2),
        walls=_lists(data, "walls", 3),
        stops=_lists(data, "stops", 2),
        holes=_lists(data, "holes", 2),
        must_turn=bool(_optional(data, "must_turn", bool, "true or false")),
        name=_optional(data, "name", str, "a string"),
        expected=expected,
        game_id=_optional(data, "game_id", str, "a string"),
        targets=tuple([_goal(target, "a target") for target in targets]),
    )


def _mapping(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise PuzzleError(f"{what} must be a JSON object, not {quote(value)}")
    if isinstance(value, _Repeats):
        raise PuzzleError(f"{what} has the key {quote(value.key)} twice")
    return value


def _check_keys(
    data: dict[str, Any], known: frozenset[str], required: tuple[str, ...], what: str
) -> None:
    if not known.issuperset(data):
        from difflib import get_close_matches

        for key in [key for key in data if key not in known][:10]:
            close = get_close_matches(str(key)[:40].lower(), known, n=1)
            advice = f"; did you mean {quote(close[0])}?" if close else ""
            # With no line number, a bank that repeats the key warns once.
            warnings.warn(
                f"{what} has an unknown key {quote(key)}, which is ignored{advice}",
                RicochetWarning,
                stacklevel=2,
            )
    for key in required:
        if data.get(key) is None:
            raise PuzzleError(f'{what} has no "{key}"')


def _optional(data: dict[str, Any], key: str, kind: type, description: str) -> Any:
    value = data.get(key)
    if value is not None and type(value) is not kind:
        raise PuzzleError(f'"{key}" must be {description}, not {quote(value)}')
    return value


def _lists(data: dict[str, Any], key: str, length: int) -> list[Any]:
    """The cells or walls under a key. `Puzzle.build` checks what is inside each."""
    items: list[Any] = _optional(data, key, list, "a list") or []
    for item in items:
        if type(item) is not list or len(item) != length:
            shape = "[row, col]" if length == 2 else "[row, col, side]"
            raise PuzzleError(f'each of "{key}" must be {shape}, not {quote(item)}')
    return items


def _check_cell(cell: object, what: str) -> None:
    if type(cell) is not list or len(cell) != 2:
        raise PuzzleError(f"{what} needs a cell as [row, col], not {quote(cell)}")


def _goal(value: object, what: str) -> Goal:
    data = _mapping(value, what)
    _check_keys(data, _GOAL_KEYS, ("cell",), what)
    _check_cell(data["cell"], what)
    robot = _optional(data, "robot", str, "a robot's name, or null for any robot")
    if robot == "":
        raise PuzzleError(f"{what} names a robot with an empty name; null means any robot")
    return Goal(tuple(data["cell"]), robot)


def _goal_dict(goal: Goal) -> dict[str, Any]:
    return {"cell": list(goal.cell), "robot": goal.robot}
