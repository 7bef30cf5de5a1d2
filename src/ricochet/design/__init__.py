"""For level designers: analyse a level, or generate levels and packs of a chosen difficulty."""

from ricochet.design.analysis import analyze
from ricochet.design.dealers import every_deal
from ricochet.design.generator import generate, warm_up
from ricochet.design.level_search import KERNEL
from ricochet.design.reports import LevelAnalysis, RobotsAnalysis
from ricochet.design.sheet import to_sheet
from ricochet.design.shortfall import WishError

__all__ = [
    "KERNEL",
    "LevelAnalysis",
    "RobotsAnalysis",
    "WishError",
    "analyze",
    "every_deal",
    "generate",
    "to_sheet",
    "warm_up",
]
