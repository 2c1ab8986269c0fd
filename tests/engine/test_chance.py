import hashlib
import hmac
import pickle
from collections import Counter

import pytest

import ludocore
from ludocore import IllegalMove, InvalidInput, OutcomeNeeded
from ludocore.engine import EVERYONE, Deck, chance
from tests.duel import DEAL, Duel
from tests.toys import toy

PLAYERS = ["ana", "bo"]


def die(events):
    return events[0].value


def test_equal_seeds_give_equal_games_and_others_do_not():
    hands = [ludocore.start(Duel, PLAYERS, seed=s).view("ana")["hands"] for s in (1, 1, 2)]
    assert hands[0] == hands[1] != hands[2]


def test_without_a_seed_no_two_games_are_alike():
    deals = {str(ludocore.start("totally-spies", PLAYERS).view("ana")) for _ in range(5)}
    assert len(deals) == 5


@pytest.mark.parametrize("seed", ["7", 7.5, True, 2**300])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(InvalidInput, match="The seed must"):
        ludocore.start(Duel, PLAYERS, seed=seed)


def test_an_outcome_is_the_hmac_of_its_purpose_index_and_number_of_choices():
    secret = hashlib.sha256(b"seed:5").digest()
    position = ludocore.start(Duel, PLAYERS, seed=5, outcomes=DEAL)
    rolled = [die(position.play(move)) for move in ("show c1", "show c2", "show c9")]
    digests = [hmac.digest(secret, b"outcome:die:%d:6:0" % index, "sha256") for index in range(3)]
    assert rolled == [int.from_bytes(digest) % 6 + 1 for digest in digests]


def test_a_digest_that_would_favour_low_choices_is_thrown_away():
    choices = 2**255 + 1  # so that about every second digest is
    secret = bytes(32)

    def digest(index, attempt):
        label = b"outcome:x:%d:%d:%d" % (index, choices, attempt)
        return int.from_bytes(hmac.digest(secret, label, "sha256"))

    index = next(i for i in range(99) if digest(i, 0) >= choices > digest(i, 1))
    assert chance.pick(secret, "x", index, choices) == digest(index, 1)


def test_a_die_is_fair():
    counts = Counter(chance.pick(bytes(32), "die", index, 6) for index in range(12_000))
    chi_squared = sum((counts[face] - 2000) ** 2 / 2000 for face in range(6))
    assert chi_squared < 20.5  # exceeded by a fair die once in a thousand runs


def test_draws_do_not_change_the_dice():
    def first_roll(seed, *moves):
        position = ludocore.start(Duel, PLAYERS, seed=seed, outcomes=DEAL)
        return [position.play(move) for move in moves][-1][0]

    for seed in range(10):
        assert first_roll(seed, "show c1") == first_roll(seed, "bury c9", "bury c2", "show c1")


def test_supplied_outcomes_are_marked_and_the_rest_follow_from_the_secret():
    match = ludocore.open().new(Duel, PLAYERS, outcomes=["C7"])
    draws = [event for event in match.log(full=True)[0]["events"] if event["type"] == "drawn"]
    assert [draw.get("supplied", False) for draw in draws] == [True, False, False, False]
    assert draws[0]["value"] == "c7"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("show c1 [7]", 'The die cannot be "7" here, only 1, 2, 3, 4, 5 or 6.'),
        ("bury c1 [c2]", 'The card cannot be "c2" here, only c3, c5, c6, c7 or c8.'),
        ("show c1 [3 4]", 'The outcome "4" is one too many: nothing is left to roll or draw.'),
        ("shout [1]", 'The outcome "1" is one too many: nothing is left to roll or draw.'),
    ],
)
def test_an_impossible_outcome_is_refused_and_changes_nothing(move, reason):
    position = ludocore.start(Duel, PLAYERS, outcomes=DEAL)
    before = position.view("ana")
    with pytest.raises(IllegalMove) as refusal:
        position.play(move)
    assert (str(refusal.value), refusal.value.code) == (reason, "impossible_outcome")
    assert (position.view("ana"), position.ply) == (before, 0)


@pytest.mark.parametrize("outcomes", [["c1", "c1"], [*DEAL, "c5"], "c1", 3])
def test_bad_outcomes_for_the_set_up_are_invalid_input(outcomes):
    with pytest.raises(InvalidInput, match=r"card cannot be|one too many|must be a list"):
        ludocore.start(Duel, PLAYERS, outcomes=outcomes)


def test_outcomes_are_given_one_way_only():
    with pytest.raises(InvalidInput, match="not both"):
        ludocore.start(Duel, PLAYERS, outcomes=DEAL).play("show c1 [3]", outcomes=[4])


def test_manual_chance_asks_for_one_outcome_after_another():
    manual = {"chance": "manual"}
    with pytest.raises(OutcomeNeeded) as needed:
        ludocore.start(Duel, PLAYERS, options=manual, outcomes=DEAL[:3])
    assert needed.value.purpose == "card"
    assert needed.value.choices == ["c3", "c4", "c5", "c6", "c7", "c8"]

    position = ludocore.start(Duel, PLAYERS, options=manual, outcomes=DEAL)
    with pytest.raises(OutcomeNeeded, match="supply the card: c3, c5, c6, c7 or c8"):
        position.play("bury c1")
    assert position.view("ana")["hands"]["ana"] == ["c1", "c9"]
    position.play("bury c1 [c3]")
    assert position.view("ana")["hands"]["ana"] == ["c3", "c9"]


@pytest.mark.parametrize(
    ("given", "told"),
    [(EVERYONE, EVERYONE), ({"bo", "ana"}, ("ana", "bo")), ("bo", ("bo",)), ([], ())],
)
def test_a_missing_outcome_says_who_will_see_it_also_in_another_process(given, told):
    game = toy(set_up=lambda _, turn: turn.roll(2, "coin", seen_by=given))
    with pytest.raises(OutcomeNeeded) as needed:
        ludocore.start(game, PLAYERS, options={"chance": "manual"})
    sent = pickle.loads(pickle.dumps(needed.value))
    assert str(sent) == str(needed.value)
    assert vars(sent) == vars(needed.value)
    assert (sent.purpose, sent.choices, sent.weights) == ("coin", [1, 2], [1, 1])
    assert (sent.seen_by, sent.several) == (told, False)


def test_cards_put_under_a_deck_come_last_and_in_order():
    deck = Deck(["b", "a"])
    deck.put_under("z")
    deck.put_under("c")
    seen = []
    while deck:
        seen.append(deck.next_cards())
        deck.remove(seen[-1][0])
    assert seen == [("a", "b"), ("b",), ("z",), ("c",)]
