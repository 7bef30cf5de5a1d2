"""The `ricochet` program: the command, in a process that spends no time on tidying memory."""

import atexit
import gc
import os
import sys
from contextlib import suppress


def run() -> None:
    code = 1  # As Python's own, after an uncaught error.

    def leave() -> None:
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(code)

    atexit.register(leave)  # It runs after later handlers, and in place of freeing every module.
    gc.disable()  # Imports make many objects and no garbage. The command turns it on again.
    from ricochet.cli import exits, interrupt, main

    interrupt.listen()
    code = main()
    if code == exits.INTERRUPTED:
        leave()  # Python would wait for threads that are still searching.
    sys.exit(code)


if __name__ == "__main__":
    run()
