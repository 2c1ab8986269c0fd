"""Stored matches in which several players act at once."""

import pytest

import ludocore
from ludocore.records.csv import log_as_csv
from tests.auction import Auction
from tests.matches.playing import THREE, auction, duel, exported, findings, loaded, refused
from tests.records.forged_logs import lines_of


def bid(match, *players, **settings):
    for player in players:
        match.play("bid one", player=player, **settings)


def test_a_match_waits_for_everybody_who_has_not_moved(place):
    with ludocore.open(place) as library:
        match = auction(library=library)
        bid(match, "bo")
        assert (match.to_act, match.as_dict()["to_act"]) == (["ana", "cy"], ["ana", "cy"])
        assert [entry["to_act"] for entry in match.log()] == [THREE, ["ana", "cy"]]
        assert match.as_dict(ply=0)["to_act"] == THREE
        bid(match, None)
        assert match.to_act == ["cy"]


def test_the_moves_of_others_in_a_round_do_not_make_a_version_stale():
    match = auction()
    bid(match, "cy", "ana", "bo", expected_version=1)
    for player in THREE:
        match.play("tidy some", player=player, expected_version=4)
    assert match.version == 7


@pytest.mark.parametrize(
    "between",
    [
        lambda match: (bid(match, "bo"), match.undo()),
        lambda match: bid(match, *THREE),
        lambda match: bid(match, "ana"),
    ],
    ids=["an undo", "the end of the round", "the player's own move"],
)
def test_anything_else_makes_a_version_stale(between):
    between(match := auction())
    with refused("conflict"):
        match.play("tidy all", player="ana", expected_version=1)


def test_a_version_is_strict_without_a_name_outside_a_round_and_from_the_future():
    bid(match := auction(), "bo")
    for player, version in ((None, 1), ("ana", 3), ("ana", 0)):
        with refused("conflict"):
            bid(match, player, expected_version=version)
    (other := duel()).play("shout", player="bo")
    with refused("conflict"):
        other.play("show c1", player="ana", expected_version=1)


def test_nothing_that_another_player_reads_depends_on_a_held_move():
    def seen_after(move):
        library = ludocore.open()
        match = auction(library=library, undo="fair", seed=1)
        match.play(move, player="ana")
        match.undo(player="bo")
        seen = [match.pending_undo, match.as_dict("bo")["view"], match.text("bo"), match.scores]
        with pytest.raises(ludocore.IllegalMove) as refusal:
            match.play("bid four", player="bo")
        fork = match.fork()
        match.undo()
        match.redo()
        entries = [*match.log("bo"), *match.log(), *fork.log("bo")[1:], *library.follow()]
        entries = [e | {"hash": "", "time": ""} for e in entries if e["type"] != "started"]
        shown = [[e[key] for key in ("move", "text", "events", "outcomes")] for e in entries]
        return seen, str(refusal.value), shown, log_as_csv(entries[:6])

    assert seen_after("bid one") == seen_after("bid three")


def test_a_player_reads_their_own_held_move_and_everybody_reads_it_once_revealed():
    match = auction()
    match.play("bid three", player="ana")
    assert [match.log(reader)[-1]["move"] for reader in ("ana", "bo")] == ["bid three", "(sealed)"]
    bid(match, "bo", "cy")
    assert 'ana chose "bid three"' in match.log()[-1]["text"]


def test_a_held_move_is_withdrawn_freely_but_a_revealed_round_needs_consent():
    match = auction(undo="fair")
    bid(match, "ana")
    assert match.undo(player="ana") is True
    bid(match, *THREE)
    assert match.undo(player="cy") is False


def test_a_turn_is_the_whole_round():
    match = auction()
    bid(match, *THREE)
    match.play("tidy some", player="bo")
    match.play("tidy all", player="cy")
    match.undo(turn=True)
    assert (match.ply, match.to_act) == (3, THREE)
    match.undo(turn=True, player="bo")
    assert match.ply == 0


@pytest.mark.parametrize("format", ["jsonl", "ludo"])
def test_a_match_is_exported_and_continued_in_the_middle_of_a_round(format):
    match = auction()
    match.play("bid three", player="cy")
    assert b"whoever reads this file knows its secrets" in exported(match, format)
    again = loaded(exported(match, format))
    bid(again, "bo", "ana")
    assert (again.scores, again.audit().ok) == ({"ana": 1, "bo": 1, "cy": 3}, True)


def test_a_reopened_match_gives_the_information_states_of_a_position():
    match, position = auction(), ludocore.start(Auction, THREE)
    for game in (match, position):
        bid(game, "cy", "ana")
    match.undo()
    match.redo()
    again = loaded(exported(match)).at(2)
    for player in THREE:
        assert again.information_state(player) == position.information_state(player)


def test_an_audit_finds_a_held_move_that_was_changed_or_left_unmasked():
    match = auction()
    bid(match, *THREE)
    lines = lines_of(match)
    lines[1]["entry"]["move"] = lines[1]["entry"]["events"][0]["move"] = "bid two"
    assert findings(lines) == [("rules", 4)]
    lines = lines_of(match)
    del lines[1]["entry"]["private"]
    assert findings(lines) == [("rules", 2)]
