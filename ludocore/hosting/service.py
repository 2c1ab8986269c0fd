"""Lists hosted games and matches, and owns the background threads for streams and bots."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ludocore.api.library import Library
from ludocore.engine.errors import InvalidInput, LudocoreError, NotAllowed, NotFound
from ludocore.engine.game import Game
from ludocore.engine.matching import find, unknown
from ludocore.engine.translation import gettext, gettext_noop
from ludocore.hosting.access import BadToken
from ludocore.hosting.background import BackgroundWork
from ludocore.hosting.counters import Counters
from ludocore.hosting.stream_hub import StreamHub
from ludocore.loading.registry import working_games
from ludocore.matches.notes.tokens import digest
from ludocore.matches.projections.listing import Summary
from ludocore.matches.queries.damage import problem_of

UNREADABLE = gettext_noop("Part of this match cannot be read. Audit the match to find out why.")
"""Clients get this instead of the real reason, which may name a file or quote a hidden event."""


class Service:
    """Hosts a library's matches until the service or the library is closed.

    If there is a `key`, only clients that send it may create and list matches. Without
    `spectators`, only its players and its host may know of a match.
    """

    def __init__(
        self, library: Library, key: str | None, most_streams: int, spectators: bool
    ) -> None:
        if key is not None and not (key and key.isascii() and key.isprintable() and " " not in key):
            raise InvalidInput(
                "The key must consist of ASCII letters, digits or punctuation, without spaces."
            )
        self.application = library._application
        self.spectators, self._library = spectators, library
        self._key = key and digest(key)
        self.counters = Counters()
        self.streams = StreamHub(self.application.store, most_streams, self.counters)
        self.background = BackgroundWork(self.application, self.streams.wake, self.counters)
        self.streams.start()
        self.application.background.callback(self.close)

    def games(self) -> list[Game[Any]]:
        return working_games(self.application.game_ids(), self.application.game)

    def game(self, name: str) -> Game[Any]:
        """Return the game with this id. A client may name a game only by its id."""
        ids = self.application.game_ids()
        if (known := find(name, ids)) is None:
            raise NotFound(unknown("game", name, ids))
        return self.application.game(known)

    def matches(self, token: str | None, *, game: str | None = None, **query: Any) -> list[Summary]:
        """Return a page of matches. `query` has the other arguments of `Library.matches`."""
        self.require_key(token)
        if not self.spectators:
            raise NotAllowed("The matches on this server are private, so they are not listed.")
        game = None if game is None else self.game(game).id
        page = self._library.matches(game=game, **query)
        return [replace(row, problem=row.problem and self._public_problem(row.id)) for row in page]

    def delete(self, match_id: str) -> None:
        self._library.delete(match_id)
        self.background.changed(match_id)

    @property
    def needs_key(self) -> bool:
        return bool(self._key)

    def is_key(self, token: str | None) -> bool:
        return bool(self._key and token and digest(token) == self._key)

    def require_key(self, token: str | None) -> None:
        if self._key and not self.is_key(token):
            raise BadToken(
                "This request needs the server's key. Send the header Authorization: Bearer KEY.",
                code="bad_key",
            )

    def check(self) -> None:
        """Raise `StorageError` if the store could not accept a write."""
        self.application.store.check()

    def announce(self, facts: Mapping[str, Any]) -> None:
        """Notify the streams and the bots that this process has just changed a match."""
        self.background.changed(facts["id"])

    def close(self) -> None:
        """End the streams and stop the bots. Other requests are still handled."""
        self.streams.close()
        self.background.close()

    def _public_problem(self, match_id: str) -> str:
        """Describe a match's problem in a way that is safe to show to anybody."""
        with suppress(LudocoreError), self.application.repository.lease(match_id) as match:
            if not match.damage:  # The message for a damaged note quotes nothing that is stored.
                return problem_of(self.application.store, match) or gettext(UNREADABLE)
        return gettext(UNREADABLE)
