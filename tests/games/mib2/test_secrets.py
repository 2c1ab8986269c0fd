import json
from random import Random

import pytest

import ludocore
from ludocore.engine.position import referee_of
from tests.games.mib2.positions import (
    ALIEN,
    ALIEN_M,
    CLUE,
    EDITION,
    JEEB,
    ROLES,
    ZED,
    K,
    agent,
    changed,
    game,
    told,
    walk,
)
from tests.games.notation import legal, play

# On the stand-in edition: ana gets a blaster, bo glasses, and ana stops on the square of bo's k.
DEAL = ["brawl", "chase", "jackpot", "wager", "fuse", "sock", 6, 6, 1, 1, 1, 1]
OPENING = (
    "pick j; pick k; pick frank; roll [4 6]; step sum; draw equipment [blaster];"
    "roll [6 4 6]; step sum; draw equipment [glasses]; roll [1 2]; step white; pass;"
    "roll [5 1]; step white"
)


def stored(moves="", hands="closed"):
    options = {"hands": hands}
    match = ludocore.open().new("mib2", ["ana", "bo", "cy"], options=options, outcomes=DEAL)
    return play(match, f"{OPENING}; {moves}")


def story(match, reader):
    return json.dumps([(e["move"], e["outcomes"], e["events"]) for e in match.log(reader)])


def guesses(table, viewer):
    return [referee_of(table.imagine(viewer, seed=seed)).state for seed in range(40)]


def test_hands_are_open_unless_the_option_closes_them():
    assert agent(ludocore.start("mib2", ["ana", "bo"], outcomes=DEAL[:4]), "ana", "bo")[
        "missions"
    ] == ["brawl", "chase"]
    match = stored()
    assert agent(match, "bo", "bo")["equipment"] == ["glasses"]
    for viewer in ("ana", None):
        seen = agent(match, "bo", viewer)
        assert (seen["missions"], seen["equipment"]) == ([None, None], [None])
        for card in ("jackpot", "star map", "wager", "odd horse", "glasses"):
            assert (
                card not in (story(match, viewer) + match.text(viewer) + match.svg(viewer)).lower()
            )


@pytest.mark.parametrize(
    ("hands", "reader", "move"),
    [
        ("closed", "ana", "give blaster take glasses"),
        ("closed", "bo", "give blaster take glasses"),
        ("closed", "cy", "give ? take ?"),
        ("closed", None, "give ? take ?"),
        ("open", None, "give blaster take glasses"),
    ],
)
def test_traded_cards_are_seen_only_by_those_who_held_them(hands, reader, move):
    match = stored("trade; give blaster take glasses", hands)
    assert match.log(reader)[-1]["move"] == move
    assert ("glasses" in story(match, reader).lower()) is ("glasses" in move)


def test_a_stolen_card_is_seen_only_by_the_two():
    ana, bo = {"equipment": "neuralyzer"}, {"equipment": "key cricket"}
    table = game(f"{walk(K)}; neuralyze steal; pass", players=3, hands="closed", ana=ana, bo=bo)
    (took, _) = referee_of(table).play("take key", None).events
    assert str(took.seen_by("bo")) == "ana takes key from bo."
    assert str(took.seen_by("cy")) == "ana takes a card from bo."


@pytest.mark.parametrize(
    ("moves", "deck", "card"),
    [
        (f"{walk(JEEB)}; pawn key", "equipment", "key"),
        (f"{walk(ZED)}; reassign safe [tour]", "missions", "safe"),
    ],
)
def test_only_who_put_a_card_under_a_deck_knows_it_and_their_guesses_keep_it(moves, deck, card):
    table = game(moves, hands="closed", ana={"equipment": "key", "missions": "safe"})
    assert table.view("ana")["decks"][deck]["bottom"] == [card]
    assert table.view("bo")["decks"][deck]["bottom"] == [None]
    pile = {"equipment": "equipment_deck", "missions": "mission_deck"}[deck]
    assert {getattr(city, pile).bottom("ana")[0] for city in guesses(table, "ana")} == {card}
    assert any(card in getattr(city, pile).next_cards() for city in guesses(table, "bo"))


def test_an_attempted_mission_and_its_gear_are_public_and_stay_known():
    ana = {"missions": "safe", "equipment": "key glasses"}
    table = game(walk(CLUE), hands="closed", ana=ana)
    assert told(table, "attempt safe [1]").startswith(
        'ana shows the card "safe". ana shows the card "key". ana attempts'
    )
    assert agent(table, "ana")["known"] == ["safe", "key"]
    imagined = guesses(table, "bo")
    assert all("safe" in c.missions["ana"] and "key" in c.equipment["ana"] for c in imagined)
    assert len({(c.missions["ana"], c.equipment["ana"]) for c in imagined}) > 10


def test_a_weapon_that_is_used_is_public():
    assert any('ana shows the card "Blaster".' in entry["text"] for entry in stored().log())
    assert agent(stored(), "ana")["known"] == ["blaster"]


def test_a_weapon_that_was_shown_is_used_again_and_a_second_stays_hidden():
    table = game(hands="closed", ana={"equipment": "cricket"})
    play(table, f"{walk(ALIEN, 6)}; pass; {walk(CLUE)}; pass")
    referee_of(table).state.equipment.give("ana", "blaster")
    play(table, walk(ALIEN_M - ALIEN, 6))
    assert agent(table, "ana", "bo")["known"] == ["cricket"]
    assert table.view()["tests"][0]["aids"] == ["cricket"]


def test_an_attempt_without_gear_does_not_prove_that_the_gear_is_held():
    table = game(walk(CLUE), hands="closed", ana={"missions": "safe"})
    assert "attempt safe bare" in legal(table)
    no_gear_exists = game(walk(ALIEN, 6), hands="closed", ana={"missions": "brawl"})
    assert legal(no_gear_exists) == ["attempt brawl", "pass"]


def test_marks_are_public_but_not_their_route_until_it_is_finished():
    table = game(walk(CLUE), hands="closed", ana={"missions": "errand"}, bo={"square": 12})
    assert (agent(table, "ana")["marks"], agent(table, "ana")["routes"]) == ([CLUE], {})
    assert agent(table, "ana", "ana")["routes"] == {"errand": [CLUE]}
    play(table, f"pass; {walk(1)}; pass; roll [6 1]")
    events = referee_of(table).play("step sum", None).events
    assert [str(event.seen_by(None)) for event in events[1:4]] == [
        "ana marks square 8 for a mission.",
        'ana shows the card "errand".',
        'ana completes the mission "errand".',
    ]


def test_a_guess_explains_the_marks_with_routes_that_the_guesser_cannot_place():
    table = game(walk(CLUE), hands="closed", ana={"missions": "errand"}, bo={"missions": "tour"})
    imagined = guesses(table, "bo")
    assert {route for city in imagined for route in city.marks} == {"errand", "detour"}
    assert all(city.marks_of("ana") == [CLUE] for city in imagined)


def test_a_guess_never_explains_a_mark_with_a_visit_to_one_square():
    edition = changed("missions.far1", {"route": [CLUE]})
    table = game(walk(CLUE), hands="closed", setup={"edition": edition}, ana={"missions": "errand"})
    for city in guesses(table, "bo"):
        assert set(city.marks) < {"errand", "detour", "tour"}


def test_a_guess_has_no_route_that_the_marks_would_have_finished():
    ana, bo = {"missions": "tour errand"}, {"square": 12}
    table = game(
        f"{walk(CLUE)}; pass; {walk(1)}; pass; {walk(1, 6)}", hands="closed", ana=ana, bo=bo
    )
    for city in guesses(table, "bo"):
        assert city.marks_of("ana") == [1, 1, 2]
        assert all(city.squares_left(route) for route in city.marks)


def test_a_guess_keeps_what_a_trader_has_seen():
    match = stored("trade; give blaster")
    assert {city.equipment["bo"] for city in guesses(match, "ana")} == {("blaster", "glasses")}
    assert len({city.equipment["bo"] for city in guesses(match, "cy")}) > 5


@pytest.mark.slow
@pytest.mark.parametrize("long_routes", [False, True])
def test_guesses_keep_every_mark_and_on_the_stand_in_explain_them_all(long_routes):
    random = Random(1)
    routes = {f"m{n}": {"route": random.sample(range(13), 6)} for n in range(24)}
    board = {square: {"kind": "mib"} for square in range(13)}
    edition = EDITION | {"board": board, "missions": routes, "gear": {}} if long_routes else None
    options, bot = {"hands": "closed"}, ludocore.bot("greedy", 1)
    table = ludocore.start("mib2", list(ROLES), seed=2, options=options, edition=edition)
    marks = strays = 0
    while not table.over and table.ply < 200:
        guess = table.imagine("ana", seed=table.ply)
        assert guess.view("ana") == table.view("ana")
        city = referee_of(guess).state
        for card, squares in city.marks.items():
            marks += len(squares)
            strays += len(set(squares) - set(city.edition.missions[card].route))
        table.play(bot.choose(table))
    assert marks > 100
    assert strays <= (marks / 10 if long_routes else 0)
