"""For learners: watch the search, and find the bug in a solution of your own."""

from typing import TYPE_CHECKING

from ricochet.learn.report import Report
from ricochet.learn.trace import Conclusion, Trace, TracedSlide, Wave, explain

if TYPE_CHECKING:
    from ricochet.learn.checker import check, check_command, check_file

__all__ = [
    "Conclusion",
    "Report",
    "Trace",
    "TracedSlide",
    "Wave",
    "check",
    "check_command",
    "check_file",
    "explain",
]


def __getattr__(name: str) -> object:
    """Tracing has no use for the checker's child processes, so the checker loads late."""
    if name not in ("check", "check_command", "check_file"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ricochet.learn import checker

    return getattr(checker, name)
