"""A layout is a board without its robots and goal: drawing one at random, and comparing two."""

from __future__ import annotations

from hashlib import blake2b
from random import Random

from ricochet.design.specification import Specification
from ricochet.puzzle import BLOCK, HOLE, STOP, WALL_DOWN, WALL_RIGHT, Puzzle

KINDS = BLOCK | STOP | HOLE
_FIRST_DENSITY = 0.12  # Where a search starts that may add and remove blocks.


def random_layout(wishes: Specification, rng: Random) -> tuple[bytearray, list[int]]:
    """A terrain with the amounts wished for, and a free cell for each robot."""
    cells, cols = wishes.cells, wishes.cols
    kinds = [0] * wishes.robots
    kinds += [STOP] * wishes.amount(wishes.stops) + [HOLE] * wishes.amount(wishes.holes)
    free_choice = int((cells - len(kinds)) * _FIRST_DENSITY)
    if wishes.no_traps:  # A large random board has more traps than the search can remove.
        free_choice = min(free_choice, wishes.rows + wishes.cols)
    kinds += [BLOCK] * (free_choice if wishes.density is None else wishes.amount(wishes.density))
    places = rng.sample(range(cells), len(kinds))
    terrain = bytearray(cells)
    for place, kind in zip(places, kinds, strict=True):
        terrain[place] = kind
    if wishes.walls:
        sides = [(cell, WALL_RIGHT) for cell in range(cells) if (cell + 1) % cols]
        sides += [(cell, WALL_DOWN) for cell in range(cells - cols)]
        for cell, wall in rng.sample(sides, wishes.amount(wishes.walls)):
            terrain[cell] |= wall
    return terrain, places[: wishes.robots]


def layout_key(puzzle: Puzzle, *, with_pieces: bool) -> bytes:
    """A digest that is the same for a layout turned or mirrored in any way."""
    import numpy as np  # Late, since `analyze` does without.

    terrain = np.frombuffer(puzzle.terrain, np.uint8).reshape(puzzle.rows, puzzle.cols)
    # With a place of its own between two cells, a wall turns with the board like anything else.
    spread = np.zeros((2 * puzzle.rows - 1, 2 * puzzle.cols - 1), np.uint8)
    spread[::2, ::2] = terrain & KINDS
    spread[::2, 1::2] = terrain[:, :-1] & WALL_RIGHT != 0
    spread[1::2, ::2] = terrain[:-1] & WALL_DOWN != 0
    if with_pieces:
        for number, (_, (row, col)) in enumerate(puzzle.robots, 1):
            spread[2 * row, 2 * col] |= number << 3
        spread[2 * puzzle.goal.cell[0], 2 * puzzle.goal.cell[1]] |= 128
    views = (
        (view.shape, view[::down, ::right].tobytes())
        for view in (spread, spread.T)
        for down in (1, -1)
        for right in (1, -1)
    )
    return blake2b(min(views)[1], digest_size=12).digest()
