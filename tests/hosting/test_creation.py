"""`POST /matches`, with its idempotency key and its metadata."""

import pytest

from tests.servers import Table

KEY = "a key that is long enough"
BODY = {"game": "duel", "players": ["ana", "bo"]}


def test_a_retry_gets_the_same_match_and_tokens_even_after_a_restart(open_api, database):
    api = open_api(database)
    first = api.post("matches", None, KEY, **BODY)
    Table(api, first.json).play("ana", "shout")
    api.library.close()
    api = open_api(database)
    again = api.post("matches", None, KEY, players=["ana", "bo"], game="duel")
    assert (again.status, again.json) == (201, first.json)
    assert again.headers["Location"] == first.headers["Location"]
    assert len(api.library.matches()) == 1


def test_the_key_with_another_body_is_refused_and_tells_nothing(api):
    first = api.post("matches", None, KEY, **BODY).json
    other = api.post("matches", None, KEY, **BODY, seed=1)
    assert (other.refusal, first["id"].encode() in other.data) == ((422, "key_reused"), False)
    assert api.post("matches", None, KEY + "!", **BODY).json["id"] != first["id"]


def test_a_refused_request_does_not_use_up_its_key(api):
    assert api.post("matches", None, KEY, game="duel", players=["ana"]).status == 422
    for key in ("", "k" * 256):
        assert "1 to 255" in api.post("matches", None, key, **BODY).json["detail"]
    assert api.library.matches() == []
    assert api.post("matches", None, KEY, **BODY).status == 201


def test_a_key_that_can_be_guessed_creates_one_match_but_never_repeats_its_tokens(api):
    first = api.post("matches", None, "1", **BODY).json
    guess = api.post("matches", None, "1", **BODY)
    assert (guess.refusal, first["id"].encode() in guess.data) == ((409, "key_too_short"), False)
    assert len(api.library.matches()) == 1


def test_behind_the_servers_key_a_short_key_is_enough(open_api):
    api = open_api(key="sesame")
    first = api.post("matches", "sesame", "1", **BODY)
    assert api.post("matches", "sesame", "1", **BODY).json == first.json
    assert api.post("matches", None, "1", **BODY).refusal == (401, "bad_key")


def test_the_database_holds_neither_the_key_nor_a_token(open_api, tmp_path):
    api = open_api(tmp_path / "games.db")
    table = Table(api, api.post("matches", None, KEY, **BODY).json)
    api.library.close()
    stored = (tmp_path / "games.db").read_bytes()
    assert not any(text.encode() in stored for text in (KEY, *filter(None, table.tokens.values())))


@pytest.mark.parametrize(("theirs", "status"), [(BODY, 201), (BODY | {"seed": 1}, 422)])
def test_of_two_workers_with_the_same_key_one_creates_the_match(
    open_api, database, monkeypatch, theirs, status
):
    here, there, replies = open_api(database), open_api(database), []
    store = here.library._application.store

    def after_the_other(*arguments, **more):
        monkeypatch.undo()
        replies.append(there.post("matches", None, KEY, **theirs))
        store.insert_events(*arguments, **more)

    monkeypatch.setattr(store, "insert_events", after_the_other)
    slower = here.post("matches", None, KEY, **BODY)
    assert (slower.status, slower.json == replies[0].json) == (status, status == 201)
    assert [match.id for match in here.library.matches()] == [replies[0].json["id"]]


def test_the_order_of_the_keys_in_the_metadata_does_not_make_another_request(api):
    first = api.post("matches", None, KEY, **BODY, metadata={"rounds": [{"a": 1, "b": 2}]})
    again = api.post("matches", None, KEY, **BODY, metadata={"rounds": [{"b": 2, "a": 1}]})
    assert (again.status, again.json) == (201, first.json)


def test_only_the_host_reads_the_metadata(api):
    table = api.new(**BODY, metadata={"note": "seeded third"})
    assert table.created["metadata"] == table.get("", "host").json["metadata"]
    assert api.library.get(table.id).metadata == {"note": "seeded third"}
    replies = [table.post("/resign", "ana"), table.post("/rematch", "ana"), api.get("matches")]
    replies += [table.get(path, who) for path in ("", "/log", "/export") for who in ("ana", None)]
    fork = Table(api, table.post("/forks", "ana").json)
    for reply in (*replies, fork.get("", "host"), table.get("?player=ana", "host")):
        assert (reply.status < 300, b"seeded third" in reply.data) == (True, False)


def test_metadata_that_is_too_large_or_no_object_creates_nothing(api):
    assert api.post("matches", **BODY, metadata={"a": "b" * 17_000}).refusal == (413, "too_large")
    assert api.post("matches", **BODY, metadata=["a"]).status == 422
    assert api.library.matches() == []
