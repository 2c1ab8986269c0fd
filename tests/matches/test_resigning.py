"""Resigning and adjudicating, and what undo, forks, scripts and audits make of them."""

import io
from typing import Literal

import pytest

import ludocore
from ludocore.engine import Game, Goal, Move, Secret, State
from tests.duel import Duel
from tests.matches.playing import (
    THREE,
    TWO,
    auction,
    duel,
    exported,
    findings,
    kinds,
    loaded,
    refused,
)
from tests.records.forged_logs import lines_of


def outcome(match):
    return match.result.winners, match.result.reason


def movers(match):
    return [entry["player"] for entry in match.log() if entry["type"] == "moved"]


@pytest.mark.parametrize(("player", "winner"), [("ana", "bo"), ("BO", "ana")])
def test_the_last_side_wins_whoever_is_to_move(library, player, winner):
    match = duel(library=library)
    match.resign(player)
    assert (outcome(match), match.to_act, match.ply) == (([winner], "resigned"), [], 1)
    entry = match.log()[-1]
    assert (entry["type"], entry["player"]) == ("resigned", player.lower())
    assert "secret" in entry
    assert match.as_dict()["payoffs"] == {winner: 1, player.lower(): -1}
    assert match.audit().ok


def test_a_refused_resignation_changes_nothing():
    match = duel(THREE)
    match.resign("cy")
    for code, player, version in (
        ("resigned", "cy", 2),
        ("not_found", "di", 2),
        ("conflict", "bo", 1),
    ):
        with refused(code):
            match.resign(player, expected_version=version)
    with refused("not_found"):
        match.resign(None)
    assert match.version == 2
    match.abandon()
    with refused("match_over"):
        match.resign("ana")
    assert match.result.reason == "abandoned"


def test_a_bot_plays_a_resigned_seat_whenever_the_game_waits_for_it():
    match = duel(THREE)
    match.resign("bo")
    assert (match.to_act, match.as_dict()["bots"], movers(match)) == (["ana"], {"bo": "greedy"}, [])
    match.play("show c1")
    assert (match.to_act, set(movers(match))) == (["cy"], {"ana", "bo"})
    assert match.as_dict()["resigned"] == ["bo"]
    match.undo()
    assert match.legal_moves("bo") == match.offers("bo") == [] != match.legal_moves("cy")
    with refused("resigned"):
        match.play("shout", player="bo")
    assert match.audit().ok


def test_a_resigned_seat_cannot_win_with_the_best_score():
    script = 'game = "auction"\nplayers = ["ana", "bo", "cy"]\n---\nana: ludocore.resign\n'
    lot = "ana: bid three\nbo: bid two\ncy: bid one\n" + "tidy all\n" * 3
    match = loaded((script + lot * 2).encode())
    assert (match.scores["ana"], outcome(match)) == (6, (["bo"], "finished"))


def test_a_seat_that_a_script_left_waiting_is_played_at_the_next_command():
    library = ludocore.open()
    match = auction(library=library)
    lines = (
        b"ana: ludocore.resign\nana: bid one\nbo: bid one\ncy: bid one\nbo: tidy all\ncy: tidy all"
    )
    library.load(io.BytesIO(lines), into=match.id)
    assert match.to_act == ["ana"]
    match.play("bid two", player="bo")
    assert match.to_act == ["cy"]


def test_a_resignation_in_a_sealed_round_keeps_the_moves_that_are_held():
    match = auction()
    match.play("bid three", player="ana")
    match.play("bid two", player="bo")
    match.resign("ana")
    assert match.to_act == ["cy"]
    match.play("bid one", player="cy")
    assert (match.scores, match.to_act) == ({"ana": 3, "bo": 2, "cy": 1}, ["bo", "cy"])
    assert match.audit().ok


def test_with_manual_chance_the_seat_is_played_at_the_table():
    match = duel(THREE, options={"chance": "manual"})
    match.resign("ana")
    assert (match.to_act, match.as_dict()["bots"]) == (["ana"], {})
    match.play("show c1 [6]", player="ana")
    match.undo()
    assert kinds(match) == ["started", "resigned", "moved", "undone"]
    assert match.ply == 1


def test_a_game_that_cannot_imagine_still_gets_a_move_for_the_seat():
    class Hidden(State):
        code: Secret[int] = 0

    class Step(Move):
        notation = "step {way}"
        way: Literal["left", "right"]

        def play(self, turn):
            turn.pass_to()

    class Walk(Game):
        id, player_counts, state, moves, events = "walk", (3,), Hidden, (Step,), ()

    match = ludocore.open().new(Walk, THREE)
    match.resign("ana")
    assert (match.to_act, movers(match)) == (["bo"], ["ana"])


def test_a_team_plays_on_until_all_its_players_have_resigned():
    class Partners(Duel):
        goal = Goal(teams=2)

    match = ludocore.open().new(Partners, THREE)
    match.resign("cy")
    assert not match.over
    match.resign("ana")
    assert outcome(match) == (["bo"], "resigned")


def test_chance_in_a_games_own_dropping_out_is_audited_and_exported():
    class Forfeit(Duel):
        def after_resignation(self, turn):
            turn.warn(f"The fine is {turn.roll(1000)}.")

    match = ludocore.open().new(Forfeit, THREE)
    match.resign("cy")
    again = loaded(exported(match, "ludo"), [Forfeit])
    assert again.log()[-1]["text"] == match.log()[-1]["text"]
    assert match.audit().ok
    assert again.audit().ok


def test_undo_and_redo_step_over_the_moves_of_the_bot():
    match = duel(THREE)
    match.resign("bo")
    match.play("show c1")
    ply = match.ply
    assert ply > 2
    for settings in ({}, {"turn": True}):
        match.undo(**settings)
        assert (match.ply, match.to_act) == (1, ["ana"])
        match.redo()
        assert match.ply == ply
    with refused("nothing_to_undo", "only 2 moves"):
        match.undo(3)
    match.undo(2)
    assert (match.as_dict()["resigned"], match.as_dict()["bots"]) == ([], {})
    assert "bo's resignation" in match.log()[-1]["text"]
    assert match.audit().ok


@pytest.mark.parametrize("policy", ["fair", "never"])
def test_only_a_free_match_can_take_back_an_ending(policy):
    match = duel(undo=policy)
    match.resign("ana")
    for player in ("ana", None):
        with refused("not_allowed"):
            match.undo(player=player)
    free = duel()
    free.resign("ana")
    free.undo(player="ana")
    assert (free.over, free.as_dict()["secret_revealed"]) == (False, True)


def test_under_fair_a_resignation_is_taken_back_only_with_consent():
    match = duel(THREE, undo="fair")
    match.resign("cy")
    assert match.undo(player="cy") is False
    assert match.pending_undo["waiting"] == TWO
    assert [match.answer_undo(player, True) for player in TWO] == [False, True]
    assert match.as_dict()["resigned"] == []
    assert match.audit().ok


def test_a_resigned_player_is_not_asked_and_cannot_hold_up_an_undo():
    match = duel(THREE, undo="fair")
    match.play("show c1")
    match.undo(player="ana")
    match.resign("cy")
    assert match.pending_undo is None
    match.play("shout", player="bo")
    with refused("resigned"):
        match.undo(player="cy")
    assert match.undo(player="ana") is False
    assert match.pending_undo["waiting"] == ["bo"]
    with refused("resigned"):
        match.answer_undo("cy", False)
    assert match.answer_undo("bo", True)
    assert match.audit().ok


def test_a_fork_and_an_earlier_position_count_a_resignation_as_a_ply():
    match = duel(THREE)
    match.resign("ana")
    assert (match.at(1).to_act, match.as_dict(ply=0)["resigned"]) == (["ana"], [])
    assert match.fork(0).as_dict()["resigned"] == []
    fork = match.fork(1)
    assert (fork.as_dict()["resigned"], fork.to_act) == (["ana"], ["bo"])
    assert fork.audit().ok


@pytest.mark.parametrize("winners", [["bo"], [], TWO])
def test_the_owner_decides_the_result_and_says_why(winners):
    match = duel()
    match.adjudicate(iter(winners), ' ana was "late":\n# 2 [x] ')
    assert outcome(match) == (winners, "adjudicated")
    assert match.log()[-1]["reason"] == 'ana was "late": # 2 [x]'
    for copy in (loaded(exported(match)), loaded(exported(match, "ludo"))):
        assert outcome(copy) == outcome(match)
        assert copy.log()[-1]["reason"] == match.log()[-1]["reason"]
        assert copy.audit().ok


@pytest.mark.parametrize(
    ("winners", "reason", "code"),
    [
        ("bo", "late", "invalid_input"),
        (None, "late", "invalid_input"),
        (["di"], "late", "not_found"),
        (["cy"], "late", "invalid_input"),
        (["bo"], " ", "invalid_input"),
        (["bo"], None, "invalid_input"),
        (["bo"], "x" * 201, "invalid_input"),
        (["bo"], "\x1b[2J", "invalid_input"),
        (["bo"], "\ud800", "invalid_input"),
    ],
)
def test_a_bad_adjudication_is_refused(winners, reason, code):
    match = duel(THREE)
    match.resign("cy")
    with refused(code):
        match.adjudicate(winners, reason)
    assert (match.version, match.over) == (2, False)


def test_a_script_lists_the_moves_of_a_resigned_seat():
    match = duel(THREE)
    match.resign("ana")
    match.resign("cy")
    again = loaded(exported(match, "ludo"))
    assert (kinds(again), again.view("ana")) == (kinds(match), match.view("ana"))
    assert outcome(again) == (["bo"], "resigned")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ana: resign", 'write "PLAYER: ludocore.resign"'),
        ("ludocore.resign", 'write "PLAYER: ludocore.resign"'),
        ("ana: ludocore.resign now", 'write "PLAYER: ludocore.resign"'),
        ("ana: ludocore.resing", 'Did you mean "ludocore.resign"'),
        ("ludocore.adjudicate ana", "the reason in quotes"),
        ('ana: ludocore.adjudicate ana "why"', "the reason in quotes"),
        ("ana: ludocore.timeout", "has no clock"),
    ],
)
def test_a_script_says_how_to_write_the_command(line, message):
    with pytest.raises(ludocore.LudocoreError, match=f"line 4: .*{message}"):
        loaded(f'game = "duel"\nplayers = {TWO}\n---\n{line}'.encode())


def test_a_script_expects_a_result_with_or_without_its_reason():
    script = f'game = "duel"\nplayers = {TWO}\n---\nana: ludocore.resign\nexpect to_act = []\n'
    expect = 'expect result = {"winners": ["bo"], "scores": {"ana": 0, "bo": 0}%s}'
    for reason in ("", ', "reason": "resigned"'):
        assert loaded((script + expect % reason).encode()).over
    with refused("expectation_failed"):
        loaded((script + expect % ', "reason": "timeout"').encode())


def test_an_audit_finds_a_forged_result():
    resigned, adjudicated = duel(), duel()
    resigned.resign("ana")
    adjudicated.adjudicate(["bo"], "late")
    for match, forge in (
        (resigned, lambda entry: entry["events"][-1].update(winners=["ana"])),
        (resigned, lambda entry: entry.update(player="bo")),
        (resigned, lambda entry: entry.update(player="ANA")),
        (adjudicated, lambda entry: entry.update(winners=["ana"])),
        (adjudicated, lambda entry: entry.update(reason="cheating")),
    ):
        lines = lines_of(match)
        assert findings(lines) == []
        forge(lines[-1]["entry"])
        assert findings(lines) == [("rules", 2)]


def test_a_log_cannot_add_a_resignation_after_the_end():
    match = duel()
    match.resign("ana")
    lines = lines_of(match)
    with refused("damaged", "cannot follow"):
        findings([*lines, dict(lines[-1])])
