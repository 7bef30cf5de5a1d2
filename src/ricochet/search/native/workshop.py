"""Runs the compiler in processes of its own.

There it can use every core, Ctrl-C ends it at once, and neither its settings nor its memory
touch the caller's process.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from contextlib import ExitStack

from ricochet.search import machine

# Numba would optimise each function again in each of its callers. The compiler does it once.
_SETTINGS = {"NUMBA_OPT": "0", "NUMBA_DISABLE_JIT": "0", "OPENBLAS_NUM_THREADS": "1"}


def compile_modules(keys: dict[str, str]) -> dict[str, bytes]:
    """The object code of each module, given the key that it must have."""
    count = min(len(keys), machine.cores())
    environment = os.environ | _SETTINGS | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    command = [sys.executable, "-P", "-m", "ricochet.search.native.compiler"]
    codes: dict[str, bytes] = {}
    with ExitStack() as stack:
        workers = []
        for first in range(count):
            worker = subprocess.Popen(
                command + list(keys.values())[first::count],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
            )
            workers.append(stack.enter_context(worker))
            stack.callback(worker.kill)
        for worker in workers:
            output, complaint = worker.communicate()
            if worker.returncode:
                cause = complaint.decode(errors="replace") or f"exit code {worker.returncode}"
                raise RuntimeError(f"a kernel did not compile:\n{cause}")
            codes |= pickle.loads(output)
    return codes
