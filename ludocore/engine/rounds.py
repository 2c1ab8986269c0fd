"""The events of a round, in which several players act at once. See `Turn.pass_to_all`."""

from msgspec.structs import replace

from ludocore.engine.events import Event
from ludocore.engine.phrases import listed
from ludocore.engine.secrecy import Secret
from ludocore.engine.state import Round, State
from ludocore.engine.translation import gettext

SEALED = "(sealed)"
"""What the log shows the other players in place of a sealed move."""


class RoundBegan(Event[State], tag="ludocore.round_began", forbid_unknown_fields=True):
    """The event that `Turn.pass_to_all` emits. `opener` is the player whose move emitted it."""

    begins_turn = True

    opener: str
    players: tuple[str, ...]
    sealed: bool

    def apply(self, state: State) -> None:
        """Start to wait for each of the players."""
        state._round = Round(self.opener, self.players, self.sealed)
        state.to_move = self.players[0]

    def __str__(self) -> str:
        if len(self.players) == 1:
            return gettext("It is {player}'s turn.", player=self.players[0])
        if self.sealed:
            return gettext(
                "Now {players} each choose a move in secret.", players=listed(self.players)
            )
        return gettext("Now {players} move, in any order.", players=listed(self.players))


class PlayerDone(Event[State], tag="ludocore.player_done", forbid_unknown_fields=True):
    """A player has made their last move of an open round."""

    says = "{player} is done."

    player: str

    def apply(self, state: State) -> None:
        """Stop waiting for the player."""
        assert state._round is not None
        stop_waiting(state, state._round, self.player)


class MoveSealed(Event[State], tag="ludocore.move_sealed", forbid_unknown_fields=True):
    """A player has chosen their move of a sealed round. Only that player sees the move."""

    says = 'The move of {player} is sealed: "{move}".'
    hints = "The move of {player} is sealed."

    player: str
    move: Secret[str]

    def apply(self, state: State) -> None:
        """Hold the move, and stop waiting for the player."""
        assert state._round is not None
        held = held_with(state, self.player, self.move)
        stop_waiting(state, replace(state._round, held=held), self.player)


class MoveRevealed(Event[State], tag="ludocore.move_revealed", forbid_unknown_fields=True):
    """A sealed move is shown. `shown` is the move with `?` in place of any `Secret` field."""

    says = '{player} chose "{move}".'
    hints = '{player} chose "{shown}".'
    reveals = True

    player: str
    move: Secret[str]
    shown: str


def held_with(state: State, player: str, move: str) -> tuple[tuple[str, str], ...]:
    """Return the round's held moves with one more, in seat order."""
    assert state._round is not None
    moves = dict(state._round.held) | {player: move}
    return tuple((seat, moves[seat]) for seat in state.players if seat in moves)


def stop_waiting(state: State, current: Round, player: str) -> None:
    """Take a player off a round's waiting list. The round ends when that list is empty."""
    if player not in current.waiting:
        raise ValueError(f"the round is not waiting for {player}")
    if waiting := tuple(other for other in current.waiting if other != player):
        state._round, state.to_move = replace(current, waiting=waiting), waiting[0]
    else:
        state._round, state.to_move = None, current.opener


def to_act(state: State) -> tuple[str, ...]:
    """Return the players whom the game is waiting for, in seat order."""
    if state.to_move is None:
        return ()
    return (state.to_move,) if state._round is None else state._round.waiting
