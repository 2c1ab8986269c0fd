import pytest

import ludocore
from ludocore.engine.position import referee_of
from tests.games.attacktix.positions import at, piece, refereed, standing, start
from tests.games.notation import assert_refused, play

# A single flag is at (18, 18), and a figure's base touches it at 1.25.
RUNNER = "a1 courier 18 12; a2 ranger 4 4; b1 ranger 4 30"
HAULER = "a1 colossus 18 12; a2 ranger 4 4; b1 ranger 4 30"
TAKE = "move a1 18 16.65"


def places(kind, **settings):
    pieces = start(**settings).view()["pieces"].values()
    return sorted((p["x"], p["y"]) for p in pieces if p["kind"] == kind)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("flags", range(1, 6))
def test_each_flag_has_a_case_and_the_table_looks_the_same_from_opposite_seats(players, flags):
    cases = places("case", players=players, flags=flags)
    assert (len(cases), places("flag", players=players, flags=flags)) == (flags, cases)
    assert sorted((round(36 - x, 2), round(36 - y, 2)) for x, y in cases) == cases
    if players == 4:
        assert sorted((y, x) for x, y in cases) == cases


def test_a_figure_that_ends_its_move_touching_a_flag_takes_it():
    for move in ("move a1 18 16.64", "move a1 18 16.7 18 16.4"):
        assert piece(refereed(RUNNER, move, flags=1), "a1")["carries"] is None
    table = refereed(RUNNER, f"{TAKE}; end; end; move a1 18 10", flags=1)
    assert (piece(table, "a1")["carries"], at(table, "flag1")) == ("flag1", (18, 10))


def test_with_an_option_a_figure_takes_a_flag_that_it_touches_in_passing():
    def carries(pieces, move, **options):
        return piece(refereed(pieces, move, flags=1, **options), "a1")["carries"]

    assert carries(RUNNER, "move a1 18 16.65 18 12", flag_in_passing=True) == "flag1"
    assert carries(RUNNER, "move a1 18 16.64 18 12", flag_in_passing=True) is None
    brush = "move a1 18 16.4 19.3 16.4 19.3 19.5"
    assert (carries(RUNNER, brush), carries(RUNNER, brush, flag_in_passing=True)) == (None, "flag1")
    hauled = {"flag_in_passing": True, "flag_base": True}
    assert carries(HAULER, "move a1 18 16.65 18 16.3", **hauled) is None
    assert carries(HAULER, TAKE, **hauled) == "flag1"


def test_a_flag_taken_in_passing_can_be_home_in_the_same_move_and_a_bot_sees_that(edited):
    fast = edited("speed = 14", "speed = 30")
    table = refereed(RUNNER, flags=1, flag_in_passing=True, edition=fast)
    table.play(ludocore.bot("greedy", 1).choose(table))
    assert table.result.scores == {"ana": 1, "bo": 0}


def test_a_figure_carries_one_flag_at_a_time():
    there = (
        "move a1 11.5 16.7; end; end; move a1 11.5 12 18 12; end; end; move a1 24.5 12 24.5 16.7"
    )
    table = refereed("a1 courier 11.5 12; b1 ranger 4 30", there, flags=2)
    assert (piece(table, "a1")["carries"], piece(table, "flag2")["carrier"]) == ("flag1", None)


@pytest.mark.parametrize("fallen", ["a1", "flag1", "a1 flag1", "flag1 a1"])
def test_a_flag_returns_when_it_or_its_carrier_is_knocked_down(fallen):
    table = refereed(RUNNER, f"{TAKE}; end; end; move a1 18 10; end", flags=1)
    play(table, f"attack b1 a1 [{fallen}]")
    flag = piece(table, "flag1")
    assert (at(table, "flag1"), flag["level"], flag["carrier"]) == ((18, 18), 2, None)
    assert ("a1" in standing(table)) == (fallen == "flag1")


def test_a_flag_in_its_hole_cannot_fall_and_an_empty_hole_stays_free():
    assert_refused(refereed(RUNNER, flags=1), "attack a2 flag1 [flag1]", 'cannot be "flag1"')
    table = refereed(RUNNER, f"{TAKE}; end; end", flags=1)
    assert_refused(table, "move a1 18 18", "hole of flag 1 must stay free")
    play(table, "move a1 18 19.5")


def test_a_figure_with_no_clip_cannot_take_a_flag():
    assert piece(refereed(HAULER, TAKE, flags=1), "a1")["carries"] is None


def test_with_a_base_it_can_and_must_then_haul_it():
    table = refereed(HAULER, f"{TAKE}; end; end", flags=1, flag_base=True)
    assert (piece(table, "a1")["carries"], at(table, "flag1")) == ("flag1", (18, 18))
    assert_refused(table, "move a1 18 12", 'must "haul" it')
    assert_refused(table, "haul a1 flag1 18 12 drop 0", "may move 5, half its speed")
    assert_refused(table, "haul a1 flag1 18 14.5 drop 270", "cannot be set down")
    play(table, "haul a1 flag1 19 16.65 drop 0")
    assert at(table, "flag1") == (20.3, 16.65)


@pytest.mark.parametrize(
    ("result", "carrier"),
    [
        ("[none]", "a1"),
        ("[flag1]", None),
        ("[a1=18/16.5/0]", None),
        ("[none]; slide flag1 18 19", None),
    ],
)
def test_an_attack_that_parts_a_figure_from_its_flag_sends_it_back(result, carrier):
    table = refereed(HAULER, f"{TAKE}; end; attack b1 a1 {result}", flags=1, flag_base=True)
    assert (piece(table, "flag1")["carrier"], at(table, "flag1")) == (carrier, (18, 18))


def test_one_flag_in_the_own_zone_wins():
    table = refereed(RUNNER, f"{TAKE}; end; end; move a1 18 6; end; end", flags=1)
    assert not play(table.copy(), "move a1 18 2.01").over
    assert not play(table.copy(), "move a1 18 1 18 3").over
    result = play(table, "move a1 18 2").result
    assert (result.winners, result.scores) == (["ana"], {"ana": 1, "bo": 0})


def test_the_zone_of_an_opponent_is_not_home():
    moves = f"{TAKE}; end; end; move a1 18 26; end; end; move a1 18 35"
    assert not refereed(RUNNER, moves, flags=1).over


def fetch(table, figure):
    """A courier before the stairs takes that case's flag, and brings it home over three turns."""
    x, y = at(table, figure)
    for step in (16.7, 6, 1):
        if table.view()["team"] != figure[0]:
            table.play("end")
        table.play(f"move {figure} {x} {step if y < 18 else 36 - step}")
        if not table.over:
            table.play("end")
    return table


ROW = "a1 courier 7.5 12; a2 courier 18 12; b1 courier 28.5 24; b2 courier 18 24"


def test_each_of_several_flags_scores_one_until_the_leader_cannot_be_caught():
    table = fetch(refereed(ROW, flags=3), "a1")
    assert (table.view()["scores"], table.over) == ({"ana": 1, "bo": 0}, False)
    assert "flag1" not in standing(table)
    result = fetch(table, "a2").result
    assert (result.winners, result.scores) == (["ana"], {"ana": 2, "bo": 0})


def test_a_race_scores_three_two_one_and_a_tie_is_shared():
    table = fetch(fetch(refereed(ROW, flags=3, flag_points="race"), "a1"), "b1")
    assert (table.view()["scores"], table.over) == ({"ana": 3, "bo": 2}, False)
    result = fetch(table, "b2").result
    assert (result.winners, result.scores) == (["ana", "bo"], {"ana": 3, "bo": 3})


def test_the_last_player_standing_wins_whatever_the_flags():
    table = fetch(refereed(f"{ROW}; b3 ranger 3 30", flags=3), "a1")
    assert play(table, "attack b3 a1 [a1 a2]").result.winners == ["bo"]


@pytest.mark.parametrize(
    ("moves", "ending"),
    [("attack b3 a1 [a1 a2]", "last standing"), ("end", "round limit"), (None, "flags")],
)
def test_the_game_says_how_it_was_decided(moves, ending):
    rounds = 3 if moves else 60
    table = fetch(refereed(f"{ROW}; b3 ranger 3 30", flags=3, rounds=rounds), "a1")
    table = play(table, moves) if moves else fetch(table, "a2")
    assert table.over
    assert ludocore.games()["attacktix"].ending(referee_of(table).state) == ending


def test_after_the_last_round_flag_points_count_before_cost():
    table = fetch(refereed(f"{ROW}; b3 gyro 3 30", flags=3, rounds=3), "a1")
    assert play(table, "end").result.winners == ["ana"]
