"""What is stored, read with the standard library as docs/reference/format.md describes it."""

import hashlib
import json
import sqlite3
from contextlib import closing, contextmanager

import pytest

import ludocore
from ludocore.engine import require
from ludocore.engine.notation import SCRIPT_WORDS
from ludocore.matches.format.entries import Abandoned, chained
from ludocore.matches.format.versions import FORMATS
from tests.duel import DEAL, Duel, Show


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def match_id(path):
    with ludocore.open(path) as library:
        match = library.new(Duel, ["ana", "bo"], outcomes=DEAL)
        for move in ("bury c9", "show c2", "show c1"):
            match.play(move)
    return match.id


def rows(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT * FROM entries ORDER BY rowid").fetchall()


def test_a_row_is_an_entry_under_a_name_of_our_own(path, match_id):
    assert [row[:3] for row in rows(path)] == [(match_id, n, "duel/1") for n in (1, 2, 3, 4)]


def test_the_chain_and_the_commitment_follow_from_the_stored_bytes(path, match_id):
    first = json.loads(rows(path)[0][3][32:])
    secret, previous = bytes.fromhex(first["secret"]), bytes(32)
    assert len(secret) == 32
    assert first["commitment"] == hashlib.sha256(b"commitment:" + secret).hexdigest()
    for _, version, _, state in rows(path):
        salt = hashlib.sha256(b"salt:%d:" % version + secret).digest()
        previous = hashlib.sha256(salt + previous + state[32:]).digest()
        assert state[:32] == previous
    with ludocore.open(path, games=[Duel]) as library:
        assert library.get(match_id).head == previous.hex()


def test_an_entry_holds_its_move_its_events_and_who_may_see_them(path, match_id):
    entry = json.loads(rows(path)[1][3][32:])
    assert entry.pop("time") > 1_700_000_000_000
    assert entry.pop("events")[0] == {
        "type": "buried",
        "player": "ana",
        "card": "c9",
        "private": {"to": ["ana"], "fields": ["card"]},
    }
    assert entry == {
        "type": "moved",
        "rules": 1,
        "player": "ana",
        "move": "bury c9",
        "private": {"to": ["ana"], "shown": "bury ?"},
    }


def test_a_match_outlives_a_change_of_rules_because_replay_runs_none(path, match_id):
    class Forbidden(Show):
        def check(self, table, player):
            require(False, "Nobody may show.")

        def play(self, turn):
            raise AssertionError

    class Revised(Duel):
        revision = 2
        moves = (Forbidden, Duel.moves[-1])

        def set_up(self, turn):
            raise AssertionError

    with ludocore.open(path, games=[Duel]) as old, ludocore.open(path, games=[Revised]) as new:
        assert new.get(match_id).as_dict("ana") == old.get(match_id).as_dict("ana")
        new.get(match_id).play("shout")
        assert [entry["rules"] for entry in old.get(match_id).log()] == [1, 1, 1, 1, 2]


def test_a_match_replays_without_its_edition_file(path, tmp_path):
    edition = tmp_path / "mine.toml"
    own = ludocore.games()["tikal"].edition_file.read_text()
    edition.write_text(own.replace("members = 18", "members = 5"))
    with ludocore.open(path) as library:
        match_id = library.new("tikal", ["ana", "bo"], edition=edition).id
    edition.unlink()
    with ludocore.open(path) as library:
        assert library.get(match_id).view()["supply"]["ana"]["member"] == 5


def test_a_match_of_a_missing_game_is_listed_with_the_reason(path, match_id):
    with ludocore.open(path) as library:
        library.new("tikal", ["ana", "bo"])
        assert [summary.problem for summary in library.matches()] == [
            None,
            'No game "duel". Choose from attacktix, mib2, tikal or totally-spies.',
        ]


@pytest.mark.parametrize(
    ("topic", "message"),
    [("duel/3", "format that this version"), ("os:system/1", 'No game "os:system"')],
)
def test_a_stored_name_is_never_imported(path, match_id, topic, message):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE entries SET topic = ?", [topic])
    with (
        ludocore.open(path, games=[Duel]) as library,
        pytest.raises(ludocore.LudocoreError, match=message),
    ):
        library.get(match_id)


@contextmanager
def a_later_release(monkeypatch):
    FORMATS.add(3)
    try:
        with monkeypatch.context() as patch:
            yield patch
    finally:
        FORMATS.remove(3)


def test_a_stored_match_takes_a_later_format_only_when_it_uses_something_new(
    path, match_id, monkeypatch
):
    with a_later_release(monkeypatch) as release, ludocore.open(path, games=[Duel]) as library:
        release.setattr(Abandoned, "format", 3)
        library.get(match_id).undo()
        library.get(match_id).abandon()
        library.get(match_id).export(log := path.with_suffix(".jsonl"))
        with ludocore.open(copy := path.with_name("copy.db"), games=[Duel]) as other:
            assert other.load(log).audit().ok
        assert [row.over for row in library.matches(game="duel")] == [True]
    assert [row[2] for row in rows(path)] == ["duel/1"] * 5 + ["duel/3"]
    assert rows(copy) == rows(path)
    with ludocore.open(path, games=[Duel]) as library:
        assert library.get(match_id).version == 5
        with pytest.raises(ludocore.StorageError, match='format "duel/3"'):
            library.get(match_id).play("shout")


def test_a_later_format_lives_beside_the_first_and_changes_no_stored_match(
    path, match_id, monkeypatch
):
    before = rows(path)
    with a_later_release(monkeypatch) as release, ludocore.open(path, games=[Duel]) as library:
        old_style = library.new(Duel, ["ana", "bo"])
        release.setattr("ludocore.matches.format.entries.SECOND_FORMAT", 3)
        new_style = library.new(Duel, ["ana", "bo"], clock="10m")
        for match in (library.get(match_id), new_style):
            match.play("shout")
        fork = new_style.fork()
        ids = [fork.id, new_style.id, old_style.id, match_id]
        for game in (None, "duel"):
            assert [row.id for row in library.matches(game=game)] == ids
            assert [row.id for row in library.matches(game=game, limit=2, after=fork.id)] == ids[
                1:3
            ]
        new_style.export(log := path.with_suffix(".jsonl"))
        assert ludocore.open(games=[Duel]).load(log).audit().ok
    assert rows(path)[: len(before)] == before
    topics = {(row[0], row[2]) for row in rows(path) if row[1] == 1}
    assert topics == set(zip(ids, ["duel/3", "duel/3", "duel/1", "duel/1"], strict=True))
    with ludocore.open(path, games=[Duel]) as library:
        assert [bool(row.problem) for row in library.matches()] == [True, True, False, False]
        with pytest.raises(ludocore.InvalidInput, match="does not know the log's format"):
            library.load(log)


@pytest.mark.parametrize(
    "part",
    [
        lambda entry: entry,
        lambda entry: entry["private"],
        lambda entry: entry["events"][0]["private"],
        lambda entry: next(event for event in entry["events"] if event["type"] == "drawn"),
        lambda entry: next(event for event in entry["events"] if event["type"] == "turn_passed"),
    ],
)
def test_an_entry_with_a_key_that_this_release_does_not_know_is_refused(path, match_id, part):
    stored = rows(path)
    secret, entry = bytes.fromhex(json.loads(stored[0][3][32:])["secret"]), stored[1][3][32:]
    part(entry := json.loads(entry))["later"] = 1
    body = json.dumps(entry, separators=(",", ":")).encode()
    state = chained(secret, 2, stored[0][3][:32], body) + body
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE entries SET state = ? WHERE originator_version = 2", [state])
    with ludocore.open(path, games=[Duel]) as library:
        match = library.get(match_id)
        assert match.version == 1
        with pytest.raises(ludocore.StorageError, match="unknown field `later`"):
            match.play("shout")


def test_new_engine_events_and_script_commands_cannot_collide_with_a_released_games_names():
    released = {"turn_passed", "warned", "ended", "die_rolled", "drawn", "shuffled", "worked_out"}
    names = {kind.__struct_config__.tag for kind in set(Duel().all_events) - set(Duel.events)}
    new = (names - released) | (set(SCRIPT_WORDS) - {"undo", "redo", "abandon", "expect"})
    assert [name for name in new if not name.startswith("ludocore.")] == []
