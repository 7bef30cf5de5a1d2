"""The `ricochet` command. Each subcommand is a module with `configure(parser)` and `run(args)`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from ricochet._version import __version__
from ricochet.errors import RicochetError

# Only the chosen command's module is imported, to keep start-up quick.
COMMANDS = {
    "solve": "find a shortest route, or prove that there is none",
    "hint": "get graded hints from any position",
    "verify": "replay your route and compare it with the minimum",
    "check": "find the smallest board that breaks your solution to Programmers 169199",
    "explain": "show the breadth-first search wave by wave",
    "analyze": "report a level's par, traps and idle blocks",
    "generate": "make levels of a chosen difficulty",
    "convert": "write a puzzle in another format",
    "serve": "play, edit and watch the search in a local page",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="ricochet")
    parser.add_argument("--version", action="version", version=f"ricochet {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if words[:1] == [name]:
            module = import_module(f"ricochet.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(words)
    try:
        return int(args.run(args))
    except RicochetError as error:
        print(f"ricochet: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
