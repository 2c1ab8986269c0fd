"""The Python peers' random moves a second, as JSON. This runs in the peers' own environment."""

import json
import random
import time

SECONDS = 0.5


def rate(job):
    """How many things a second `job` does. It says how many it did."""
    done, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < SECONDS:
        done += sum(job() for _ in range(5))
    return done / spent


def open_spiel(name):
    import pyspiel
    from open_spiel.python.games import tic_tac_toe  # noqa: F401 - registers the Python game

    game = pyspiel.load_game(name)

    def play():
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            moves += 1
        return moves

    return rate(play)


def pettingzoo():
    """At its fastest: no wrapper, and the moves from its board, not from an observation."""
    from pettingzoo.classic.tictactoe.tictactoe import raw_env

    env = raw_env()

    def play():
        env.reset()
        moves = 0
        while not env.terminations[env.agent_selection]:
            env.step(random.choice(env.board.legal_moves()))
            moves += 1
        return moves

    return rate(play)


def catan():
    from catanatron import Color, Game, RandomPlayer

    return Game([RandomPlayer(color) for color in list(Color)[:3]])


def catanatron_moves():
    def play():
        game = catan()
        game.play()
        return len(game.state.actions)

    return rate(play)


def catanatron_copies():
    game = catan()
    for _ in range(300):
        game.play_tick()
    return rate(lambda: len([game.copy() for _ in range(20)]))


if __name__ == "__main__":
    random.seed(1)
    rates = {
        "OpenSpiel's Python game": open_spiel("python_tic_tac_toe"),
        "OpenSpiel's C++ game": open_spiel("tic_tac_toe"),
        "PettingZoo's raw game": pettingzoo(),
        "Catanatron": catanatron_moves(),
        "Catanatron's copy": catanatron_copies(),
    }
    print(json.dumps(rates))
