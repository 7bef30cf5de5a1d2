"""A real scheduler and real worker processes, all on loopback."""

import itertools
import json
import os
import socket
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from functools import partial

import psutil
import pytest

from batch import tasks
from cli.running import as_lines, environment, json_lines, small_puzzles, wait_until
from ricochet import RicochetError, solve
from ricochet.batch import ordered_map
from ricochet.cli import main

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
cluster = pytest.importorskip("ricochet.batch.cluster")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask(folder, *words):
    settings = environment(
        PYTHONPATH=os.pathsep.join(sys.path),
        DASK_TEMPORARY_DIRECTORY=str(folder),
    )
    command = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    process = psutil.Popen(command, env=settings, cwd=folder, **quiet)
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            for member in [process, *process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        process.wait()


@contextmanager
def scheduler(folder):
    file = folder / "scheduler.json"

    def address():
        with suppress(OSError, ValueError):
            return json.loads(file.read_text())["address"]

    with dask(folder, "scheduler", "--port", 0, "--scheduler-file", file) as process:
        yield process, wait_until(address)


@pytest.fixture(scope="module")
def running_cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    with (
        scheduler(folder) as (_, address),
        dask(folder, "worker", address, "--nworkers", 2, "--nthreads", 1, "--memory-limit", "1GB"),
        distributed.Client(address, set_as_default=False) as client,
    ):
        yield address, client


@pytest.fixture
def address(running_cluster):
    address, client = running_cluster
    wait_until(lambda: len(client.nthreads()) == 2)
    return address


def test_the_command_solves_a_bank_on_the_cluster(address, tmp_path):
    puzzles = small_puzzles(300)
    bank, output = tmp_path / "bank.jsonl", tmp_path / "out.jsonl"
    bank.write_text(as_lines(puzzles) + "{oops\n")
    assert main(["solve", str(bank), "--scheduler", address, "--output", str(output)]) == 2
    *lines, error = json_lines(output.read_text())
    assert [(line["name"], line["moves"]) for line in lines] == [
        (puzzle.name, solve(puzzle).moves) for puzzle in puzzles
    ]
    assert error["status"] == "error"


def test_jobs_on_one_machine_share_the_memory(address):
    def share(**options):
        return next(ordered_map(tasks.share_of, [0], scheduler=address, options=options))

    assert share() == (1, 600_000_000, None)
    assert share(memory_limit=1000) == (1, 500, None)


def test_a_search_stops_when_its_client_leaves(address, tmp_path):
    class OnceStarted:
        is_set = (tmp_path / "started").exists

    options = {"cancel": OnceStarted}
    assert not list(
        ordered_map(tasks.wait_for_cancel, [tmp_path], scheduler=address, options=options)
    )
    assert wait_until((tmp_path / "cancelled").exists)


def test_a_worker_of_another_version_is_refused(address, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.0.0")
    with pytest.raises(RicochetError, match=r"needs Ricochet 0\.0\.0"):
        list(ordered_map(abs, [1], scheduler=address))


def test_killing_a_worker_in_the_middle_loses_nothing(address):
    with closing(ordered_map(tasks.process_id, [0.02] * 100, scheduler=address)) as values:
        first = list(itertools.islice(values, 10))
        psutil.Process(first[0]).kill()
        rest = list(values)
    assert len(rest) == 90
    assert rest[-1] != first[0]


def test_an_item_in_a_chunk_that_always_kills_spoils_only_itself_and_few_workers(address, tmp_path):
    deaths = tmp_path / "deaths"
    work = partial(tasks.die_at_hundred, deaths)
    values = ordered_map(work, range(300), scheduler=address, on_lost=str)
    assert list(values) == [*range(100), "100", *range(101, 300)]
    assert deaths.read_text() == "xxx"


def test_a_cluster_without_workers_and_a_scheduler_that_dies(tmp_path, monkeypatch):
    with scheduler(tmp_path) as (process, address):
        with monkeypatch.context() as patch, pytest.raises(RicochetError, match="no worker"):
            patch.setattr(cluster, "_PATIENCE_SECONDS", 0)
            list(ordered_map(abs, [1], scheduler=address))
        with dask(tmp_path, "worker", address, "--no-nanny", "--nthreads", 1):
            values = ordered_map(tasks.process_id, [0, 1000], scheduler=address)
            next(values)
            process.kill()
            with pytest.raises(RicochetError, match="lost the connection"):
                next(values)


def test_an_address_where_no_scheduler_listens(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(RicochetError, match="cannot reach"):
            list(ordered_map(abs, [1], scheduler=f"127.0.0.1:{deaf.getsockname()[1]}"))
