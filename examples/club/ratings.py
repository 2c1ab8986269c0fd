"""Elo ratings for each game, computed from the library's feed."""

import threading
from collections import defaultdict
from itertools import product
from typing import Any

import ludocore

START = 1500.0
STAKE = 32.0
"""The most points that a player can gain or lose against one opponent."""


class Ratings:
    """Follows the feed. Nothing is stored, because a restart can read the feed again.

    A match is rated if it began in a room, where every player chose to take part, and if its end
    cannot be undone. That leaves out practice against a bot, forks and rematches.
    """

    def __init__(self, library: ludocore.Library) -> None:
        self._library, self._lock = library, threading.Lock()
        self._position = 0
        self._running: dict[str, list[str]] = {}
        """The players of each rated match that is not over."""
        self._results: dict[str, tuple[str, list[str], list[str]]] = {}
        """The game, the winners and the losers of each rated match, in the order of finishing."""

    def tables(self) -> dict[str, list[tuple[str, int]]]:
        """Return each game's players with their ratings, best first."""
        with self._lock:
            for entry in self._library.follow(after=self._position):
                self._read(entry)
                self._position = entry["position"]
            results = list(self._results.values())
        games: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(lambda: START))
        for game, winners, losers in results:
            ratings, before = games[game], games[game].copy()
            for winner, loser in product(winners, losers):
                points = STAKE / (1 + 10 ** ((before[winner] - before[loser]) / 400))
                ratings[winner] += points
                ratings[loser] -= points
        return {
            game: [
                (name, round(ratings[name])) for name in sorted(ratings, key=ratings.__getitem__)
            ][::-1]
            for game, ratings in sorted(games.items())
            if ratings
        }

    def _read(self, entry: dict[str, Any]) -> None:
        match = entry["match"]
        if entry["type"] == "deleted":
            self._running.pop(match, None)
            self._results.pop(match, None)
        elif entry["type"] == "started" and "room" in entry and entry["undo"] != "free":
            self._running[match] = entry["players"]
        elif match in self._running and entry["result"]:
            winners = entry["result"]["winners"]
            losers = [player for player in self._running.pop(match) if player not in winners]
            self._results[match] = entry["game"], winners, losers
