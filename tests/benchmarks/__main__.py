"""`make bench`, or `python -m tests.benchmarks [NAME...]`. Run it on an otherwise idle machine."""

import platform
import sqlite3
import sys
import tempfile
from importlib import import_module
from pathlib import Path

MODULES = [
    import_module(f"{__package__}.{path.stem}")
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
]
BENCHMARKS = {
    f"{module.__name__.rpartition('.')[2]}.{benchmark.__name__}": benchmark
    for module in MODULES
    for benchmark in getattr(module, "BENCHMARKS", ())
}


def named(name):
    """A module's benchmarks, or one of them."""
    found = [key for key in BENCHMARKS if name in (key, key.partition(".")[0])]
    return found or sys.exit(f"No benchmark {name}. Choose from {', '.join(BENCHMARKS)}.")


chosen = [key for name in sys.argv[1:] for key in named(name)] or BENCHMARKS
print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.machine()}")
missed = 0
# Not the system's temporary folder: that may be in memory, where no commit is durable.
Path("build").mkdir(exist_ok=True)
for key in chosen:
    with tempfile.TemporaryDirectory(dir="build") as folder:
        for figure in BENCHMARKS[key](Path(folder)):
            print(figure, flush=True)
            missed += not figure.met
sys.exit(f"{missed} missed." if missed else 0)
