"""Time the command on the first example, cold, beside an interpreter that does nothing."""

import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
from time import perf_counter

BOARD = '["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."]'
ROUNDS = 30
TARGET = 6


def seconds(command, environment):
    started = perf_counter()
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return perf_counter() - started


def measure(label, environment):
    ricochet = shutil.which("ricochet", path=sysconfig.get_path("scripts"))
    commands = [sys.executable, "-c", "pass"], [ricochet, "solve", BOARD]
    rounds = [[seconds(command, environment) for command in commands] for _ in range(ROUNDS)]
    idle, solving = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"{label}: {solving * 1000:.0f} ms against {idle * 1000:.0f} ms, "
        f"{solving / idle:.1f}x (target: at most {TARGET}x)"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        no_kernels = os.environ | {"NUMBA_CACHE_DIR": folder}
        measure("as installed", no_kernels)
        # An editable install has no bytecode where PYTHONDONTWRITEBYTECODE is set.
        cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        measure("with bytecode", no_kernels | cached)


if __name__ == "__main__":
    main()
