"""The par of every placement of a puzzle's robots, found backwards from the solved positions."""

from ricochet.search.census.result import Census
from ricochet.search.census.taking import census

__all__ = ["Census", "census"]
