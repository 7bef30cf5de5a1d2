"""`--svg` for the commands that take any number of puzzles."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from itertools import islice

from ricochet.cli import inputs
from ricochet.errors import PuzzleError, RicochetError
from ricochet.puzzle import Puzzle

_NUMBER = "{n}"
FILE_HELP = f"FILE, where {_NUMBER} stands for the puzzle's number"


def read_puzzles(args: Namespace) -> Iterator[Puzzle | PuzzleError]:
    """The input's puzzles, unless a picture would replace the input or another picture."""
    inputs.refuse_to_overwrite(args, "--svg", args.svg)
    puzzles = inputs.read_puzzles(args)
    if args.svg is None or _NUMBER in args.svg:
        return puzzles
    first = list(islice(puzzles, 2))
    if len(first) > 1:
        raise RicochetError(
            "--svg draws one puzzle a file, and the input holds several; "
            f'number the files, as in --svg "picture-{_NUMBER}.svg"'
        )
    return iter(first)


def save(args: Namespace, number: int, svg: str) -> None:
    from ricochet.batch.files import write_atomically

    write_atomically(args.svg.replace(_NUMBER, str(number)), svg)
