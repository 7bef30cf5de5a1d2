"""For learners: watch the search, and find the bug in a solution of your own."""

from ricochet.learn.trace import Conclusion, Trace, TracedSlide, Wave, explain

__all__ = ["Conclusion", "Trace", "TracedSlide", "Wave", "explain"]
