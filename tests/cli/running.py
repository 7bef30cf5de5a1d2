"""Ways to run the command, and inputs that its tests share."""

import json
import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import replace

import psutil

from boards import NAMES, SAMPLE, UNSOLVABLE_SAMPLE, random_puzzle
from ricochet import Goal, Puzzle, convert

BOARD = json.dumps(SAMPLE)
UNSOLVABLE = json.dumps(UNSOLVABLE_SAMPLE)
COMMAND = [sys.executable, "-m", "ricochet"]
PATIENCE = 120  # Only so that a hang ends. A cold compile must fit.

# Blue must go up first, to stop red on the goal.
PAIR = {
    "name": "pair",
    "rows": 3,
    "cols": 4,
    "robots": {"red": [0, 3], "blue": [2, 0], "idle": [2, 3]},
    "goal": {"cell": [0, 1], "robot": "red"},
}


def pair(**changes):
    return json.dumps(PAIR | changes)


def endless():
    """Eight robots must build their way to the middle of an empty board: no search ends."""
    robots = {name: (0, col) for col, name in enumerate(NAMES[:8])}
    return convert(Puzzle.build(80, 80, robots=robots, goal=Goal((40, 40), "red")), "json")


def small_puzzles(count, seed=1):
    rng = random.Random(seed)
    return [replace(random_puzzle(rng, 4, 5), name=f"p{number}") for number in range(count)]


def as_lines(puzzles):
    return "".join(convert(puzzle, "json").strip() + "\n" for puzzle in puzzles)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def answers(text):
    """Result lines without what differs from run to run."""
    varying = ("seconds", "states", "fingerprint")
    return [{k: v for k, v in line.items() if k not in varying} for line in json_lines(text)]


def environment(**changes):
    kept = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "FORCE_COLOR")}
    return kept | {"TERM": "xterm", "LANGUAGE": "en", "PYTHONIOENCODING": "utf-8"} | changes


@contextmanager
def started(*words, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    options = pipes | {"env": environment()} | options
    with subprocess.Popen([*COMMAND, *map(str, words)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
