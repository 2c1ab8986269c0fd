"""`DELETE /matches/{id}`."""

from contextlib import closing

import pytest

from ludocore.hosting.request import MatchRequest
from ludocore.hosting.streams import Stream
from tests.duel import DEAL
from tests.servers import Table, eventually

KEY = "a key that is long enough"


def test_only_the_host_deletes_a_match_and_its_fork_lives_on(open_api, place):
    api = open_api(place, key="sesame")
    table = Table(api, api.post("matches", "sesame", game="duel", players=["ana", "bo"]).json)
    fork = Table(api, table.post("/forks", "host").json)
    for reply in (
        table.delete("ana"),
        table.delete(None),
        api.delete(f"matches/{table.id}", "sesame"),
    ):
        assert reply.refusal == (403, "not_allowed")
    assert table.delete("host")[::2] == (204, b"")
    for who in ("host", "ana", None):
        for reply in (table.get("", who), table.get("/stream", who), table.post("/resign", who)):
            assert reply.refusal == (404, "not_found")
    assert table.delete("host").refusal == table.delete(None).refusal == (404, "not_found")
    assert [match["id"] for match in api.get("matches", "sesame").json["matches"]] == [fork.id]
    assert fork.play("ana", "shout")["version"] == 2


@pytest.mark.parametrize("spectators", [True, False])
def test_the_streams_of_every_worker_are_told_and_end(open_api, database, spectators):
    workers = [open_api(database, spectators=spectators) for _ in range(2)]
    table = workers[0].new("duel", outcomes=DEAL)
    here, there = (
        Stream(MatchRequest(api.app.extensions["ludocore"], table.id, table.tokens["bo"]))
        for api in workers
    )
    with closing(here), closing(there):
        assert here.take() == there.take()
        table.delete("host")
        for stream in (here, there):
            assert ([news.kind for news in eventually(stream.take)], stream.ended) == (
                ["deleted"],
                True,
            )


def test_a_late_retry_does_not_bring_a_deleted_match_back(api):
    body = {"game": "duel", "players": ["ana", "bo"]}
    table = Table(api, api.post("matches", None, KEY, **body).json)
    table.post("/moves", "ana", KEY, move="shout")
    table.delete("host")
    assert table.post("/moves", "ana", KEY, move="shout").status == 404
    assert "has been deleted" in api.post("matches", None, KEY, **body).json["detail"]
    assert api.library.matches() == []
    (kept,) = api.library._application.store.notes_starting("")
    assert kept.state == f'"{table.id}"'.encode()
