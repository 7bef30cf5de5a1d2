"""Many puzzles on many cores or machines, and files that survive a kill."""

from ricochet.batch.bank import solve_bank
from ricochet.batch.mapping import ordered_map

__all__ = ["ordered_map", "solve_bank"]
