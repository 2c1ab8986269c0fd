"""What players remember of cards that were shown or put under a deck, and guesses that use it."""

from random import Random

import pytest

from ludocore.engine import EVERYONE, Deck, Guess, Hands, State
from ludocore.engine.errors import BrokenGame


class Table(State):
    deck: Deck
    hands: Hands


def table():
    hands, deck = Hands(), Deck("abcdefg")
    for card in "abcde":
        deck.remove(card)
    hands.give("ana", "a")
    hands.give("bo", "b", "c")
    deck.put_under("d", seen_by=["ana"])
    deck.put_under("e", seen_by=["bo"])
    return Table(deck, hands, players=("ana", "bo"))


def test_the_bottom_of_a_deck_is_known_to_those_who_saw_it():
    deck = table().deck
    deck.put_under("h", seen_by=EVERYONE)
    assert deck.bottom("ana") == ["d", None, "h"]
    assert deck.bottom(None) == [None, None, "h"]


def test_showing_one_card_twice_tells_of_one_card():
    hands = Hands()
    hands.give("bo", "a", "a", "b")
    hands.show("bo", "a", to=EVERYONE)
    hands.show("bo", "a", to=EVERYONE)
    hands.show("bo", to=["ana"])
    assert (hands.known("bo", "cy"), hands.known("bo", "ana")) == (("a",), ("a", "a", "b"))


def test_the_unplaced_cards_are_those_that_the_viewer_has_not_seen():
    state = table()
    state.hands.show("bo", "c", to=["ana"])
    assert Guess("ana", Random(0).random).unplaced(state.deck, state.hands) == list("befg")


def test_a_redeal_gives_a_player_the_cards_that_they_are_supposed_to_hold():
    hands = set()
    for seed in range(40):
        state = table()
        Guess("ana", Random(seed).random).redeal(state, {"bo": ["g"]})
        assert (len(state.deck), state.deck.bottom("ana")) == (4, ["d", None])
        hands.add("".join(state.hands["bo"]))
    assert hands == {"bg", "cg", "eg", "fg"}


@pytest.mark.parametrize("cards", ["a", "d", "z", "efg"])
def test_a_supposition_against_what_the_viewer_knows_is_the_games_fault(cards):
    with pytest.raises(BrokenGame, match="bo cannot be supposed to hold"):
        Guess("ana", Random(0).random).redeal(table(), {"bo": list(cards)})
