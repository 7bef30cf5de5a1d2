"""Answer boards with a compiled solution, in a new process each. `runner.py` gives the protocol.

Usage: run_native.py PROGRAM
"""

import contextlib
import subprocess
import sys

_REPLIED = 77  # The exit status of harness.cpp once it has sent its own reply.
_STACK_BYTES = 64 << 20


def main() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
            resource.setrlimit(resource.RLIMIT_STACK, (_STACK_BYTES, hard))
    print("\x1ericochet ready 0 ", flush=True)
    for request in sys.stdin:
        status = subprocess.call([sys.argv[1], *request.split()], stdin=subprocess.DEVNULL)
        if status != _REPLIED:
            print(f"\x1ericochet crash 0 exit status {status}", flush=True)


if __name__ == "__main__":
    main()
