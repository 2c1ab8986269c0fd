"""Deleting a match."""

import io
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import product
from random import Random

import pytest
from eventsourcing.persistence import IntegrityError, StoredEvent

import ludocore
from ludocore import Conflict, NotFound, StorageError
from ludocore.matches.projections import cursor
from ludocore.matches.stores import sqlite_file, sqlite_scrubbing
from ludocore.matches.stores.postgres_connections import LOCK
from tests.duel import DEAL, Duel
from tests.servers import Local, eventually

PLAYERS = ["ana", "bo"]


def exported(match):
    match.export(stream := io.BytesIO())
    return io.BytesIO(stream.getvalue())


def note(key, content=b""):
    return StoredEvent(key, 1, "test/1", content)


def file_bytes(path):
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


def assert_only_the_marker_is_left(library, match_id):
    store = library._application.store
    assert [row.topic for row in store.select_events(match_id)] == ["ludocore.deleted/2"]
    left = [row for row in store.notes_starting("") if match_id in row.originator_id]
    assert left == []


def test_a_deleted_match_is_gone_from_every_query_and_the_others_stay(library):
    kept, match = (library.new(Duel, PLAYERS, outcomes=DEAL) for _ in range(2))
    match.play("show c1")
    assert len(library.matches(player="ana")) == 2
    library.delete(match.id)
    for filters in ({}, {"game": "duel"}, {"player": "ana"}, {"after": match.id}):
        assert [row.id for row in library.matches(**filters)] == [kept.id]
    assert library.find("last") == kept
    with pytest.raises(NotFound):
        library.find(match.id[:12])
    for use in (library.get, library.delete):
        with pytest.raises(NotFound, match=f"Match {match.id} has been deleted"):
            use(match.id)
    assert kept.audit().ok


@pytest.mark.parametrize("name", ["0" * 16, "last", "", "%", None, 7, ["a"], "\0"])
def test_only_the_full_id_of_a_stored_match_deletes_anything(name):
    library = ludocore.open()
    match = library.new(Duel, PLAYERS)
    for wrong in (name, match.id[:15]):
        with pytest.raises(NotFound):
            library.delete(wrong)
    assert len(library.matches()) == 1


def test_every_kind_of_note_goes_with_its_match(library):
    api, store = Local(ludocore.create_app(library)), library._application.store
    api.app.extensions["ludocore"].close()  # Its bots would answer the summons below.
    table, other = (api.new("duel", outcomes=DEAL) for _ in range(2))
    table.post("/moves", "ana", "a key", move="show c1")
    table.post("/undo", "ana")
    for key in ("bots/{}", "rooms/{}/state", "summons/{}/n1", "webhook/outbox/{}/m"):
        store.insert_events([], [note(key.format(table.id)), note(key.format(other.id))])
    others = [row for row in store.notes_starting("") if other.id in row.originator_id]
    library.delete(table.id)
    assert_only_the_marker_is_left(library, table.id)
    assert all(store.note(row.originator_id) == row for row in others)
    assert table.post("/moves", "ana", "a key", move="show c1").status == 404


def test_no_byte_of_a_deleted_name_stays_in_the_files_of_sqlite(tmp_path):
    with ludocore.open(path := tmp_path / "games.db") as library:
        chance = Random(1)
        matches = {f"name{n:03}x": library.new(Duel, [f"name{n:03}x", "bo"]) for n in range(40)}
        for match in matches.values():
            match.play("shout")
        # Rows that come in no order make SQLite move rows between pages, which leaves copies. It
        # leaves the most if it does not overwrite freed space, as under the first release.
        with closing(sqlite3.connect(path)) as file, file:
            file.execute("PRAGMA secure_delete = OFF")
            for number, (name, match) in product(range(6), matches.items()):
                row = f"{match.id}/n{number}", name.encode() * chance.randrange(10, 70)
                file.execute("INSERT INTO notes VALUES (?, 1, 'test/1', ?)", row)
        library.matches(player="bo")
        for name in chance.sample(sorted(matches), 30):
            assert name.encode() in file_bytes(path)
            library.delete(matches[name].id)
            assert name.encode() not in file_bytes(path)


def test_a_file_too_large_to_rewrite_has_the_rows_overwritten(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(sqlite_scrubbing, "LARGEST_REWRITE", 0)
    with ludocore.open(path := tmp_path / "games.db") as library:
        library.delete(library.new(Duel, ["zebedee", "bo"]).id)
        assert b"zebedee" not in file_bytes(path)
    assert "Run VACUUM" in caplog.text


def test_a_reader_that_keeps_the_old_contents_alive_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "PATIENCE", 0.1)
    with ludocore.open(path := tmp_path / "games.db") as library:
        match = library.new(Duel, ["zebedee", "bo"])
        with closing(sqlite3.connect(path)) as reader:
            reader.executescript("BEGIN; SELECT * FROM entries")
            with pytest.raises(StorageError, match="is deleted, but traces") as failure:
                library.delete(match.id)
        assert (failure.value.code, library.matches()) == ("busy", [])
        with pytest.raises(NotFound):
            library.delete(match.id)
        assert b"zebedee" not in file_bytes(path)


def test_a_dump_of_postgresql_has_no_name_of_a_deleted_match_and_its_index_no_row(postgres):
    with ludocore.open(postgres.url) as library:
        match = library.new(Duel, ["zebedee", "bo"])
        library.matches(player="bo")
        assert b"zebedee".hex() in postgres.dump()
        library.delete(match.id)
    assert b"zebedee".hex() not in postgres.dump()
    assert postgres.execute("SELECT * FROM ludocore.listing") == []


def test_followers_are_told_and_no_position_changes_or_is_used_again(library, monkeypatch):
    monkeypatch.setattr(cursor, "PAGE", 2)
    kept, match = (library.new(Duel, PLAYERS, outcomes=DEAL) for _ in range(2))
    match.play("show c1")
    kept.play("show c1")
    match.play("show c2")
    before, head = list(library.follow()), match.head
    at_the_start, on_a_deleted_entry = library.follow(), library.follow()
    assert [next(at_the_start), *(next(on_a_deleted_entry) for _ in "12")] == before[:1] + before[
        :2
    ]
    library.delete(match.id)
    kept.play("show c2")
    first, second, marker, last = library.follow()
    assert [first, second] == [before[0], before[3]]
    assert before[-1]["position"] < marker["position"] < last["position"]
    told = [marker[key] for key in ("type", "match", "hash", "version", "to_act", "events")]
    assert told == ["deleted", match.id, head, 4, [], []]
    assert list(at_the_start) == list(on_a_deleted_entry) == [second, marker, last]
    assert list(library.follow(after=before[-1]["position"])) == [marker, last]


def test_a_match_object_in_another_library_notices(database):
    with ludocore.open(database) as library, ludocore.open(database) as lacking_the_game:
        match = library.new(Duel, PLAYERS, outcomes=DEAL)
        lacking_the_game.delete(match.id)
        for use in (match.log, match.audit, match.fork, match.abandon, lambda: match.play("shout")):
            with pytest.raises(NotFound, match="has been deleted"):
                use()
        assert len(library._application.repository.live) == 0


def test_a_damaged_match_can_be_deleted(tmp_path):
    with ludocore.open(path := tmp_path / "games.db") as library:
        (match := library.new(Duel, PLAYERS)).play("shout")
        with closing(sqlite3.connect(path)) as file, file:
            file.execute("UPDATE entries SET state = NULL")
        library.delete(match.id)
        assert [entry["type"] for entry in library.follow()] == ["deleted"]


def test_a_write_that_was_prepared_before_the_deletion_stores_nothing(library):
    application = library._application
    match = library.new(Duel, PLAYERS, outcomes=DEAL)
    first = application.store.select_events(match.id)
    behind = application.repository.get(match.id)
    match.play("show c1")
    current = application.repository.get(match.id)
    library.delete(match.id)
    for copy in (behind, current):
        copy.play("shout", "ana")
        with pytest.raises(Conflict):
            application.save(copy)
    for entries, notes in [
        (first, []),
        (first, [note(f"{match.id}/seats")]),
        ([], [note(f"{match.id}/seats")]),
        ([], [note(f"rooms/{match.id}/state")]),
    ]:
        with pytest.raises((IntegrityError, NotFound)):
            application.store.insert_events(entries, notes)
    assert_only_the_marker_is_left(library, match.id)


def test_a_note_that_waits_behind_a_deletion_on_postgresql_is_refused(postgres):
    import psycopg

    def waiting(count):
        return postgres.execute("SELECT count(*) FROM pg_locks WHERE NOT granted") == [(count,)]

    with ludocore.open(postgres.url) as library, ThreadPoolExecutor(2) as threads:
        match, store = library.new(Duel, PLAYERS), library._application.store
        with psycopg.connect(postgres.url) as another_writer:
            another_writer.execute(LOCK)
            deletion = threads.submit(library.delete, match.id)
            eventually(lambda: waiting(1))
            write = threads.submit(store.insert_events, [], [note(f"{match.id}/seats")])
            eventually(lambda: waiting(2))
        deletion.result()
        assert isinstance(write.exception(), NotFound)
        assert_only_the_marker_is_left(library, match.id)


def test_a_deletion_wins_against_moves_listings_and_another_deletion(database):
    def use(match_id, action, ready):
        with ludocore.open(database, games=[Duel]) as own, suppress(NotFound):
            match = own.get(match_id)
            ready.wait()
            while True:
                with suppress(Conflict):
                    action(own, match)

    actions = [
        lambda own, match: match.undo() if match.ply else match.play("shout"),
        lambda own, match: (own.matches(over=False), match.version),
        *[lambda own, match: own.delete(match.id)] * 2,
    ]
    with ludocore.open(database) as library, ThreadPoolExecutor(4) as threads:
        for _ in range(3):
            match, ready = library.new(Duel, PLAYERS), threading.Barrier(4)
            list(threads.map(use, [match.id] * 4, actions, [ready] * 4))
            assert_only_the_marker_is_left(library, match.id)
        assert library.matches(player="ana") == []


@pytest.mark.parametrize("dry_run", [False, True])
def test_the_log_of_a_deleted_match_can_be_imported_only_elsewhere(library, dry_run):
    log = exported(match := library.new(Duel, PLAYERS))
    library.delete(match.id)
    with pytest.raises(Conflict, match="another database") as refusal:
        library.load(log, dry_run=dry_run)
    log.seek(0)
    assert (refusal.value.code, ludocore.open(games=[Duel]).load(log).id) == ("deleted", match.id)


@pytest.mark.parametrize("parent_is_over", [False, True])
def test_a_fork_works_without_its_parent(library, parent_is_over):
    (parent := library.new(Duel, PLAYERS, outcomes=DEAL)).play("show c1")
    fork = parent.fork()
    if parent_is_over:
        parent.abandon()
    library.delete(parent.id)
    fork.play("show c2")
    assert not fork.open
    fork.abandon()
    assert (fork.open, fork.audit().ok, fork.parent["id"]) == (True, True, parent.id)
    assert ludocore.open(games=[Duel]).load(exported(fork)).head == fork.head


@pytest.mark.parametrize("running", ["grandparent", "sibling", "niece"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_fork_stays_closed_while_a_relative_with_the_same_secrets_runs(library, running, order):
    family = {"grandparent": library.new(Duel, PLAYERS)}
    parent = family["grandparent"].fork()
    fork, family["sibling"], deleted_sibling = parent.fork(), parent.fork(), parent.fork()
    family["niece"] = deleted_sibling.fork()
    for match in [parent, deleted_sibling][::order]:
        library.delete(match.id)
    relative = family.pop(running)
    for match in (fork, *family.values()):
        match.abandon()
    assert not fork.open
    relative.abandon()
    assert fork.open
