"""What each format wrote still opens, whole. Add a folder for a new format; never rewrite one.

A folder's `expected.json` has, for each store, every match as its first player saw it, and what an
HTTP client held of the one that is still running. A folder may hold the game of its samples, and
say what time it was when they were written, so that their clocks and rooms read as they did then.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import ludocore
from ludocore.hosting.counters import Counters
from ludocore.hosting.webhooks.dispatcher import WebhookDispatcher
from ludocore.hosting.webhooks.endpoint import Endpoint
from ludocore.matches.format.versions import FORMATS
from tests.duel import Duel
from tests.servers import Local, eventually
from tests.wall import Wall
from tests.webhook_receiver import SECRET, Receiver, brief

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))
SAMPLES = [log.with_suffix("") for folder in FOLDERS for log in sorted(folder.glob("*.jsonl"))]
EDITIONS = [edition for folder in FOLDERS for edition in sorted(folder.glob("*.toml"))]

each_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
second_format = pytest.mark.parametrize("folder", FOLDERS[1:2], ids=lambda folder: folder.name)
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda s: f"{s.parent.name}/{s.name}")


def expected(folder):
    return json.loads((folder / "expected.json").read_text())


def opened(folder, place=None):
    return ludocore.open(place, games=sorted(folder.glob("*.py")))


def kept(now, then):
    """`now`, without the keys that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: kept(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(kept, now, then))
    return now


def assert_as_it_was(match, then):
    assert kept(match.as_dict(match.players[0]), then) == then
    assert all(entry["text"] or entry["move"] for entry in match.log(match.players[0]))
    assert match.audit(then["head"]).problems == []


@pytest.fixture(params=["sqlite", "postgres"])
def restored(request, folder, tmp_path, monkeypatch):
    then = expected(folder)[request.param]
    if "now" in then:
        monkeypatch.setattr("ludocore.matches.clocks.time", Wall(then["now"]))
    if request.param == "sqlite":
        place = shutil.copy(folder / "matches.db", tmp_path)
    else:
        cluster = request.getfixturevalue("postgres")
        cluster.execute((folder / "matches.sql").read_text())
        place = cluster.url
    with opened(folder, place) as library:
        yield library, then


def test_every_format_and_every_game_has_a_sample():
    assert [folder.name for folder in FOLDERS] == [f"format-{n}" for n in sorted(FORMATS)]
    assert {sample.name for sample in SAMPLES} >= set(ludocore.games())


def test_every_event_of_the_engine_has_a_sample_and_is_specified_with_its_fields():
    logs = "".join(sample.with_suffix(".jsonl").read_text() for sample in SAMPLES)
    page = (Path(__file__).parents[2] / "docs/reference/format.md").read_text()
    events = {kind.__struct_config__.tag: kind for kind in Duel().all_events}
    later = {tag: kind for tag, kind in events.items() if tag.startswith("ludocore.")}
    assert later
    for tag, kind in later.items():
        assert f'"type":"{tag}"' in logs
        (row,) = (line for line in page.splitlines() if line.startswith(f"| `{tag}` |"))
        assert [f for f in kind.__struct_fields__ if f"`{f}`" not in row] == ["private"]


@each_format
def test_a_database_has_its_matches_as_they_were(restored):
    library, then = restored
    assert [summary.id for summary in library.matches()] == [m["id"] for m in then["matches"]]
    for match in then["matches"]:
        assert_as_it_was(library.get(match["id"]), match)


@each_format
def test_a_running_match_keeps_its_tokens_its_retries_and_its_request_for_an_undo(restored):
    library, then = restored
    api, held = Local(ludocore.create_app(library)), then["client"]
    route, tokens = f"matches/{held['id']}", held["tokens"]
    again = api.post(f"{route}/moves", tokens["ana"], "first", move=held["move"]).json
    assert again == held["answer"]
    assert api.post(f"{route}/undo/answer", tokens["bo"], agree=True).json["ply"] == 0
    assert api.post(f"{route}/moves", tokens["ana"], move=held["move"]).status == 200


@each_sample
def test_a_log_is_imported_as_it_was_and_exported_the_same(sample, tmp_path):
    match = opened(sample.parent).load(log := sample.with_suffix(".jsonl"))
    (then,) = (m for m in expected(sample.parent)["sqlite"]["matches"] if m["id"] == match.id)
    assert_as_it_was(match, then)
    match.export(tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == log.read_bytes()


@each_sample
def test_a_script_plays_to_the_same_end(sample):
    library = opened(sample.parent)
    logged, played = (library.load(sample.with_suffix(end)) for end in (".jsonl", ".ludo"))
    assert played.result.reason == logged.result.reason
    assert (played.over, played.result, played.view()) == (True, logged.result, logged.view())


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_edition_starts_a_match(edition):
    assert ludocore.start(edition.stem, ["ana", "bo"], edition=edition).legal_moves()


@pytest.mark.parametrize(
    ("game", "ply", "winners", "reason"),
    [("mib2", 85, [], "Serleena, by alert"), ("attacktix", 27, ["ana"], "flags")],
)
def test_a_match_on_an_edition_with_real_components_opens_and_plays_again(
    game, ply, winners, reason, tmp_path
):
    sample = FOLDERS[1] / "real-editions" / game
    library = ludocore.open()
    logged, played = (library.load(sample.with_suffix(end)) for end in (".jsonl", ".ludo"))
    assert (logged.ply, logged.result.winners, logged.result.reason) == (ply, winners, reason)
    assert (played.result, played.view()) == (logged.result, logged.view())
    assert logged.audit().problems == []
    logged.export(tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == sample.with_suffix(".jsonl").read_bytes()
    assert ludocore.start(game, ["ana", "bo"], edition=sample.with_suffix(".toml")).legal_moves()


@second_format
def test_a_database_keeps_its_metadata_its_deletions_and_its_index(restored):
    library, then = restored
    assert {id: library.get(id).metadata for id in then["metadata"]} == then["metadata"]
    with pytest.raises(ludocore.NotFound):
        library.get(then["deleted"])
    assert [e["match"] for e in library.follow() if e["type"] == "deleted"] == [then["deleted"]]
    waiting = [match["id"] for match in then["matches"] if "bo" in match["to_act"]]
    assert [summary.id for summary in library.matches(to_act="bo")] == waiting != []


@second_format
def test_a_server_carries_on_with_rooms_rematches_retries_and_bots(restored):
    library, then = restored
    api, played, waiting = (
        Local(ludocore.create_app(library)),
        then["played_room"],
        then["waiting_room"],
    )
    assert library.get(played["id"]).audit(played["receipt"]).ok
    rematch = api.post(f"matches/{played['id']}/rematch", played["token"]).json
    assert rematch["id"] == played["rematch"]
    assert api.post(f"rooms/{waiting['id']}/ready", waiting["token"]).status == 200
    assert library.get(waiting["id"]).log(full=True)[0]["entropy"] == ["one", "two", None]
    again = api.post("matches", key=then["creation"]["key"], **then["creation"]["body"]).json
    assert again["tokens"] == then["client"]["tokens"]
    eventually(lambda: library.get(then["with_bot"]).to_act == ["ana"])


@second_format
def test_a_webhook_sends_what_was_waiting(restored):
    library, _ = restored
    with Receiver() as receiver:
        endpoint = Endpoint(receiver.url, SECRET)
        with closing(WebhookDispatcher(library._application, endpoint, Counters())):
            eventually(lambda: len(receiver.accepted) == 2)
    assert sorted(map(brief, receiver.accepted)) == ["ana asks@3", "ana@1"]


def test_consent_that_the_first_release_stored_is_repeated_and_can_be_completed(tmp_path):
    """The first release stored three idempotency keys, and a request that bo has agreed to."""
    folder = Path(__file__).parent / "consent-1"
    then = expected(folder)
    route, tokens = f"matches/{then['id']}", then["tokens"]
    with ludocore.open(shutil.copy(folder / "matches.db", tmp_path)) as library:
        api, match = Local(ludocore.create_app(library)), library.get(then["id"])
        for key, first in then["keys"].items():
            again = api.post(route + first["path"], tokens[first["player"]], key, **first["body"])
            assert again.status == first["status"]
            assert kept(again.json, first["answer"]) == first["answer"]
        request = match.pending_undo
        assert (request["agreed"], request["waiting"], match.problem) == (["bo"], ["cy"], None)
        done = api.post(f"{route}/undo/answer", tokens["cy"], agree=True, request=request["id"])
        assert (done.status, done.json["ply"]) == (200, 1)


def test_a_request_is_stored_as_the_first_release_stored_it(tmp_path):
    def requests(path):
        with closing(sqlite3.connect(path)) as file:
            query = "SELECT originator_version, state FROM notes WHERE topic = 'undo/1' ORDER BY 1"
            return file.execute(query).fetchall()

    with ludocore.open(tmp_path / "today.db") as library:
        match = library.new("tikal", ["ana", "bo", "cy"], outcomes=["A3"], undo="fair")
        match.play("place a3 3")
        match.play("end")
        match.undo(player="ana")
        match.answer_undo("bo", True, request=match.pending_undo["id"])
    first = shutil.copy(Path(__file__).parent / "consent-1" / "matches.db", tmp_path)
    assert requests(tmp_path / "today.db") == requests(first) != []
