"""What `check` finds in games with rounds, phases and goals."""

import io
from math import nan
from typing import Literal

import pytest

import ludocore
from ludocore.engine import Event, Goal, Move, State, during, require
from ludocore.testing import ConformanceError, check_game
from tests.toys import move, toy


class Sale(State):
    phase: str = "bidding"
    bids: list[tuple[str, int]] = []


class Placed(Event):
    player: str
    coins: int

    def apply(self, sale):
        sale.bids.append((self.player, self.coins))


@during("bidding")
class Bid(Move):
    notation = "bid {coins}"
    coins: Literal[1, 2, 3]

    def play(self, turn):
        turn.emit(Placed(turn.player, self.coins))


def sale(bid=Bid, sealed=True, **methods):
    def after_round(_, turn):
        if len(turn.state.bids) < 9:
            return turn.pass_to_all(sealed=sealed)
        return turn.finish([])

    parts = {"set_up": after_round, "after_round": after_round} | methods
    return toy([bid], [Placed], Sale, players=3, **parts)


def failure_of(game):
    with pytest.raises(ConformanceError) as failure:
        check_game(game)
    return failure.value


def test_a_sealed_round_passes_and_its_held_moves_are_compared_as_secrets():
    assert check_game(sale()).twins_compared > 0


def test_moves_that_are_typed_differently_may_be_sealed():
    class Rounded(Bid):
        def canonical(self, sale):
            return Rounded(min(self.coins, 2))

        def play(self, turn):
            turn.emit(Placed(turn.player, min(self.coins, 2)))

    assert check_game(sale(Rounded)).games == 3


def test_the_moves_of_an_open_round_are_tried_in_other_orders_than_seat_order():
    class InSeatOrder(Bid):
        def play(self, turn):
            assert turn.player == turn.state.players[len(turn.state.bids) % 3]
            super().play(turn)

    assert failure_of(sale(InSeatOrder, sealed=False)).check == "listed"


def test_a_sealed_move_that_is_legal_only_for_the_quickest_is_reported():
    class Early(Bid):
        def check(self, sale, player):
            require(self.coins < 3 or sale.to_move == "p1", "It is too late for that.")

    failure = failure_of(sale(Early))
    assert (failure.check, "depend on who is quicker" in str(failure)) == ("rounds", True)


def test_a_sealed_round_whose_result_depends_on_the_last_to_move_is_reported():
    class ForTheLast(Bid):
        def play(self, turn):
            turn.emit(Placed(turn.events[0].player, self.coins))

    failure = failure_of(sale(ForTheLast))
    assert (failure.check, "and another if they arrive" in str(failure)) == ("rounds", True)


def test_a_view_that_shows_a_held_move_is_a_leak():
    peeking = sale(view=lambda _, sale, viewer: {"held": sale._round and sale._round.held})
    assert failure_of(peeking).check == "secrets"


def test_any_player_of_a_round_who_has_no_move_is_reported():
    class NotTheLast(Bid):
        def check(self, sale, player):
            require(player != "p3", "You have no coins.")

    failure = failure_of(sale(NotTheLast))
    assert "p3 must act but has no move" in str(failure)
    assert (failure.moves, "`turn.pass_to_all`" in failure.cause) == ([], True)


def test_a_round_that_begins_after_the_end_is_reported():
    late = sale(after_round=lambda _, turn: (turn.finish([]), turn.pass_to_all()))
    assert "after it has finished the game" in str(failure_of(late))


def test_a_phase_without_moves_is_named():
    stuck = sale(after_round=lambda _, turn: turn.enter("paying"))
    assert "no kind of move in the paying phase" in failure_of(stuck).cause


def test_a_phase_does_not_hide_a_check_that_returns_its_answer():
    class Answering(Bid):
        def check(self, sale, player):
            return self.coins < 3

    assert "which refuses nothing" in str(failure_of(sale(Answering)))


@pytest.mark.parametrize(
    ("goal", "problem"),
    [
        (Goal(best="lowest", payoff="score"), "p1 wins with a payoff of -5, but p2 loses"),
        (Goal(payoff=lambda _: nan), "A payoff is not a finite number"),
        (Goal(payoff=lambda score: 1 / score), "working out the payoffs raised"),
    ],
)
def test_a_goal_that_does_not_fit_the_result_is_reported(goal, problem):
    win = move(lambda turn: turn.finish(["p1"], {"p1": 5, "p2": 0}))
    failure = failure_of(toy([win], goal=goal))
    assert (failure.check, problem in str(failure)) == ("ends", True)


def test_a_sealed_move_that_passes_the_turn_is_reported():
    class Passing(Bid):
        def play(self, turn):
            super().play(turn)
            turn.pass_to()

    failure = failure_of(sale(Passing))
    assert (failure.check, "passes the turn" in str(failure)) == ("rounds", True)
    assert "`after_round`" in failure.cause


@pytest.mark.parametrize("sealed", [True, False])
def test_a_game_that_eliminates_whoever_resigns_passes(sealed):
    def leave(_, turn):
        turn.eliminate(turn.player)

    assert check_game(sale(sealed=sealed, after_resignation=leave), games=1).games == 1


def test_a_player_who_has_resigned_may_end_with_the_best_score():
    def end(turn):
        turn.finish(scores={"p1": 3, "p2": 2, "p3": 1})

    parts = {"goal": Goal(payoff="score"), "after_resignation": lambda *_: None}
    assert check_game(toy([move(end)], players=3, **parts)).games == 3


@pytest.mark.parametrize(
    "fails_if",
    [
        lambda state, player: player != state.to_move,
        lambda state, player: player in dict(state._round.held),
        lambda state, player: state._round.waiting == (player,),
    ],
    ids=["out of turn", "after sealing", "as the last of a round"],
)
def test_a_resignation_is_tried_at_each_kind_of_moment(fails_if):
    def leave(_, turn):
        if fails_if(turn.state, turn.player):
            raise KeyError("bug")

    failure = failure_of(sale(after_resignation=leave))
    assert "the resignation of p" in str(failure)
    assert "`after_resignation` must work" in failure.cause


def test_a_game_is_played_on_after_a_resignation_and_its_script_repeats_that():
    class NotAfterLeaving(Bid):
        def check(self, sale, player):
            require((player, 0) not in sale.bids, "You have left.")

    game = sale(NotAfterLeaving, after_resignation=lambda _, t: t.emit(Placed(t.player, 0)))
    failure = failure_of(game)
    assert "must act but has no move" in str(failure)
    assert "`turn.eliminate`" in failure.cause
    match = ludocore.open(games=[game]).load(io.BytesIO(failure.script.encode()))
    assert match.as_dict()["resigned"]


def test_a_resignation_that_changes_the_state_without_an_event_is_reported():
    careless = sale(after_resignation=lambda _, turn: turn.state.bids.append((turn.player, 0)))
    assert failure_of(careless).check == "replay"
