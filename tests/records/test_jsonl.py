import io
import json
import os
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludocore
from ludocore import Conflict, InvalidInput, LudocoreError
from tests.file_variants import SAVED
from tests.records.forged_logs import as_file, lines_of, rehashed


def played(moves=12):
    match = ludocore.open().new("totally-spies", ["ana", "Zoë", "李𠮷"], seed=1, undo="fair")
    bot = ludocore.bot("random", 1)
    for _ in range(moves):
        match.play(bot.choose(match))
    match.undo(3)
    match.redo()
    return match


def exported(match):
    match.export(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def match():
    return played()


def test_export_and_import_round_trip_exactly(library, match, tmp_path):
    match.export(tmp_path / "game.jsonl")
    copy = library.load(tmp_path / "game.jsonl")
    assert (copy.as_dict("ana"), copy.log(full=True)) == (
        match.as_dict("ana"),
        match.log(full=True),
    )
    assert exported(copy) == (tmp_path / "game.jsonl").read_bytes()
    assert copy.redo(2) is match.redo(2) is True


def test_an_imported_match_has_the_same_chance_to_come(library):
    match = ludocore.open().new("tikal", ["ana", "bo"])
    copy, bot = library.load(io.BytesIO(exported(match))), ludocore.bot("random", 1)
    for _ in range(60):
        move = bot.choose(match)
        assert copy.play(move) == match.play(move)


def test_importing_twice_or_an_older_copy_is_harmless_and_a_longer_one_extends(library, match):
    short = exported(match)
    match.play(match.legal_moves()[0])
    versions = [
        library.load(io.BytesIO(log)).version for log in (short, short, exported(match), short)
    ]
    assert versions == [15, 15, 16, 16]
    assert [summary.id for summary in library.matches()] == [match.id]


def test_another_history_under_a_known_id_is_refused(library, match):
    copy = library.load(io.BytesIO(exported(match)))
    copy.play(copy.legal_moves()[0])
    head = copy.head
    match.redo(2)
    match.abandon()
    with pytest.raises(Conflict, match="a different history from entry 16 on"):
        library.load(io.BytesIO(exported(match)))
    assert copy.head == head


def test_a_pending_request_enters_no_export(match):
    before = exported(match)
    assert match.undo(5, player="ana") is False
    assert exported(match) == before


def test_an_export_says_that_it_holds_the_secret_while_the_match_runs(match, tmp_path):
    match.export(tmp_path / "running.jsonl")
    assert "knows its secrets" in lines_of(match)[0]["notice"]
    assert stat.S_IMODE((tmp_path / "running.jsonl").stat().st_mode) == 0o600
    match.abandon()
    assert "notice" not in lines_of(match)[0]


@pytest.mark.parametrize("way", SAVED)
def test_a_log_reads_the_same_however_it_was_saved(match, way):
    file = io.BytesIO(SAVED[way](exported(match).decode()))
    assert ludocore.open().load(file).head == match.head


def test_a_log_survives_a_tool_that_rewrites_its_json(match):
    lines = [
        {"Entry": x["entry"], "HASH": x["hash"].upper(), "Version": x["version"]}
        for x in lines_of(match)
    ]
    text = "# kept for the club\n// by its secretary\n" + "\n".join(
        json.dumps(line, ensure_ascii=False) for line in lines
    )
    assert ludocore.open().load(io.BytesIO(text.encode())).head == match.head


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"player":"ana"', b'"player":"eve"', "line 1: Entry 1 does not match its hash."),
        (
            b'"version":3',
            b'"version":4',
            "line 3: Entry 3 is missing: entry 4 was found in its place.",
        ),
        (
            b'"version":3',
            b'"verison":3',
            'line 3: Entry 3 is not a line of a log. No key "verison". Did you mean "version"?',
        ),
        (
            b'"version":3',
            b'"version":"3"',
            'line 3: Entry 3 is missing its "version", which must be a number.',
        ),
        (b'"version":3', b'"version":' + b"[" * 99_000, "line 3: Entry 3 is nested over 32 deep."),
        (
            b'"version":3',
            b'"version":' + b"9" * 5000,
            "line 3: Entry 3 is written with a number of over 4300 digits.",
        ),
        (
            b'"version":3',
            b'"version":' + b"9" * 4000,
            'line 3: Entry 3 is written with a "version" that does not fit in 64 bits.',
        ),
        (b'"format":1', b'"format":1e999', "line 1: Entry 1 is written with a decimal number"),
        (b'"format":1', b'"format":NaN', "line 1: Entry 1 is not valid JSON."),
        (b'"version":3,', b"", 'line 3: Entry 3 is missing its "version", which must be a number.'),
        (b'{"version":3', b"{version:3", "line 3: Entry 3 is not valid JSON."),
        (
            b'"type":"chosen"',
            b'"type":"os.system"',
            "line 2: Entry 2 cannot be read (Invalid value",
        ),
        (
            b'"type":"moved","time"',
            b'"time":0,"type"',
            "line 2: Entry 2 is written with its keys in",
        ),
        (
            b'{"version":1',
            b'[{"version":1',
            "line 1: a log has one entry per line, not a JSON list.",
        ),
        (b'"format":1', b'"format":3', "line 1: this version of ludocore does not know the log's"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_log_names_its_line_and_stores_nothing(library, match, old, new, message):
    with pytest.raises(InvalidInput) as refusal:
        library.load(io.BytesIO(exported(match).replace(old, new, 1)))
    assert str(refusal.value).startswith(f"<stream>, {message}")
    assert library.matches() == []


@pytest.mark.parametrize(
    "forged", [{"id": "last"}, {"time": 10**20}, {"players": []}, {"players": ["ana", "a\x1bb"]}]
)
def test_a_rehashed_first_entry_that_no_match_has_is_refused(library, forged):
    lines = lines_of(ludocore.open().new("tikal", ["ana", "bo"]))
    lines[0]["entry"] |= forged
    with pytest.raises(InvalidInput):
        library.load(as_file(rehashed(lines)))
    assert library.matches() == []


LOG = exported(played(moves=4))


@given(st.integers(0, len(LOG)), st.integers(0, 3), st.binary(max_size=3))
def test_a_slightly_damaged_log_is_the_same_match_or_is_refused(at, cut, junk):
    library = ludocore.open()
    try:
        head = library.load(io.BytesIO(LOG[:at] + junk + LOG[at + cut :])).head
    except LudocoreError:
        assert library.matches() == []
    else:
        assert head.encode() in LOG


def test_a_failed_export_leaves_the_old_file(match, tmp_path, monkeypatch):
    path = tmp_path / "game.jsonl"
    path.write_text("old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InvalidInput, match=r"Cannot write .*game\.jsonl: no space left"):
        match.export(path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("game.jsonl", "old")]


def test_an_export_replaces_a_file_through_its_link_and_keeps_its_mode(match, tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link.JSONL").symlink_to("real")
    match.export(tmp_path / "link.JSONL")
    assert (tmp_path / "real").read_bytes() == exported(match)
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o640


@pytest.mark.parametrize(
    ("name", "message"), [("games.db", "must end in .jsonl"), ("no/game.ludo", "no such file")]
)
def test_an_export_to_a_wrong_place_is_refused(match, tmp_path, name, message):
    with pytest.raises(InvalidInput, match=message):
        match.export(tmp_path / name)
    assert list(tmp_path.iterdir()) == []
