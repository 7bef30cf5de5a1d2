"""A file of JSON lines that grows as results come, and can be picked up after a kill."""

from __future__ import annotations

import hashlib
import json
import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Self

from ricochet.batch.files import named
from ricochet.errors import RicochetError, printable
from ricochet.words import say


class Journal:
    """Read the `kept` lines of an earlier run and check them, then `write` the rest.

    The file changes only from the first `write` on, so a file that is refused stays as it was.
    """

    def __init__(self, path: str, *, resume: bool = False, overwrite: bool = False) -> None:
        self._path = path
        self._file = open(path, "ab", buffering=0)  # noqa: SIM115
        status = os.fstat(self._file.fileno())
        self._regular = stat.S_ISREG(status.st_mode)
        self._resume = resume and self._regular
        self._end = 0  # Of the lines that stay.
        self._newline_missing = False
        self._tidy = False
        self._line_number = 0
        if self._regular and not self._lock():
            self._file.close()
            raise RicochetError(say("{file} is being written by another run", file=printable(path)))
        if self._regular and status.st_size and not (resume or overwrite):
            self._file.close()
            raise RicochetError(
                say(
                    "{file} exists; add --resume to finish it, or --overwrite to replace it",
                    file=printable(path),
                )
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._file:
            if kind is None and self._regular:
                self._append(b"", sync=True)

    def kept(self) -> Iterator[dict[str, Any]]:
        """The whole lines that are already there, if the run is resumed. Read them all."""
        if not self._resume:
            return
        with open(self._path, "rb") as file:
            for self._line_number, text in enumerate(file, 1):
                try:
                    line = json.loads(text)
                except (ValueError, RecursionError):
                    line = None
                if line is None and _is_torn(text):
                    return
                if not isinstance(line, dict):
                    raise self.refusal(say("is not a line that this command writes"))
                self._end += len(text)
                self._newline_missing = not text.endswith(b"\n")
                yield line

    def refusal(self, cause: str | None = None) -> RicochetError:
        """The error to raise when the line that `kept` gave last is not of this run."""
        return RicochetError(
            say(
                "cannot resume {file}: line {number} {cause}; "
                "repeat the first command, or start again with --overwrite",
                file=printable(self._path),
                number=self._line_number,
                cause=cause or say("was made from other input or options"),
            )
        )

    def write(self, line: Mapping[str, Any] | str) -> None:
        """Add an object, or its JSON text."""
        self._append((line if isinstance(line, str) else json.dumps(line)).encode() + b"\n")

    def _append(self, data: bytes, *, sync: bool = False) -> None:
        try:
            if not self._tidy and self._regular:
                self._file.truncate(self._end)
                data = b"\n" * self._newline_missing + data
            self._tidy = True
            written = 0
            while written < len(data):
                written += self._file.write(data[written:])
            self._end += written
            if sync:
                os.fsync(self._file.fileno())
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(self._end)  # A full disk leaves no torn line.
            raise named(error, self._path) from None

    def _lock(self) -> bool:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:  # Some network file systems have no locks.
                return not isinstance(error, BlockingIOError)
        return True


def fingerprint(*values: object) -> str:
    """A short digest of bytes and JSON values, to tell what a line was made from."""
    digest = hashlib.blake2b(digest_size=8)
    for value in values:
        data = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()


def _is_torn(text: bytes) -> bool:
    # A power cut can leave zeros where the end of the file was to be.
    return not text.endswith(b"\n") and b'{"'.startswith(text.rstrip(b"\0")[:2])
