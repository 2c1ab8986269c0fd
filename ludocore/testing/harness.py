"""The game under test, with what every check needs: moves to try, and a way to report failures."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import prod
from pathlib import Path
from random import Random
from traceback import extract_tb
from typing import Any

from msgspec import json
from msgspec.structs import replace

from ludocore.engine.errors import BrokenGame, LudocoreError
from ludocore.engine.game import Game
from ludocore.engine.moves import Move
from ludocore.engine.outcomes import Value
from ludocore.engine.referee import Referee
from ludocore.engine.setup import Setup
from ludocore.engine.slots import slots_of
from ludocore.loading.editions import load_edition
from ludocore.loading.game_files import fault
from ludocore.records.script.writer import toml_lines
from ludocore.testing.errors import CAUSES, MISUSE, ConformanceError
from ludocore.testing.misspellings import misspellings

WALK_LENGTHS = (30, 30, 30, 600)
"""The lengths of the secrecy checks' games. Short games try more deals; the long one plays on."""

_ALWAYS_PROBED = 500
_THEN_EVERY = 25
_A_MENU_EVERY = 7


@dataclass
class Harness:
    game: Game[Any]
    setup: Setup
    seed: int
    random: Random
    moves: list[str] = field(default_factory=list)
    opening: list[Value] = field(default_factory=list)
    """The outcomes of the set-up, where they did not come from the seed."""

    def restarted(self) -> "Harness":
        """Return a harness for the same game and seed, with no moves made yet."""
        return Harness(self.game, self.setup, self.seed, Random(self.seed))

    def failure(
        self, check: str, problem: str, cause: str | None = None, most_moves: int | None = None
    ) -> ConformanceError:
        players, moves = len(self.setup.players), self.moves[:most_moves]
        if len(moves) < len(self.moves):
            problem += f" The script has only the first {len(moves)}."
        where = f"seed {self.seed}, {players} players, ply {len(self.moves)}"
        message = f"{self.game.id} fails the {check} check ({where}): {problem}"
        script = "".join(f"{line}\n" for line in (*toml_lines(self._header()), "---", *moves))
        cause = " ".join([*misspellings(self.game), cause or CAUSES[check]])
        return ConformanceError(message, check, cause, self.seed, players, moves, script)

    def _header(self) -> dict[str, Any]:
        game, setup = self.game, self.setup
        header = {"game": game.id, "players": setup.players, "seed": self.seed}
        unusual = {
            "outcomes": self.opening or None,
            "options": None if setup.options == game.options() else setup.options,
            "edition": None if setup.edition == load_edition(game, None) else setup.edition,
        }
        return header | json.decode(json.encode(unusual), type=dict)

    @contextmanager
    def checking(self, check: str, doing: object, cause: str | None = None) -> Iterator[None]:
        """Turn any exception in the `with` block into a failure of this check."""
        try:
            yield
        except ConformanceError:
            raise
        except Exception as error:
            told = fault(error)
            if isinstance(error, BrokenGame):
                told, cause = told + _authors_line(error), MISUSE
            verb = "fails:" if isinstance(error, LudocoreError) else "raised"
            raise self.failure(check, f"{doing} {verb} {told}", cause) from error

    def should_probe(self) -> bool:
        """Whether to run the slow checks at this ply. Long games and menus skip some plies."""
        if self.game.menu and len(self.moves) % _A_MENU_EVERY:
            return False
        return len(self.moves) < _ALWAYS_PROBED or len(self.moves) % _THEN_EVERY == 0

    def random_move(self, referee: Referee) -> tuple[str, Move[Any]] | None:
        """Pick a player and a legal move at random, sometimes a move out of turn.

        In a round, the moves therefore arrive in any order.
        """
        state, waiting = referee.state, referee.to_act
        awaited = self.random.choice(waiting) if len(waiting) > 1 else state.to_move
        for player in (self.random.choice(state.players), awaited):
            if player and (moves := referee.legal_moves(player)):
                return player, self.random.choice(moves)
        return None

    def moves_to_try(self, referee: Referee, near: list[Move[Any]], tries: int) -> list[Move[Any]]:
        """Return moves to try, whether legal or not.

        A kind of move with at most `tries` possibilities is tried in full. For any other kind, the
        result mixes random moves with moves that differ in one field from a move in `near`.
        """
        state, choice = referee.state, self.random.choice
        moves: list[Move[Any]] = []
        for kind in self.game.moves:
            slots = slots_of(kind)
            count = prod(len(slot.values(state)) for slot in slots.values() if slot.listable)
            if count == 0 or (count <= tries and all(slot.listable for slot in slots.values())):
                moves += kind.spellable(state)
                continue
            similar, names = [move for move in near if type(move) is kind], list(slots)
            for attempt in range(tries):
                if similar and attempt % 2:
                    name, like = choice(names), choice(similar)
                    value = slots[name].sample(state, choice, getattr(like, name))
                    moves.append(replace(like, **{name: value}))
                else:
                    moves.append(kind(*(slot.sample(state, choice) for slot in slots.values())))
        return moves


def _authors_line(error: BrokenGame) -> str:
    """Name the line of the game's own code that made the call which the engine refuses, if any."""
    package = Path(__file__).parent.parent
    for frame in reversed(extract_tb(error.__traceback__)):
        if not (path := Path(frame.filename)).is_relative_to(package):
            return f" ({path.name}, line {frame.lineno})"
    return ""
