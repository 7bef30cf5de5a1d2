"""One attempt at a puzzle: the unit of work that a job takes, decided by a seed and a number."""

from __future__ import annotations

from random import Random
from time import time
from typing import NamedTuple, Unpack

from ricochet.design.aims import Aim, Candidate
from ricochet.design.layout import layout_key
from ricochet.design.level_search import LevelSearch
from ricochet.design.robots_search import RobotsSearch
from ricochet.design.specification import Specification
from ricochet.errors import Limit, LimitError
from ricochet.search.budget import Budget, SearchOptions


class Order(NamedTuple):
    number: int
    name: str
    aim: Aim
    deadline: float | None  # By the wall clock, which other processes share.


class Attempt(NamedTuple):
    """`best` may fall short. One that meets every wish comes with its `layout`."""

    work: int
    best: Candidate | None
    layout: bytes | None = None
    limit: Limit | None = None


def attempt(
    spec: Specification, seed: int, order: Order, **options: Unpack[SearchOptions]
) -> Attempt:
    kind = RobotsSearch if spec.several_robots or spec.any_par else LevelSearch
    if order.deadline is not None:
        options["time_limit"] = max(order.deadline - time(), 0)
    search, budget = None, Budget(**options)  # Its lower bound holds the par reached so far.
    try:
        budget.check()
        search = kind(spec, order.aim, Random(seed << 64 | order.number), budget)
        search.run()
        best = search.best(order.name)
        if best is None or best.shortfall:
            return Attempt(search.work, best)
        # Judge the finished puzzle afresh. One that was drawn at random is not judged before.
        par = best.puzzle.expected or 0
        wishes = spec.requirements._replace(least=par, most=par)
        failures = wishes.failures(best.puzzle, spec.room, **options | {"progress": None})
    except LimitError as stop:
        return Attempt(0, search.best(order.name) if search else None, limit=stop.limit)
    if failures and spec.any_par:
        return Attempt(search.work, None)
    if failures:
        raise RuntimeError(f"a bug in the generator: {best.puzzle!r} has {failures}")
    return Attempt(search.work, best, layout_key(best.puzzle, with_pieces=spec.shares_layouts))
