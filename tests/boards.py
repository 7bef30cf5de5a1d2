"""Puzzles for the tests: the samples, seeded random ones and the benchmark sets."""

from pathlib import Path

from ricochet import Goal, Puzzle, load_all

NAMES = ("red", "green", "blue", "yellow", "silver", "black", "white", "pink")
SAMPLE = ["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."]
UNSOLVABLE_SAMPLE = [".D.R", "....", ".G..", "...D"]


def random_puzzle(rng, rows, cols, robots=1):
    """A puzzle under a random mix of the rules."""
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    starts = rng.sample(cells, robots)
    goal = rng.choice(cells)

    def scatter(among, densities):
        density = rng.choice(densities)
        return {place for place in among if rng.random() < density}

    free = [cell for cell in cells if cell not in starts and cell != goal]
    blocks = scatter(free, (0, 0.05, 0.15, 0.25))
    holes = scatter(free, (0, 0, 0.04, 0.1)) - blocks
    sides = [(*cell, side) for cell in cells for side in ("right", "down")]
    return Puzzle.build(
        rows,
        cols,
        robots=dict(zip(NAMES, starts, strict=False)),
        goal=Goal(goal, rng.choice([None, *NAMES[:robots]])),
        blocks=blocks,
        holes=holes,
        stops=scatter(cells, (0, 0, 0.05, 0.2)) - blocks - holes,
        walls=scatter(sides, (0, 0.05, 0.15)),
        must_turn=rng.random() < 0.3,
    )


def benchmark_set(name):
    return load_all(Path(__file__).parents[1] / "benchmarks" / "puzzles" / f"{name}.jsonl")
