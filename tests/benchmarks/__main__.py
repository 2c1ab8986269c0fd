"""`make bench`, or `python -m tests.benchmarks [NAME...]`. Run it on an otherwise idle machine."""

import platform
import sqlite3
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import history, storage

BENCHMARKS = {
    benchmark.__name__: benchmark for benchmark in (*storage.BENCHMARKS, *history.BENCHMARKS)
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"No benchmark {', '.join(unknown)}. Choose from {', '.join(BENCHMARKS)}.")
print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.machine()}")
missed = 0
# Not the system's temporary folder: that may be in memory, where no commit is durable.
Path("build").mkdir(exist_ok=True)
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory(dir="build") as folder:
        for figure in BENCHMARKS[name](Path(folder)):
            print(figure, flush=True)
            missed += not figure.met
sys.exit(f"{missed} missed." if missed else 0)
