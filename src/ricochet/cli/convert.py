"""`ricochet convert`: the same puzzles in another format."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ricochet import formats
from ricochet.cli import exits, flags, inputs, terminal
from ricochet.errors import ConversionError, PuzzleError, printable
from ricochet.words import later, say

_FORMATS = later("""\
formats:
  grid     rows of letters: ours, or those of the --legend
  csv      rows of the tile numbers of the --legend
  tiled    a Tiled map (.tmj) in the tile numbers of the --legend
  json     the puzzle file, one puzzle a line
  line     one line that holds any puzzle and is safe in a URL
  array    the list of rows that the Programmers judge takes
  game-id  a DriftingDroids game ID, for boards made of the standard tiles
  pddl     a planning problem as in IPC 2023

A conversion that would change the board or its rules is refused.
""")
_EXAMPLES = """\
  ricochet convert level.txt --to json > level.json
  ricochet convert 7650+42+E2302B12+C9 --to pddl
  ricochet convert level.json --to tiled --legend tiles.txt > level.tmj
  ricochet convert --to grid < paste.txt
"""


def configure(parser: ArgumentParser) -> None:
    parser.epilog = flags.examples(_EXAMPLES, say(_FORMATS))
    inputs.add_input_flags(parser)
    parser.add_argument(
        "--to",
        required=True,
        type=str.lower,
        choices=formats.WRITE_FORMATS,
        metavar="FORMAT",
        help=say("the format to write"),
    )


def run(args: Namespace) -> int:
    in_legend = args.to in formats.LEGEND_FORMATS
    legend = inputs.legend_of(args, for_writing=in_legend)
    code, gap = exits.OK, ""
    for number, puzzle in enumerate(inputs.read_puzzles(args, name_by_file=False), 1):
        if isinstance(puzzle, PuzzleError):
            terminal.complain(puzzle)
            code = exits.BAD_INPUT
            continue
        try:
            text = formats.convert(puzzle, args.to, legend=legend if in_legend else None)
        except ConversionError as error:
            name = puzzle.name or say("puzzle {number}", number=number)
            terminal.complain(f"{printable(name)}: {error}")
            code = exits.BAD_INPUT
        else:
            terminal.write(gap + text)
            gap = "\n" if "\n" in text or args.to in ("grid", "csv") else ""
    return code
