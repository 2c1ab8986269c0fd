"""The standalone verifier on the entries of format 2. Rooms are in test_joint_secret.py."""

import time
from random import Random

import pytest

import ludocore
from examples.verify_log import Rejected, verify
from tests.duel import Duel
from tests.records.forged_logs import lines_of, rehashed
from tests.test_manual import ROOT

GAMES = ROOT / "examples/games"


def play_on(match, moves):
    random = Random(1)
    for _ in range(moves):
        if not match.over:
            player = random.choice(match.to_act)
            match.play(random.choice(match.legal_moves(player)), player=player)


@pytest.mark.parametrize("game", ["goofspiel", "hearts", "liars_dice"])
def test_rounds_verify_through_undos_and_forks(game):
    players = ["ana", "bo", "cy", "di"][: 4 if game == "hearts" else 2]
    match = ludocore.open().new(GAMES / f"{game}.py", players, seed=1)
    play_on(match, 15)
    match.undo(2)
    match.redo()
    play_on(match, 3)
    assert ", 0 were supplied or inherited" in verify(lines_of(match))
    assert verify(lines_of(match.fork()))


def test_a_log_that_ends_before_its_match_is_reported():
    match = ludocore.open().new(GAMES / "goofspiel.py", ["ana", "bo"], seed=1)
    over = [False]

    def note(_):
        over.append(match.over)

    for command in (match.abandon, match.undo, lambda: match.resign("bo"), match.undo, match.redo):
        note(command())
    note(match.undo())
    while not match.over:
        note(play_on(match, 1))
    lines = lines_of(match)
    verdicts = [verify(lines[: n + 1]) for n in range(len(lines))]
    assert ["the log ends before the match does" not in it for it in verdicts] == over


def test_a_sealed_move_cannot_be_changed_when_it_is_revealed():
    match = ludocore.open().new(GAMES / "goofspiel.py", ["ana", "bo"])
    play_on(match, 2)
    lines = lines_of(match)
    revealed = [e for e in lines[2]["entry"]["events"] if e["type"] == "ludocore.move_revealed"]
    revealed[0]["move"] += "0"
    with pytest.raises(Rejected, match="entry 3: a revealed move"):
        verify(rehashed(lines))


def test_resignations_and_adjudications_count_as_plies():
    match = ludocore.open().new(Duel, ["ana", "bo", "cy"], seed=1)
    match.resign("cy")
    for _ in range(2):
        match.play(next(move for move in match.legal_moves() if str(move).startswith("show")))
        match.adjudicate(["bo"], "Ana was late.")
        match.undo(2)
    assert verify(lines_of(match)).startswith("8 entries; 8 events of chance follow")


@pytest.fixture
def timed_out(monkeypatch):
    match = ludocore.open().new(Duel, ["ana", "bo"], clock="1m+5s")
    later = time.time_ns() + 61 * 10**9
    monkeypatch.setattr(time, "time_ns", lambda: later)
    with pytest.raises(ludocore.IllegalMove):
        match.play("shout", player="ana")
    lines = lines_of(match)
    assert (lines[1]["entry"]["type"], verify(lines)[:9]) == ("timed_out", "2 entries")
    return lines


def test_a_timeout_cannot_come_early_unless_it_is_reported_as_declared(timed_out):
    timed_out[1]["entry"]["time"] = timed_out[0]["entry"]["time"] + 59_999
    with pytest.raises(Rejected, match="entry 2: nobody could have run out"):
        verify(rehashed(timed_out))
    timed_out[1]["entry"]["supplied"] = True
    assert verify(rehashed(timed_out)).endswith("entry 2 was declared, and not measured")


def test_a_timeout_needs_a_clock(timed_out):
    del timed_out[0]["entry"]["clock"]
    with pytest.raises(Rejected, match="without a clock"):
        verify(rehashed(timed_out))


@pytest.mark.parametrize(
    ("version", "change"), [(1, {"format": 99}), (2, {"type": "paused"}), (2, {"grace": 5})]
)
def test_what_a_later_format_may_add_is_refused(timed_out, version, change):
    timed_out[version - 1]["entry"] |= change
    with pytest.raises(Rejected, match=f"entry {version}: .* unknown"):
        verify(rehashed(timed_out))


def test_an_undo_is_refused_if_the_match_allows_none():
    match = ludocore.open().new(Duel, ["ana", "bo"])
    match.play("shout")
    match.undo()
    lines = lines_of(match)
    lines[0]["entry"]["undo"] = "never"
    with pytest.raises(Rejected, match="does not allow this undo"):
        verify(rehashed(lines))
