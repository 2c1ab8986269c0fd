"""Rounds, in which several players act at once."""

import itertools
from collections import Counter
from typing import Annotated, Literal

import pytest

import ludocore
from ludocore import BrokenGame, IllegalMove
from ludocore.engine import Event, Game, Move, Secret, Slot, State, require
from tests.toys import TWO, move, toy

THREE = ["ana", "bo", "cy"]


class Auction(State):
    bids: list[tuple[str, int, int]] = []
    closed_by: list[str] = []


class Placed(Event):
    player: str
    coins: int
    die: int

    def apply(self, auction):
        auction.bids.append((self.player, self.coins, self.die))


class Closed(Event):
    player: str

    def apply(self, auction):
        auction.closed_by.append(self.player)


class Bid(Move):
    notation = "bid {coins}"
    coins: Literal[1, 2, 3]

    def check(self, auction, player):
        require(player != "cy" or self.coins < 3, "cy has only 2 coins.")

    def play(self, turn):
        turn.emit(Placed(turn.player, self.coins, turn.roll(1000)))


class Hide(Move):
    notation = "hide {coins}"
    coins: Secret[Annotated[int, Slot("coins", [7])]]

    def play(self, turn):
        pass


class Wave(Move):
    notation = "wave"
    anytime = True

    def play(self, turn):
        turn.warn(f"{turn.player} waves")


class Sealed(Game):
    id = "sealed"
    player_counts = [2, 3]
    state = Auction
    moves = [Bid, Hide, Wave]
    events = [Placed, Closed]

    def set_up(self, turn):
        turn.pass_to_all(sealed=True)

    def after_round(self, turn):
        turn.emit(Closed(turn.player))


class Open(Sealed):
    def set_up(self, turn):
        turn.pass_to_all(["cy", "bo"])


def told(events):
    return [str(event) for event in events]


def test_every_player_of_a_round_has_their_own_moves():
    position = ludocore.start(Sealed, THREE)
    assert (position.to_act, position.to_move) == (THREE, "ana")
    assert told(position.legal_moves("cy")) == ["bid 1", "bid 2", "hide 7", "wave"]
    assert position.text().endswith("ana, bo and cy to move.")


def test_a_sealed_move_is_held_and_changes_no_view():
    position = ludocore.start(Sealed, THREE)
    before = [position.view(viewer) for viewer in [*THREE, None]]
    assert told(position.play("bid 2", player="bo")) == ['The move of bo is sealed: "bid 2".']
    assert position.to_act == ["ana", "cy"]
    assert [position.view(viewer) for viewer in [*THREE, None]] == before


def test_a_sealed_move_is_checked_when_it_arrives():
    position = ludocore.start(Sealed, THREE)
    with pytest.raises(IllegalMove, match="cy has only 2 coins"):
        position.play("bid 3", player="cy")
    assert position.to_act == THREE


def test_a_player_cannot_move_twice_in_a_round():
    position = ludocore.start(Sealed, THREE)
    position.play("bid 2", player="bo")
    assert told(position.legal_moves("bo")) == ["wave"]
    with pytest.raises(IllegalMove, match="waiting for ana and cy, not for bo") as refusal:
        position.play("bid 1", player="bo")
    assert refusal.value.code == "out_of_turn"


def test_the_order_of_sealed_moves_changes_neither_the_state_nor_the_dice():
    seen = set()
    for order in itertools.permutations(zip(THREE, [3, 1, 2], strict=True)):
        position = ludocore.start(Sealed, THREE, seed=4)
        for player, coins in order:
            events = position.play(f"bid {coins}", player=player)
        seen.add(repr((position.view(), position.to_act, told(events[1:]))))
        assert [bid[:2] for bid in position.view()["bids"]] == [["ana", 3], ["bo", 1], ["cy", 2]]
    assert len(seen) == 1


def test_the_log_hides_a_sealed_move_until_the_round_ends_and_its_secret_fields_for_ever():
    match = ludocore.open(":memory:", games=[Sealed]).new("sealed", TWO, seed=1)
    match.play("hide 7", player="ana")
    assert (match.log("ana")[-1]["move"], match.log("bo")[-1]["move"]) == ("hide 7", "(sealed)")
    assert "hide" not in repr(match.log("bo")) + repr(match.log())
    match.play("bid 3", player="bo")
    assert 'ana chose "hide ?". bo chose "bid 3".' in match.log("bo")[-1]["text"]
    assert "hide 7" not in repr(match.log("bo"))
    assert 'ana chose "hide 7".' in match.log("ana")[-1]["text"]
    assert match.audit().ok


def test_a_move_that_may_be_made_at_any_time_is_not_sealed_and_does_not_count():
    position = ludocore.start(Sealed, TWO)
    assert told(position.play("wave", player="bo")) == ["Warning: bo waves"]
    assert position.to_act == TWO


def test_imagine_keeps_my_sealed_move_and_guesses_the_others():
    def imagined(bos_bid, seed):
        position = ludocore.start(Sealed, THREE, seed=1)
        position.play("bid 3", player="ana")
        position.play(f"bid {bos_bid}", player="bo")
        guess = position.imagine("ana", seed=seed)
        return tuple(text for text in told(guess.play("bid 1")) if "chose" in text)

    guesses = [imagined(1, seed) for seed in range(200)]
    assert guesses == [imagined(2, seed) for seed in range(200)]
    assert {guess[0] for guess in guesses} == {'ana chose "bid 3".'}
    counts = Counter(guess[1] for guess in guesses)
    assert len(counts) == 4
    assert min(counts.values()) > 30


def test_a_failure_while_revealing_keeps_the_other_sealed_moves():
    position = ludocore.start(Sealed, TWO, options={"chance": "manual"})
    position.play("bid 1", player="bo")
    with pytest.raises(ludocore.OutcomeNeeded):
        position.play("bid 2 [5]")
    assert position.to_act == ["ana"]
    position.play("bid 2 [5 6]")
    assert position.view()["bids"] == [["ana", 2, 5], ["bo", 1, 6]]


def test_open_moves_are_played_at_once_and_the_turn_returns_to_whoever_started_the_round():
    position = ludocore.start(Open, THREE)
    assert position.to_act == ["bo", "cy"]
    position.play("bid 2 [9]", player="cy")
    assert position.view() == {"bids": [["cy", 2, 9]], "closed_by": []}
    assert told(position.play("bid 1"))[-1] == "It is ana's turn."
    assert (position.view()["closed_by"], position.to_act) == (["ana"], ["ana"])


def in_a_round(*moves, sealed=False, **methods):
    game = toy(moves, set_up=lambda _, turn: turn.pass_to_all(sealed=sealed), **methods)
    return ludocore.start(game, TWO)


def test_again_gives_a_player_another_move_in_an_open_round():
    position = in_a_round(move(lambda turn: turn.again(), "more"), move(lambda _: None, "done"))
    position.play("more", player="bo")
    assert position.to_act == TWO
    position.play("done", player="bo")
    assert position.to_act == ["ana"]


def test_passing_the_turn_ends_an_open_round_at_once():
    claim = move(lambda turn: turn.pass_to(turn.player), "claim")
    position = in_a_round(claim, after_round=lambda _, turn: turn.finish([]))
    position.play("claim", player="bo")
    assert (position.to_act, position.over) == (["bo"], False)


@pytest.mark.parametrize("sealed", [False, True])
def test_a_move_of_a_round_may_finish_the_game(sealed):
    position = in_a_round(move(lambda turn: turn.finish([turn.player])), sealed=sealed)
    while not position.over:
        position.play("go")
    assert (position.result.winners, position.to_act) == (["ana"], [])


class TurnTaken(Event):
    def apply(self, state):
        state.to_move = "bo"


@pytest.mark.parametrize(
    ("play", "sealed", "message"),
    [
        (lambda turn: turn.again(), True, "only one move in a sealed round"),
        (lambda turn: turn.emit(TurnTaken()), False, "sets `to_move` during a round"),
        (lambda turn: turn.pass_to_all([]), False, "needs at least one player"),
        (lambda turn: turn.pass_to_all(["cy"]), False, 'names "cy" as a player'),
    ],
)
def test_a_mistake_in_a_round_is_explained(play, sealed, message):
    position = in_a_round(move(play), sealed=sealed)
    if sealed:
        position.play("go")
    with pytest.raises(BrokenGame, match=message):
        position.play("go")
