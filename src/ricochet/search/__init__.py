"""Exact searches. NumPy and Numba load only when a job is large enough to need a kernel."""

from ricochet.search.budget import Progress, SearchOptions
from ricochet.search.coach import Hint, Verification, hint, verify
from ricochet.search.engines import warm_up
from ricochet.search.judge import solution
from ricochet.search.routes import shortest_routes
from ricochet.search.solver import solve

__all__ = [
    "Hint",
    "Progress",
    "SearchOptions",
    "Verification",
    "hint",
    "shortest_routes",
    "solution",
    "solve",
    "verify",
    "warm_up",
]
