"""Time `ricochet check`, from the command's start to its verdict, shrinking included.

Usage: python benchmarks/check.py [py] [js] [java] [cpp]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from learn import learners

TARGETS = {"py": 3, "js": 3, "java": 6, "cpp": 6}


def measure(path: Path) -> tuple[float, dict]:
    command = [sys.executable, "-m", "ricochet", "check", str(path), "--json"]
    started = perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    if not done.stdout:
        sys.exit(done.stderr)
    return perf_counter() - started, json.loads(done.stdout)


def main() -> int:
    misnamed = 0
    print(f"{'':5}{'solution':23}{'verdict':14}{'board':9}seconds  target")
    with tempfile.TemporaryDirectory() as folder:
        for suffix in sys.argv[1:] or learners.SUFFIXES:
            sources = {None: learners.textbook(suffix)} | learners.mistakes(suffix)
            for mistake, source in sources.items():
                path = Path(folder, f"solution.{suffix}")
                path.write_text(source, "utf-8")
                seconds, report = measure(path)
                board, target = report["board"], TARGETS[suffix]
                size = f"{len(board)} x {len(board[0])}" if board else ""
                note = "met" if seconds <= target else "MISSED"
                if report["diagnosis"] != mistake or (report["verdict"] == "pass") == bool(mistake):
                    misnamed += 1
                    note += f", but the diagnosis was {report['diagnosis']}"
                row = f"{suffix:5}{mistake or 'textbook':23}{report['verdict']:14}{size:9}"
                print(f"{row}{seconds:7.2f}  {target} s, {note}", flush=True)
    return 1 if misnamed else 0


if __name__ == "__main__":
    sys.exit(main())
