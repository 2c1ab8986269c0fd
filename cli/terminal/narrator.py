"""Showing the board and the log to whoever has the screen, and hiding them from the next person."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from ... import Match
from ...engine.notation import with_outcomes
from ...engine.phrases import plain
from ...engine.rounds import SEALED
from ...engine.translation import gettext, gettext_noop
from ...matches.queries.log import secret_revealed
from ..status import with_status
from .keyboard import KEY_RELEASE_SECONDS, Keyboard, Question, Quit
from .keywords import keyword

Entry = dict[str, Any]

_MOST_ENTRIES_SHOWN = 30
_LINES_OF_A_PROMPT = 8
_WIDEST_SHARED_LINE = 60
_SEE_LOG = gettext_noop("(For what came before this, type log.)")


def format_entry(entry: Entry) -> str:
    """Format a log entry as one line, such as `bo: roll [3] - bo rolls a 3.`."""
    if entry["move"] in (None, SEALED):
        return str(entry["text"])
    move = with_outcomes(entry["move"], [value for value in entry["outcomes"] if value != "?"])
    move = gettext("{move} (taken back)", move=move) if entry["undone"] else move
    line = gettext("{player}: {move}", player=entry["player"], move=move)
    return f"{line} - {entry['text']}" if entry["text"] else line


def _without_repeats(entries: list[Entry]) -> Iterator[Entry]:
    """Merge a player's hidden moves that read alike, such as passing three cards face down."""
    for (_, move, _), alike in groupby(entries, itemgetter("player", "move", "undone")):
        *earlier, last = alike
        plain_repeats = (last["text"].startswith(e["text"]) and not e["outcomes"] for e in earlier)
        if earlier and "?" in (move or "") and all(plain_repeats):
            yield last | {"move": gettext("{move} ({n} times)", move=move, n=len(earlier) + 1)}
        else:
            yield from (*earlier, last)


def _with_a_line_for_each_player(board: str, view: dict[str, Any], players: list[str]) -> str:
    """Split the long lines in which the default board lists something for every player."""
    lines, width = board.split("\n"), max(map(len, players))
    for key, value in view.items():
        if isinstance(value, dict) and list(value) == players:
            line = f"{key}: {plain(value)}"
            if len(line) > _WIDEST_SHARED_LINE and line in lines:
                rows = (f"  {player:{width}}  {plain(value[player])}" for player in players)
                lines[lines.index(line)] = "\n".join([f"{key}:", *rows])
    return "\n".join(lines)


def _begins_a_sealed_round(entry: Entry) -> bool:
    return any(e["type"] == "ludocore.round_began" and e["sealed"] for e in entry["events"])


class Narrator:
    """Shows the match as the player `viewer` sees it, or as a spectator does if that is `None`."""

    def __init__(self, match: Match, people: Sequence[str], keyboard: Keyboard) -> None:
        self._match, self._people = match, people
        self._keyboard, self._screen = keyboard, keyboard.screen
        self.viewer = people[0] if len(people) == 1 else None
        log = match.log()
        # How many log entries each viewer has been shown. A person starts at their own last move.
        self._shown: dict[str | None, int] = {
            person: max((e["version"] - 1 for e in log if e["player"] == person), default=0)
            for person in people
        }
        self._shown[None] = len(log) - 1
        self._asked_at = len(log)
        self._secret_holders: set[str] = set()
        """The players who have known more than a spectator, even if an undo has since hidden it."""
        self._has_sealed_rounds = any(map(_begins_a_sealed_round, log))
        self._searched = len(log)
        """How many entries have been searched for a sealed round."""
        self._has_covered = False
        self._warned: set[str | None] = set()
        self._compared = dict.fromkeys(match.players, 0)
        """How many entries of each player's log have been compared with a spectator's."""
        self._news: list[tuple[int, str]] = []
        """The entries shown since the last prompt, each with its line number on the screen."""

    def has_secrets(self, players: Sequence[str]) -> bool:
        """Whether any of `players` knows more than a spectator, or did earlier in this session."""
        if self._secret_holders.isdisjoint(players):
            match, view = self._match, self._match.view()
            self._secret_holders.update(
                p for p in players if match.view(p) != view or self._was_told_more(p)
            )
        return not self._secret_holders.isdisjoint(players)

    def show_new_entries(self) -> None:
        news, screen = self._match.log(self.viewer, after=self._shown[self.viewer]), self._screen
        self._shown[self.viewer] += len(news)
        self._note_secrets()
        if len(news) > _MOST_ENTRIES_SHOWN:
            screen.say(gettext(_SEE_LOG))
        for entry in _without_repeats(news[-_MOST_ENTRIES_SHOWN:]):
            if entry["type"] != "started":
                self._news.append((screen.lines_written, format_entry(entry)))
            screen.say(format_entry(entry), hang=4)
            if self._undoes_the_ending(entry):  # Its text includes the warning.
                self._warned.add(self.viewer)

    def warn_of_revealed_secret(self) -> None:
        """Warn each viewer, once, that the match's secret has been revealed."""
        if self.viewer not in self._warned:
            self._warned.add(self.viewer)
            self._screen.say(secret_revealed())

    def show_board(self, marked: set[str]) -> None:
        """Show the board, and repeat the latest entries if the board pushed them off the screen."""
        screen = self._screen
        self._note_secrets()
        screen.say("")
        facts, board = self._match.as_dict(self.viewer), self._match.text(self.viewer)
        board = _with_a_line_for_each_player(board, facts["view"], facts["players"])
        screen.board(with_status(board, facts), marked)
        width, height = screen.size
        if self._news and self._news[0][0] < screen.lines_written + _LINES_OF_A_PROMPT - height:
            again = [sentence for _, sentence in self._news]
            while len(again) > 1 and sum(len(s) // width + 1 for s in again) > height // 3:
                del again[0]
            screen.say(
                "", *[gettext(_SEE_LOG)] * (len(again) < len(self._news)), *again, "", hang=4
            )
        self._news.clear()

    def mark_as_read(self) -> None:
        """Record that the viewer has reached the prompt, and so has read what is on the screen."""
        self._asked_at = self._shown[self.viewer]
        self._news.clear()

    def hand_over_to(self, person: str, stale: Callable[[], bool]) -> None:
        """Make `person` the viewer, after a cover if anybody here has a secret or will choose one.

        Raises `MatchChanged` if `stale()` becomes true while the cover waits.
        """
        # The others must look away before the first sealed move is typed, not only after it.
        sealed = len(self._people) > 1 and self._keyboard.interactive and self._seals_moves()
        if person == self.viewer and (self._has_covered or not sealed):
            return
        if not (sealed or self.has_secrets(self._people)):
            if self.viewer is not None or self._news:
                self._shown[person] = self._shown[self.viewer]
            if self.viewer is not None:
                self._keyboard.discard_pending()
        elif self._keyboard.interactive:
            self._show_cover(person, stale)
        self.viewer = person

    def hide_secrets(self) -> None:
        """Clear the screen if several people share it and it may show a secret."""
        secret = self._has_sealed_rounds or self._secret_holders.intersection(self._people)
        if self._is_shared() and secret:
            self._screen.clear()

    def _seals_moves(self) -> bool:
        """Whether the match has had a round of sealed moves, or is in one."""
        if not self._has_sealed_rounds:
            news = self._match.log(after=self._searched)
            self._searched += len(news)
            self._has_sealed_rounds = any(map(_begins_a_sealed_round, news))
        return self._has_sealed_rounds

    def _undoes_the_ending(self, entry: Entry) -> bool:
        if entry["type"] != "undone":
            return False
        log = self._match.log(after=min(entry["entries"], default=1) - 1)
        return any("secret" in each for each in log if each["version"] in entry["entries"])

    def _is_shared(self) -> bool:
        """Whether one of several people at this keyboard has the screen."""
        return self._keyboard.interactive and len(self._people) > 1 and self.viewer is not None

    def _note_secrets(self) -> None:
        """Record who has a secret now, since the state may no longer show it at the next cover."""
        if self._is_shared():
            self.has_secrets(self._people)

    def _was_told_more(self, player: str) -> bool:
        """Whether the player's log differs from a spectator's, since it was last compared."""
        after = self._compared[player]
        logs = self._match.log(player, after=after), self._match.log(after=after)
        pairs = list(zip(*logs, strict=False))  # Somebody else may have moved in between.
        self._compared[player] += len(pairs)
        return any(theirs != public for theirs, public in pairs)

    def _show_cover(self, person: str, stale: Callable[[], bool]) -> None:
        public = [format_entry(entry) for entry in self._match.log(after=self._asked_at)]
        if self.viewer is not None:
            self.show_new_entries()
            private = self._match.log(self.viewer, after=self._asked_at)
            if public != list(map(format_entry, private)):
                self._keyboard.discard_pending()
                self._wait_for_enter(
                    gettext("{viewer}, press Enter to hide this", viewer=self.viewer), stale
                )
        # Earlier input can be secret too, such as the cards that were typed during the set-up.
        if self.viewer is not None or self._keyboard.has_read:
            self._screen.clear()
            self._screen.say(*public, hang=4)
        self.viewer = None
        self._news.clear()
        self._screen.say(
            "", gettext("Pass the keyboard to {person}. Everybody else, look away.", person=person)
        )
        # Only a fresh Enter lifts the cover: not one that was typed ahead, or is being held down.
        self._keyboard.discard_pending(KEY_RELEASE_SECONDS)
        self._wait_for_enter(gettext("{person}, press Enter", person=person), stale)
        self._has_covered = True

    def _wait_for_enter(self, prompt: str, stale: Callable[[], bool]) -> None:
        if keyword(self._keyboard.read(Question(prompt, stale=stale)).lstrip("/")) == "quit":
            raise Quit
