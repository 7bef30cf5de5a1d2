"""Turning a solution, as its author saved it, into a command that answers boards."""

from __future__ import annotations

import re
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ricochet.errors import RicochetError, quote
from ricochet.learn.running.pickling import pack
from ricochet.learn.running.process import HARNESS, Event, Process
from ricochet.learn.running.runner import CompileError

_TOOL_SECONDS = 120
_TOOL_MEMORY = 2 << 30
_PYTHON = (sys.executable, "-P", "-X", "utf8")
_QUICK_JVM = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
_JDK = "a JDK, such as Temurin from adoptium.net or `apt install default-jdk`"


def _line_as_given(place: str, folder: Path) -> int | None:
    return int(place) or None


class Language(NamedTuple):
    """`build` takes the source, a scratch folder and the memory limit, and gives the command."""

    name: str
    suffixes: tuple[str, ...]
    entry: str
    build: Callable[[str, Path, int], Sequence[str]]
    find_line: Callable[[str, Path], int | None] = _line_as_given


def language_of(path: Path) -> Language:
    for language in LANGUAGES:
        if path.suffix.lower() in language.suffixes:
            return language
    raise RicochetError(
        f"cannot tell the language of {quote(path.name)}; "
        "a solution's name ends in .py, .js, .java or .cpp"
    )


def build_callable(function: Callable[..., object], folder: Path) -> Sequence[str]:
    (folder / "solution.pickle").write_bytes(pack(function))
    return [*_PYTHON, str(HARNESS / "run_python.py"), "solution.pickle"]


def _build_python(source: str, folder: Path, memory_limit: int) -> Sequence[str]:
    (folder / "solution.py").write_bytes(source.encode())
    return [*_PYTHON, str(HARNESS / "run_python.py"), "solution.py"]


def _build_javascript(source: str, folder: Path, memory_limit: int) -> Sequence[str]:
    node = _find(
        ["node", "nodejs"], "JavaScript", "Node.js from nodejs.org or `apt install nodejs`"
    )
    (folder / "solution.js").write_bytes(source.encode())
    return [node, str(HARNESS / "run_node.cjs"), "solution.js"]


def _build_java(source: str, folder: Path, memory_limit: int) -> Sequence[str]:
    javac = _find(["javac"], "Java", _JDK)
    # The java on the PATH may be an older runtime than the compiler's own.
    java = shutil.which("java", path=Path(javac).resolve().parent) or _find(["java"], "Java", _JDK)
    # Only a public class must be named after its file.
    public = r"\bpublic(?=\s+((final|abstract|sealed|strictfp)\s+)*(class|interface|enum|record)\s)"
    (folder / "Solution.java").write_bytes(re.sub(public, "", source).encode())
    (folder / "classes").mkdir()
    options = ["-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-Xmaxerrs", "3"]
    options += ["-XDstringConcat=inline"]  # The default is linked anew for every class loader.
    options += [f"-J{option}" for option in (*_QUICK_JVM, "-Dfile.encoding=UTF-8")]
    files = ["Solution.java", str(HARNESS / "Harness.java")]
    _compile([javac, *options, "-cp", "classes", "-d", "classes", *files], folder)
    heap = f"-Xmx{max(memory_limit >> 20, 16)}m"
    return [java, *_QUICK_JVM, heap, "-cp", "classes", "ricochet.harness.Harness", "classes"]


def _build_cpp(source: str, folder: Path, memory_limit: int) -> Sequence[str]:
    install = "g++ or clang++: `apt install g++`, `xcode-select --install` or MSYS2 on Windows"
    compiler = _find(["g++", "clang++"], "C++", install)
    (folder / "solution.cpp").write_bytes(source.encode())
    program = str(folder / "solution.exe")
    options = ["-O1", "-g1", "-w", "-pipe", "-I."]
    # Running off the end of a function then stops the program, where it might do anything.
    options += ["-fsanitize=return", "-fsanitize-undefined-trap-on-error"]
    options += {"linux": ["-no-pie"], "win32": ["-Wl,--stack,67108864"]}.get(sys.platform, [])
    if owner := _class_around_solution(source):
        options.append(f"-DCHECKER_CLASS={owner}")
    files = [str(HARNESS / "entry.cpp"), str(HARNESS / "harness.cpp")]
    try:
        _compile([compiler, "-std=gnu++17", *options, *files, "-o", program], folder)
    except CompileError as error:
        try:  # Second, because its headers take longer and claim more names.
            _compile([compiler, "-std=gnu++20", *options, *files, "-o", program], folder)
        except CompileError:
            raise error from None
    return [*_PYTHON, str(HARNESS / "run_native.py"), program]


def _class_around_solution(source: str) -> str | None:
    code = re.sub(r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"|'\\?.'""", " ", source)
    scopes: list[str | None] = []
    owner = None
    for token in re.finditer(r"\b(?:class|struct)\s+(\w+)\s*\{|[{}]|\w\s+solution\s*\(", code):
        if token[0].endswith("{"):
            scopes.append(token[1])
        elif token[0] == "}":
            del scopes[-1:]
        elif not scopes:
            return None
        elif len(scopes) == 1:
            owner = owner or scopes[0]
    return owner


def _find_cpp_line(place: str, folder: Path) -> int | None:
    addr2line, addresses = shutil.which("addr2line"), place.split(",")[1:]
    if not addr2line or not addresses:
        return None
    lines = _run_tool([addr2line, "-i", "-e", "solution.exe", *addresses], folder).printed
    found = re.search(r"solution\.cpp:([1-9]\d*)", lines)
    return int(found[1]) if found else None


def _find(programs: Sequence[str], language: str, install: str) -> str:
    for program in programs:
        if path := shutil.which(program):
            return str(Path(path).absolute())
    raise RicochetError(
        f"checking {language} needs {programs[0]}, which is not on the PATH; install {install}"
    )


def _run_tool(command: Sequence[str], folder: Path) -> Event:
    with closing(Process(command, folder, _TOOL_MEMORY)) as process:
        return process.wait(_TOOL_SECONDS)


def _compile(command: Sequence[str], folder: Path) -> None:
    kind, status, printed = _run_tool(command, folder)
    if kind != "exit":
        raise CompileError(f"the compiler reached its {kind.replace('_', ' ')}")
    if status == "0":
        return
    if found := re.search(r"[sS]olution\.\w+:(\d+):(?:\d+:)? (?:fatal )?error: (.*)", printed):
        symbol = re.match(r"(?:\n.*){2}\n +symbol: +(.*)", printed[found.end() :])
        raise CompileError(found[2].strip() + (f": {symbol[1]}" if symbol else ""), int(found[1]))
    if re.search(r"entry\.cpp:\d+:\d+: error", printed):
        raise CompileError
    # Such as a linker's error, or one in a template that the solution uses.
    cause = re.search(r"(?:error: |(?=undefined reference))(.*)", printed)
    line = re.search(r"solution\.cpp:(\d+)", printed)
    message = cause[1] if cause else printed.strip() or f"exit status {status}"
    raise CompileError(message[:500], int(line[1]) if line else None)


PYTHON = Language("Python", (".py",), "def solution(board)", _build_python)
LANGUAGES = (
    PYTHON,
    Language("JavaScript", (".js", ".cjs", ".mjs"), "function solution(board)", _build_javascript),
    Language("Java", (".java",), "public int solution(String[] board)", _build_java),
    Language(
        "C++",
        (".cpp", ".cc", ".cxx", ".c++"),
        "int solution(vector<string> board)",
        _build_cpp,
        _find_cpp_line,
    ),
)
