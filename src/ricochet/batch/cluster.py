"""Workers on a Dask cluster. Each worker thread is one job."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic, sleep
from typing import Any

from distributed import Client, KilledWorker, get_worker

from ricochet._version import __version__
from ricochet.batch.chunk import Report, Share, WorkerLostError, run_chunk
from ricochet.errors import RicochetError, printable, quote
from ricochet.search import machine

_CONNECT_SECONDS = 10
_PATIENCE_SECONDS = 60  # For a cluster that has no worker.
_SURVEY_EVERY = 1
# Dask pauses a worker at 80% of its memory limit, and the interpreter takes some of that.
_USABLE_MEMORY = 0.6
_connect: Any = Client  # It has no type annotations.


class Cluster:
    def __init__(self, address: str, jobs: int | None) -> None:
        self._name = f"the Dask scheduler at {quote(address, 100)}"
        self._jobs = jobs
        self._jobs_on_host: Counter[str] = Counter()
        self._next_survey = 0.0
        if not address.strip():  # Dask would start a cluster of its own.
            raise RicochetError("the scheduler's address is empty")
        try:
            self._client = _connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # Each transport has errors of its own.
            raise RicochetError(f"cannot reach {self._name}: {printable(str(error))}") from None
        self._executor = self._client.get_executor(pure=False)

    def capacity(self) -> int:
        if monotonic() >= self._next_survey:
            self._wait_for_workers()
            self._next_survey = monotonic() + _SURVEY_EVERY
        # Chunks wait at each worker to hide the round trip, unless the jobs are counted.
        threads = self._jobs_on_host.total()
        return self._jobs if self._jobs and self._jobs < threads else 2 * threads

    def submit(self, chunk: bytes) -> Future[Report]:
        future: Future[Report] = Future()
        with self._connected():
            # As arguments, Dask would search the values for names of other tasks.
            task = partial(ricochet_chunk, chunk, dict(self._jobs_on_host), __version__)
            self._executor.submit(task).add_done_callback(partial(self._settle, future))
        return future

    def close(self) -> None:
        with suppress(OSError):  # The scheduler drops the tasks of a client that has left.
            self._client.close(timeout=0.5)

    def _wait_for_workers(self) -> None:
        deadline = monotonic() + _PATIENCE_SECONDS
        while True:
            with self._connected():
                threads = self._client.nthreads()
            self._jobs_on_host.clear()
            for address, count in threads.items():
                self._jobs_on_host[_host(address)] += count
            if threads:
                return
            if monotonic() > deadline:
                raise RicochetError(
                    f"{self._name} has had no worker for {_PATIENCE_SECONDS} seconds; "
                    "start one with: dask worker ADDRESS"
                )
            sleep(0.1)

    def _settle(self, future: Future[Report], task: Future[Report]) -> None:
        try:
            future.set_result(task.result())
        except KilledWorker:
            future.set_exception(WorkerLostError())
        except (CancelledError, OSError):
            future.set_exception(self._gone())
        except Exception as error:  # `run_chunk` catches what the work itself raises.
            cause = printable(str(error))
            advice = f"it needs Ricochet {__version__} on the scheduler and on each worker"
            future.set_exception(RicochetError(f"the cluster failed ({cause}); {advice}"))

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            if self._client.status == "running":
                yield
                return
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError):
                raise
        raise self._gone()

    def _gone(self) -> RicochetError:
        return RicochetError(f"lost the connection to {self._name}")


class _Abandoned:
    """Set once nobody waits for the running task. Dask cannot stop a thread by itself."""

    def __init__(self, worker: Any) -> None:
        self._task = worker.state.tasks[worker.get_current_task()]

    def is_set(self) -> bool:
        return bool(self._task.state == "cancelled")


def ricochet_chunk(chunk: bytes, jobs_on_host: Mapping[str, int], version: str) -> Report:
    """Runs on a worker. Dask's dashboard shows the tasks under this name."""
    if version != __version__:
        raise RicochetError(f"a worker has Ricochet {__version__}")
    worker: Any = get_worker()
    own_jobs, limit = worker.state.nthreads, worker.memory_manager.memory_limit
    jobs = jobs_on_host.get(_host(worker.address), own_jobs)
    memory = int(limit * _USABLE_MEMORY) // own_jobs if limit else machine.spare_memory() // jobs
    return run_chunk(chunk, Share(jobs, 1, memory, _Abandoned(worker)))


def _host(address: str) -> str:
    return address.rpartition(":")[0]
