"""Flags that several commands share, so that they are spelled and explained alike."""

from __future__ import annotations

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ricochet.cli import terminal
from ricochet.errors import RicochetError, printable, quote

if TYPE_CHECKING:
    from ricochet.batch.journal import Journal
    from ricochet.cli.progress import ProgressLine
    from ricochet.search.budget import SearchOptions

_SECONDS_IN = {"": 1, "ms": 0.001, "s": 1, "m": 60, "min": 60, "h": 3600}
_BYTES_IN = {"": 1 << 20, "b": 1} | {
    letter + ending: 1 << 10 * power
    for power, letter in enumerate("kmgt", 1)
    for ending in ("", "b", "ib")
}


def whole_number(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"\d[\d_]{0,24}", text) or int(text.replace("_", "")) < least:
            raise ArgumentTypeError(f"expected a whole number from {least}, not {quote(text)}")
        return int(text.replace("_", ""))

    return read


def duration(text: str) -> float:
    """Seconds, from `2.5`, `500ms`, `10s`, `5m` or `1h`."""
    return _quantity(text, _SECONDS_IN, "a time such as 2.5 (seconds), 500ms, 5m or 1h")


def size(text: str) -> int:
    """Bytes, from `500M`, `1.5GB` or a bare number of megabytes."""
    amount = _quantity(text, _BYTES_IN, "a size such as 500M or 2G")
    if text.strip()[-1].isdigit() and amount >= 1 << 40:
        raise ArgumentTypeError(f"a bare number means megabytes; for bytes write {text}B")
    if amount < 1:
        raise ArgumentTypeError(f"expected a size above 0, not {quote(text)}")
    return int(amount)


def file_name(text: str) -> str:
    if text in ("", "-"):
        raise ArgumentTypeError(f"expected the name of a file to write, not {quote(text)}")
    return text


def svg_name(text: str) -> str:
    if match := re.search(r"\.(png|jpe?g|gif|webp|bmp|pdf)$", text, re.IGNORECASE):
        raise ArgumentTypeError(
            f"the picture is SVG, not {match[1].upper()}; end the file's name with .svg"
        )
    return file_name(text)


def _quantity(text: str, units: dict[str, float] | dict[str, int], expected: str) -> float:
    match = re.fullmatch(
        r"((?:\d{1,15}\.?|\.\d)\d{0,15}(?:e-?\d)?) ?([a-z]*)", text.strip().lower()
    )
    if not match or match[2] not in units:
        raise ArgumentTypeError(f"expected {expected}, not {quote(text)}")
    return float(match[1]) * units[match[2]]


def add_limit_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("limits of each search (reaching one exits with 3)")
    group.add_argument(
        "--time-limit", type=duration, metavar="TIME", help="seconds, or as in 500ms, 5m, 1h"
    )
    group.add_argument(
        "--memory-limit",
        type=size,
        metavar="SIZE",
        help="megabytes, or as in 500M, 2G (default: what is free)",
    )
    group.add_argument(
        "--max-moves", type=whole_number(0), metavar="N", help="look for no longer route"
    )
    group.add_argument(
        "--threads", type=whole_number(1), metavar="N", help="threads to use (default: all cores)"
    )


def search_options(args: Namespace, progress: ProgressLine | None = None) -> SearchOptions:
    return {
        "time_limit": args.time_limit,
        "memory_limit": args.memory_limit,
        "max_moves": args.max_moves,
        "threads": args.threads,
        "progress": progress.on_search if progress else None,
    }


def add_bank_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("many puzzles")
    group.add_argument(
        "-j",
        "--jobs",
        type=whole_number(1),
        metavar="N",
        help="work on N puzzles at once, sharing the cores and the memory limit",
    )
    group.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster")
    group.add_argument(
        "-o",
        "--output",
        type=file_name,
        metavar="FILE",
        help="write the JSON lines to FILE as they come",
    )
    existing = group.add_mutually_exclusive_group()
    existing.add_argument("--resume", action="store_true", help="finish an interrupted --output")
    existing.add_argument("--overwrite", action="store_true", help="replace an existing --output")


@contextmanager
def open_output(args: Namespace) -> Iterator[Journal | None]:
    if args.output is None:
        if args.resume or args.overwrite:
            raise RicochetError(f"--{'resume' if args.resume else 'overwrite'} needs --output FILE")
        yield None
        return
    from ricochet.batch.journal import Journal

    try:
        with Journal(args.output, resume=args.resume, overwrite=args.overwrite) as journal:
            yield journal
    except KeyboardInterrupt:
        terminal.notify(f"\nTo finish {printable(args.output)}, run this again with --resume.")
        raise
