"""Workers on this machine: child processes that end with their parent, however it ends.

`multiprocessing` pools break as a whole when one worker dies, leave orphans after a kill, and
run the user's script again in each child. These children only speak pickle over two pipes.
"""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, cast

from ricochet.batch.chunk import Report, Share, WorkerLostError, run_chunk
from ricochet.search import jit, machine

_CHILD = (
    "import sys; sys.path[:] = sys.argv[1:]; from ricochet.batch.processes import serve; serve()"
)
_COMPILING = "compiling"


class Processes:
    """A thread for each job, which starts its child when work comes and again after a death."""

    def __init__(self, jobs: int) -> None:
        self._share = Share(jobs, max(1, machine.cores() // jobs), machine.spare_memory() // jobs)
        self._chunks: SimpleQueue[tuple[bytes, Future[Report]] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._children: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self._closed = False

    def capacity(self) -> int:
        return 2 * self._share.jobs  # One chunk in work and one waiting, so that no job idles.

    def submit(self, chunk: bytes) -> Future[Report]:
        future: Future[Report] = Future()
        self._chunks.put((chunk, future))
        if len(self._threads) < self._share.jobs:
            thread = threading.Thread(target=self._feed_child, daemon=True)
            thread.start()
            self._threads.append(thread)
        return future

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._children:
                child.kill()
        for _ in self._threads:
            self._chunks.put(None)
        for thread in self._threads:
            thread.join(1)

    def _feed_child(self) -> None:
        child = None
        while work := self._chunks.get():
            chunk, future = work
            try:
                child = child or self._start_child()
                future.set_result(self._ask(child, chunk))
            except Exception as error:
                self._end_child(child)
                child = None
                future.set_exception(error)
        self._end_child(child)

    def _start_child(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise WorkerLostError
            child = subprocess.Popen(
                [sys.executable, "-c", _CHILD, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            self._children.add(child)
            return child

    def _end_child(self, child: subprocess.Popen[bytes] | None) -> None:
        if child is not None:
            with suppress(OSError), child:  # Closes its pipes and reaps it.
                child.kill()
            with self._lock:
                self._children.remove(child)

    def _ask(self, child: subprocess.Popen[bytes], chunk: bytes) -> Report:
        try:
            _send(cast(IO[bytes], child.stdin), (chunk, self._share))
            while (reply := pickle.load(cast(IO[bytes], child.stdout))) == _COMPILING:
                if jit.on_compile is not None:
                    jit.on_compile()
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerLostError from None
        return cast(Report, reply)


def serve() -> None:
    """The child's life: answer chunks until the parent's end of the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):  # A stray print must not land among the pickles.
        os.dup2(nowhere, standard)
    chunks: SimpleQueue[tuple[bytes, Share]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                chunks.put(pickle.load(requests))
        finally:
            os._exit(0)  # Even in the middle of a search.

    threading.Thread(target=listen, daemon=True).start()
    jit.on_compile = lambda: _send(replies, _COMPILING)
    try:
        while True:
            _send(replies, run_chunk(*chunks.get()))
    finally:
        os._exit(1)  # A normal exit would wait for the pipe that `listen` is reading.


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
