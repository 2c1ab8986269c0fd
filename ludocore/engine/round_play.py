"""Playing a move in a round: at once if the round is open, and with the others if it is sealed."""

from typing import Any

from msgspec.structs import replace

from ludocore.engine.determinization import Guess
from ludocore.engine.errors import BrokenGame
from ludocore.engine.game import Game
from ludocore.engine.matching import fold
from ludocore.engine.moves import Move
from ludocore.engine.notation import masked
from ludocore.engine.rounds import MoveRevealed, MoveSealed, PlayerDone, held_with
from ludocore.engine.secrecy import EVERYONE, secret_fields
from ludocore.engine.state import State
from ludocore.engine.turn import Turn


def play_in_round(move: Move[Any], turn: Turn[Any]) -> None:
    """Play or seal a legal move. If it completes the round, call `Game.after_round`."""
    state: State = turn.state
    current = state._round
    assert current is not None
    turn._again = False
    if current.sealed and not move.anytime:
        held = held_with(state, turn.player, str(move))
        turn.emit(MoveSealed(turn.player, str(move)), seen_by=[turn.player])
        if state._round is not None:
            return
        ended_at = len(turn.events)
        _reveal_and_play(held, turn)
    else:
        move.play(turn)
        if state._round is not current:
            return
        if state.to_move != current.waiting[0]:
            raise BrokenGame(
                f"The move {type(move).__name__} sets `to_move` during a round. To end the round "
                "early, call `turn.pass_to`."
            )
        if move.anytime or turn._again:
            return
        turn.emit(PlayerDone(turn.player))
        if state._round is not None:
            return
        ended_at = len(turn.events)
    if state.result is None:
        turn.player = current.opener
        turn._game.after_round(turn)
    if state.result is None and not any(event.begins_turn for event in turn.events[ended_at:]):
        turn.pass_to(state.to_move)


def _reveal_and_play(held: tuple[tuple[str, str], ...], turn: Turn[Any]) -> None:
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
