import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from eventsourcing.persistence import StoredEvent

import ludocore
from ludocore.hosting.rooms import expiry, requests
from ludocore.hosting.rooms import room as rules
from ludocore.hosting.rooms.repository import RoomRepository
from ludocore.loading.editions import edition_text
from tests.duel import Duel
from tests.rooms import Room, hash_of, text_of
from tests.servers import Browser, by_cookie, eventually

KEY = "the-key-of-the-server"
RETRY = "0123456789abcdef-retry"


@pytest.fixture
def room(api):
    return Room(api)


@pytest.fixture
def hours_pass(monkeypatch):
    def passing(hours):
        before = time.time_ns
        monkeypatch.setattr(time, "time_ns", lambda: before() + int(hours * 3600e9))

    return passing


def store_of(api):
    return api.library._application.store


def everything_stored(api):
    return b"".join(note.state for note in store_of(api).notes_starting(""))


def listed(api, token=None):
    return [room["id"] for room in api.get("rooms", token).json["rooms"]]


def test_the_match_starts_with_the_rooms_id_tokens_and_settings(open_api, place):
    api = open_api(place)
    room = Room(api, seats=3, clock="10M + 5s", undo="never").seat("bo", "Zoë", "ana")
    assert (listed(api), room.opened["receipt"], room.opened["players"]) == ([room.id], None, [])
    assert room.ready("ana").json["ready"] == ["ana"]
    assert (room.ready("bo").json["status"], room.table.get().status) == ("open", 404)
    assert (room.ready("Zoë").json["status"], listed(api)) == ("started", [])
    match = room.table.get(who="Zoë").json
    assert (match["players"], match["you"], match["host"]) == (["bo", "Zoë", "ana"], "Zoë", False)
    assert (match["clock"], match["undo"]) == (room.opened["clock"], "never") == ("10m+5s", "never")
    room.table.play("bo", "shout")
    assert api.library.get(room.id).audit(room.get().json["receipt"]).ok


@pytest.mark.parametrize("game", ludocore.games())
def test_every_game_starts_from_a_room_and_fits_its_receipt(api, game):
    room = Room(api, game).seat("ana", "bo")
    receipt = room.get().json["receipt"]
    assert room.start().get("/log").json["entries"][0]["room"]["receipt"] == receipt


def test_a_room_keeps_its_own_edition(api):
    edition = edition_text(api.library._application.game("tikal"))
    name = Room(api, "tikal").opened["edition"]["name"]
    room = Room(api, "tikal", edition=edition.replace(name, "Our box")).seat("ana", "bo")
    assert room.start().get("/log").json["entries"][0]["edition"]["name"] == "Our box"


def test_a_room_works_across_workers_and_restarts(open_api, database):
    room = Room(open_api(database)).seat("ana")
    room.client.library.close()
    room.client = open_api(database)
    room.seat("bo").ready("ana")
    room.client = open_api(database)
    assert room.ready("bo").json["status"] == "started"


@pytest.mark.parametrize(
    ("settings", "status", "cause"),
    [
        ({"game": "duol"}, 404, "duel"),
        ({"seats": 4}, 422, "2 or 3 players, not 4"),
        ({"seats": 10**9}, 422, "seats"),
        ({"seats": ["ana", "bo"]}, 422, "seats"),
        ({"options": {"speed": 1}}, 422, "speed"),
        ({"options": {"chance": "Manual"}}, 422, "manual"),
        ({"edition": "name = 'x'"}, 422, "no editions"),
        ({"game": "tikal", "edition": "/etc/passwd"}, 422, "edition"),
        ({"clock": "soon"}, 422, "clock"),
        ({"undo": "always"}, 422, "undo"),
        ({"seed": 1}, 422, "seed"),
        ({"outcomes": ["c1"]}, 422, "outcomes"),
    ],
)
def test_bad_settings_are_refused_when_the_room_is_opened(api, settings, status, cause):
    reply = api.post("rooms", **{"game": "duel", "seats": 2} | settings)
    assert (reply.status, cause in reply.json["detail"]) == (status, True)
    assert everything_stored(api) == b""


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"name": "ANA"}, (409, "name_taken")),
        ({"name": " ana "}, (409, "name_taken")),
        ({"name": "<b>"}, (422, "invalid_input")),
        ({"name": "x" * 33}, (422, "invalid_input")),
        ({"name": "bo", "entropy_hash": "abc"}, (422, "invalid_input")),
        ({"name": "bo", "entropy_hash": ""}, (422, "invalid_input")),
        ({"name": "bo", "entropy_hash": hash_of(text_of("ana")).upper()}, (422, "invalid_input")),
    ],
)
def test_a_bad_join_changes_nothing(room, body, refusal):
    before = room.seat("ana").get().json
    assert (room.post("join", **body).refusal, room.get().json) == (refusal, before)


def test_a_room_must_be_full_to_get_ready_and_have_a_free_seat_to_join(room):
    assert room.seat("ana").ready("ana").refusal == (409, "room_not_full")
    assert room.seat("bo").join("cy").refusal == (409, "room_full")
    room.start()
    assert room.join("cy").refusal == room.post("leave", "bo").refusal == (409, "room_started")


@pytest.mark.parametrize("text", [None, "", "another text", text_of("bo"), "x" * 257])
def test_only_the_promised_text_makes_a_player_ready(room, text):
    assert room.seat("ana", "bo").ready("ana", entropy=text).status == 422
    assert room.get().json["ready"] == []


def test_a_player_without_a_hash_cannot_add_a_text_later(room):
    room.seat("ana").join("bo", entropy_hash=None)
    assert room.ready("bo").status == 422
    room.ready("ana")
    assert room.ready("bo", entropy=None).json["status"] == "started"


def test_only_a_seated_player_gets_ready_or_leaves(api, room):
    room.seat("ana", "bo").tokens["stranger"] = Room(api).seat("ana").tokens["ana"]
    for path in ("ready", "leave"):
        assert room.post(path).refusal == (403, "not_allowed")
        assert room.post(path, "stranger").refusal == (401, "bad_token")
    for unknown in ("0" * 16, "%00", "x" * 2000):
        assert api.get(f"rooms/{unknown}").refusal == (404, "not_found")


def test_leaving_frees_the_seat_and_the_others_must_get_ready_again(room):
    room.join("ana", entropy_hash=None)
    room.seat("bo").ready("ana", entropy=None)
    left = room.post("leave", "bo").json
    assert [left[key] for key in ("status", "players", "ready")] == ["open", ["ana"], []]
    assert room.post("leave", "bo").refusal == (401, "bad_token")
    assert room.seat("cy").ready("cy").json["status"] == "open"
    room.ready("ana", entropy=None)
    assert room.table.get(who="bo").refusal == (401, "bad_token")


@pytest.mark.parametrize("leaver", ["ana", "bo"])
def test_leaving_after_a_text_was_revealed_closes_the_room(api, room, leaver):
    room.seat("ana", "bo").ready("ana")
    closed = room.post("leave", leaver).json
    assert closed["reason"] == f"{leaver} left after a text had been revealed."
    assert (closed["status"], listed(api)) == ("closed", [])
    assert room.post("leave", leaver).json == closed
    for reply in (room.join("cy"), room.ready("ana"), room.ready("bo")):
        assert reply.refusal == (409, "room_closed")


def test_a_player_does_not_get_ready_in_a_room_that_changed_since_their_receipt(room):
    receipt = room.seat("ana", "bo").get().json["receipt"]
    room.post("leave", "bo")
    assert room.seat("cy").ready("ana", receipt=receipt).refusal == (409, "room_changed")
    assert room.get().json["ready"] == []


def test_nothing_reveals_a_text_or_the_servers_secret_until_the_match_ends(api, room):
    replies = [room.join("ana"), room.join("bo"), room.ready("ana"), api.get("rooms")]
    replies += [room.get("bo"), room.ready("bo"), room.get("bo"), api.get("matches")]
    replies += [room.table.get(p, "bo") for p in ("", "/log", "/stream", "/export", "/audit")]
    secret = RoomRepository(store_of(api)).get(room.id).secret
    for hidden in (secret, text_of("ana"), text_of("bo")):
        assert not any(hidden.encode() in reply.data for reply in replies)
    assert room.tokens["ana"].encode() not in everything_stored(api)
    room.table.post("/resign", "ana")
    last = room.table.get("/log").json["entries"][-1]
    assert (last["room_secret"], last["entropy"]) == (secret, [text_of("ana"), text_of("bo")])


def test_a_retried_opening_returns_the_first_response(open_api, database):
    first, second = open_api(database), open_api(database)
    room = Room(first, key=RETRY).seat("ana", "bo")
    room.start()
    assert second.post("rooms", key=RETRY, seats=2, game="duel").json == room.opened
    assert second.post("rooms", key=RETRY, game="duel", seats=3).refusal == (422, "key_reused")
    assert listed(second) == []


def test_a_retried_join_or_ready_does_no_harm(api, room):
    assert room.join("ana", "short").status == 422
    first = room.join("ana", RETRY).json
    assert room.join("ana", RETRY).json == first
    assert room.join("ana").refusal == (409, "name_taken")
    assert room.join("bo", RETRY).refusal == (422, "key_reused")
    assert Room(api).join("ana", RETRY).json["token"] != first["token"]
    assert room.seat("bo").ready("ana").json == room.ready("ana").json
    assert room.ready("bo").json == room.ready("bo").json
    assert room.table.now("version") == 1


def test_the_number_of_open_rooms_is_limited(api, monkeypatch, hours_pass):
    monkeypatch.setattr(requests, "MOST_ROOMS", 2)
    first, second = Room(api), Room(api, key=RETRY)
    assert api.post("rooms", game="duel", seats=2).refusal == (409, "too_many_rooms")
    assert Room(api, key=RETRY).id == second.id
    first.seat("ana", "bo").start()
    assert listed(api) != [Room(api).id, second.id] == listed(api)
    hours_pass(24)
    assert [Room(api).id] == listed(api)


def test_a_room_that_keeps_changing_is_closed(room, monkeypatch):
    monkeypatch.setattr(rules, "MOST_CHANGES", 4)
    assert room.seat("ana").post("leave", "ana").json["status"] == "open"
    assert room.seat("ana").post("leave", "ana").json["status"] == "closed"


def test_an_idle_server_closes_and_then_erases_old_rooms(open_api, place, monkeypatch, hours_pass):
    monkeypatch.setattr(expiry, "INTERVAL", 0.01)
    api = open_api(place)
    old, played = Room(api).seat("Anastasia", "bo"), Room(api).seat("cy", "di")
    played.start()
    hours_pass(24)
    young = Room(api).seat("Edmund")
    assert (old.get().json["status"], played.get().json["status"]) == ("closed", "started")
    assert (old.ready("bo").refusal, listed(api)) == ((409, "room_closed"), [young.id])
    hours_pass(1)
    eventually(lambda: old.get().status == played.get().status == 404)
    assert (b"Anastasia" in everything_stored(api), young.get().status) == (False, 200)
    played.table.play("cy", "shout")


def test_deleting_a_match_erases_its_room(open_api, place):
    api = open_api(place)
    room = Room(api).seat("Anastasia", "bo")
    room.start()
    assert b"Anastasia" in everything_stored(api)
    api.library.delete(room.id)
    assert (room.get().status, room.ready("bo").status) == (404, 404)
    assert b"Anastasia" not in everything_stored(api)


def test_a_room_closes_if_the_rules_are_updated_before_it_starts(api, room, monkeypatch):
    room.seat("ana", "bo").ready("ana")
    monkeypatch.setattr(Duel, "revision", 2)
    assert room.ready("bo").refusal == (409, "room_closed")
    assert ("updated" in room.get().json["reason"], api.library.matches()) == (True, [])


def test_a_damaged_room_does_not_affect_the_others(api, room):
    good = Room(api)
    store_of(api).insert_events([], [StoredEvent(f"rooms/{room.id}/state", 2, "room/1", b"{")])
    assert room.get().refusal == room.join("ana").refusal == (409, "damaged")
    assert listed(api) == [good.id]


def test_the_key_opens_and_lists_rooms_and_the_id_is_an_invitation(open_api):
    api = open_api(key=KEY)
    for reply in (api.get("rooms"), api.post("rooms", game="duel", seats=2)):
        assert reply.refusal == (401, "bad_key")
    room = Room(api, token=KEY)
    assert listed(api, KEY) == [room.id]
    room.seat("ana", "bo").start()


def test_a_private_server_hides_its_list_and_its_started_rooms(open_api):
    api = open_api(spectators=False)
    room = Room(api).seat("ana", "bo")
    assert (api.get("rooms").status, room.get().status) == (403, 200)
    room.start()
    assert (room.get().status, room.join("cy").status, room.get("ana").status) == (404, 404, 200)


def test_on_a_site_with_logins_people_play_under_their_own_names(open_api):
    api = open_api(key=KEY, identify=lambda request, match: request.headers.get("User"))

    def post(user, path, origin="http://localhost", **body):
        headers = {"Content-Type": "application/json", "User": user, "Origin": origin}
        return api.ask("POST", path, None, json.dumps(body).encode(), headers)

    room = f"rooms/{post('ana', 'rooms', game='duel', seats=2).json['id']}"
    assert api.post(f"{room}/join", name="ana").status == 403
    assert post("bo", f"{room}/join", name="ana").status == 403
    assert post("Ana", f"{room}/join", name="ana").status == 403
    assert post("ana", f"{room}/join", name="ana").json["players"] == ["ana"]
    assert api.post(f"{room}/join", KEY, name="bo").status == 200
    assert post("cy", f"{room}/ready").status == 403
    assert post("ana", f"{room}/leave", origin="https://elsewhere.example").status == 403
    assert post("ana", f"{room}/ready").json["ready"] == ["ana"]
    assert post("bo", f"{room}/ready").json["status"] == "started"


def test_a_login_gets_no_token_for_its_seat(open_api):
    api = open_api(key=KEY, identify=by_cookie)
    room = Room(api, token=KEY)
    path, ana = f"rooms/{room.id}", Browser(api, "ana")
    joined = ana.post(f"{path}/join", None, RETRY, name="ana").json
    assert (joined["token"], joined["you"]) == (None, "ana")
    assert ana.post(f"{path}/join", None, RETRY, name="ana").json == joined
    assert ana.post(f"{path}/join", name="ana").refusal == (409, "name_taken")
    bo = api.post(f"{path}/join", KEY, name="bo").json["token"]
    ana.post(f"{path}/ready")
    api.post(f"{path}/ready", bo)
    match = f"matches/{room.id}"
    assert (ana.get(match).json["you"], api.get(match, bo).json["you"]) == ("ana", "bo")
    # The end of the match reveals the room's secret, from which other tokens are derived.
    derived = requests._token_for(RoomRepository(store_of(api)).get(room.id), RETRY)
    assert api.get(match, derived).refusal == (401, "bad_token")
    assert api.library.get(room.id).invite()["host_token"] is None


def test_a_room_that_everybody_has_left_is_not_listed_until_somebody_joins_again(api, room):
    assert listed(api) == [room.id]
    room.seat("ana").post("leave", "ana")
    assert listed(api) == []
    room.seat("bo")
    assert listed(api) == [room.id]


def test_a_name_that_is_taken_is_quoted_as_its_owner_wrote_it(room):
    assert room.seat("ana").join("ANA").json["detail"].endswith('a player called "ana".')


@pytest.fixture
def overtake(monkeypatch):
    """Has a rival request run after the next request has read its room, and before it writes."""

    def arrange(rival):
        read = RoomRepository.edition

        def read_late(*arguments):
            monkeypatch.setattr(RoomRepository, "edition", read)
            with ThreadPoolExecutor(1) as thread:
                assert thread.submit(rival).result().status == 200
            return read(*arguments)

        monkeypatch.setattr(RoomRepository, "edition", read_late)

    return arrange


def test_a_request_that_is_overtaken_is_judged_again(open_api, place, overtake):
    api = open_api(place)
    room = Room(api).seat("ana")
    overtake(lambda: room.join("bo"))
    assert room.join("cy").refusal == (409, "room_full")
    overtake(lambda: room.ready("bo"))
    assert room.ready("ana").json["status"] == "started"

    room = Room(api).seat("ana", "bo")
    room.ready("ana")
    overtake(lambda: room.post("leave", "ana"))
    assert (room.ready("bo").refusal, room.table.get().status) == ((409, "room_closed"), 404)
