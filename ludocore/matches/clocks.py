"""Clocks. Only their setting is stored, and the rest follows from the times of the entries."""

import re
import time
from collections.abc import Collection
from typing import Any, NamedTuple

from ludocore.engine.errors import InvalidInput
from ludocore.engine.phrases import quoted
from ludocore.engine.rounds import to_act
from ludocore.engine.state import State
from ludocore.engine.translation import gettext
from ludocore.matches.format.entries import Ply, TimedOut

_UNITS = {"s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}
_LONGEST = 365 * _UNITS["d"]
_LONGEST_TEXT = 100
_SPAN = r"\s*([0-9]+)\s*([smhd])\s*"
_SETTING = re.compile(rf"{_SPAN}(?:\+{_SPAN}|/\s*(turn)\s*)?")


def now() -> int:
    """Return the time in milliseconds since 1970."""
    return time.time_ns() // 1_000_000


class Clock(NamedTuple):
    """A match's time limit, in milliseconds. `str(clock)` is the form in which it is stored."""

    text: str
    allowance: int
    increment: int
    per_turn: bool

    def __str__(self) -> str:
        return self.text


def parse_clock(text: object) -> Clock:
    """Read a setting such as "10m+5s", "10m" or "3d/turn", or raise `InvalidInput`."""
    found = (
        isinstance(text, str) and len(text) <= _LONGEST_TEXT and _SETTING.fullmatch(text.lower())
    )
    if not found:
        raise InvalidInput(
            gettext(
                'Cannot read the clock {text}. Write "10m" for a bank of time, "10m+5s" for a '
                'bank with an increment, or "3d/turn" for a limit on each turn. Use whole '
                "numbers, and the units s, m, h and d.",
                text=quoted(text),
            )
        )
    amount, unit, extra, extra_unit, per_turn = found.groups()
    allowance, increment = int(amount) * _UNITS[unit], int(extra or 0) * _UNITS[extra_unit or "s"]
    if not 0 < allowance <= _LONGEST or increment > _LONGEST:
        raise InvalidInput(
            gettext(
                "The clock {text} is out of range. Its time must be from 1s to 365d, and its "
                "increment at most 365d.",
                text=quoted(text),
            )
        )
    rest = "/turn" if per_turn else f"+{int(extra)}{extra_unit}" if extra else ""
    return Clock(f"{int(amount)}{unit}{rest}", allowance, increment, bool(per_turn))


class Timekeeper:
    """The time that each player has left, updated as each entry is applied.

    docs/reference/format.md specifies the arithmetic. The dicts are replaced and never changed, so
    that the history can share them.
    """

    __slots__ = ("_at_turn_start", "_clock", "_history", "_left", "_running", "_since")

    def __init__(self, clock: Clock, players: Collection[str], started: int) -> None:
        self._clock = clock
        self._left = self._at_turn_start = dict.fromkeys(players, clock.allowance)
        self._history: list[tuple[dict[str, int], dict[str, int]]] = []
        """For each ply, `_left` and `_at_turn_start` at the moment when it was played."""
        self._since = started
        """The latest time of any entry. It never decreases, even if the system clock does."""
        self._running: tuple[str, ...] = ()
        """The players whose time has been running since then."""

    @property
    def deadline(self) -> int | None:
        """The time at which the next player runs out, or None if no clock is running."""
        return self._since + min(self._left[p] for p in self._running) if self._running else None

    def left_at(self, moment: int) -> dict[str, int]:
        """Return each player's milliseconds, which are negative for a player who is overdue."""
        spent = max(0, moment - self._since)
        return self._left | {player: self._left[player] - spent for player in self._running}

    def out_of_time(self, moment: int) -> tuple[str, ...]:
        """Return the players who ran out first, if anybody has. There are several only in a tie."""
        left = self.left_at(moment)
        least = min((left[player] for player in self._running), default=1)
        return tuple(player for player in self._running if left[player] == least <= 0)

    def enter(self, moment: int, state: State) -> None:
        """Charge the clocks up to an entry, and start those that run in the resulting state."""
        self._left, self._since = self.left_at(moment), max(moment, self._since)
        seated = self._left.keys() - state._resigned  # A forged log may wait for a stranger.
        self._running = tuple(player for player in to_act(state) if player in seated)

    def play(self, body: Ply[Any], moment: int, state: State, inherited: bool) -> None:
        """Like `enter`, for a ply. It also ends turns, unless it is a copy in a fork."""
        clock, before = self._clock, self._running
        self.enter(moment, state)
        self._history.append((left := self._left, self._at_turn_start))
        if state.result is None and not inherited:
            new_turn = any(event.begins_turn for event in body.events)
            renewed = {
                player: clock.allowance if clock.per_turn else left[player] + clock.increment
                for player in before
                if player not in state._resigned and (new_turn or player not in self._running)
            }
            self._left, self._at_turn_start = left | renewed, self._at_turn_start | renewed
        if isinstance(body, TimedOut):
            out = before if body.player is None else left.keys() & {body.player}
            self._left = self._left | dict.fromkeys(out, 0)

    def rewind(self, ply: int, requester: str | None, resigned: Collection[str]) -> None:
        """Set the clocks as they stood when the first ply that is taken back was played.

        The requester gains nothing by this, or a player could think for free between a move and its
        undo. A player who had run out starts the turn again, or they would run out again at once.
        """
        if ply >= len(self._history):
            return  # Only an abandonment is taken back.
        then, self._at_turn_start = self._history[ply]
        del self._history[ply:]
        left = {p: t if t > 0 or p in resigned else self._at_turn_start[p] for p, t in then.items()}
        if requester in left and self._left[requester] > 0:
            left[requester] = min(left[requester], self._left[requester])
        self._left = left
