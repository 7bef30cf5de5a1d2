"""One attempt at a puzzle with several robots: anneal it, with the solver as the judge."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from random import Random

from ricochet import tiles
from ricochet.design.layout import KINDS, random_layout
from ricochet.design.specification import Specification
from ricochet.errors import Limit, LimitError, PuzzleError
from ricochet.puzzle import BLOCK, DIRECTIONS, WALL_DOWN, WALL_RIGHT, Cell, Goal, Puzzle, Robot
from ricochet.rules import slide
from ricochet.search.budget import Budget, SearchOptions
from ricochet.search.routes import shortest_routes
from ricochet.search.solver import solve

_NAMES = (*tiles.COLORS, "purple", "pink", "orange")
_PATIENCE = 300  # Edits without a new top score, before an attempt ends.
_TOLERANCE = 0.1  # The chance of accepting each move that an edit loses.
_SECOND_ROUTE_COST = 2  # In moves, where the shortest route should be unique.
# A candidate is dropped if it needs more than this, since its proof could take any time.
_LEAP = 3
_MEMORY_A_CANDIDATE = 256 << 20
# Work is counted on the scale of the one-robot search.
_WORK_A_SOLVE, _WORK_A_STATE = 4000, 2
_MOST_WORK = 100_000_000


def search_robots(wishes: Specification, rng: Random, budget: Budget) -> tuple[Puzzle | None, int]:
    """The puzzle nearest to the par that meets the other wishes, and the work that it took."""
    judge = _Judge(wishes, budget)
    dealer = _Deals(wishes, rng) if wishes.standard else _Boards(wishes, rng)
    puzzle = best = None
    score = top_score = best_par = idle_steps = 0
    while best_par < wishes.least and idle_steps < _PATIENCE and judge.work < _MOST_WORK:
        idle_steps += 1
        try:
            candidate = dealer.draw() if puzzle is None else dealer.edit(puzzle)
        except PuzzleError:  # Such as two robots on one cell.
            continue
        if candidate == puzzle or any(cell == candidate.goal.cell for _, cell in candidate.robots):
            continue
        lowest = score
        while rng.random() < _TOLERANCE:
            lowest -= 1
        par = judge.par(candidate, min(wishes.most, max(dealer.cheap_par, score + _LEAP)))
        if par is None or par < lowest:
            continue
        flawed = not judge.routes_fit(candidate, par)
        if par > best_par and not flawed:
            best, best_par = candidate, par
            budget.prove(par)
        if par - flawed * _SECOND_ROUTE_COST >= lowest or puzzle is None:
            puzzle, score = candidate, par - flawed * _SECOND_ROUTE_COST
        if score > top_score:
            top_score, idle_steps = score, 0
    if best is not None and best_par >= wishes.least and wishes.prunes:
        best = _pruned(best, best_par, judge)
    return best and replace(best, expected=best_par), judge.work


class _Judge:
    def __init__(self, wishes: Specification, budget: Budget) -> None:
        self.work = 0
        self._wishes = wishes
        self._budget = budget
        self._memory = min(_MEMORY_A_CANDIDATE, budget.memory_limit or _MEMORY_A_CANDIDATE)

    def par(self, puzzle: Puzzle, most: int) -> int | None:
        """`None` if it is above `most`, or costs too much to find."""
        self._budget.check()
        result = solve(puzzle, **self._options(most))
        self.work += _WORK_A_SOLVE + _WORK_A_STATE * result.states
        self._tolerate(result.limit)
        return result.moves if result.status == "solved" else None

    def routes_fit(self, puzzle: Puzzle, par: int) -> bool:
        if not self._wishes.unique:
            return True
        self.work += _WORK_A_SOLVE
        try:
            return len(list(islice(shortest_routes(puzzle, **self._options(par)), 2))) == 1
        except LimitError as stop:
            self._tolerate(stop.limit)
            return False

    def _tolerate(self, limit: Limit | None) -> None:
        """Only our own limits drop a candidate: the caller's would give a seed other puzzles."""
        ours = limit == "moves" or (limit == "memory" and self._memory == _MEMORY_A_CANDIDATE)
        if limit is not None and not ours:
            raise LimitError(limit, 0)

    def _options(self, most: int) -> SearchOptions:
        # One thread always does the same work, so a run gives up at the same point.
        return {
            "max_moves": most,
            "memory_limit": self._memory,
            "threads": 1,
            "progress": lambda _: self._budget.check(),
        }


def _pruned(puzzle: Puzzle, par: int, judge: _Judge) -> Puzzle:
    """Blocks go in ever smaller groups, since most of a large board's play no part."""
    group = len(puzzle.blocks)
    while group:
        blocks = puzzle.blocks
        for first in range(0, len(blocks), group):
            terrain = bytearray(puzzle.terrain)
            for row, col in blocks[first : first + group]:
                terrain[row * puzzle.cols + col] ^= BLOCK
            candidate = replace(puzzle, terrain=bytes(terrain))
            if judge.par(candidate, par) == par and judge.routes_fit(candidate, par):
                puzzle = candidate
        # One block that goes may free another, so the last round must remove none.
        group = group // 4 or int(group > 1 or puzzle.blocks != blocks)
    return puzzle


class _Dealer:
    """Draws puzzles at random, and makes small changes to them."""

    def __init__(self, wishes: Specification, rng: Random) -> None:
        self.wishes = wishes
        self.rng = rng

    def any_cell(self) -> Cell:
        return self.rng.randrange(self.wishes.rows), self.rng.randrange(self.wishes.cols)

    def one_robot_moved(self, puzzle: Puzzle) -> dict[str, Cell]:
        robots = dict(puzzle.robots)
        name = self.rng.choice([*robots, puzzle.goal.robot or _NAMES[0]])
        if self.rng.random() < 0.7:
            return robots | {name: self.any_cell()}
        direction = self.rng.choice(DIRECTIONS)
        return robots | {name: slide(puzzle, robots[name], direction, robots.values()).end}


class _Deals(_Dealer):
    """Standard boards, which take one tile of each family."""

    cheap_par = 12  # Up to here a solve costs little, whatever the deal.

    def draw(self) -> Puzzle:
        laid = "".join(map(self.rng.choice, self.rng.sample(tiles.FAMILIES, 4)))
        robots = {name: self.any_cell() for name in _NAMES[: self.wishes.robots]}
        return self._deal(laid, robots, self.rng.choice(tiles.lay_tiles(laid).targets))

    def edit(self, puzzle: Puzzle) -> Puzzle:
        laid, robots, goal = (puzzle.game_id or "")[:4], dict(puzzle.robots), puzzle.goal
        choice = self.rng.random()
        if choice < 0.6:
            return self._deal(laid, self.one_robot_moved(puzzle), goal)
        if choice < 0.8:
            return self._deal(laid, robots, self.rng.choice(puzzle.targets))
        old = self.rng.choice(laid)
        family = next(family for family in tiles.FAMILIES if old in family)
        laid = laid.replace(old, self.rng.choice(family))
        return self._deal(laid, robots, tiles.lay_tiles(laid).targets[puzzle.targets.index(goal)])

    def _deal(self, laid: str, robots: dict[str, Cell], goal: Goal) -> Puzzle:
        return tiles.deal(laid, robots, goal, must_turn=self.wishes.must_turn)


class _Boards(_Dealer):
    """Boards of any size, with a goal for the first robot."""

    cheap_par = 3

    def draw(self) -> Puzzle:
        """The goal is two slides away, since the par of a random one may be out of all reach."""
        rows, cols = self.wishes.rows, self.wishes.cols
        terrain, places = random_layout(self.wishes, self.rng)
        robots = tuple(map(Robot, _NAMES, (divmod(place, cols) for place in places)))
        goal = Goal(robots[0].cell, robots[0].name)
        puzzle = Puzzle(rows, cols, bytes(terrain), robots, goal, must_turn=self.wishes.must_turn)
        return self._goal_slid(self._goal_slid(puzzle))

    def _goal_slid(self, puzzle: Puzzle) -> Puzzle:
        others = [cell for _, cell in puzzle.robots[1:]]
        cell = slide(puzzle, puzzle.goal.cell, self.rng.choice(DIRECTIONS), others).end
        return replace(puzzle, goal=puzzle.goal._replace(cell=cell))

    def edit(self, puzzle: Puzzle) -> Puzzle:
        choice = self.rng.random()
        if choice < 0.3:
            robots = tuple(Robot(*robot) for robot in self.one_robot_moved(puzzle).items())
            return replace(puzzle, robots=robots)
        if choice < 0.4:
            return self._goal_slid(puzzle)
        if choice < 0.5:
            return replace(puzzle, goal=Goal(self.any_cell(), puzzle.goal.robot))
        terrain = bytearray(puzzle.terrain)
        cell = self.rng.randrange(len(terrain))
        filled = [index for index, byte in enumerate(terrain) if byte]
        if not filled or (choice < 0.75 and self.wishes.density is None):
            terrain[cell] ^= BLOCK if self.wishes.density is None else 0
        else:
            source = self.rng.choice(filled)
            part = self.rng.choice(
                [p for p in (KINDS, WALL_RIGHT, WALL_DOWN) if terrain[source] & p]
            )
            swapped = (terrain[source] ^ terrain[cell]) & part
            terrain[source] ^= swapped
            terrain[cell] ^= swapped
        return replace(puzzle, terrain=bytes(terrain))
