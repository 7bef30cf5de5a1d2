"""Time banks of easy deals and of hard ones on one job, two jobs and Dask; or watch the memory.

Each time is that of the whole command, from its start to its exit. The cluster is already up.
"""

import argparse
import itertools
import json
import logging
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import psutil

import ricochet

PUZZLES = Path(__file__).parent / "puzzles"
HARD_SETS = ("four-hard", "five-hard", "records")
LEAST_SECONDS = 0.05
TURNS = 3
SMALL_BOARD = "...D..R\n.D.G...\n....D.D\nD....D.\n..D...."


def command(bank, *flags):
    output = ["--output", bank.with_suffix(".out"), "--overwrite"]
    return list(map(str, [sys.executable, "-m", "ricochet", "solve", bank, *output, *flags]))


def timed(bank, *flags, checkout=None):
    """A wrong count fails the puzzle's `expected`, and so the run."""
    settings = checkout and os.environ | {"PYTHONPATH": str(checkout / "src")}
    started = perf_counter()
    run = subprocess.run(command(bank, *flags), env=settings, stderr=subprocess.PIPE, text=True)
    if run.returncode:
        sys.exit(run.stderr)
    return perf_counter() - started


def measure_easy_deals(bank, counts, release):
    deals = (PUZZLES / "four.jsonl").read_text().splitlines(keepends=True)
    versions = {"this version": None} | ({"the release": release} if release else {})
    bank.write_text("".join(deals))
    for checkout in versions.values():
        timed(bank, checkout=checkout)  # Compiles the kernels, if need be.
    for count, (title, checkout) in itertools.product(counts, versions.items()):
        bank.write_text("".join(itertools.islice(itertools.cycle(deals), count)))
        turns = [
            [timed(bank, "--jobs", jobs, checkout=checkout) for jobs in (1, 2)]
            for _ in range(TURNS)
        ]
        one, two = map(median, zip(*turns, strict=True))
        print(
            f"{count:6,} easy deals, {title}: 1 job {one:5.2f} s, 2 jobs {two:5.2f} s, "
            f"{one / two:.2f}x as fast (target: at least 1.6x)"
        )


def write_hard_bank(bank, seconds):
    """Repeat the puzzles that take one thread 50 ms or more, up to about `seconds` of work."""
    puzzles = [
        puzzle for name in HARD_SETS for puzzle in ricochet.load_all(PUZZLES / f"{name}.jsonl")
    ]
    for _ in range(2):  # A puzzle may be slow just once, while the process warms up.
        results = [ricochet.solve(puzzle, threads=1) for puzzle in puzzles]
        hard = [result for result in results if result.seconds >= LEAST_SECONDS]
        puzzles = [result.puzzle for result in hard]
    if not hard:
        sys.exit(f"no puzzle of the hard sets takes {LEAST_SECONDS} s on this machine")
    rounds = max(1, round(seconds / sum(result.seconds for result in hard)))
    bank.write_text("".join(ricochet.convert(r.puzzle, "json") + "\n" for r in hard) * rounds)
    times = [result.seconds * 1000 for result in hard]
    print(f"{len(hard)} puzzles of {min(times):.0f} to {max(times):.0f} ms, {rounds} times over")


def measure_hard_puzzles(bank, seconds):
    from distributed import LocalCluster

    write_hard_bank(bank, seconds)
    turns = []
    for _ in range(TURNS):  # In turns, so that a busy spell of the machine slows all three.
        local = timed(bank, "--threads", 1), timed(bank, "--jobs", 2, "--threads", 1)
        with LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            silence_logs=logging.ERROR,
        ) as cluster:
            turns.append((*local, timed(bank, "--scheduler", cluster.scheduler_address)))
    one, two, dask = map(median, zip(*turns, strict=True))
    print(f"1 job on 1 thread  {one:6.2f} s")
    print(f"2 jobs             {two:6.2f} s  {one / two:.2f}x as fast (target: at least 1.7x)")
    print(f"2 Dask workers     {dask:6.2f} s  {dask / two - 1:+.0%} on 2 jobs (target: within 25%)")


def measure_memory(bank, counts):
    puzzle = json.loads(ricochet.convert(ricochet.parse(SMALL_BOARD), "json"))
    for jobs, count in itertools.product((1, 2), counts):
        with bank.open("w") as file:
            file.writelines(json.dumps(puzzle | {"name": str(n)}) + "\n" for n in range(count))
        started = perf_counter()
        peak = peak_memory(command(bank, "--jobs", jobs))
        rate = count / (perf_counter() - started)
        print(
            f"--jobs {jobs}, {count:9,} puzzles: peak {peak >> 20} MB (target: flat), "
            f"{rate:,.0f} puzzles a second"
        )


def peak_memory(words):
    """Of the command and its workers together."""
    process, peak = psutil.Popen(words), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children()]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        sleep(0.1)
    if process.returncode:
        sys.exit(f"the command exited with {process.returncode}")
    return peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--easy",
        type=int,
        nargs="+",
        default=[2000, 20_000],
        metavar="COUNT",
        help="the sizes of the easy banks, which repeat the deals of `four`",
    )
    parser.add_argument("--release", type=Path, help="a checkout to time on the easy banks too")
    parser.add_argument(
        "--hard", type=float, metavar="SECONDS", help="time a hard bank of this much work instead"
    )
    parser.add_argument(
        "--memory",
        type=int,
        nargs="*",
        metavar="COUNT",
        help="measure memory on banks of small puzzles (default: 100,000 and a million; slow)",
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bank = Path(folder, "bank.jsonl")
        if args.memory is not None:
            measure_memory(bank, args.memory or [100_000, 1_000_000])
        elif args.hard is not None:
            measure_hard_puzzles(bank, args.hard)
        else:
            measure_easy_deals(bank, args.easy, args.release)


if __name__ == "__main__":
    main()
