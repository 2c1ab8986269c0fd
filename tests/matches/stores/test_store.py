"""What hosting asks of every store, and what is PostgreSQL's own."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from eventsourcing.persistence import IntegrityError, StoredEvent

import ludocore
from ludocore import InvalidInput, NotFound, StorageError
from ludocore.matches.stores.store import Predecessor

MATCH = "0123456789abcdef"


def row(key, version=1):
    return StoredEvent(key, version, "test/1", b"\0\xff")


@pytest.mark.parametrize(("entry", "note"), [("a", "a/new"), ("b", "a/old")])
def test_an_entry_and_its_notes_are_stored_together_or_not_at_all(library, entry, note):
    store = library._application.store
    store.insert_events([row("a")], [row("a/old")])
    with pytest.raises(IntegrityError):
        store.insert_events([row(entry)], [row(note)])
    assert (store.select_events("b"), store.note("a/new")) == ([], None)
    assert (store.select_events("a"), store.note("a/old")) == ([row("a")], row("a/old"))


def entry(version, letter):
    return StoredEvent(MATCH, version, "test/1", letter * 32 + b"{}")


@pytest.mark.parametrize("notes", [[], [row(f"{MATCH}/seats")]], ids=["alone", "with a note"])
def test_no_entry_is_accepted_unless_its_predecessor_is_stored_with_that_hash(library, notes):
    store = library._application.store
    with pytest.raises(IntegrityError):
        store.insert_events([entry(2, b"b")], notes, Predecessor(MATCH, 1, b"a" * 32))
    store.insert_events(stored := [entry(1, b"a"), entry(2, b"b")])
    head = Predecessor(MATCH, 2, b"b" * 32)
    for entries, after in [
        ([entry(4, b"d")], Predecessor(MATCH, 3, b"c" * 32)),
        ([entry(3, b"c")], Predecessor(MATCH, 2, b"x" * 32)),
        ([], Predecessor(MATCH, 2, b"x" * 32)),
        ([entry(4, b"d")], head),
        ([entry(3, b"c"), entry(5, b"e")], head),
        ([entry(3, b"c")], None),
    ]:
        with pytest.raises(IntegrityError):
            store.insert_events(entries, notes, after)
    assert (store.select_events(MATCH), store.note(f"{MATCH}/seats")) == (stored, None)
    store.insert_events([entry(3, b"c")], notes, head)
    assert store.select_events(MATCH, gt=2) == [entry(3, b"c")]


@pytest.mark.parametrize("key", ["{}/seats", "{}/1/undo", "{}/key/" + "f" * 32, "bots/{}"])
def test_no_note_is_accepted_for_a_match_that_is_not_stored(library, key):
    store, note = library._application.store, row(key.format(MATCH))
    store.insert_events([row("another")])
    with pytest.raises(NotFound):
        store.insert_events([], [note])
    store.insert_events([entry(1, b"a")])
    store.insert_events([], [note])
    assert store.note(note.originator_id) == note


def test_a_check_stores_nothing(library):
    library.new("tikal", ["ana", "bo"])
    library._application.store.check()
    assert len(list(library.follow())) == 1


def test_keys_with_an_odd_number_of_notes_are_found_by_their_start(library):
    store = library._application.store
    assert store.odd_notes("x/") == []
    store.insert_events([], [row("x/a"), row("x/b"), row("x/b", 2), row("xa"), row("y/a")])
    assert (store.odd_notes("x/"), store.note("x/b")) == (["x/a"], row("x/b", 2))


def test_notes_are_erased_by_the_start_of_their_keys_and_their_numbers(library):
    store = library._application.store
    store.erase_notes("x/")
    store.insert_events([], [row("x/a"), row("x/a", 2), row("x/b"), row("xa"), row("y/a")])
    store.erase_notes("x/", "y/", before=2)
    assert set(store.notes_starting("")) == {row("x/a", 2), row("xa")}
    store.erase_notes("x/a")
    assert store.notes_starting("") == [row("xa")]


def test_following_the_changes_misses_no_entry_of_writers_that_race(library):
    store, seen = library._application.store, []
    rows = [row(f"{number:x}") for number in range(300)]
    with ThreadPoolExecutor(8) as threads:
        writes = [threads.submit(store.insert_events, [each]) for each in rows]
        while True:
            done = all(write.done() for write in writes)
            seen += store.select_notifications(seen[-1].id + 1 if seen else 1, 1000)
            if done:
                break
    assert sorted(each.originator_id for each in seen) == sorted(
        each.originator_id for each in rows
    )
    assert store.max_notification_id() == seen[-1].id


def test_libraries_that_open_a_new_postgresql_database_at_once_all_work(postgres):
    def start(url):
        with ludocore.open(url) as library:
            return library.new("tikal", ["ana", "bo"]).id

    with ThreadPoolExecutor(6) as threads:
        ids = set(threads.map(start, [postgres.url, postgres.url.replace("ql:", ":")] * 3))
    with ludocore.open(postgres.url) as library:
        assert {summary.id for summary in library.matches()} == ids
    with pytest.raises(StorageError, match="The library is closed"):
        library.matches()
    assert postgres.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


def test_no_message_about_postgresql_repeats_its_password(postgres):
    url = postgres.url.replace("ludo@", "ludo:hunter2@")
    for wrong, kind in (("/nothing?", StorageError), ("/postgres?x&", InvalidInput)):
        with pytest.raises(kind) as refusal:
            ludocore.open(url.replace("/postgres?", wrong))
        assert "hunter2" not in str(refusal.value)


def test_without_the_driver_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ludocore.matches.stores.postgres", None)
    with pytest.raises(InvalidInput, match="its extra `postgres`"):
        ludocore.open("postgresql:///games")
