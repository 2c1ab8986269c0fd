"""Hints and deductions, and the guesses that must respect them."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from ludocore.engine import EVERYONE
from ludocore.engine.card_backs import cards_in
from ludocore.engine.clues import allows
from ludocore.engine.hands import Hands, without
from ludocore.engine.position import Position, referee_of
from ludocore.engine.sampling import random_matching
from tests.engine.card_table import THREE, guesses, hands_guessed, start


def test_a_deduction_covers_the_cards_held_then_and_not_those_drawn_later():
    def set_up(turn, table):
        turn.deal_cards(table.deck, hand := table.hands.of("bo"), 2)
        turn.rule_out(hand, ["a", "b", "c"], "early letters")
        turn.deal_cards(table.deck, hand)

    hands = hands_guessed(start(set_up, outcomes="dea"), "ana", "bo", count=200)
    assert {len(set(hand) & set("abc")) for hand in hands} == {0, 1}
    assert len(hands) == 10


@pytest.mark.parametrize(("played", "possible"), [("a", "def"), ("d", "abcef")])
def test_playing_a_ruled_out_card_shows_that_it_was_the_new_one(played, possible):
    def set_up(turn, table):
        turn.deal_cards(table.deck, hand := table.hands.of("bo"))
        turn.rule_out(hand, ["a", "b", "c"], "early letters")
        turn.deal_cards(table.deck, hand)
        turn.move_cards(hand, table.discards, played)

    assert hands_guessed(start(set_up, outcomes="da"), "ana", "bo") == set(possible)


def test_a_deduction_follows_a_hand_that_is_given_away_and_is_logged_once():
    def set_up(turn, table):
        turn.deal_cards(table.deck, table.hands.of("bo"), 2)
        for _ in range(2):
            turn.rule_out(table.hands.of("bo"), ["a", "b", "c"], "early letters")
        assert [str(e) for e in turn.events[3:]] == ["There are no early letters in bo's hand."]
        turn.move_cards(table.hands.of("bo"), table.hands.of("cy"))

    assert hands_guessed(start(set_up, outcomes="de"), "ana", "cy") == {"de", "df", "ef"}


def test_hints_stay_with_their_cards_and_appear_in_every_view():
    def set_up(turn, table):
        turn.deal_cards(table.deck, rack := table.racks.of("ana"), 3)
        assert turn.hint(rack, ["b1", "b2", "b3"], "blue") == (0, 1)
        assert (
            str(turn.events[-1]) == """In ana's racks, the hint "blue" fits only cards 1 and 2."""
        )
        turn.hint(rack, ["r1", "r2", "r3"], "red")
        turn.hint(rack, ["r1", "b1"], "1")
        turn.move_cards(rack, table.discards, at=0)
        turn.deal_cards(table.deck, rack)

    position = start(set_up, ["r1", "r2", "r3", "b1", "b2", "b3"], ["b3", "b1", "r2", "r1"])
    for viewer in ("ana", "bo", None):
        assert position.view(viewer)["racks_hints"]["ana"] == [["1", "blue"], ["red", "not 1"], []]
    racks = {table.racks["ana"] for table in guesses(position, "ana")}
    assert racks == {
        ("b1", second, third)
        for second in ("r2", "r3")
        for third in {"r1", "r2", "r3", "b2"} - {second}
    }


def reshuffle(turn, table):
    turn.deal_cards(table.deck, table.hands.of("ana"))
    turn.deal_cards(table.deck, table.hands.of("bo"), 2)
    turn.move_cards(table.deck, table.discards)
    turn.move_cards(table.discards, table.deck)
    turn.deal_cards(table.deck, table.hands.of("bo"))


def test_after_a_reshuffle_only_the_cards_drawn_since_can_be_former_discards():
    assert hands_guessed(start(reshuffle, outcomes="abcdef"), "ana", "bo") == {"bcd", "bce", "bcf"}


def test_a_reshuffle_counts_the_copies_of_a_card():
    position = start(reshuffle, "aabbcc", outcomes="abcabc")
    assert hands_guessed(position, "ana", "bo") == {"abc", "bbc", "bcc"}


def test_a_card_that_was_taken_openly_is_in_that_hand_or_is_its_secret_discard():
    def set_up(turn, table):
        for player in THREE:
            turn.deal_cards(table.deck, table.hands.of(player))
        turn.deal_cards(table.deck, table.discards)
        turn.move_cards(table.discards, table.hands.of("bo"))
        turn.move_cards(table.hands.of("bo"), table.kitty, "b")

    tables = guesses(start(set_up, outcomes="abcd"), "ana")
    assert {("d" in t.hands["bo"], "d" in t.kitty) for t in tables} == {
        (True, False),
        (False, True),
    }


def distance_from_uniform(counts, possible):
    assert set(counts) == set(possible)
    return sum(abs(n / counts.total() - 1 / len(counts)) for n in counts.values()) / 2


def test_every_deal_that_fits_the_deductions_is_about_equally_likely():
    def set_up(turn, table):
        for player in THREE:
            turn.deal_cards(table.deck, table.hands.of(player), 2)
        turn.rule_out(table.hands.of("ana"), ["a", "b"], "as or bs")
        turn.rule_out(table.hands.of("bo"), ["c", "d", "e"], "cs, ds or es")

    tables = guesses(start(set_up, outcomes="cdabef"), None, 3000)
    counts = Counter((table.hands["ana"], table.hands["bo"]) for table in tables)
    deals = [(tuple(sorted(p[:2])), tuple(sorted(p[2:4]))) for p in permutations("abcdef")]
    possible = [(x, y) for x, y in deals if not {*x} & {*"ab"} and not {*y} & {*"cde"}]
    assert distance_from_uniform(counts, possible) < 0.04  # Filling hand by hand gives 0.17.


@pytest.mark.parametrize("seed", range(4))
def test_matchings_are_about_equally_likely_whatever_fits_where(seed):
    random = Random(seed)
    fitting = [sorted({slot, *random.sample(range(6), 2)}) for slot in range(6)]
    possible = [p for p in permutations(range(6)) if all(map(list.__contains__, fitting, p))]
    counts = Counter(tuple(random_matching(fitting, random.random)) for _ in range(3000))
    assert distance_from_uniform(counts, possible) < 0.05


def test_there_is_no_matching_if_two_slots_need_the_same_card():
    assert random_matching([[0], [0], [0, 1, 2]], Random(0).random) is None


def do_something(turn, table, random, names):
    """Deal, move, reveal, hint or deduce at random."""
    fields = (table.hands, table.hands, table.rows, table.racks, table.fans)
    places = [(f.of(p), f[p], f.ordered) for f in fields for p in THREE[:2]]
    places += [(p, tuple(p), p.ordered) for p in (table.discards, table.stack, table.kitty)]
    target = random.choice([table.deck, table.deck, table.discards, *(p[0] for p in places)])
    place, held, ordered = random.choice(places)
    some = random.sample(held, random.randint(0, len(held)))
    match random.randrange(8):
        case 0 | 1 | 2:
            turn.deal_cards(table.deck, place, min(len(table.deck), 2))
        case 3:
            turn.deal_cards(place, target, len(some))
        case 4:
            turn.move_cards(place, target, some, under=target is table.deck and len(some) == 1)
        case 5:
            turn.reveal(place, some, to=random.choice([EVERYONE, ["cy"], ["ana"]]))
        case 6 if ordered:
            turn.hint(place, random.sample(names, 3), "fitting")
        case _:
            turn.rule_out(place, set(random.sample(names, 3)) - set(held), "such cards")


def assert_knowledge_is_true(table, viewer):
    for hands in cards_in(table):
        for holder, cards in hands._cards.items() if isinstance(hands, Hands) else ():
            assert without(hands.known(holder, viewer), cards) == ()
            clues = hands._clues_of(holder)
            if hands.ordered:
                assert all(map(allows, clues, cards))
                known = hands._as_known(holder, viewer)
                assert all(seen in ("", card) for seen, card in zip(known, cards, strict=True))
            else:
                fitting = [[n for n, card in enumerate(cards) if allows(c, card)] for c in clues]
                assert random_matching(fitting, Random(0).random) is not None


@pytest.mark.parametrize("cards", ["abcdefghij", "aaabbccdde"])
def test_whatever_happens_knowledge_stays_true_and_a_guess_depends_on_nothing_else(cards):
    for seed in range(60):
        random = Random(seed)

        def set_up(turn, table, random=random):
            for _ in range(random.randrange(10, 60)):
                do_something(turn, table, random, sorted(set(cards)))

        real = referee_of(start(set_up, cards, seed=seed))
        for viewer in (*THREE, None):
            guess = real.imagine(viewer, random.random)
            assert_knowledge_is_true(real.state, viewer)
            assert_knowledge_is_true(guess.state, viewer)
            assert Position(guess).view(viewer) == Position(real).view(viewer)
            one, other = (side.imagine(viewer, Random(1).random) for side in (real, guess))
            assert one.state == other.state
            guess.imagine(random.choice(THREE), random.random)
