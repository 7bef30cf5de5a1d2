"""Problem files of the planning competition's `ricochet-robots` domain (IPC 2023)."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ricochet.errors import PuzzleError, quote
from ricochet.formats.compass import COMPASS
from ricochet.formats.places import Outcome, Places, attempt
from ricochet.puzzle import OPPOSITE, STEPS, Cell, Direction, Goal, Puzzle

MAX_DEPTH = 16

_DEFINE = r"(?i)\(\s*+define\s*+\(\s*+(?:problem|domain)\b"
_COMMENT = r";.*"
# With these costs, a plan costs as much as it has moves.
_COSTS = {"go-cost": "1", "step-cost": "0", "stop-cost": "0"}
_BOOKKEEPING = ("free", "nothing-is-moving")


class _Form(list["str | _Form"]):
    """What stands between two brackets, and the line where it starts."""

    def __init__(self, line: int) -> None:
        self.line = line

    @property
    def head(self) -> str:
        return self[0] if self and isinstance(self[0], str) else ""

    @property
    def forms(self) -> list[_Form]:
        return [item for item in self if isinstance(item, _Form)]

    def words(self, count: int) -> list[str]:
        """The arguments, which must be this many plain words."""
        words = [item for item in self[1:] if isinstance(item, str)]
        if not len(words) == len(self) - 1 == count:
            raise self.error(f"{quote(self.head)} takes {count} plain arguments")
        return words

    def error(self, cause: str) -> PuzzleError:
        return PuzzleError(cause, line=self.line)


def recognize(head: str) -> bool:
    # The drawing in a large problem's opening comment can fill the whole head.
    return bool(re.search(_DEFINE, re.sub(_COMMENT, "", head)) or ";; +xx+xx+" in head)


def read(text: str) -> Iterator[Outcome]:
    text = re.sub(_COMMENT, "", text)
    places = Places(text)
    openings = list(re.finditer(_DEFINE, text))
    starts = [opening.start() for opening in openings]
    problems = [opening.start() for opening in openings if "domain" not in opening[0].lower()]
    if not problems:
        found = "this is a PDDL domain" if starts else "there is no (define (problem ...))"
        raise PuzzleError(f"{found}; a puzzle is in a problem file")
    end_of = dict(zip(starts, [*starts[1:], len(text)], strict=True))
    for start in problems:
        line = places.line(start)
        yield attempt(line, _read_problem, text[start : end_of[start]], line)


def _parse(text: str, line: int) -> _Form:
    """The form that the text starts with, in lower case, which is all the same to PDDL."""
    stack: list[_Form] = []
    for match in re.finditer(r"[()\n]|[^\s()]+", text.lower()):
        token = match[0]
        if token == "\n":
            line += 1
        elif token == "(":
            stack.append(_Form(line))
            if len(stack) > MAX_DEPTH:
                raise stack[-1].error(f"brackets are nested more than {MAX_DEPTH} deep")
        elif token != ")":
            stack[-1].append(token)
        elif len(stack) > 1:
            stack[-2].append(stack[-1])
            stack.pop()
        else:
            return stack[0]
    raise stack[-1].error("this bracket is never closed; is the file cut short?")


def _read_problem(text: str, line: int) -> Puzzle:
    sections: dict[str, _Form] = {}
    for section in _parse(text, line).forms:
        if sections.setdefault(section.head, section) is not section:
            raise section.error(f"a second {quote(section.head)} section")
    for required in ("problem", ":objects", ":init", ":goal"):
        if required not in sections:
            raise PuzzleError(f"the problem has no {required} section")
    cells = _cells(sections[":objects"])
    robots: dict[str, Cell] = {}
    walls: dict[tuple[Cell, Direction], _Form] = {}
    for fact in sections[":init"].forms:
        if fact.head == "at":
            name, cell = fact.words(2)
            if name in robots:
                raise fact.error(f"robot {quote(name)} has two starts")
            robots[name] = _cell(cell, cells, fact)
        elif fact.head == "blocked":
            cell, direction = fact.words(2)
            walls[_cell(cell, cells, fact), _direction(direction, fact)] = fact
        else:
            _check_other_fact(fact, cells)

    rows, cols = (last + 1 for last in max(cells.values()))
    for (start, side), fact in walls.items():
        row, col = beyond = _beside(start, side)
        if 0 <= row < rows and 0 <= col < cols and (beyond, OPPOSITE[side]) not in walls:
            raise fact.error("this wall is not given from its other side, so it stops one way only")
    return Puzzle.build(
        rows,
        cols,
        robots=dict(sorted(robots.items())),
        goal=_goal(sections[":goal"], cells),
        walls=[(*start, side) for start, side in walls],
        name=sections["problem"].words(1)[0],
    )


def _cells(objects: _Form) -> dict[str, Cell]:
    """Each cell by its name, which holds its column and then its row, from 1."""
    names = (word for word in objects if isinstance(word, str))
    matches = (re.fullmatch(r"cell-([1-9][0-9]{0,8})-([1-9][0-9]{0,8})", name) for name in names)
    cells = {match[0]: (int(match[2]) - 1, int(match[1]) - 1) for match in matches if match}
    if not cells:
        raise objects.error("no object is named like cell-1-1; is this the ricochet-robots domain?")
    rows, cols = (max(side) + 1 for side in zip(*cells.values(), strict=True))
    if len(cells) != rows * cols:
        raise objects.error(f"the objects name {len(cells)} of a {rows} × {cols} board's cells")
    return cells


def _check_other_fact(fact: _Form, cells: dict[str, Cell]) -> None:
    """Refuse what would make the problem differ from the puzzle that its walls and robots give."""
    if fact.head == "next":
        first, second, direction = fact.words(3)
        beside = _beside(_cell(first, cells, fact), _direction(direction, fact))
        if beside != _cell(second, cells, fact):
            raise fact.error(f"by their names, {second} is not {direction} of {first}")
    elif fact.head == "=":
        cost = fact.forms[0].head if fact.forms else ""
        if cost in _COSTS and fact[-1] != _COSTS[cost]:
            raise fact.error(f"only moves are counted, so {cost} must be {_COSTS[cost]}")
    elif fact.head not in _BOOKKEEPING:
        raise fact.error(f"unknown fact {quote(fact.head)}")


def _goal(section: _Form, cells: dict[str, Cell]) -> Goal:
    facts = section.forms
    if len(facts) == 1 and facts[0].head == "and":
        facts = facts[0].forms
    facts = [fact for fact in facts if fact.head != "nothing-is-moving"]
    if [fact.head for fact in facts] != ["at"]:
        raise section.error("the goal must put one robot on one cell, as in (at robot-1 cell-2-3)")
    name, cell = facts[0].words(2)
    return Goal(_cell(cell, cells, facts[0]), name)


def _cell(name: str, cells: dict[str, Cell], fact: _Form) -> Cell:
    if name not in cells:
        raise fact.error(f"{quote(name)} is not among the board's cells")
    return cells[name]


def _direction(word: str, fact: _Form) -> Direction:
    if word not in COMPASS:
        raise fact.error(f"{quote(word)} is not north, south, east or west")
    return COMPASS[word]


def _beside(cell: Cell, side: Direction) -> Cell:
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]
