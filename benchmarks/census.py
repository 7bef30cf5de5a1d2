"""The census: one target of the board game, and a sample of the whole game on a local cluster.

python benchmarks/census.py                  the 25-move record's board, and the general engine
python benchmarks/census.py --cluster N      N random targets, with a worker killed on the way
"""

import argparse
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

import ricochet

COMMAND = [sys.executable, "-m", "ricochet"]
RECORD = "7650+42+E2302B12+C9"
ROUNDS = 5


def whole_command(*words: str) -> tuple[float, float, float]:
    """Seconds, seconds of processor time, and the peak in MB."""
    started = time.perf_counter()
    process = subprocess.Popen([*COMMAND, "census", "--json", *words], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the census failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def one_target() -> None:
    whole_command(RECORD)  # Compiles, if need be.
    runs = {threads: [] for threads in ("1", "2")}
    for _ in range(ROUNDS):
        for threads, figures in runs.items():
            figures.append(whole_command(RECORD, "--threads", threads))
    runs = {f"{threads} thread(s)": figures for threads, figures in runs.items()}
    runs["must_turn, all threads"] = [whole_command(RECORD, "--must-turn")]
    for name, figures in runs.items():
        seconds, busy, peak = map(median, zip(*figures, strict=True))
        print(f"The whole command, {name}: {seconds:.2f} s, {busy:.2f} s of CPU, {peak:.0f} MB")

    record = ricochet.parse(RECORD)
    pairs = [[ricochet.census(record, threads=n).seconds for n in (1, 2)] for _ in range(ROUNDS)]
    one, two = map(median, zip(*pairs, strict=True))
    print(f"The census alone: {one:.2f} s, and {two:.2f} s on two threads ({one / two:.2f}x)")

    found = ricochet.census(replace(record, robots=record.robots[:3], edge="wrap"))
    rate = sum(found.counts) / found.seconds / 1e6
    print(f"The general engine, three robots: {found.seconds:.2f} s, {rate:.1f} million a second")


def sample_on_a_cluster(size: int, output: Path) -> None:
    from distributed import LocalCluster

    game = subprocess.check_output([*COMMAND, "generate", "--standard", "--every"]).splitlines()
    bank = output.with_suffix(".txt")
    bank.write_bytes(b"\n".join(random.Random(1).sample(game, size)))
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        started = time.perf_counter()
        words = ["census", bank, "--scheduler", cluster.scheduler_address, "--output", output]
        with subprocess.Popen([*COMMAND, *words]) as run:
            while run.poll() is None and lines_in(output) < size // 3:
                time.sleep(0.2)
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
            print(f"Killed a worker after {lines_in(output)} lines")
        seconds = time.perf_counter() - started

    lines = [json.loads(line) for line in output.read_text().splitlines()]
    if run.returncode or [line["status"] for line in lines] != ["complete"] * size:
        sys.exit("the sample is not complete")
    pars = Counter(len(line["counts"]) - 1 for line in lines)
    hardest = ricochet.parse(json.dumps(max(lines, key=lambda it: len(it["counts"]))["hardest"][0]))
    if ricochet.solve(hardest).moves != max(pars):
        sys.exit("solve does not confirm the hardest start")
    each, scale = mean(line["seconds"] for line in lines), len(game) / size
    print(f"{size} of {len(game):,} targets in {seconds:.0f} s, {each:.2f} s each on one core")
    print("Targets by their highest par:", dict(sorted(pars.items())))
    print(f"The hardest start, of par {max(pars)}:", ricochet.convert(hardest, "game-id").strip())
    print(
        f"The whole game: {each * len(game) / 3600:.1f} core hours, "
        f"{seconds * scale / 3600:.1f} hours on this cluster, "
        f"{output.stat().st_size * scale / 1e6:.0f} MB of lines"
    )


def lines_in(path: Path) -> int:
    return path.read_bytes().count(b"\n") if path.exists() else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cluster", type=int, metavar="N")
    parser.add_argument("--output", type=Path, help="keep the sample's lines in this file")
    args = parser.parse_args()
    if args.cluster:
        with tempfile.TemporaryDirectory() as folder:
            sample_on_a_cluster(args.cluster, args.output or Path(folder, "sample.jsonl"))
    else:
        one_target()
