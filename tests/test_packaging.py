"""What pyproject.toml declares. The tests in tests/installing really install it."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
BASE, EXTRAS = PROJECT["dependencies"], PROJECT["optional-dependencies"]

# The only files that may import the packages of each extra.
FILES_OF_EXTRAS = {
    "cluster": "ludocore/simulation/workers.py",
    "openspiel": "adapters/openspiel.py",
    "plot": "ludocore/*/plot*.py",
    "postgres": "ludocore/matches/stores/postgres*.py",
    "rl": "adapters/rl.py",
}


def imported_packages(file):
    """The top-level names of what a file imports, inside its functions too."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.partition(".")[0]


def declared_for(file):
    extras = [extra for extra, pattern in FILES_OF_EXTRAS.items() if file.match(pattern)]
    lines = BASE + [line for extra in extras for line in EXTRAS[extra]]
    return {canonicalize_name(Requirement(line).name) for line in lines}


def test_every_imported_package_is_declared_in_the_base_or_in_the_extra_that_needs_it():
    # MuJoCo is not installed on every platform.
    providers = {"mujoco": ["mujoco-core"]} | packages_distributions()
    files = [file for top in ("ludocore", "adapters", "cli") for file in (ROOT / top).rglob("*.py")]
    undeclared = [
        f"{file.relative_to(ROOT)} imports {name}"
        for file in files
        for name in set(imported_packages(file)) - {"ludocore", *sys.stdlib_module_names}
        if declared_for(file).isdisjoint(map(canonicalize_name, providers.get(name, [])))
    ]
    assert files
    assert undeclared == []


@pytest.mark.parametrize(
    ("system", "machine", "left_out"),
    [
        ("linux", "x86_64", set()),
        ("linux", "aarch64", set()),
        ("linux", "riscv64", {"mujoco-core"}),
        ("darwin", "arm64", set()),
        ("darwin", "x86_64", {"mujoco-core"}),
        ("win32", "AMD64", {"gunicorn"}),
        ("win32", "ARM64", {"gunicorn", "mujoco-core", "psycopg[binary]"}),
    ],
)
def test_a_platform_is_not_asked_for_a_package_that_it_cannot_install(system, machine, left_out):
    platform = {"sys_platform": system, "platform_machine": machine}
    assert left_out == {
        line.partition(">=")[0]
        for line in BASE + [line for extra in FILES_OF_EXTRAS for line in EXTRAS[extra]]
        if (marker := Requirement(line).marker) and not marker.evaluate(platform)
    }
