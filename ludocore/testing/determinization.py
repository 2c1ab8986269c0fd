"""Checks that the position that a bot is given looks the same to its player, and can be played."""

from math import isfinite

from ludocore.engine.chance import new_secret
from ludocore.engine.position import Position
from ludocore.engine.referee import Referee
from ludocore.testing.harness import Harness

_PLIES = 300


def check_determinizations(harness: Harness) -> None:
    live = Referee(harness.game, harness.setup, new_secret(harness.seed))
    live.begin()
    while live.ply < _PLIES and (choice := harness.random_move(live)):
        player = harness.random.choice(live.state.players)
        before = live.state.copy()
        check_determinization(harness, live, player)
        if live.state != before:
            raise harness.failure("bots", "Imagining a position changed the real one.")
        harness.moves.append(f"{choice[0]}: {live.play(choice[1], choice[0]).move}")


def check_determinization(harness: Harness, live: Referee, player: str) -> None:
    with harness.checking("bots", f"imagining or evaluating the position for {player}"):
        guess = live.imagine(player, harness.random.random)
        if Position(guess).view(player) != Position(live).view(player):
            raise harness.failure("bots", f"`imagine` changes the view of {player}.")
        moves = guess.legal_moves(player)
        if moves != live.legal_moves(player):
            raise harness.failure("bots", f"`imagine` changes the legal moves of {player}.")
        estimates = [
            guess.game._hook("estimate_move")(guess.state, player, move) or 0 for move in moves
        ]
        if not all(map(isfinite, [harness.game.evaluate(guess.state, player), *estimates])):
            raise harness.failure("bots", f"An evaluation for {player} is not a finite number.")
        if choice := harness.random_move(guess):
            guess.play(choice[1], choice[0])
