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
from ricochet.search.native.reach import Reach
from ricochet.search.native.registry import KERNELS

# Numba would optimise each function again in each of its callers. The compiler does it once.
_SETTINGS = {"NUMBA_OPT": "0", "NUMBA_DISABLE_JIT": "0", "OPENBLAS_NUM_THREADS": "1"}

_failures: dict[str, str] = {}


def compile_modules(keys: dict[str, str]) -> dict[str, bytes]:
    """The object code of each module, given the key that it must have."""
    if complaints := [_failures[key] for key in keys.values() if key in _failures]:
        raise RuntimeError(complaints[0])
    environment = os.environ | _SETTINGS | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    command = [sys.executable, "-P", "-m", "ricochet.search.native.compiler"]
    codes: dict[str, bytes] = {}
    with ExitStack() as stack:
        lifeline, held_end = os.pipe()  # It closes when this process ends, however that ends.
        stack.callback(os.close, lifeline)
        stack.callback(os.close, held_end)
        workers = []
        for share in _shares(keys):
            worker = subprocess.Popen(
                command + share,
                stdin=lifeline,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                start_new_session=True,  # Ctrl-C is for the caller, who then ends it.
            )
            workers.append((share, stack.enter_context(worker)))
            stack.callback(worker.kill)
        for share, worker in workers:
            output, complaint = worker.communicate()
            if worker.returncode:
                cause = complaint.decode(errors="replace") or f"exit code {worker.returncode}"
                message = f"a kernel did not compile:\n{cause}"
                if worker.returncode == 1:  # Its own verdict, which a second try would repeat.
                    _failures.update(dict.fromkeys(share, message))
                raise RuntimeError(message)
            codes |= pickle.loads(output)
    return codes


def _shares(keys: dict[str, str]) -> list[list[str]]:
    """The keys for each process, with about as much code in every share."""
    sizes = {keys[name]: len(Reach(KERNELS[name]).description) for name in keys}
    shares: list[list[str]] = [[] for _ in range(min(len(keys), machine.cores()))]
    for key in sorted(sizes, key=sizes.__getitem__, reverse=True):
        min(shares, key=lambda share: sum(map(sizes.__getitem__, share))).append(key)
    return shares
