"""Analysis and generation against their targets, and generation beside plain random draws.

    python benchmarks/levels.py

Everything runs warm, on one core. A random draw is given every advantage: on a one-robot board it
may choose the best goal, and its puzzle is neither pruned nor checked for repeats.
"""

import random
import statistics
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

from ricochet import Goal, Puzzle, PuzzleError, Robot, solve, tiles
from ricochet.design import analyze, generate
from ricochet.design.graph import Graph
from ricochet.puzzle import BLOCK
from ricochet.search.budget import Budget

DRAW_SECONDS = 4


def seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def report(case: str, figure: str, target: str, met: bool) -> None:
    print(f"{case:<46}{figure:>24}   target {target:<14}{'met' if met else 'MISSED'}", flush=True)


def random_level(rng: random.Random, side: int, density: float = 0.15) -> Puzzle:
    """A random board whose goal is the farthest stop."""
    terrain = bytearray(BLOCK * (rng.random() < density) for _ in range(side * side))
    start = rng.randrange(side * side)
    terrain[start] = 0
    robots = (Robot("red", divmod(start, side)),)
    graph = Graph(Puzzle(side, side, bytes(terrain), robots, Goal(robots[0].cell)), Budget())
    *_, last = graph.waves(past_goal=True)
    goal = Goal(graph.cell(min(last.routes)))
    return Puzzle(side, side, bytes(terrain), robots, goal, expected=last.moves)


def random_deal_par(rng: random.Random) -> int:
    laid = "".join(map(rng.choice, rng.sample(tiles.FAMILIES, 4)))
    robots = {name: divmod(rng.randrange(256), 16) for name in tiles.COLORS[:4]}
    with suppress(PuzzleError):
        deal = tiles.deal(laid, robots, rng.choice(tiles.lay_tiles(laid).targets))
        return solve(deal, threads=1, max_moves=20).moves or 0
    return 0


def beside_random_draws(draw_par: Callable[[], int | None], wish: int) -> None:
    pars = []
    started = perf_counter()
    while perf_counter() - started < DRAW_SECONDS:
        pars.append(draw_par() or 0)
    hits = sum(par >= wish for par in pars)
    print(
        f"    random draws: {hits} of {len(pars):,} reached par {wish}, "
        f"{hits / DRAW_SECONDS:.1f} a second; the highest was {max(pars)}"
    )


def analysis(rng: random.Random) -> None:
    def typical(side: int, rounds: int) -> float:
        levels = [random_level(rng, side) for _ in range(rounds)]
        return statistics.median(seconds(lambda level=level: analyze(level)) for level in levels)

    small = typical(30, 21)
    report("analyze 30 × 30", f"{small * 1000:.1f} ms", "50 ms", small <= 0.05)
    growth = typical(316, 5) / typical(100, 9)
    report("analyze 10× the cells, from 100 × 100", f"{growth:.1f}× the time", "15×", growth <= 15)


def generation(rng: random.Random) -> None:
    def times(moves: int | tuple[int, None], rounds: int, **wishes: object) -> list[float]:
        runs = (generate(moves, seed=seed, **wishes) for seed in range(rounds + 1))
        return [seconds(lambda run=run: next(run)) for run in runs][1:]  # The first warms up.

    def spread(case: str, taken: list[float], target: int) -> None:
        figure = f"mean {statistics.mean(taken):.2f} s, max {max(taken):.2f} s"
        report(case, figure, f"{target} s", max(taken) <= target)

    list(generate(20, count=1000, seed=0))
    rate = 2000 / seconds(lambda: list(generate(20, count=2000, seed=1)))
    report("generate 12 × 12, par 20", f"{rate:,.0f} a second", "500 a second", rate >= 500)
    beside_random_draws(lambda: random_level(rng, 12, rng.uniform(0.1, 0.3)).expected, 20)
    spread("generate 16 × 16, par 100", times(100, 20, rows=16), 1)
    beside_random_draws(lambda: random_level(rng, 16, rng.uniform(0.1, 0.3)).expected, 100)
    spread("generate a four-robot deal, par 15 or more", times((15, None), 20, standard=True), 3)
    beside_random_draws(lambda: random_deal_par(rng), 15)


if __name__ == "__main__":
    analysis(random.Random(1))
    generation(random.Random(2))
