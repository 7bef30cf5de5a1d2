"""Writing to whatever the standard streams are: a terminal, a pipe, a file, an old code page."""

from __future__ import annotations

import io
import os
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TextIO

_STYLES = {"bold": 1, "red": 31, "green": 32}
# Old code pages lack these signs, or print them two columns wide and bend the board.
_IN_ASCII = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")
    | dict.fromkeys("█┃━╹╻┛┓┫┗┏┣┻┳╋╸╺", "#")
    | dict(zip("─│═║╌╎┈┊░·○★×–—", "-|=H~!,;%.O*x--", strict=True))
    | dict(zip("↑↓←→▲▼◄►↕↔", "^v<>^v<>++", strict=True))
    | {"…": "..."}
)

# The progress line while it is on the screen. Another thread paints it.
_showing = ""
_screen = threading.RLock()


def prepare_streams() -> None:
    """Make sure that no text can fail to encode, and that a closed stream is harmless."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.platform == "win32" and (sys.stdout.isatty() or sys.stderr.isatty()):
        os.system("")  # Leaves the console understanding escape sequences.


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def use_color() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return os.environ.get("FORCE_COLOR", "0") not in ("", "0") or is_terminal(sys.stdout)


def styled(text: str, style: str) -> str:
    """Text for standard output in bold, red or green, if colour is on."""
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if use_color() else text


def columns(stream: TextIO) -> int | None:
    """The terminal's width. A pipe or a file has none."""
    try:
        return os.get_terminal_size(stream.fileno()).columns or None
    except (OSError, ValueError):
        return None


def width() -> int:
    """The columns that output should fit in."""
    return columns(sys.stdout) or 80


def say(text: str = "") -> None:
    """Print a line of the command's output."""
    _write(sys.stdout, text + "\n")


def say_json(value: Mapping[str, Any]) -> None:
    import json

    say(json.dumps(value))


def tell(text: str) -> None:
    """Print a line that is no part of the output, on standard error."""
    with suppress(OSError):
        _write(sys.stderr, text + "\n")


def complain(message: object) -> None:
    tell(f"ricochet: {message}")


def notify(text: str) -> None:
    """Print a line that only a person who is watching needs."""
    if sys.stderr.isatty():
        tell(text)


def show_status(text: str) -> None:
    """Put a passing line under the output. An empty one takes it away."""
    global _showing
    with _screen, suppress(OSError):
        if text != _showing:
            _showing = text
            room = (columns(sys.stderr) or 80) - 1
            sys.stderr.write(f"\r{_encodable(text, sys.stderr)[:room]}\x1b[K")
            sys.stderr.flush()


def _write(stream: TextIO, text: str) -> None:
    with _screen:
        if _showing and stream.isatty():
            show_status("")
        stream.write(_encodable(text, stream))
        stream.flush()


def _encodable(text: str, stream: TextIO) -> str:
    unicode = (stream.encoding or "utf").lower().startswith("utf")
    return text if unicode else text.translate(_IN_ASCII)
