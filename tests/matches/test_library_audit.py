"""Auditing a whole library, and what its receipt detects."""

import importlib.util
import io
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from eventsourcing.persistence import StoredEvent

import ludocore
from ludocore.matches.library_audit import comparison, sketch, workers
from ludocore.matches.stores.markers import MARKER_TOPIC, Marker
from tests.duel import Duel
from tests.matches.playing import TWO, auction, duel, exported, refused
from tests.records.forged_logs import as_file, lines_of, off_the_board, rehashed

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def stored(database):
    with ludocore.open(database, games=[Duel]) as library:
        yield library


@pytest.fixture
def sql(database, request):
    """Runs a statement behind the library's back."""

    def run(statement):
        if isinstance(database, str):
            cluster = request.getfixturevalue("postgres")
            return cluster.execute(f"SET search_path = ludocore; {statement}")
        with closing(sqlite3.connect(database)) as connection, connection:
            return connection.execute(statement)

    return run


def season(library, count=4):
    """Start matches and play two moves in each, so that their entries are interleaved."""
    matches = [duel(library=library) for _ in range(count)]
    for move in ("show c1", "show c3"):
        for match in matches:
            match.play(move)
    return matches


def cut(sql, match, keep):
    sql(f"DELETE FROM entries WHERE originator_id = '{match.id}' AND originator_version > {keep}")


def found(report):
    assert report.ok == bool(report) == (not report.problems)
    return {(problem.match, problem.kind) for problem in report.problems}


def test_an_audit_counts_every_match_and_its_receipt_is_short_and_repeatable(library, monkeypatch):
    monkeypatch.setattr(comparison, "_PAGE", 3)
    empty = library.audit()
    assert (empty.ok, empty.matches, len(empty.receipt)) == (True, 0, 127)
    season(library, 7)
    steps = []
    report = library.audit(empty.receipt, progress=lambda *step: steps.append(step))
    assert (report.ok, report.matches, report.entries, len(report.receipt)) == (True, 7, 21, 127)
    assert report.unchecked == {"supplied": 7}
    assert steps == [(done, 7) for done in range(1, 8)]
    assert empty.receipt != report.receipt == library.audit(f" {report.receipt}\n").receipt


def test_every_earlier_receipt_survives_any_honest_use(library):
    random, matches, deleted, receipts = Random(5), season(library), [], []
    for _ in range(40):
        match, choice = random.choice(matches), random.random()
        if choice < 0.2:
            matches.append(match.fork())
        elif choice < 0.4 and len(matches) > 1:
            library.delete(match.id)
            matches.remove(match)
            deleted.append(match.id)
        elif match.over or (choice < 0.5 and match.ply):
            match.undo()
        else:
            match.play(random.choice(match.legal_moves()))
        if random.random() < 0.3:
            receipts.append((library.audit().receipt, {match.id for match in matches}))
    assert len(deleted) > sketch.CAPACITY
    for receipt, covered in receipts:
        report = library.audit(receipt)
        assert (found(report), set(report.deleted)) == (set(), covered.intersection(deleted))


def test_a_receipt_names_three_matches_that_are_cut_short_lost_or_rewritten(stored, sql):
    short, lost, rewritten, _ = season(stored)
    receipt, lines = stored.audit().receipt, lines_of(rewritten)
    duel(library=stored)
    cut(sql, short, 2), cut(sql, lost, 0), cut(sql, rewritten, 0)
    lines[1]["entry"]["time"] += 1
    stored.load(as_file(rehashed(lines)))
    assert stored.audit().ok
    report = stored.audit(receipt)
    assert found(report) == {
        (short.id, "shortened"),
        (lost.id, "vanished"),
        (rewritten.id, "rewritten"),
    }
    assert f"{short.id} had 3 entries when the receipt was made, but now has only 2." in str(report)
    assert stored.audit(report.receipt).ok


def test_more_changes_than_a_receipt_can_name_still_fail_the_audit(stored, sql):
    matches = season(stored, 6)
    receipt = stored.audit().receipt
    for match in matches[:4]:
        cut(sql, match, 0)
    (problem,) = stored.audit(receipt).problems
    assert (problem.match, problem.kind) == (None, "receipt")
    assert "covers 6 matches. That part of the library's history now has 2." in problem.message


def test_matches_that_grew_and_were_deleted_do_not_hide_one_that_was_cut_short(stored, sql):
    short, *others = season(stored, 6)
    receipt = stored.audit().receipt
    for match in others:
        match.play("show c2")
        stored.delete(match.id)
    assert stored.audit(receipt).ok
    cut(sql, short, 1)
    assert found(stored.audit(receipt)) == {(short.id, "shortened")}


@pytest.mark.parametrize("moves", [[], ["bury c4", "show c2"]])
def test_playing_on_or_deleting_does_not_hide_a_cut(stored, sql, moves):
    match = season(stored, 2)[-1]
    receipt = stored.audit().receipt
    cut(sql, match, 2)
    for move in moves:
        match.play(move)
    expected = {(match.id, "rewritten" if moves else "shortened")}
    assert found(stored.audit(receipt)) == expected
    stored.delete(match.id)
    assert found(stored.audit(receipt)) == expected


def test_a_match_that_takes_the_positions_of_lost_entries_is_not_blamed(stored, sql):
    grown, lost = duel(library=stored), season(stored, 1)[0]
    receipt, log = stored.audit().receipt, exported(lost)
    cut(sql, lost, 0)
    grown.play("show c1")
    duel(library=stored)
    assert found(stored.audit(receipt)) == {(lost.id, "vanished")}
    stored.load(io.BytesIO(log))
    assert stored.audit(receipt).ok


@pytest.mark.parametrize("forgery", ["hash", "trail", "no trail", "garbage", "entries remain"])
def test_a_forged_marker_fails_the_audit(stored, sql, database, forgery):
    match, other = season(stored, 2)
    receipt, store = stored.audit().receipt, stored._application.store
    rows = store.history(match.id)
    state = Marker(1, rows[0].id).as_row(rows[:2] if forgery == "trail" else rows).state
    state = {
        "hash": bytes.fromhex(other.head) + state[32:],
        "no trail": state[:32] + b'{"time":1,"position":1}',
        "garbage": state[:40],
    }.get(forgery, state)
    blob = f"'\\x{state.hex()}'" if isinstance(database, str) else f"x'{state.hex()}'"
    sql(f"INSERT INTO entries VALUES ('{match.id}', 4, '{MARKER_TOPIC}', {blob})")
    if forgery != "entries remain":
        sql(f"DELETE FROM entries WHERE originator_id = '{match.id}' AND originator_version < 4")
    kinds = {
        "hash": ["rewritten"],
        "garbage": ["marker", "shortened"],
        "entries remain": ["marker"],
    }
    assert found(stored.audit(receipt)) == {
        (match.id, k) for k in kinds.get(forgery, ["shortened"])
    }


def test_a_deletion_is_listed_even_if_its_marker_is_moved_before_the_receipt(stored, sql, database):
    match = season(stored, 2)[0]
    receipt = stored.audit().receipt
    stored.delete(match.id)
    position = "notification_id" if isinstance(database, str) else "rowid"
    sql(f"UPDATE entries SET {position} = 1 WHERE topic = '{MARKER_TOPIC}'")
    assert stored.audit(receipt).deleted == [match.id]


def test_a_deleted_match_must_keep_its_marker_and_stay_deleted(stored, sql):
    match = season(stored, 2)[0]
    log = exported(match)
    stored.delete(match.id)
    receipt = stored.audit().receipt
    cut(sql, match, 0)
    assert found(stored.audit(receipt)) == {(match.id, "vanished")}
    stored.load(io.BytesIO(log))
    assert found(stored.audit(receipt)) == {(match.id, "rewritten")}


def test_writes_during_an_audit_do_not_change_its_receipt(library, monkeypatch):
    monkeypatch.setattr(comparison, "_PAGE", 2)
    matches = sorted(season(library, 5), key=lambda match: match.id)
    before = library.audit().receipt

    def write(done, total):
        if done == 1:
            for match in matches:
                match.play("show c2")
            library.delete(matches[0].id), library.delete(matches[-1].id)
            season(library, 3)

    report = library.audit(before, jobs=1, progress=write)
    assert (report.ok, report.matches, report.receipt) == (True, 4, before)


def test_a_receipt_survives_a_vacuum_and_a_restore_but_not_an_older_backup(
    stored, sql, database, request, tmp_path
):
    def backup():
        if isinstance(database, str):
            cluster = request.getfixturevalue("postgres")
            cluster.execute("VACUUM FULL")
            dump = cluster.dump()
            return lambda: cluster.restore(dump) or database
        sql("VACUUM")
        sql(f"VACUUM INTO '{(copy := tmp_path / f'{kept.version}.db')}'")
        return lambda: copy

    gone, kept, _ = season(stored, 3)
    stored.delete(gone.id)
    older = backup()
    kept.play("show c2")
    receipt = stored.audit().receipt
    newer = backup()
    assert stored.audit(receipt).ok
    for restore, expected in ((newer, set()), (older, {(kept.id, "shortened")})):
        with ludocore.open(restore(), games=[Duel]) as restored:
            assert found(restored.audit(receipt)) == expected


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_each_bad_match_is_a_problem_of_its_own(tmp_path, monkeypatch, jobs):
    monkeypatch.setattr(workers, "_ROWS_A_BATCH", 4)
    with ludocore.open(path := tmp_path / "games.db") as library:
        gap, headless, newer, noted, good = season(library, 5)
        missing, forged = auction(library=library), library.load(off_the_board())
        note = StoredEvent(f"{noted.id}/seats", 1, "seats/1", b"?")
        library._application.store.insert_events([], [note])
    with closing(sqlite3.connect(path)) as connection, connection:
        where = "WHERE originator_id = ? AND originator_version = ?"
        connection.executemany(f"DELETE FROM entries {where}", [(gap.id, 2), (headless.id, 1)])
        connection.execute(f"UPDATE entries SET topic = 'duel/99' {where}", (newer.id, 1))
    with ludocore.open(path, games=[Duel]) as library:
        report = library.audit(jobs=jobs)
        assert library.get(good.id).audit().ok
    assert (report.matches, found(report)) == (
        7,
        {
            *((gap.id, "chain"), (headless.id, "chain"), (newer.id, "unreadable")),
            *((noted.id, "note"), (missing.id, "unreadable"), (forged.id, "rules")),
        },
    )
    assert all(problem.match in problem.message for problem in report.problems)


def test_workers_audit_the_games_that_they_can_import_and_leave_the_rest(monkeypatch):
    class Local(Duel):
        id = "local"

    spec = importlib.util.spec_from_file_location("nowhere", EXAMPLES / "games/goofspiel.py")
    monkeypatch.setitem(sys.modules, "nowhere", module := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(module)
    library = ludocore.open()
    for game in (Duel, Local, module.Goofspiel, EXAMPLES / "games/kuhn_poker.py", "tikal"):
        library.new(game, TWO)
    alone, here, audit = library.audit(jobs=1), [], workers.audit
    monkeypatch.setattr(workers, "audit", lambda rows, *a: here.append(rows[0]) or audit(rows, *a))
    assert library.audit(jobs=2) == alone
    assert (alone.ok, alone.matches) == (True, 5)
    assert sorted(row.topic.partition("/")[0] for row in here) == ["goofspiel", "local"]


class Fatal(Duel):
    id = "fatal"

    def set_up(self, turn):
        if os.environ.get("FATAL"):
            os._exit(1)
        super().set_up(turn)


@pytest.mark.slow
def test_a_worker_that_dies_is_reported(monkeypatch):
    library = ludocore.open()
    library.new(Fatal, TWO), library.new(Fatal, TWO)
    monkeypatch.setenv("FATAL", "1")
    with refused("worker_failed"):
        library.audit(jobs=2)


def test_a_mistyped_receipt_is_refused_instead_of_blaming_the_library():
    duel(library=(library := ludocore.open()))
    receipt = library.audit().receipt
    typos = [receipt[:n] + "AB"[receipt[n] == "A"] + receipt[n + 1 :] for n in range(len(receipt))]
    for wrong in (*typos, receipt[:-1], receipt * 2, "", "0" * 64, 7, receipt.encode()):
        with pytest.raises(ludocore.InvalidInput, match="receipt"):
            library.audit(wrong)
    with pytest.raises(ludocore.InvalidInput, match="number of jobs"):
        library.audit(jobs=0)


def test_the_receipt_of_another_library_fails():
    first, second = ludocore.open(), ludocore.open()
    season(first), season(second)
    assert found(second.audit(first.audit().receipt)) == {(None, "receipt")}


@pytest.mark.parametrize("changes", range(8))
def test_a_sketch_locates_up_to_three_differences_and_never_guesses(changes):
    random = Random(changes)
    for _ in range(20):
        table = {random.getrandbits(63): random.getrandbits(63) for _ in range(changes)}
        sums = [0] * sketch.SIZE
        for key, value in table.items():
            sketch.add(sums, key, value)
        assert sketch.differences(sums, [0] * sketch.SIZE) == (table if changes <= 3 else None)
