"""For level designers: analyse a level, or generate levels of a chosen difficulty."""

from ricochet.design.analysis import analyze
from ricochet.design.generator import generate, warm_up
from ricochet.design.reports import LevelAnalysis, RobotsAnalysis
from ricochet.design.specification import WishError

__all__ = ["LevelAnalysis", "RobotsAnalysis", "WishError", "analyze", "generate", "warm_up"]
