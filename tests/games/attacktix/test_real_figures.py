"""An edition with real names, classes, a figure with no attack, Recover and Attackback."""

import pytest
from msgspec.structs import replace

import ludocore
from ludocore.engine.position import referee_of
from ludocore.testing import check_game
from tests.games.attacktix.positions import (
    REAL,
    assert_lawful,
    at,
    piece,
    real,
    refereed,
    standing,
    start,
)
from tests.games.notation import assert_refused, legal, play

TROOPERS = ["trooper", "trooper"]
GRIEVOUS = ["Général Grievous", "trooper", "boba"]
SHOOT = "attack a1 b1 [b1 1]"


@pytest.mark.parametrize(
    ("typed", "key", "name"),
    [
        ("r2-q5", "R2-Q5", "R2-Q5"),
        ("GENERAL grievous", "Général Grievous", "Général Grievous"),
        ("clone trooper #12", "trooper", "Clone Trooper #12"),
        ("YODA", "yoda", "Yoda"),
    ],
)
def test_a_figure_is_deployed_and_moved_by_its_name(typed, key, name):
    table = real([typed], ["boba"], f"move {typed} 10 5")
    assert (piece(table, "a1")["figure"], at(table, "a1")) == (key, (10, 5))
    assert f"a1  {name} " in table.text()


def test_a_name_that_two_figures_share_is_accepted_if_it_can_mean_only_one_move():
    table = real(["Boba Fett"], ["Boba Fett", *TROOPERS])
    assert_refused(table, "attack boba fett clone trooper #12", "may mean .*b2.*b3")
    assert "b1" not in standing(play(table, "attack boba fett boba fett [b1 26]"))


def test_a_match_with_real_figures_is_stored_exported_and_audited(tmp_path):
    library = ludocore.open()
    match = library.new("attacktix", ["ana", "bo"], edition=REAL, options={"powers": True})
    play(match, "deploy general grievous 10 1; deploy R2-Q5 14 1; ready; deploy boba 10 35; ready")
    play(match, "end; attack b1 a1 [a1 1]; move r2-q5 14 5; pass")
    assert match.audit().ok
    for name in ("match.ludo", "match.jsonl"):
        match.export(tmp_path / name)
        assert ludocore.open().load(tmp_path / name).view() == match.view()


def test_new_fields_are_stored_only_when_they_are_used():
    def first(**settings):
        return ludocore.open().new("attacktix", ["ana", "bo"], **settings).log()[0]

    assert not {"flyer_limit", "flag_in_passing"} & set(first()["options"])
    assert not {"name", "classes", "power_class"} & set(first()["edition"]["figures"]["ranger"])
    assert first(options={"flyer_limit": False})["options"]["flyer_limit"] is False


def test_an_edition_reports_every_problem_with_its_path():
    edition = referee_of(start(edition=REAL)).state.edition
    droid = replace(edition.figures["R2-Q5"], body="giant", flies=True, power="attack")
    broken = replace(edition, figures={"R2-Q5": droid}, bodies={}, flag=edition.scenery["rock"])
    assert [path for path, _ in broken.problems()] == [
        *(("figures", "R2-Q5", key) for key in ("body", "flies", "power")),
        ("flag", "shape"),
        ("flag", "grams"),
        ("case", "holes"),
    ]
    assert list(edition.problems()) == []


def test_a_figure_with_no_attack_can_only_fire_a_cannon():
    table = refereed("a1 R2-Q5 18 16.3; b1 boba 18 20", edition=REAL, cannons=1)
    for move in ("attack a1 b1", "attack a1 aim 90 0"):
        assert_refused(table, move, "R2-Q5 a1 has no attack of its own")
    assert {move.split()[0] for move in legal(table)} == {"move", "fire", "end"}
    assert (table.view()["may_attack"], table.view()["gunners"]) == ([], {"a1": ["cannon1"]})


def test_recover_stands_a_figure_up_where_it_fell():
    table = real(TROOPERS, ["R2-Q5"], f"end; move b1 10 30; end; {SHOOT}")
    assert (table.over, legal(table)) == (False, ["recover b1", "pass"])
    assert_refused(table, "return b1 10 35", "stands up where it fell")
    assert_refused(table, "recover a1", "Only R2-Q5 b1 may stand up")
    play(table, "recover b1")
    assert (at(table, "b1"), table.to_move, table.view()["attacks_left"]) == ((10, 30), "ana", 1)


def test_a_figure_recovers_beside_a_piece_that_slid_into_its_place():
    table = real(TROOPERS, ["R2-Q5", "boba"], "attack a1 b1 [b1 b2=10/35/0 1]; recover b1")
    assert at(table, "b1") == pytest.approx((10, 35), abs=1.6)
    assert_lawful(table.view())


@pytest.mark.parametrize(("ally", "to_move"), [("trooper", "bo"), ("boba", "ana")])
def test_a_power_that_names_a_class_needs_such_a_figure_standing(ally, to_move):
    assert real(TROOPERS, ["Obi-Wan Kenobi", ally], SHOOT).to_move == to_move


def test_a_power_lapses_if_the_figure_that_it_needs_falls_first():
    team = ["Général Grievous", "Obi-Wan Kenobi", "trooper"]
    table = real(TROOPERS, team, "attack a1 b1 [b1 b2 1 1]; attack b3 a1 [b3]")
    assert legal(table) == ["pass"]
    assert_refused(table, "recover b2", "needs a standing figure of the class Trooper")


def test_a_recall_that_names_a_class_returns_only_such_a_figure():
    team = ["yoda", "boba", "trooper", "R2-Q5"]
    assert real(TROOPERS, team, "attack a1 b1 [b1 b2 1 26]").to_move == "ana"
    table = real(TROOPERS, team, "attack a1 b1 [b1 b2 b3 1 26 26]")
    assert table.view()["may_return"] == ["b3"]
    assert_refused(table, "return b2 20 35", "only a figure of the class Trooper")
    assert "b3" in standing(play(table, "return b3 18 35"))


def test_attackback_lets_any_one_figure_move_and_attack():
    table = real(TROOPERS, GRIEVOUS, f"move a2 14 2; {SHOOT}")
    assert (table.to_move, table.view()["may_move"]) == ("bo", ["b2", "b3"])
    assert_refused(table, "attack b1 a1", "is Attackback")
    assert_refused(table, "move a1 10 2", "is not your figure")
    assert_refused(table, "move b3 18 27", "may move 7")
    play(table, "move b3 18 28")
    assert_refused(table, "move b3 18 27", "has moved already")
    assert_refused(table, "attack b2 a1", "you have chosen Boba Fett b3")
    view = play(table, "attack b3 a1 [none]").view()
    assert (table.to_move, view["moved"], view["attacked"]) == ("ana", ["a2"], ["a1"])
    play(table, "attack a2 b2 [none]; end; move b3 18 21; attack b3 a1 [none]")


@pytest.mark.parametrize("moves", ["pass", "move b2 14 30; pass", "attack b2 a1 [none]"])
def test_any_part_of_an_attackback_may_be_left_out(moves):
    table = real(TROOPERS, GRIEVOUS, f"{SHOOT}; {moves}")
    assert (table.to_move, table.view()["step"], table.view()["attackback"]) == (
        "ana",
        "attack",
        None,
    )


def test_an_attackback_needs_a_standing_figure_of_its_class():
    assert real(TROOPERS, ["Général Grievous"], SHOOT).result.winners == ["ana"]
    assert real(TROOPERS, ["trooper", "boba"], SHOOT).to_move == "ana"
    table = real(TROOPERS, [*TROOPERS, "boba"], SHOOT)
    assert_refused(table, "move b3 18 30", "Boba Fett b3 is not of that class")


def test_an_attackback_sets_off_powers_in_its_turn():
    table = real(TROOPERS, GRIEVOUS, f"{SHOOT}; attack b2 a1 [a1 1]")
    assert (table.to_move, table.view()["powers"]) == ("ana", ["a1"])
    play(table, "move a2 14 5; attack a2 b2 [none]")
    assert (table.to_move, table.view()["may_attack"]) == ("ana", ["a2"])


GUNNERS = "a1 boba 18 16.3; b1 trooper 4 30; b2 trooper 18 19.7"
FIRST_MISSILE = "fire a1 cannon1 135 level [b1 1]"
CANNON = {"edition": REAL, "powers": True, "cannons": 1, "mobile_cannons": True}


def test_an_attackback_fires_both_missiles_and_leaves_the_attacker_its_second():
    table = refereed(GUNNERS, f"{FIRST_MISSILE}; fire b2 cannon1 0 low [none]", **CANNON)
    assert table.view()["second_missile"] == ["b2", "cannon1"]
    assert_refused(table, "move b2 18 22", "after you have attacked")
    assert_refused(table, "attack b2 a1", "has attacked already")
    play(table, "fire b2 cannon1 0 low [none]")
    assert (table.to_move, table.view()["second_missile"]) == ("ana", ["a1", "cannon1"])


def test_an_attackback_ends_when_its_cannon_falls():
    table = refereed(GUNNERS, f"{FIRST_MISSILE}; fire b2 cannon1 0 low [cannon1]", **CANNON)
    assert (table.to_move, table.view()["second_missile"]) == ("ana", None)


def test_a_cannon_that_is_hauled_away_has_no_second_missile_for_its_gunner():
    table = refereed(GUNNERS, f"{FIRST_MISSILE}; haul b2 cannon1 18 22 drop 90; pass", **CANNON)
    assert_refused(table, "fire a1 cannon1 90 level", "has attacked already")


def test_an_attackback_can_be_played_after_the_last_enemy_has_fallen():
    table = refereed(GUNNERS, "fire a1 cannon1 135 level [a1 b1 1]", **CANNON)
    for offer in table.offers():
        table.copy().play(offer["move"])
    assert play(table, "pass").result.winners == ["bo"]


@pytest.mark.parametrize("bot", ["greedy", "expert@50"])
def test_a_bot_uses_recover_and_attackback(bot):
    table = real(TROOPERS, ["R2-Q5", "boba"], SHOOT, chance="auto")
    assert str(ludocore.bot(bot, 1).choose(table)) == "recover b1"
    table = refereed(
        "a1 boba 18 10; b1 trooper 4 30; b2 trooper 18 22", SHOOT, **CANNON | {"cannons": 0}
    )
    moves = []
    while table.to_move == "bo":
        moves.append(str(ludocore.bot(bot, 1).choose(table)))
        table.play(moves[-1] + " [none]" * moves[-1].startswith("attack"))
    assert moves[-1] == "attack b2 a1"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {"cannons": 2, "mobile_cannons": True, "scenery": 2, "flyer_limit": False}),
        (3, {"table": "square", "flags": 2, "flag_base": True, "flag_in_passing": True}),
    ],
    ids=str,
)
def test_real_figures_conform(players, options):
    options = options | {"powers": True, "rounds": 6, "points": 50}
    report = check_game(
        "attacktix", games=1, players=players, options=options, edition=REAL, tries=10
    )
    assert min(report.moves_accepted, report.moves_refused) > 0
