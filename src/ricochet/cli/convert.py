"""`ricochet convert`: the same puzzles in another format."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ricochet import formats
from ricochet.cli import exits, inputs, terminal
from ricochet.errors import ConversionError, PuzzleError, printable

_EXAMPLES = """\
formats:
  grid     rows of letters
  json     the puzzle file, one puzzle a line
  line     one line that holds any puzzle and is safe in a URL
  array    the list of rows that the Programmers judge takes
  game-id  a DriftingDroids game ID, for boards made of the standard tiles

examples:
  ricochet convert level.txt --to json > level.json
  ricochet convert 7650+42+E2302B12+C9 --to line
  ricochet convert --to grid < paste.txt

A conversion that would change the board or its rules is refused.
"""


def configure(parser: ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    inputs.add_input_flags(parser)
    parser.add_argument(
        "--to",
        required=True,
        type=str.lower,
        choices=formats.WRITE_FORMATS,
        help="the format to write",
    )


def run(args: Namespace) -> int:
    code, gap = exits.OK, ""
    for number, puzzle in enumerate(inputs.read_puzzles(args, name_by_file=False), 1):
        if isinstance(puzzle, PuzzleError):
            terminal.complain(puzzle)
            code = exits.BAD_INPUT
            continue
        try:
            text = formats.convert(puzzle, args.to)
        except ConversionError as error:
            terminal.complain(f"{printable(puzzle.name or f'puzzle {number}')}: {error}")
            code = exits.BAD_INPUT
        else:
            terminal.say(gap + text)
            gap = "\n" if args.to == "grid" else ""
    return code
