import pytest

from tests.duel import DEAL
from tests.servers import Browser, Table, by_cookie


def rematch(table, who):
    """The rematch, with the tokens of the first match."""
    reply = table.post("/rematch", who)
    assert reply.status == 201, reply.data
    return Table(table.client, table.created | reply.json)


def test_both_players_meet_in_one_rematch_and_keep_their_tokens(api):
    table = api.new("duel", outcomes=DEAL, clock="3d/turn", metadata={"league": 7})
    assert "is over" in table.post("/rematch", "ana").json["detail"]
    table.post("/resign", "ana")
    assert table.post("/rematch", None).status == 403
    assert "rematch" not in table.get().json
    asked = table.post("/rematch", "ana")
    assert (b"ludo_" in asked.data, asked.json["you"]) == (False, "ana")
    assert asked.headers["Location"].endswith(table.now("rematch"))
    again = rematch(table, "bo")
    assert (again.id, again.created["you"]) == (asked.json["id"], "bo")
    assert (again.now("players"), again.now("clock")) == (["bo", "ana"], "3d/turn")
    assert [again.play(who, "shout")["you"] for who in ("ana", "bo")] == ["ana", "bo"]
    assert again.get("", "host").json["metadata"] == {"league": 7}
    assert len(api.library.matches()) == 2


def test_a_rematch_keeps_the_bots_and_gains_no_host(api):
    table = api.new(bots={"bo": "random"}, host=False)
    table.post("/resign", "ana")
    match = rematch(table, "ana").get("", "ana").json
    assert (match["bots"], match["host"], match["you"]) == ({"bo": "random"}, False, "ana")


def test_a_seat_that_was_handed_to_a_bot_returns_to_its_player(api):
    table = api.new()
    api.library.get(table.id).seat_bot("bo", "random")
    table.post("/resign", "ana")
    assert rematch(table, "bo").get("", "bo").json["bots"] == {}


def test_the_bot_of_a_resigned_seat_does_not_play_the_rematch(api):
    match = api.library.new("tikal", ["ana", "bo", "cy"], bots={"cy": "random"})
    match.resign("bo")
    match.seat_bot("bo", "random")
    assert match.rematch().as_dict()["bots"] == {"cy": "random"}


def test_logins_meet_in_a_private_rematch(open_api):
    api = open_api(identify=by_cookie, spectators=False)
    match = api.library.new("duel", ["ana", "bo"])
    match.resign("bo")
    path = f"matches/{match.id}/rematch"
    (rematch_id,) = {Browser(api, name).post(path).json["id"] for name in ("ana", "bo")}
    statuses = [Browser(api, name).get(f"matches/{rematch_id}").status for name in ("bo", "cy")]
    assert statuses == [200, 404]


def test_a_token_that_was_replaced_in_the_rematch_does_not_show_it(duel):
    duel.post("/resign", "ana")
    rematch(duel, "ana").post("/tokens", "ana")
    assert duel.post("/rematch", "ana").refusal == (401, "bad_token")


def test_a_player_supplies_only_public_outcomes_for_a_rematch(api, duel):
    manual = {"options": {"chance": "manual"}}
    secret, public = api.new("duel", outcomes=DEAL, **manual), api.new(outcomes=["A3"], **manual)
    for table in (duel, secret, public):
        table.post("/resign", "ana")
    assert duel.post("/rematch", "bo", outcomes=DEAL).refusal == (403, "not_allowed")
    assert secret.post("/rematch", "bo", outcomes=DEAL).refusal == (403, "secret_outcome")
    assert secret.post("/rematch", "host", outcomes=DEAL).status == 201
    assert public.post("/rematch", "bo", outcomes=["A5"]).json["view"]["hex"]["id"] == "A5"


@pytest.mark.parametrize("deleted", ["first", "rematch"])
def test_either_match_can_be_deleted_alone(duel, deleted):
    duel.post("/resign", "ana")
    again = rematch(duel, "bo")
    if deleted == "first":
        duel.delete("host")
        assert again.play("ana", "shout")["version"] == 2
    else:
        again.delete("host")
        assert "rematch" not in duel.get().json
        assert rematch(duel, "bo").id == rematch(duel, "ana").id != again.id
