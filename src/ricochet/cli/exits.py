"""The exit codes of every command."""

OK = 0
FAILED = 1  # A check, a route or an `expected`.
BAD_INPUT = 2
LIMIT = 3
INTERRUPTED = 130
CLOSED_PIPE = 141  # What a shell reports for any program whose reader has left.

_RANKING = (OK, LIMIT, FAILED, BAD_INPUT)


def worst(*codes: int) -> int:
    """The exit code of a run whose puzzles ended in these ways."""
    return max(codes, key=_RANKING.index, default=OK)
