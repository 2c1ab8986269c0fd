"""The engine beside its peers, which are installed under build/peers."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

import ludocore
from examples.tictactoe import TicTacToe
from tests.benchmarks.measuring import NAMES, Figure
from tests.benchmarks.peers.rates import rate

HOME = Path("build/peers").absolute()
PROGRAMS = Path(__file__).with_name("peers")
FROM_PYPI = ("open_spiel==2.0.2", "pettingzoo==1.28.0", "pygame", "catanatron==3.2.1")
FROM_NPM = "boardgame.io@0.50.2"
ROUNDS = 9

TARGETS = (
    ("tic-tac-toe", "OpenSpiel's Python game", 3),
    ("tic-tac-toe", "PettingZoo's raw game", 1.3),
    ("tic-tac-toe", "OpenSpiel's C++ game", None),
    ("Tikal", "Catanatron", 2.5),
    ("Tikal's copy", "Catanatron's copy", 2),
    ("stored tic-tac-toe", "boardgame.io", 10),
)


def _install():
    mark, wanted = HOME / "installed", " ".join([*FROM_PYPI, FROM_NPM])
    if mark.exists() and mark.read_text() == wanted:
        return
    if not shutil.which("npm"):
        sys.exit("To measure boardgame.io, install Node.js and npm.")
    subprocess.run([sys.executable, "-m", "venv", HOME], check=True)
    subprocess.run([HOME / "bin/pip", "install", "--quiet", *FROM_PYPI], check=True)
    subprocess.run(["npm", "install", "--silent", "--prefix", HOME, FROM_NPM], check=True)
    mark.write_text(wanted)


def _theirs():
    def rates(*command, **env):
        return json.loads(subprocess.check_output(command, env=os.environ | env).splitlines()[-1])

    node = {"NODE_PATH": str(HOME / "node_modules"), "NODE_ENV": "production"}
    server = rates("node", PROGRAMS / "rates.cjs", **node)
    return rates(HOME / "bin/python", PROGRAMS / "rates.py") | {"boardgame.io": server}


def _play(position):
    moves = 0
    while not position.over:
        position.play(random.choice(position.legal_moves()))
        moves += 1
    return moves


def _ours():
    start, library = ludocore.start(TicTacToe, NAMES[:2]), ludocore.open()
    midway = ludocore.start("tikal", NAMES[:3], seed=1)
    for _ in range(160):
        midway.play(random.choice(midway.legal_moves()))
    return {
        "tic-tac-toe": rate(lambda: _play(start.copy())),
        "Tikal": rate(lambda: _play(ludocore.start("tikal", NAMES[:3]))),
        "Tikal's copy": rate(lambda: len([midway.copy() for _ in range(20)])),
        "stored tic-tac-toe": rate(lambda: _play(library.new(TicTacToe, NAMES[:2]))),
    }


def peers(folder):
    _install()
    random.seed(1)
    rounds = [_ours() | _theirs() for _ in range(ROUNDS)]
    for us, them, target in TARGETS:
        ours, theirs = (median(rates[name] for rates in rounds) for name in (us, them))
        detail = f"{ours:,.0f} against {theirs:,.0f} a second"
        yield Figure(f"{us[0].upper()}{us[1:]} over {them}", ours / theirs, detail, target)


BENCHMARKS = (peers,)
