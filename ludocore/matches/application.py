"""The eventsourcing application: one library's store, repository and games."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import Any, cast

from eventsourcing.application import Application
from eventsourcing.persistence import IntegrityError, Recording, StoredEvent
from eventsourcing.utils import Environment, EnvType

from ludocore.engine.errors import Conflict, InvalidInput
from ludocore.engine.game import Game
from ludocore.engine.translation import gettext
from ludocore.loading.registry import GameName, find_game, game_ids
from ludocore.loading.setups import check_games
from ludocore.matches import DEFAULT_CACHE
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.cache import MatchCache
from ludocore.matches.format.entries import Entry
from ludocore.matches.format.mapper import EntryMapper
from ludocore.matches.repository import MatchRepository
from ludocore.matches.stores.memory import MemoryStore
from ludocore.matches.stores.process_forks import ForkAware
from ludocore.matches.stores.store import Predecessor, Store


class WriteConflict(Conflict):
    """The match changed between the read and the commit, through another writer or a restore."""

    def __init__(self, message: str | None = None, code: str | None = None) -> None:
        message = message or gettext(
            "Somebody else changed the match first. Check its current state before you try again."
        )
        super().__init__(message, code=code)


class LibraryApplication(Application[str], ForkAware):
    log_section_size = 1001
    """The limit of one `select`. `LogCursor` reads a page plus the last item of the page before."""

    def __init__(
        self, store: Store, games: Iterable[GameName] = (), cache: int = DEFAULT_CACHE
    ) -> None:
        self.store, self._cache = store, MatchCache(cache)
        self.background = ExitStack()
        """Background work that uses the store, and so must be stopped before the store closes."""
        self.on_save: list[Callable[[Sequence[Entry]], None]] = []
        """Called with the entries of each write, and with none after a deletion and on closing."""
        self.closed = False
        self._games: dict[str, Game[Any]] = {}
        for game in check_games(games):
            self.game(game)
        super().__init__()
        self.watch_forks()

    @cached_property
    def repository(self) -> MatchRepository:
        return cast(MatchRepository, super().repository)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # Ignore `os.environ`. A PERSISTENCE_MODULE or CIPHER_KEY there is meant for another
        # eventsourcing application.
        return Environment(name)

    def construct_mapper(self) -> EntryMapper:
        return EntryMapper(self.game)

    def construct_recorder(self) -> Store:
        return self.store

    def construct_repository(self) -> MatchRepository:
        return MatchRepository(self.events, self.store, self._cache)

    def save(  # type: ignore[override]
        self, match: MatchAggregate, *, notes: Sequence[StoredEvent] = ()
    ) -> list[Recording[str]]:
        """Store a match's pending entries and these notes in one transaction, or nothing.

        Unlike `Application.save`, this takes a single aggregate, because each write names the entry
        that it follows. The caller must hold the match's lease, unless the match is new.

        Raises:
            BrokenGame: Replaying the entries would not produce the state that the match is in.
            WriteConflict: The store has changed since the match was read.
        """
        match.verify()
        entries, after, repository = match.collect_events(), None, self.repository
        if stored := len(match.entries) - len(entries):
            after = Predecessor(match.id, stored, match.entries[stored - 1].hash)
        try:
            recordings = self.events.put(entries, notes=notes, after=after)
        except IntegrityError:
            if after and entries:
                repository.forget(match.id)
            raise WriteConflict from None
        repository.keep(match)
        if self.on_save:
            self.announce(entries)
        return recordings

    def announce(self, entries: Sequence[Entry] = ()) -> None:
        """Call the listeners in `on_save`, which other threads may add and remove meanwhile."""
        for listener in tuple(self.on_save):
            listener(entries)

    def game(self, name: GameName) -> Game[Any]:
        """Return a game, and remember it so that this library can find it by id from now on."""
        game = self._games.get(name) if isinstance(name, str) else None
        game = game or find_game(name)
        if type(self._games.setdefault(game.id, game)) is not type(game):
            raise InvalidInput(f"This library already has another game called {game.id}.")
        return self._games[game.id]

    def game_ids(self) -> list[str]:
        """Return the ids of the installed games and of the games passed to this library."""
        return sorted({*game_ids(), *self._games})

    def scratch(self, match_id: str | None) -> "LibraryApplication":
        """Return an in-memory library for a dry run, with the same games and a copy of a match."""
        scratch = LibraryApplication(MemoryStore(), self._games.values())
        if match_id is not None and match_id in self.repository:
            with self.repository.lease(match_id) as match:
                match.expect()
                scratch.events.put(match.entries)
        return scratch

    def close(self) -> None:
        self.closed = True
        self.announce()
        self.background.close()
        self.store.close()
        super().close()

    def reset_in_child(self) -> None:
        self.background = ExitStack()  # The background work stays with the parent.
        self.on_save = []
