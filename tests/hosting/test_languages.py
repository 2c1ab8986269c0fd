"""What a server stores and sends to programs is the same in every language."""

import csv
import io
import sqlite3
from contextlib import closing

import pytest

import ludocore
from ludocore.hosting.service import UNREADABLE
from ludocore.records.csv import log_as_csv
from tests.servers import Local, Server
from tests.webhook_receiver import Receiver

FRENCH = {"Accept-Language": "fr"}


def without(value, *keys):
    if isinstance(value, dict):
        return {key: without(each, *keys) for key, each in value.items() if key not in keys}
    return value


def served(database):
    """Play a match on a server. Returns a sentence, the webhook's messages and the stored notes."""
    with Receiver() as receiver, Server(database, *receiver.flags) as server:
        table = server.new(seed=3, undo="fair")
        table.play("ana", "poser a3 0", "end")
        assert table.post("/undo", "ana").status < 300
        assert table.post("/resign", "bo").status == 200
        assert "ana asks@3" in receiver.story(table.id)
        headline = table.now("ending")["headline"]
    with closing(sqlite3.connect(database)) as stored:
        query = "SELECT state FROM notes WHERE topic = 'undo/1' ORDER BY originator_version"
        notes = stored.execute(query).fetchall()
    messages = [without(each, "id", "match", "timestamp", "hash") for each in receiver.accepted]
    return headline, messages, notes


@pytest.mark.slow
def test_webhooks_and_notes_do_not_depend_on_the_language_of_the_server(tmp_path, monkeypatch):
    headline, *english = served(tmp_path / "en.db")
    monkeypatch.setenv("LUDOCORE_LANG", "fr")
    titre, *french = served(tmp_path / "fr.db")
    assert ("wins" in headline, "gagne" in titre) == (True, True)
    assert all(english)
    assert french == english


def test_only_the_sentences_of_a_csv_log_depend_on_the_language():
    match = ludocore.open().new("tikal", ["ana", "bo"], seed=3)
    match.play("place a3 0")
    match.undo()
    sheets = []
    for code in ("en", "fr"):
        with ludocore.language(code):
            text = log_as_csv(match.log()).decode("utf-8-sig")
        sheets.append(list(csv.DictReader(io.StringIO(text))))
    for english, french in zip(*sheets, strict=True):
        assert [column for column in english if english[column] != french[column]] == ["text"]


def test_a_room_names_its_edition_in_french_without_changing_what_the_receipt_covers():
    with ludocore.open() as library:
        api = Local(ludocore.create_app(library))
        english = api.post("rooms", game="tikal", seats=2).json
        french = api.get(f"rooms/{english['id']}", **FRENCH).json
    assert (english.pop("edition_name"), french.pop("edition_name")) == ("Base game", "Jeu de base")
    assert french == english


def test_a_player_is_told_in_french_that_a_match_is_damaged(tmp_path):
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new("tikal", ["ana", "bo"], seed=3)
        match.play("place a3 0")
    with closing(sqlite3.connect(tmp_path / "games.db")) as stored, stored:
        entry = "originator_id = ? AND originator_version = 2"
        stored.execute(f"UPDATE entries SET state = x'00' WHERE {entry}", [match.id])
    with ludocore.open(tmp_path / "games.db") as library:
        api = Local(ludocore.create_app(library))
        assert api.get(f"matches/{match.id}").json["problem"] == UNREADABLE
        assert "illisible" in api.get(f"matches/{match.id}", **FRENCH).json["problem"]
