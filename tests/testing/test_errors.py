"""When `check` fails a game, the cause that it suggests is the real one."""

import numpy
import pytest

from ludocore.engine import EVERYONE, NOBODY, Deck, Dice, Event, Hands, Secret, State
from ludocore.testing import ConformanceError, check_game
from tests.duel import Duel, Show
from tests.testing.test_check_game import replacing
from tests.toys import move, toy


def failure_of(game):
    with pytest.raises(ConformanceError) as raised:
        check_game(game, longest=200)
    return raised.value


class Turned(Event):
    card: str


class Told(Event):
    card: Secret[str]


def ending(play):
    return toy([move(lambda turn: (play(turn), turn.finish([])))], [Turned, Told])


@pytest.mark.parametrize("score", [0.5, 1.0, True, numpy.int64(1)])
def test_a_score_that_is_no_int_is_named(score):
    failure = failure_of(toy([move(lambda turn: turn.finish([], {"p1": 0, "p2": score}))]))
    assert f"p2's is the {type(score).__name__}" in str(failure)
    assert "whole number" in failure.cause
    assert "`events`" not in f"{failure} {failure.cause}"


def test_so_is_one_that_only_an_abandoned_match_would_end_with():
    failure = failure_of(toy(scores=lambda _, state: dict.fromkeys(state.players, 0.5)))
    assert 'is the float "0.5"' in str(failure)
    assert "has no score for p2" in str(failure_of(toy(scores=lambda *_: {"p1": 0})))


@pytest.mark.parametrize(
    ("play", "told"),
    [
        (lambda turn: turn.emit(Turned(7)), "Turned.card is declared as str, but holds"),
        (lambda turn: turn.emit(Told("x"), seen_by=[0]), "The `seen_by` of Told must be a list"),
        (lambda turn: turn.draw("tile", [(0, 1)], seen_by=EVERYONE), "takes only str and int"),
        (lambda turn: 1 / 0, "The move's `play`, or the `apply` of one of its events, fails"),
        (lambda turn: turn.finish(["X"]), 'names "X" as a winner'),
        (lambda turn: (turn.finish([]), turn.pass_to()), "Write `return turn.finish(...)`"),
    ],
)
def test_another_misuse_is_named_too(play, told):
    failure = failure_of(ending(play))
    assert told in f"{failure} {failure.cause}"
    assert "`legal`" not in failure.cause


def turn_a_card(turn):
    turn.emit(Turned(turn.draw("card", "abcdef", seen_by=turn.state.players)))


def test_an_open_draw_that_lists_all_the_players_is_told_to_use_everyone():
    failure = failure_of(ending(turn_a_card))
    assert failure.check == "secrets"
    assert "write `seen_by=EVERYONE`" in failure.cause
    assert "Secret" not in failure.cause


def test_but_not_if_a_player_learns_a_secret_that_way():
    def show_a_hidden_card(turn):
        turn.emit(Told(turn.draw("card", "abcdef", seen_by=["p1"])), seen_by=turn.state.players)
        turn_a_card(turn)

    failure = failure_of(ending(show_a_hidden_card))
    assert "p2 can tell" in str(failure)
    assert "EVERYONE" not in failure.cause


def test_an_event_that_shows_its_secret_to_the_wrong_player_is_not_told_to_mark_it():
    def show_bo(turn):
        turn.emit(Told(turn.draw("card", "abcdef", seen_by=["p1"])), seen_by=["p2"])

    assert "the roll or draw, name the same players" in failure_of(ending(show_bo)).cause


class Pile(State, kw_only=True):
    deck: Deck = Deck("abcdef")
    hands: Hands = Hands()


class Burnt(Event):
    card: Secret[str]
    kept: bool

    def apply(self, pile):
        pile.deck.deal(pile.hands, "burnt", self.card) if self.kept else pile.deck.remove(self.card)


def test_a_burnt_card_must_be_kept_in_a_hand_and_the_check_says_so():
    def burning(kept):
        def set_up(_, turn):
            turn.emit(Burnt(turn.draw("card", turn.state.deck, seen_by=NOBODY), kept))

        return toy(events=[Burnt], state=Pile, set_up=set_up)

    assert 'deck.deal(hands, "burnt", card)' in failure_of(burning(False)).cause
    assert check_game(burning(True)).twins_compared > 0


class LeaksInALabel(Show):
    def label(self, table, player):
        return f"Beat {max(table.hands[table.after(player)])}"


class LeaksInTheScores(Duel):
    def scores(self, table):
        return {player: int("c9" in table.hands[player]) for player in table.players}


def test_labels_and_scores_are_shown_to_people_so_they_must_keep_secrets_too():
    assert "by the label or parts of" in str(failure_of(replacing(Show, LeaksInALabel)))
    assert "`scores` is public" in failure_of(LeaksInTheScores).cause


@pytest.mark.parametrize("passes", [True, False])
def test_an_endless_game_is_blamed_on_pass_to_only_if_one_player_makes_all_the_moves(passes):
    with pytest.raises(ConformanceError, match=r"ply 60\).* after 60 moves.* first 20") as failure:
        check_game(toy([move(lambda turn: passes and turn.pass_to())]), longest=60)
    assert ("only p1 moves" in failure.value.cause) is not passes
    assert ("pass_to" in failure.value.cause) is not passes
    assert len(failure.value.moves) == 20


def test_a_call_that_the_engine_refuses_is_reported_with_the_authors_line():
    def play(turn):
        turn.reveal(("ace",))

    line = play.__code__.co_firstlineno + 1
    assert str(failure_of(toy([move(play)]))).endswith(f"(test_errors.py, line {line})")


def test_an_event_that_follows_from_hidden_dice_is_told_to_reveal_them():
    class Cups(State):
        dice: Dice[int] = Dice(6)

    def judge(turn):
        turn.emit(Turned("high" if turn.state.dice["p1"][0] > 3 else "low"))
        turn.finish([])

    def set_up(_, turn):
        turn.roll_dice(turn.state.dice.of("p1"))

    assert "`turn.reveal`" in failure_of(toy([move(judge)], [Turned], Cups, set_up=set_up)).cause
