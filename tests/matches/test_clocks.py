"""Clocks and timeouts. The fixture `wall` is the system clock."""

import io
import re
from pathlib import Path

import pytest

import ludocore
from ludocore.engine import Game, Move, State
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

pytestmark = pytest.mark.usefixtures("wall")


def clocks(match):
    return list(match.clocks.values())


@pytest.mark.parametrize(
    ("written", "stored", "seconds"),
    [
        ("10m+5s", "10m+5s", 600),
        (" 010 M + 0s ", "10m+0s", 600),
        ("2h", "2h", 7200),
        ("365d/TURN", "365d/turn", 31_536_000),
    ],
)
def test_a_setting_is_stored_in_one_spelling(written, stored, seconds):
    match = duel(clock=written)
    assert (match.as_dict()["clock"], match.log()[0]["clock"]) == (stored, stored)
    assert match.as_dict()["clocks"] == {"ana": seconds, "bo": seconds}


@pytest.mark.parametrize(
    "clock",
    ["", "10", "0s", "366d", "1m+366d", "1.5h", "-1m", "1m+5s/turn", "1w", "١m", 600, "9" * 10**6],
    ids=lambda clock: str(clock)[:12],
)
def test_a_bad_setting_is_refused(clock):
    library = ludocore.open()
    with refused("invalid_input", "clock"):
        duel(library=library, clock=clock)
    assert library.matches() == []


def test_a_match_without_a_clock_never_runs_out(wall):
    match = duel()
    wall.wait(10**9)
    match.play("show c1")
    assert (match.clocks, match.as_dict()["clock"]) == (None, None)


def test_a_turn_of_several_moves_earns_one_increment_and_a_move_out_of_turn_none(wall):
    match = duel(clock="1m+5s")
    for move, player in (("shout", "ana"), ("shout", "bo"), ("show c1", "ana")):
        wall.wait(10)
        match.play(move, player=player)
    wall.wait(2.5)
    assert clocks(match) == [35, 57.5]


def test_a_limit_for_each_turn_covers_all_its_moves_and_then_starts_again(wall):
    match = duel(clock="1m/turn")
    wall.wait(40)
    match.play("shout")
    assert clocks(match) == [20, 60]
    match.play("show c1")
    wall.wait(15)
    assert clocks(match) == [60, 45]


def test_the_clocks_survive_a_restart_and_stop_at_the_end(database, wall):
    with ludocore.open(database) as library:
        match = duel(library=library, clock="1m+5s")
        wall.wait(10)
        match.play("show c1")
    wall.wait(20)
    with ludocore.open(database, games=[Duel]) as library:
        match = library.get(match.id)
        assert clocks(match) == [55, 40]
        match.resign("ana")
        wall.wait(100)
        assert clocks(match) == [55, 40]


def test_a_move_is_in_time_until_the_deadline(wall):
    match = duel(clock="1m")
    wall.wait(59.999)
    match.play("show c1")
    assert clocks(match) == [0.001, 60]
    assert match.audit().ok


def test_a_late_adjudication_says_that_a_timeout_has_ended_the_match(wall):
    match = duel(clock="1m")
    wall.wait(60)
    with refused("match_over", "ana ran out of time. That has ended the match"):
        match.adjudicate([], "an outage")


@pytest.mark.parametrize("player", [None, "ana"])
def test_a_late_move_is_refused_and_the_timeout_is_stored(library, wall, player):
    match = duel(library=library, clock="1m")
    wall.wait(60)
    assert (clocks(match), match.over, match.version) == ([0, 60], False, 1)
    with refused("out_of_time", "ana ran out of time"):
        match.play("show c1", player=player, expected_version=1)
    assert [entry["type"] for entry in library.follow()] == ["started", "timed_out"]
    assert (match.result.winners, match.result.reason) == (["bo"], "timeout")
    with refused("out_of_time"):
        match.play("show c1", player="ana")
    assert (match.version, match.audit().ok) == (2, True)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (lambda match: match.play("shout", player="ana"), "match_over"),
        (lambda match: match.resign("ana"), "match_over"),
        (lambda match: match.adjudicate(["bo"], "pity"), "match_over"),
        (lambda match: match.abandon(), "match_over"),
        (lambda match: match.undo(), "out_of_time"),
        (lambda match: match.redo(), "out_of_time"),
    ],
)
def test_any_command_enforces_the_deadline_first(wall, command, code):
    match = duel(clock="1m")
    match.play("show c1")
    wall.wait(61)
    with refused(code):
        command(match)
    assert (match.result.winners, match.result.reason) == (["ana"], "timeout")


def test_when_others_play_on_a_bot_takes_the_seat_and_the_next_clock_starts_then(wall):
    match = duel(THREE, clock="1m+5s")
    wall.wait(3600)
    with refused("out_of_time"):
        match.play("show c1")
    assert (match.to_act, clocks(match)) == (["bo"], [0, 60, 60])
    assert match.audit().ok


def test_in_a_round_each_clock_runs_until_its_player_has_moved(wall):
    match = auction(clock="1m+5s")
    for player in ("bo", "ana"):
        wall.wait(10)
        match.play("bid one", player=player)
    wall.wait(10)
    assert clocks(match) == [45, 55, 30]
    match.play("bid one", player="cy")
    wall.wait(1)
    match.play("tidy some", player="bo")
    assert clocks(match) == [44, 54, 34]


def test_overdue_players_time_out_in_the_order_of_their_deadlines(wall):
    match = auction(clock="1m")
    for player in ("ana", "cy", "bo"):
        wall.wait(10)
        match.play("bid one", player=player)
    wall.wait(600)
    with refused("match_over"):
        match.abandon()
    assert [entry["player"] for entry in match.log(after=4)] == ["bo", "cy"]
    assert match.result.winners == ["ana"]
    assert match.audit().ok


def test_nobody_wins_if_everybody_runs_out_together(wall):
    match = auction(TWO, clock="1d/turn")
    wall.wait(86_400)
    with refused("out_of_time"):
        match.play("bid one", player="bo")
    for copy in (match, loaded(exported(match)), loaded(exported(match, "ludo"))):
        assert (copy.result.winners, copy.result.reason) == ([], "timeout")
        assert (clocks(copy), copy.audit().ok) == ([0, 0], True)


@pytest.mark.parametrize("clock", ["1m+5s", "1m/turn"])
def test_a_player_gains_no_time_by_undoing(wall, clock):
    match = duel(clock=clock)
    wall.wait(10)
    match.play("shout")
    wall.wait(10)
    match.undo(player="ana")
    assert clocks(match) == [40, 60]
    for _ in range(3):
        match.play("show c1")
        wall.wait(7)
        match.undo(player="ana")
    assert clocks(match) == [40, 60]


def test_a_redo_counts_as_playing_the_moves_now(wall):
    match = duel(clock="1m+5s")
    match.play("show c1")
    match.play("show c3")
    match.undo(2)
    wall.wait(20)
    match.redo(2)
    assert clocks(match) == [45, 65] == clocks(loaded(exported(match)))


def test_an_undone_timeout_starts_the_turn_again(wall):
    match = duel(clock="1m")
    for move in ("show c1", "show c3", "shout"):
        wall.wait(10)
        match.play(move)
    wall.wait(100)
    with refused("out_of_time"):
        match.play("show c2")
    match.undo(player="ana")
    assert (match.over, clocks(match)) == (False, [50, 50])
    assert match.audit().ok


def test_no_time_passes_between_an_abandonment_and_its_undo(wall):
    match = duel(clock="1m")
    wall.wait(10)
    match.abandon()
    wall.wait(1000)
    match.undo()
    assert clocks(match) == [50, 60]


def test_a_fork_starts_its_clocks_afresh_and_inherits_a_timeout(wall):
    match = duel(clock="1m+5s")
    wall.wait(30)
    match.play("show c1")
    wall.wait(60)
    whole = match.fork()
    assert (whole.result.reason, whole.audit().ok) == ("timeout", True)
    assert ("inherited", 3) in [(f.kind, f.version) for f in whole.audit().unchecked]
    assert clocks(match.fork(1)) == [60, 60]


def test_the_clocks_of_an_imported_log_have_kept_running(wall):
    log = exported(duel(clock="1m"))
    wall.wait(45)
    assert clocks(loaded(log)) == [15, 60]


def test_a_script_declares_a_timeout_that_an_audit_cannot_check(wall):
    match = duel(clock="1m+5s")
    wall.wait(60)
    with refused("out_of_time"):
        match.play("shout")
    again = loaded(exported(match, "ludo"))
    assert (again.result.reason, again.as_dict()["clock"]) == ("timeout", "1m+5s")
    assert again.log()[-1]["supplied"]
    report = again.audit()
    assert (report.ok, report.unchecked[-1].kind, report.unchecked[-1].version) == (
        True,
        "supplied",
        2,
    )


def test_a_script_cannot_continue_past_a_deadline(wall):
    library = ludocore.open()
    match = duel(THREE, library, clock="1m")
    wall.wait(60)
    with refused("out_of_time"):
        library.load(io.BytesIO(b"ana: show c1"), into=match.id)
    assert kinds(match) == ["started", "timed_out"]


def test_a_system_clock_that_jumps_back_and_forth_charges_nobody_twice(wall):
    match = duel(clock="1m")
    wall.wait(10)
    match.play("show c1")
    wall.wait(-900)
    assert clocks(match) == [50, 60]
    match.play("show c3")
    wall.wait(905)
    assert clocks(match) == [45, 60]
    assert match.audit().ok


def test_an_audit_finds_a_timeout_that_was_not_due_and_a_move_that_was_late(wall):
    match = duel(clock="1m")
    wall.wait(59)
    match.play("show c1")
    wall.wait(60)
    with refused("out_of_time"):
        match.play("show c3")
    for version, shift in ((2, 1000), (3, -1)):
        lines = lines_of(match)
        lines[version - 1]["entry"]["time"] += shift
        assert findings(lines) == [("clock", version)]
    for forge in (
        lambda lines: lines[0]["entry"].pop("clock"),
        lambda lines: lines[2]["entry"].update(player="ana"),
    ):
        forge(lines := lines_of(match))
        assert findings(lines) == [("clock", 3)]


@pytest.mark.parametrize("change", [{"clock": "soon"}, {"format": 1}])
def test_a_log_with_an_impossible_clock_is_not_imported(change):
    lines = lines_of(duel(clock="1m"))
    lines[0]["entry"] |= change
    with refused("damaged"):
        findings(lines)


def test_the_vector_of_the_format_page_holds(wall):
    class Pass(Move):
        notation = "pass"

        def play(self, turn):
            turn.pass_to()

    class Passing(Game):
        id, player_counts, state, moves, events = "passing", (2,), State, (Pass,), ()

    page = (Path(__file__).parents[2] / "docs/reference/format.md").read_text()
    rows = re.findall(r"^\| (\d+) \| `(\w+)`(?: \w+ (\w+))? \| (\d+) \| (\d+) \|$", page, re.M)
    match = ludocore.open().new(Passing, TWO, clock="10m+5s")
    for time, kind, player, *left in rows:
        wall.milliseconds = int(time)
        if kind == "moved":
            match.play("pass", player=player)
        elif kind == "undone":
            match.undo(player=player)
        elif kind == "timed_out":
            match.fork()
        assert clocks(match) == [int(milliseconds) / 1000 for milliseconds in left]
    assert kinds(match) == [kind for _, kind, *_ in rows]
    (body,) = re.findall(r'^\{"type":"timed_out".*', page, re.M)
    assert exported(match).decode().endswith(f'"entry":{body}}}\n')
