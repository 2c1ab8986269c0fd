"""Decides when each bot moves, and how long it may think.

A bot's move is stored only if the match is still waiting for it. So the move is made exactly once,
however many processes try. The process that stored the previous entry starts the bot immediately.
Other processes wait `GRACE` seconds, and take over only if the bot has not moved.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from eventsourcing.persistence import IntegrityError, StoredEvent

from ludocore import bots
from ludocore.engine.errors import NotFound, StorageError
from ludocore.hosting.bot_processes import BotProcesses
from ludocore.hosting.bot_turns import BotTurn, awaited_since, play_turn, prepare_turn
from ludocore.hosting.pauses import pauses
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import LibraryApplication
from ludocore.matches.clocks import now, parse_clock
from ludocore.matches.notes.bots import bots_of
from ludocore.matches.notes.seats import read_seats
from ludocore.matches.notes.summons import Summonses
from ludocore.matches.stores.markers import MatchDeleted

THINKING = 0.5
"""The seconds that a bot may spend on a move. It gets less when other bots are queuing."""
THINKERS = 4
GRACE = THINKING + 1
LAST_MOMENT = 0.5
RESERVE = 5.0
"""A bot stops thinking and moves at random when its clock is down to a quarter of the full time.

That quarter counts as at least `LAST_MOMENT` seconds, and at most `RESERVE`.
"""

_SHARE_OF_CLOCK = 1 / 40
"""The part of its spare time that a bot may spend on thinking, and again on `GRACE`."""
_SUMMONS_POLL = 0.25
_MOST_REMEMBERED = 100_000
_RUNNING = "bots/"
"""The key prefix of the notes that track matches with bots. An odd count means still running."""

log = logging.getLogger("ludocore")


class BotScheduler:
    def __init__(self, application: LibraryApplication, moved: Callable[[str], None]) -> None:
        self._application, self._store, self._moved = application, application.store, moved
        self._summonses = Summonses(self._store, self._summoned)
        self._without_bots: set[str] = set()
        """The matches that need no attention until a bot is summoned to them."""
        self._due: dict[str, float] = {}
        self._ours: set[str] = set()
        """The matches whose bots need not wait for another process when they are next checked."""
        self._noticed: dict[str, dict[tuple[str, int], float]] = {}
        """When we first saw each move that is being left to another process."""
        self._busy: dict[tuple[str, str], bool] = {}
        """The bots that are thinking, and whether this process has changed their match since."""
        self._changed = threading.Condition()
        self._closed = False
        self._processes = BotProcesses()
        self._pool = ThreadPoolExecutor(THINKERS, "ludocore-thinker")
        self._thread = threading.Thread(target=self._run, name="ludocore-bots", daemon=True)
        self.resume()
        self._thread.start()

    def resume(self) -> None:
        """Forget what is known about the store, and check every match that it lists as running."""
        self._without_bots.clear()
        # Stagger the matches, so that requests are still served in the meantime.
        for place, key in enumerate(self._store.odd_notes(_RUNNING)):
            self.consider(key.removeprefix(_RUNNING), place * 0.01)

    def consider(self, match_id: str, delay: float = 0) -> None:
        """In `delay` seconds, start every bot that a match is waiting for."""
        if match_id not in self._without_bots:
            with self._changed:
                self._ours.add(match_id)
                self._schedule(match_id, delay)

    def notice(self, match_id: str) -> None:
        """Like `consider`, but first give the process that changed the match time to do it."""
        if match_id not in self._without_bots:
            self._schedule(match_id, 0)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()
        self._processes.close()
        self._pool.shutdown(cancel_futures=True)

    def _schedule(self, match_id: str, delay: float) -> None:
        with self._changed:
            if (when := time.monotonic() + delay) < self._due.get(match_id, math.inf):
                self._due[match_id] = when
                self._changed.notify()

    def _run(self) -> None:
        poll_at = 0.0
        while not self._closed:
            if time.monotonic() >= poll_at:
                self._poll_summonses()
                poll_at = time.monotonic() + _SUMMONS_POLL
            for match_id, ours in self._wait(poll_at):
                if self._closed:
                    return
                with self._guarded(match_id):
                    self._look(match_id, ours)

    def _poll_summonses(self) -> None:
        try:
            self._summonses.poll()
        except StorageError:
            pass  # The store watcher reports this.
        except Exception:
            log.exception("Looking for seats that bots have taken failed.")

    def _summoned(self, match_id: str) -> None:
        with suppress(NotFound):
            self._mark(match_id, running=True)
            self._without_bots.discard(match_id)
            self.consider(match_id)

    def _mark(self, match_id: str, running: bool) -> bool:
        """Record whether a restarted server must check a match. Returns whether that is news."""
        note = self._store.note(key := _RUNNING + match_id)
        count = note.originator_version if note else 0
        if changed := count % 2 != running:
            with suppress(IntegrityError):
                self._store.insert_events([], [StoredEvent(key, count + 1, "bots/1", b"")])
        return changed

    def _wait(self, until: float) -> list[tuple[str, bool]]:
        """Wait for the next check, and return the matches that are due, which may be none."""
        with self._changed:
            if not self._closed:
                self._changed.wait(min([until, *self._due.values()]) - time.monotonic())
            moment = time.monotonic()
            ripe = [(name, name in self._ours) for name, at in self._due.items() if at <= moment]
            for name, _ in ripe:
                del self._due[name]
                self._ours.discard(name)
            return ripe

    def _look(self, match_id: str, ours: bool) -> None:
        noticed, seats = self._noticed.pop(match_id, {}), read_seats(self._store, match_id)
        if not (seats.bots or self._store.note(_RUNNING + match_id)):
            if len(self._without_bots) >= _MOST_REMEMBERED:
                self._without_bots.clear()
            self._without_bots.add(match_id)
            return
        turns = []
        with self._application.repository.lease(match_id) as match:
            if match.damage:
                return
            seated = bots_of(match, seats)
            running, menu = bool(seated and match.to_act), match.game.menu
            pause = max(pauses(self._store, match, seated).values(), default=0)
            if 0 < pause < math.inf:
                self._schedule(match_id, pause)
            for player in () if pause else filter(seated.__contains__, match.to_act):
                spare = _spare_seconds(match, player)
                if spare <= 0 or (
                    not self._is_thinking(match_id, player, ours)
                    and (ours or self._grace_is_over(match, player, spare, noticed))
                ):
                    turns.append((prepare_turn(match, player, seated), spare))
                if 0 < spare < math.inf:
                    self._schedule(match_id, spare)
        if self._mark(match_id, running):
            self.notice(match_id)  # The match may have changed since it was read.
        for turn, spare in turns:
            # This thread serves all matches, so it makes only quick moves itself. Computing a
            # game's menu of moves can take a second.
            if spare <= 0 or (turn.bot == "random" and not menu):
                with turn.diagnosis:
                    move = str(bots.bot("random", turn.seed).choose(turn.position, turn.player))
                self._play(turn, move)
                self.notice(match_id)
            else:
                self._busy[match_id, turn.player] = False
                self._pool.submit(self._think, turn, min(THINKING, spare * _SHARE_OF_CLOCK))

    def _is_thinking(self, match_id: str, player: str, ours: bool) -> bool:
        with self._changed:
            if thinking := (match_id, player) in self._busy:
                self._busy[match_id, player] |= ours
            return thinking

    def _grace_is_over(
        self,
        match: MatchAggregate,
        player: str,
        spare: float,
        noticed: dict[tuple[str, int], float],
    ) -> bool:
        """Whether another process has had long enough. If not, check again when it has."""
        moment, move = time.monotonic(), (player, awaited_since(match, player))
        since = noticed.get(move, moment)
        if (delay := since + min(GRACE, spare * _SHARE_OF_CLOCK) - moment) > 0:
            self._noticed.setdefault(match.id, {})[move] = since
            self._schedule(match.id, delay)
        return delay <= 0

    def _think(self, turn: BotTurn, seconds: float) -> None:
        with self._guarded(turn.match_id):
            try:
                seconds = min(seconds, THINKING * THINKERS / len(self._busy))
                with turn.diagnosis:
                    move = self._processes.choose(
                        turn.bot, turn.seed, seconds, turn.position, turn.player
                    )
                if not self._closed:
                    self._play(turn, move)
            finally:
                with self._changed:
                    ours = self._busy.pop((turn.match_id, turn.player))
            # If another process made the move first, the next move is left to that process too.
            if ours:
                self.consider(turn.match_id)
            else:
                self.notice(turn.match_id)

    def _play(self, turn: BotTurn, move: str) -> None:
        play_turn(self._application, turn, move)
        self._moved(turn.match_id)

    @contextmanager
    def _guarded(self, match_id: str) -> Iterator[None]:
        try:
            yield
        except MatchDeleted:
            pass
        except StorageError as error:
            if error.code == "damaged":
                log.warning("The bot of match %s cannot move: %s", match_id, error)
            else:
                self.consider(match_id, GRACE)
        except NotFound as error:
            log.warning("The bot of match %s cannot move yet: %s", match_id, error)
        except Exception:
            log.exception("The bot of match %s cannot move.", match_id)


def _spare_seconds(match: MatchAggregate, player: str) -> float:
    """Return how long it is until a bot must stop thinking, which is infinite without a clock."""
    if match.timekeeper is None:
        return math.inf
    full = parse_clock(match.started.clock).allowance / 1000
    return match.timekeeper.left_at(now())[player] / 1000 - max(LAST_MOMENT, min(full / 4, RESERVE))
