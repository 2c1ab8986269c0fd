import time

import pytest

import ludocore
from ludocore import StorageError
from ludocore.hosting import deadlines
from ludocore.matches.projections.index import MatchIndex
from tests.duel import DEAL, Duel
from tests.servers import eventually

TWO = ["ana", "bo"]
HOUR = 3600


@pytest.fixture
def pass_time(monkeypatch):
    """Moves the system clock forwards by some seconds."""

    def jump(seconds):
        before = time.time_ns
        monkeypatch.setattr(time, "time_ns", lambda: before() + seconds * 10**9)

    return jump


def stored_kinds(library, match_id):
    """Reads the log without a command, which would store a due timeout by itself."""
    return [entry["type"] for entry in library.follow() if entry["match"] == match_id]


def times_out(library, match):
    eventually(lambda: "timed_out" in stored_kinds(library, match.id))


@pytest.mark.parametrize("clock", ["20s", "3h/turn"])
def test_a_deadline_is_enforced_without_a_request(open_api, place, pass_time, clock):
    library = open_api(place).library
    match = library.new(Duel, TWO, clock=clock, outcomes=DEAL)
    match.play("bury c1")
    pass_time(3 * HOUR)
    times_out(library, match)
    assert (match.result.winners, match.result.reason) == (["ana"], "timeout")


def test_deadlines_from_before_the_start_are_enforced_in_turn(library, pass_time):
    first, second, third = (library.new(Duel, TWO, clock=f"{n}h") for n in (1, 2, 3))
    pass_time(HOUR)
    ludocore.create_app(library)
    times_out(library, first)
    pass_time(HOUR)
    times_out(library, second)
    assert stored_kinds(library, third.id) == ["started"]


def test_several_workers_store_one_timeout_for_another_process(
    open_api, database, pass_time, caplog
):
    for _ in range(3):
        open_api(database)
    with ludocore.open(database) as other:
        matches = [other.new(Duel, TWO, clock="1h") for _ in range(5)]
        pass_time(HOUR)
        for match in matches:
            times_out(other, match)
        assert all(stored_kinds(other, m.id) == ["started", "timed_out"] for m in matches)
    assert caplog.text == ""


def test_a_bot_plays_on_for_a_player_who_ran_out_of_time(api, pass_time):
    match = api.library.new(Duel, ["ana", "bo", "cy"], clock="1h")
    pass_time(HOUR)
    eventually(lambda: stored_kinds(api.library, match.id)[:3] == ["started", "timed_out", "moved"])


def test_a_match_that_is_reopened_has_its_deadline_again(api, pass_time):
    match = api.library.new(Duel, TWO, clock="1h")
    match.abandon()
    pass_time(2 * HOUR)
    match.undo()
    pass_time(2 * HOUR)
    times_out(api.library, match)


def test_a_deleted_match_is_dropped_quietly(api, pass_time, caplog):
    deleted, kept = (api.library.new(Duel, TWO, clock=clock) for clock in ("20s", "30s"))
    enforcer = api.app.extensions["ludocore"].background._deadlines
    eventually(lambda: enforcer._near.get(deleted.id))
    api.library.delete(deleted.id)
    pass_time(30)
    times_out(api.library, kept)
    assert caplog.text == ""


def test_a_timeout_is_stored_once_the_store_is_back(api, pass_time, monkeypatch):
    match, store = api.library.new(Duel, TWO, clock="20s"), api.library._application.store
    insert = store.insert_events

    def fail_once(*_, **__):
        monkeypatch.setattr(store, "insert_events", insert)
        raise StorageError("Away.")

    monkeypatch.setattr(store, "insert_events", fail_once)
    pass_time(20)
    times_out(api.library, match)
    assert store.insert_events is insert


def test_matches_without_a_clock_are_neither_opened_nor_indexed(open_api, pass_time, monkeypatch):
    looked_at, scans = [], []
    time_out, scan = deadlines.DeadlineEnforcer._time_out, MatchIndex.deadlines
    monkeypatch.setattr(
        deadlines.DeadlineEnforcer, "_time_out", lambda *a: looked_at.append(a[1]) or time_out(*a)
    )
    monkeypatch.setattr(MatchIndex, "deadlines", lambda *a: scans.append(a) or scan(*a))
    library = open_api().library
    library.new(Duel, TWO, outcomes=DEAL).play("bury c1")
    clocked = library.new(Duel, TWO, clock="20s")
    pass_time(20)
    times_out(library, clocked)
    assert set(looked_at) == {clocked.id}
    assert len(scans) <= 1
