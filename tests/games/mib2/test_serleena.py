import pytest

from tests.games.mib2.positions import ALIEN, CLUE, EDITION, SPARE, K, agent, game, her, start, walk
from tests.games.notation import assert_refused, legal, play

IN_HER_WAY = {"square": 22}
SPY = {"equipment": "neuralyzer"}


def alert(table):
    return table.view()["alert"]


@pytest.mark.parametrize(("clues", "after"), [(4, (5, 0)), (5, (0, 1))])
def test_six_of_her_clues_become_a_piece(clues, after):
    serleena = her(game(walk(ALIEN, 1), serleena={"clues": clues}))
    assert (serleena["clues"], serleena["pieces"]) == after


@pytest.mark.parametrize(
    ("bo", "cy", "die", "beaten"),
    [
        ("", None, 6, True),
        ("", None, 5, False),
        ("blaster", None, 5, True),
        ("blaster cricket", None, 4, False),
        ("", "", 5, True),
        ("", "", 4, False),
        ("blaster", "blaster", 3, True),
        ("blaster", "blaster", 2, False),
    ],
)
def test_those_she_lands_on_fight_nine_together_each_with_one_weapon(bo, cy, die, beaten):
    bo = IN_HER_WAY | {"equipment": bo}
    cy = {} if cy is None else IN_HER_WAY | {"equipment": cy}
    table = game(f"roll [1 2 {die}]", players=3, bo=bo, cy=cy)
    assert (her(table)["down"], alert(table)) == (beaten, not beaten)
    assert agent(table, "bo")["down"] is not beaten
    assert agent(table, "cy")["down"] is (bool(cy) and not beaten)
    assert (table.to_move, legal(table)) == ("ana", ["step white", "step sum"])


def test_she_attacks_nobody_whom_she_passes_who_lies_down_or_who_walks_into_her():
    assert game("roll [1 3]", bo=IN_HER_WAY).view()["tests"] == []
    assert game("roll [1 2]", bo=IN_HER_WAY | {"down": True}).view()["tests"] == []
    assert game("roll [3 2]; step white", ana={"square": 19}).view()["tests"] == []


def test_beaten_she_skips_one_move_and_the_alert_level_stays():
    table = game("roll [1 2 6]; step white; pass; roll [1 3]", alert=3, bo=IN_HER_WAY)
    assert (her(table)["square"], her(table)["down"], alert(table)) == (22, False, 3)
    assert table.view()["tests"] == []
    assert her(play(table, "step white; pass; roll [1 4]"))["square"] == 26


def test_a_loser_misses_a_turn_without_dice_and_gets_up_on_playing_again():
    table = game("roll [1 2 1]; step white; pass", players=3, bo=IN_HER_WAY)
    assert (table.to_move, her(table)["square"], agent(table, "bo")["down"]) == ("cy", 22, True)
    play(table, f"{walk(CLUE)}; pass; {walk(3)}")
    assert (table.to_move, agent(table, "bo")["down"]) == ("bo", False)


def test_the_active_loser_loses_only_this_turn_with_its_double():
    table = game("roll [2 2 1]", ana=IN_HER_WAY)
    assert (table.to_move, agent(table, "ana")["square"]) == ("bo", 22)
    assert agent(table, "ana")["down"]
    play(table, f"{walk(CLUE)}; pass")
    assert (table.to_move, agent(table, "ana")["down"]) == ("ana", False)


def test_when_all_are_knocked_down_the_active_player_is_the_first_to_play_again():
    table = game("roll [1 2 1]", ana=IN_HER_WAY, bo=IN_HER_WAY)
    assert (table.to_move, alert(table), agent(table, "bo")["down"]) == ("ana", 1, True)


@pytest.mark.parametrize("moves", ["", "roll [1 2]", walk(CLUE)])
@pytest.mark.parametrize("holder", ["ana", "bo"])
def test_a_neuralyzer_calms_the_public_at_any_time_and_changes_nothing_else(moves, holder):
    table = game(moves, alert=4, **{holder: SPY})
    assert "neuralyze public" in legal(table, holder)
    before = [move for move in legal(table) if move != "neuralyze public"]
    table.play("neuralyze public", player=holder)
    assert (alert(table), agent(table, holder)["equipment"]) == (1, [])
    assert (table.to_move, legal(table)) == ("ana", before)


def test_calming_needs_a_neuralyzer_and_level_two():
    assert legal(game(alert=2, bo=SPY), "bo") == ["neuralyze public"]
    assert_refused(game(alert=1, bo=SPY), "neuralyze public", "lowers it only from 2 or more", "bo")
    assert_refused(game(alert=2), "neuralyze public", "no neuralyzer", "bo")


@pytest.mark.parametrize("moves", ["trade", "neuralyze steal", "neuralyze steal; pass"])
def test_nobody_calms_the_public_in_the_middle_of_a_deal(moves):
    ana, bo = {"equipment": "neuralyzer neuralyzer"}, {"equipment": "neuralyzer glasses"}
    table = game(f"{walk(K)}; {moves}", players=3, alert=3, ana=ana, bo=bo, cy=SPY)
    for player in table.players:
        assert_refused(table, "neuralyze public", "finished their trade", player)


def on_the_brink(hands="open", alert=5, **more):
    """It is bo's turn, and his coloured 2 takes Serleena to di."""
    agents = {"ana": SPY, "bo": SPY, "cy": {"equipment": "key"}, "di": {"square": 24}} | more
    return game(f"{walk(CLUE)}; pass", players=4, hands=hands, alert=alert, **agents)


@pytest.mark.parametrize(
    ("hands", "order"), [("open", ["bo", "ana"]), ("closed", ["bo", "cy", "ana"])]
)
def test_before_a_fight_at_level_five_holders_are_asked_from_the_active_player(hands, order):
    table, asked = play(on_the_brink(hands), "roll [1 2]"), []
    for _ in order[1:]:
        asked.append(table.to_move)
        table.play("pass")
    assert [*asked, table.to_move] == order
    assert legal(table) == ["neuralyze public", "pass"]
    table.play("pass [1]")
    assert (table.result.winners, her(table)["won_by"], alert(table)) == ([], "alert", 6)
    assert table.ending == {
        "headline": "Serleena wins",
        "explanation": "The alert level reached 6: the public panics, and every player loses.",
    }


@pytest.mark.parametrize("holder", ["bo", "ana"])
def test_once_anyone_has_calmed_the_public_the_fight_is_on(holder):
    table = play(on_the_brink(), f"roll [1 2]; {holder}: neuralyze public [1]")
    assert (alert(table), agent(table, "di")["down"]) == (2, True)
    assert (table.to_move, table.view()["step"]) == ("bo", "move")


def test_nobody_is_asked_below_level_five_or_without_a_holder():
    assert alert(play(on_the_brink(alert=4), "roll [1 2 1]")) == 5
    assert play(on_the_brink(ana={}, bo={}), "roll [1 2 1]").over


@pytest.mark.parametrize("moves", [walk(ALIEN, 1), f"{walk(CLUE)}; attempt safe [1]"])
def test_her_sixth_piece_beats_everybody(moves):
    ana = {"missions": "safe", "pieces": 5}
    assert not game(moves, ana=ana, serleena={"pieces": 4, "clues": 5}).over
    table = game(moves, ana=ana, serleena={"pieces": 5, "clues": 5})
    assert (table.result.winners, table.result.scores) == ([], {"ana": 5, "bo": 0})
    assert (her(table)["pieces"], her(table)["won_by"]) == (6, "pieces")
    why = "Serleena completed her puzzle of 6 pieces first, so every player loses."
    assert table.ending == {"headline": "Serleena wins", "explanation": why}
    assert why in str(table)


def test_the_edition_says_where_she_starts_and_how_many_pieces_she_needs():
    edition = EDITION | {"serleena_start": 12, "serleena_pieces": 2}
    assert her(start(["ana", "bo"], [*SPARE[:4], 6, 6, 1, 1], edition=edition))["square"] == 12
    given = {"moves": walk(ALIEN, 1), "setup": {"edition": edition}}
    assert "1 of 2 pieces" in game(serleena={"clues": 5}, **given).text()
    assert "of 2 pieces" in game(serleena={"pieces": 1, "clues": 5}, **given).ending["explanation"]
