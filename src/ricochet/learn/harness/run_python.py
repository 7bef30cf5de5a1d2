"""Answer boards with a Python solution, loaded afresh for each. `runner.py` gives the protocol.

Usage: run_python.py FILE, where FILE is source code or, if it ends in .pickle, a callable.
"""

import ast
import builtins
import contextlib
import io
import os
import sys
import threading
import types
from collections.abc import Callable
from typing import Any

Solution = Callable[..., object]

_STACK_BYTES = 128 << 20  # For those who raise the recursion limit.
_REQUESTS, _REPLIES = os.dup(0), os.dup(1)


class TestCall(BaseException):
    """The file's top-level code called `solution`."""


class NoSolutionError(Exception):
    pass


class NoInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, _: object) -> int:
        raise EOFError("there is no input to read; the board is the argument of solution")


def reply(kind: str, line: int | None = None, text: str = "") -> None:
    message = f"\x1ericochet {kind} {line or 0} {' '.join(text[:500].split())}\n"
    os.write(_REPLIES, message.encode(errors="replace"))


def source_loader(path: str) -> Callable[[], Solution]:
    with open(path, encoding="utf-8") as file:
        tree = ast.parse(file.read(), path)
    compile(tree, path, "exec")  # Some syntax errors only show now.
    future: list[ast.stmt] = [n for n in tree.body if getattr(n, "module", "") == "__future__"]
    statements = [compile(ast.Module([*future, node], []), path, "exec") for node in tree.body]
    return lambda: run_top_level(statements)


def run_top_level(statements: list[types.CodeType]) -> Solution:
    """Run the file, less the statements that test the solution or read input for it."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    loading, skipped = True, False
    solution: Solution | None = None
    muted = None

    def mute(function: Solution) -> Solution:
        def call(*args: object, **keywords: object) -> object:
            if loading:
                raise TestCall
            return function(*args, **keywords)

        return call

    for statement in statements:
        try:
            exec(statement, names)
        except (TestCall, EOFError, FileNotFoundError, SystemExit):
            skipped = True
        except Exception:
            if not skipped:  # Otherwise it missed what a skipped statement would have set.
                raise
        if names.get("solution") is not muted:
            solution = names.get("solution")
            muted = names["solution"] = mute(solution) if callable(solution) else solution
    loading = False
    names["solution"] = solution
    if skipped:
        reply("skipped")
    if solution is None and hasattr(names.get("Solution"), "solution"):
        solution = names["Solution"]().solution
    if not callable(solution):
        raise NoSolutionError
    return solution


def pickle_loader(path: str) -> tuple[Callable[[], Solution], str]:
    import pickle

    with open(path, "rb") as file:
        sys.path[:], recursion_limit, filename, function = pickle.load(file)
    sys.setrecursionlimit(recursion_limit)
    pickle.loads(function)  # Its imports, and their failures, belong to no board.
    return lambda: pickle.loads(function), filename


def describe(value: Any) -> str:
    """Whole numbers of any type, such as NumPy's or 7.0, count as the integer."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if (
        hasattr(value, "__index__")
        and not isinstance(value, bool)
        and not getattr(value, "ndim", 0)
    ):
        return str(int(value))
    return "" if value is None else repr(value)


def answer(load: Callable[[], Solution], filename: str, board: list[str]) -> tuple[str, int, str]:
    try:
        return "answer", 0, describe(load()(board))
    except NoSolutionError:
        return "no_solution", 0, ""
    except MemoryError:
        return "memory_limit", 0, ""
    except BaseException as error:
        line, entry = 0, error.__traceback__
        while entry is not None:
            if entry.tb_frame.f_code.co_filename == filename:
                line = entry.tb_lineno
            entry = entry.tb_next
        kind = "overflow" if isinstance(error, RecursionError) else "crash"
        return kind, line, f"{type(error).__name__}: {error}".removesuffix(": ")


def serve(path: str) -> None:
    try:
        load, filename = (
            pickle_loader(path) if path.endswith(".pickle") else (source_loader(path), path)
        )
    except SyntaxError as error:
        reply("compile_error", error.lineno, f"{type(error).__name__}: {error.msg}")
        return
    except Exception as error:
        reply("compile_error", None, f"{type(error).__name__}: {error}")
        return
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    shared = vars(builtins)
    pristine, recursion_limit = dict(shared), sys.getrecursionlimit()
    reply("ready")
    with open(_REQUESTS, encoding="ascii") as requests:
        for request in requests:
            sys.stdin = io.TextIOWrapper(io.BufferedReader(NoInput()), "utf-8")
            output = io.BufferedWriter(io.FileIO(1, "w", closefd=False))
            text = sys.stdout = sys.stderr = io.TextIOWrapper(output, "utf-8", "replace")
            outcome = answer(load, filename, request.split())
            for name in shared.keys() - pristine.keys():
                del shared[name]
            shared.update(pristine)
            sys.setrecursionlimit(recursion_limit)
            for stream in (sys.stdout, text):
                with contextlib.suppress(ValueError, AttributeError):  # Closed or replaced.
                    stream.flush()
            reply(*outcome)


if __name__ == "__main__":
    threading.stack_size(_STACK_BYTES)
    thread = threading.Thread(target=serve, args=(sys.argv[1],))
    thread.start()
    thread.join()
