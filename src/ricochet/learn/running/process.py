"""One child process under limits of time, memory and output, which cannot outlive the check."""

from __future__ import annotations

import contextlib
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import IO, Literal, NamedTuple, cast

import psutil

HARNESS = Path(__file__).parents[1] / "harness"
OUTPUT_LIMIT = 512 << 20

_MARK = b"\x1ericochet "
_KEPT_BYTES = 1 << 16
_POLL_SECONDS = 0.04
_ENVIRONMENT = {
    "LC_ALL": "C.UTF-8",  # Java names class files after classes, which may be Korean.
    "PYTHONHASHSEED": "0",
    "PYTHONDONTWRITEBYTECODE": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class Event(NamedTuple):
    """What ended a wait. `text` is the reply, or the exit status. `printed` came before it."""

    kind: Literal["reply", "exit", "time_limit", "memory_limit", "output_limit"]
    text: str = ""
    printed: str = ""


class Process:
    """Runs `command` below `harness/guard.py`, which ends it when our end of its input closes."""

    def __init__(self, command: Sequence[str], folder: Path, memory_limit: int) -> None:
        self._memory_limit = memory_limit
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._guard = subprocess.Popen(
            [sys.executable, "-P", str(HARNESS / "guard.py"), str(memory_limit), *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            cwd=folder,
            env=os.environ | _ENVIRONMENT | {"TMPDIR": str(folder)},
            # Ctrl-C must reach only the checker: the guard has to live to clean up.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._input = cast(IO[bytes], self._guard.stdin)
        threading.Thread(target=self._read, args=(self._guard.stdout,), daemon=True).start()

    def send(self, line: str) -> None:
        with contextlib.suppress(OSError):  # If it has ended, `wait` says so.
            self._input.write(line.encode() + b"\n")

    def wait(self, seconds: float) -> Event:
        """The next event. Time that the process spends waiting for a busy machine is free."""
        spent, clock, used = 0.0, perf_counter(), None
        while spent < seconds:
            with contextlib.suppress(queue.Empty):
                return self._events.get(timeout=_POLL_SECONDS)
            cpu, memory = self._usage()
            if memory > self._memory_limit:
                return Event("memory_limit")
            elapsed = perf_counter() - clock
            spent += min(elapsed, cpu - used) if used is not None and cpu > used else elapsed
            clock, used = clock + elapsed, cpu
        return Event("time_limit")

    def close(self) -> None:
        self.send("")
        self._input.close()
        self._guard.wait()

    def _usage(self) -> tuple[float, int]:
        cpu, memory = 0.0, 0
        with contextlib.suppress(psutil.Error):
            for process in psutil.Process(self._guard.pid).children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    cpu += sum(process.cpu_times()[:2])
                    memory += process.memory_info().rss
        return cpu, memory

    def _read(self, pipe: IO[bytes]) -> None:
        """Split the output into replies and the prints between them, of which the end is kept."""
        kept, size = b"", 0
        with pipe:
            while chunk := pipe.read(_KEPT_BYTES):
                kept, size = kept[-_KEPT_BYTES:] + chunk, size + len(chunk)
                while (start := kept.find(_MARK)) >= 0 and (end := kept.find(b"\n", start)) >= 0:
                    reply = _decode(kept[start + len(_MARK) : end])
                    self._events.put(Event("reply", reply, _decode(kept[:start])))
                    kept, size = kept[end + 1 :], 0
                if size > OUTPUT_LIMIT:
                    self._events.put(Event("output_limit"))
                    size = 0
        self._events.put(Event("exit", str(self._guard.wait()), _decode(kept)))


def _decode(output: bytes) -> str:
    return output.decode(errors="replace")
