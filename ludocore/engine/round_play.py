"""Playing a move in a round: at once if the round is open, and with the others if it is sealed."""

from typing import Any

from msgspec.structs import replace

from ludocore.engine.determinization import Guess
from ludocore.engine.errors import BrokenGame
from ludocore.engine.events import Ended, TurnPassed
from ludocore.engine.game import Game
from ludocore.engine.matching import fold
from ludocore.engine.moves import Move
from ludocore.engine.notation import masked
from ludocore.engine.rounds import MoveRevealed, MoveSealed, PlayerDone, RoundBegan, held_with
from ludocore.engine.secrecy import EVERYONE, secret_fields
from ludocore.engine.state import Round, State
from ludocore.engine.turn import Turn


def play_in_round(move: Move[Any], turn: Turn[Any]) -> None:
    """Play or seal a legal move. If it completes the round, call `Game.after_round`."""
    state: State = turn.state
    current, player = state._round, turn.player
    assert current is not None
    turn._again = False
    if current.sealed and not move.anytime:
        current = replace(current, held=held_with(state, player, str(move)))
        turn.emit(MoveSealed(player, str(move)), seen_by=[player])
    else:
        move.play(turn)
        if state._round is not None and not _moved_on(turn):
            if state.to_move != state._round.waiting[0]:
                raise BrokenGame(
                    f"The move {type(move).__name__} sets `to_move` during a round. To end the "
                    "round early, call `turn.pass_to`."
                )
            if not (move.anytime or turn._again) and player in state._round.waiting:
                turn.emit(PlayerDone(player))
    close_if_complete(current, turn)


def close_if_complete(current: Round, turn: Turn[Any]) -> None:
    """If this ply has left `current` with nobody to wait for, play its held moves and go on."""
    state: State = turn.state
    if state._round is not None or _moved_on(turn):
        return
    ended_at, turn._again = len(turn.events), False
    _reveal_and_play([pair for pair in current.held if pair[0] not in state._eliminated], turn)
    if state.result is None:
        turn.player = current.opener
        turn._game.after_round(turn)
    if state.result is None and not any(event.begins_turn for event in turn.events[ended_at:]):
        turn.pass_to(state.to_move)


def _moved_on(turn: Turn[Any]) -> bool:
    """Whether the game's own code has passed the turn, started another round or finished."""
    return any(isinstance(event, TurnPassed | RoundBegan | Ended) for event in turn.events)


def _reveal_and_play(held: list[tuple[str, str]], turn: Turn[Any]) -> None:
    state = turn.state
    moves = [(player, turn._game.grammar.read(fold(text), state)) for player, text in held]
    for player, move in moves:
        audience = move.seen_by(state, player) if secret_fields(type(move)) else EVERYONE
        turn.emit(MoveRevealed(player, str(move), masked(move)), seen_by=audience)
    for player, move in moves:
        turn.player = player
        move.play(turn)
        if turn._again:
            raise BrokenGame(
                f"The move {type(move).__name__} calls `turn.again`, but each player has only one "
                "move in a sealed round."
            )
        if state.result is not None:
            return


def guess_held_moves(game: Game[Any], state: State, guess: Guess) -> None:
    """Replace each move that another player has sealed with one of their legal moves."""
    assert state._round is not None
    held = []
    for player, text in state._round.held:
        if player != guess.viewer:
            moves = [move for move in game.legal_moves(state, player) if not move.anytime]
            if not moves:
                raise BrokenGame(
                    f"{player} has sealed a move, but has no legal move in the position that "
                    f"{game.title} imagines."
                )
            text = str(guess.choice(moves))
        held.append((player, text))
    state._round = replace(state._round, held=tuple(held))
