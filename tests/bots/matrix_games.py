"""Games of one round, in which a table gives the scores for each combination of moves."""

from typing import Annotated

from ludocore.engine import Event, Goal, Move, Slot, State
from tests.toys import toy


class Picks(State):
    picks: dict[str, str] = {}


class Picked(Event):
    player: str
    word: str

    def apply(self, state):
        state.picks[self.player] = self.word


def matrix_game(table, goal=Goal(payoff="score"), *, sealed=True, **methods):  # noqa: B008
    """Each key of `table` has one letter for each player's move, and its value is their scores."""
    count = len(next(iter(table)))

    class Pick(Move):
        notation = "pick {word}"
        word: Annotated[str, Slot("letter", sorted(set("".join(table))))]

        def play(self, turn):
            turn.emit(Picked(turn.player, self.word))

    def after_round(_, turn):
        players = turn.state.players
        scores = table["".join(turn.state.picks[player] for player in players)]
        turn.finish(scores=dict(zip(players, scores, strict=True)))

    def set_up(_, turn):
        turn.pass_to_all(sealed=sealed)

    methods = {"goal": goal, "set_up": set_up, "after_round": after_round} | methods
    return toy([Pick], [Picked], Picks, count, **methods)


def zero_sum(**first_scores):
    """The table of a game for two, in which the second player loses what the first wins."""
    return {moves: (score, -score) for moves, score in first_scores.items()}
