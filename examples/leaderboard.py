"""Keep a leaderboard in a database of its own. Each run reads only what is new.

    python leaderboard.py games.db leaderboard.db

A match counts while its ending stands. Abandoned matches do not count, and neither do forks, in
which one could try an ending again and again.
"""

import sqlite3
import sys
from contextlib import closing
from typing import Any

import ludocore

SCHEMA = """
CREATE TABLE IF NOT EXISTS progress AS SELECT 0 AS position;
CREATE TABLE IF NOT EXISTS forks (id PRIMARY KEY);
CREATE TABLE IF NOT EXISTS endings (
    id, version, player, game, won, stands, PRIMARY KEY (id, version, player)
);
"""
STANDINGS = """
SELECT game, player, sum(won), count(*) FROM endings WHERE stands AND id NOT IN forks
GROUP BY game, player ORDER BY game, sum(won) DESC, count(*), player
"""


def update(board: sqlite3.Connection, library: ludocore.Library) -> None:
    board.executescript(SCHEMA)
    # The position is committed with what it stands for, so a crash loses and repeats nothing.
    with board:
        board.execute("BEGIN IMMEDIATE")
        (position,) = board.execute("SELECT position FROM progress").fetchone()
        for entry in library.follow(after=position):
            note(board, entry)
            position = entry["position"]
        board.execute("UPDATE progress SET position = ?", [position])


def note(board: sqlite3.Connection, entry: dict[str, Any]) -> None:
    match, kind = entry["match"], entry["type"]
    if kind == "started" and entry["parent"]:
        board.execute("INSERT INTO forks VALUES (?)", [match])
    elif kind in ("undone", "redone"):
        rows = [(kind == "redone", match, version) for version in entry["entries"]]
        board.executemany("UPDATE endings SET stands = ? WHERE id = ? AND version = ?", rows)
    elif kind == "moved":
        for ending in (event for event in entry["events"] if event["type"] == "ended"):
            for player, _ in ending["scores"]:
                row = match, entry["version"], player, entry["game"], player in ending["winners"]
                board.execute("INSERT INTO endings VALUES (?, ?, ?, ?, ?, TRUE)", row)


def main(games: str, leaderboard: str) -> None:
    with ludocore.open(games) as library, closing(sqlite3.connect(leaderboard)) as board:
        update(board, library)
        for game, player, won, played in board.execute(STANDINGS):
            print(f"{game}: {player} won {won} of {played}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
