"""For level designers: analyse a level, or generate levels of a chosen difficulty."""

from ricochet.design.analysis import analyze
from ricochet.design.reports import LevelAnalysis, RobotsAnalysis

__all__ = ["LevelAnalysis", "RobotsAnalysis", "analyze"]
