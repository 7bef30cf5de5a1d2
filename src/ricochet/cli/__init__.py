"""The `ricochet` command. Each subcommand is a module with `configure(parser)` and `run(args)`."""

from __future__ import annotations

import argparse
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import NoReturn

from ricochet._version import __version__
from ricochet.cli import exits, terminal
from ricochet.errors import LimitError, RicochetError, RicochetWarning, printable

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


_EXAMPLES = """\
examples:
  ricochet solve '["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."]'
  ricochet solve 7650+42+E2302B12+C9 --svg route.svg
  ricochet check Solution.java
  ricochet generate --rows 12 --cols 12 --moves 20 --count 10
  ricochet serve

'ricochet COMMAND --help' tells more.

exit codes:
  0    every puzzle was answered ("no route" is an answer)
  1    a check, a route or an expected answer failed
  2    bad input or usage
  3    a limit was reached
  130  interrupted
"""
_MOST_WARNINGS = 20


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and give its exit code. Without `argv`, it is the process's own."""
    try:
        terminal.prepare_streams()
        code = _run_and_report(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        code = exits.INTERRUPTED
    if argv is None:
        _leave_quietly(code)
    return code


def _run_and_report(words: list[str]) -> int:
    try:
        with warnings.catch_warnings():
            _show_warnings_plainly()
            code = _run(words)
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        return exits.CLOSED_PIPE
    except RicochetError as error:
        terminal.complain(error)
        return exits.LIMIT if isinstance(error, LimitError) else exits.BAD_INPUT
    except OSError as error:
        place = f"{printable(str(error.filename))}: " if error.filename else ""
        terminal.complain(f"{place}{error.strerror or error}")
        return exits.BAD_INPUT
    except MemoryError:
        terminal.complain("out of memory")
        return exits.LIMIT


def _run(words: list[str]) -> int:
    try:
        if not words or words[0] not in COMMANDS:
            _explain_commands(words)
        module = import_module(f"ricochet.cli.{words[0]}")
        summary = COMMANDS[words[0]]
        parser = _parser(f"ricochet {words[0]}", f"{summary[0].upper()}{summary[1:]}.")
        module.configure(parser)
        args = parser.parse_intermixed_args(words[1:])
    except SystemExit as stop:  # Help, the version, or bad usage.
        return int(stop.code or exits.OK)
    _announce_compiles()
    if getattr(args, "scheduler", None):
        _quieten_dask()
    return int(module.run(args))


def _explain_commands(words: list[str]) -> NoReturn:
    parser = _parser("ricochet", "Exact solutions for sliding-robot puzzles.")
    parser.epilog = _EXAMPLES
    parser.add_argument("--version", action="version", version=f"ricochet {__version__}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if words:
        parser.parse_args(words)
    parser.exit(exits.BAD_INPUT, parser.format_help())


def _parser(name: str, description: str) -> argparse.ArgumentParser:
    # Left to find the width itself, argparse imports shutil and three compression libraries.
    width = min(terminal.width(), 100) - 2
    return argparse.ArgumentParser(
        name,
        description=description,
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=width),
        allow_abbrev=False,  # One that works today would break when a flag is added.
    )


def _show_warnings_plainly() -> None:
    """One line each, and only the first few: a bank may repeat a typo a million times."""
    shown: set[str] = set()

    def show(message: Warning | str, *_: object) -> None:
        if len(shown) < _MOST_WARNINGS and str(message) not in shown:
            shown.add(str(message))
            terminal.complain(f"warning: {message}")
            if len(shown) == _MOST_WARNINGS:
                terminal.complain("further warnings are not shown")

    warnings.simplefilter("always", RicochetWarning)  # Python would remember each one.
    warnings.showwarning = show  # type: ignore[assignment]


def _announce_compiles() -> None:
    from ricochet.search import jit

    jit.on_compile = lambda: terminal.notify(
        "Compiling a search kernel for this machine. That takes a little while, and only once."
    )


def _quieten_dask() -> None:
    """Its client logs a traceback for each failure that we report in one line."""
    import logging

    logging.getLogger("distributed.client").disabled = True
    warnings.filterwarnings("ignore", "Sending large graph")


def _leave_quietly(code: int) -> None:
    if code == exits.INTERRUPTED:
        os._exit(code)  # A normal exit would free large tables, and race with a running compile.
    gc.freeze()  # Spares the exit its last collections, which are slow once Numba is loaded.
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again as it exits, and print the failure.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
