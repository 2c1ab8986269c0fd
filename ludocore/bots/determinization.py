"""The position in which a bot thinks: a determinization in which its player is the one to move."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from ludocore.engine.errors import IllegalMove
from ludocore.engine.moves import Move
from ludocore.engine.phrases import listed
from ludocore.engine.position import Position, referee_of
from ludocore.engine.state import State


class Playable(Protocol):
    """What a bot needs from a `Match` or a `Position`."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""

    @property
    def to_move(self) -> str | None:
        """The first of the players whom the game is waiting for."""

    @property
    def to_act(self) -> Sequence[str]:
        """The players whom the game is waiting for."""

    def legal_moves(self, player: str | None = None) -> Sequence[Move[Any]]:
        """Return the legal moves of a player."""

    def imagine(self, player: str | None = None, *, seed: int | None = None) -> Position:
        """Return a determinization for a player."""


def determinize(playable: Playable, player: str | None, seed: int) -> Position:
    """Return a determinization whose `to_move` is `player`, who must be one of `to_act`.

    A player who has resigned is back in the game there. No move could change their payoff, so they
    would otherwise play at random, let a partner down, or never finish their turn.
    """
    world = playable.imagine(player, seed=seed)
    referee = referee_of(world)
    state = referee.state
    player = state.to_move if player is None else referee.named(player)
    if state.to_move is None or player is None:
        raise game_over()
    if player not in referee.to_act:
        reason = f"The game is waiting for {listed(referee.to_act)}, not for {player}."
        raise IllegalMove(reason, code="out_of_turn")
    if state._round is None and player not in state._resigned:
        return world
    state._resigned = tuple(other for other in state._resigned if other != player)
    if state._round is not None:
        others = (other for other in state._round.waiting if other != player)
        state._round, state.to_move = replace(state._round, waiting=(player, *others)), player
    # A position goes back to its first state when a move fails, so that state needs the changes.
    return world.imagine(player, seed=seed)


def in_sealed_round(state: State) -> bool:
    """Whether the players are choosing their moves in secret."""
    return state._round is not None and state._round.sealed


def unseal(state: State) -> None:
    """Take back the other players' sealed moves, which are only guesses, so that they choose again.

    A bot's choice then cannot depend on a guess, or on the order in which the moves arrive.
    """
    if (current := state._round) is not None and current.held:
        first, *rest = current.waiting
        others = {*rest, *(player for player, _ in current.held)}
        waiting = (first, *(player for player in state.players if player in others))
        state._round = replace(current, waiting=waiting, held=())


def game_over() -> IllegalMove:
    """Build the error for a bot that is asked to move in a finished game."""
    return IllegalMove("The match is over.", code="match_over")
