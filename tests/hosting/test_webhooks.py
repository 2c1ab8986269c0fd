import json
import time
from contextlib import ExitStack

import pytest

import ludocore
from ludocore import InvalidInput
from ludocore.hosting.counters import DELIVERED, UNDELIVERED, Counters
from ludocore.hosting.webhooks import claim, delivery, dispatcher, endpoint
from ludocore.hosting.webhooks.dispatcher import WebhookDispatcher
from ludocore.hosting.webhooks.endpoint import DeliveryFailed, Endpoint
from ludocore.hosting.webhooks.outbox import read_outbox
from tests.duel import DEAL, Duel
from tests.hosting.round_games import Discards, Votes
from tests.servers import eventually
from tests.webhook_receiver import SECRET, Receiver, brief

TWO, THREE = ["ana", "bo"], ["ana", "bo", "cy"]


@pytest.fixture(autouse=True)
def _hurried(monkeypatch):
    monkeypatch.setattr(dispatcher, "POLL", 0.02)
    monkeypatch.setattr(delivery, "FIRST_RETRY", 0.01)
    monkeypatch.setattr(delivery, "_REST", 0.01)


@pytest.fixture
def receiver():
    with Receiver() as opened:
        yield opened


@pytest.fixture
def notify(receiver):
    """Starts to send a library's messages to the receiver."""
    with ExitStack() as running:

        def start(library, counters=None):
            target = Endpoint(receiver.url, SECRET)
            started = WebhookDispatcher(library._application, target, counters or Counters())
            running.callback(started.close)
            return started

        yield start


@pytest.fixture
def hooked(notify):
    with ludocore.open(games=[Duel, Votes, Discards]) as library:
        notify(library)
        yield library


def duel(library, players=TWO, **settings):
    return library.new(Duel, players, outcomes=DEAL, **settings)


def test_turns_requests_and_the_result_arrive_signed_and_in_order(library, notify, receiver):
    notify(library)
    match = duel(library, undo="fair")
    match.play("bury c1")
    match.undo(player="ana")
    match.answer_undo("bo", True)
    match.play("show c9 [3]")
    match.resign("bo")
    assert receiver.story(match.id) == ["ana@1", "bo@2", "ana asks@2", "ana@3", "bo@4", "over"]
    first, _, asked, *_, last = receiver.accepted
    facts = {"match": match.id, "game": "duel", "players": TWO}
    assert first["data"] == facts | {"version": 1, "to_act": ["ana"], "player": "ana"}
    assert (first["timestamp"], first["path"]) == (match.log()[0]["time"], "/hook?site=club")
    assert asked["data"]["request"]["waiting"] == ["bo"]
    result = {"winners": ["ana"], "scores": {"ana": 12, "bo": 0}, "reason": "resigned"}
    assert last["data"] == facts | {"version": 5, "to_act": [], "result": result}
    store = library._application.store
    eventually(
        lambda: {n.originator_id for n in store.notes_starting("webhook/")} == {"webhook/progress"}
    )


def test_a_turn_of_several_moves_is_announced_once(hooked, receiver):
    match = hooked.new("tikal", TWO, outcomes=["A3"])
    match.play("place a3 0")
    match.play("end")
    match.abandon()
    assert receiver.story(match.id) == ["ana@1", "bo@3", "over"]


def test_each_player_of_a_round_is_told_once_even_the_last_one_to_have_moved(hooked, receiver):
    match = hooked.new(Votes, THREE, bots={"cy": "random"})
    for player in ["bo", "cy", "ana", "ana"]:
        match.play("vote 1", player=player)
    match.abandon()
    assert receiver.story(match.id) == ["ana@1", "bo@1", "ana@4", "bo@4", "over"]
    assert "vote 1" not in json.dumps(receiver.accepted)


def test_a_player_who_has_resigned_is_told_of_no_later_turn(hooked, receiver):
    match = duel(hooked, THREE)
    match.play("bury c1")
    match.resign("cy")
    match.play("bury c2")
    match.abandon()
    assert receiver.story(match.id) == ["ana@1", "bo@2", "ana@5", "over"]


def test_a_fork_announces_only_the_turn_at_which_it_begins(hooked, receiver):
    match = duel(hooked)
    match.play("bury c1")
    match.play("bury c2")
    fork = match.fork()
    fork.abandon()
    assert receiver.story(fork.id) == ["ana@3", "over"]


def test_a_first_start_skips_history_and_a_restart_misses_nothing(library, notify, receiver):
    match = duel(library, undo="fair")
    match.play("bury c1")
    match.undo(player="ana")
    notify(library).close()
    match.play("bury c2")
    for _ in range(2):
        match.undo(player="bo")
        match.answer_undo("ana", False)
    match.play("bury c9")
    match.abandon()
    notify(library)
    assert receiver.story(match.id) == ["ana@3", "bo asks@3", "bo asks@3", "bo@4", "over"]
    assert len({message["id"] for message in receiver.accepted}) == 5


def test_an_ending_that_was_undone_before_it_was_sent_has_its_own_result(notify, receiver):
    with ludocore.open() as library:
        notify(library).close()
        match = duel(library)
        match.resign("ana")
        match.undo()
        notify(library)
        eventually(lambda: len(receiver.accepted) == 3)
    assert [brief(message) for message in receiver.accepted] == ["ana@1", "over", "ana@3"]
    assert receiver.accepted[1]["data"]["result"]["winners"] == ["bo"]


def test_entries_that_are_more_than_a_month_old_are_not_news(hooked, receiver, monkeypatch):
    with ludocore.open() as old, monkeypatch.context() as past:
        past.setattr(time, "time_ns", lambda: 10**18)
        match = duel(old)
        match.play("bury c1")
        entries = old._application.repository.get(match.id).entries
    hooked._application.events.put(entries)
    hooked.get(match.id).abandon()
    assert receiver.story(match.id) == ["over"]


def test_a_refused_message_is_retried_and_holds_up_only_its_own_match(notify, receiver, caplog):
    with ludocore.open() as library:
        notify(library, counters := Counters())
        refusing = True
        receiver.respond = lambda m, _: 500 if refusing and "cy" in m["data"]["players"] else 200
        stuck, other = duel(library, THREE), duel(library)
        stuck.abandon()
        other.abandon()
        assert receiver.story(other.id) == ["ana@1", "over"]
        eventually(lambda: len(receiver.attempts) >= 5)
        assert len({message["id"] for message in receiver.attempts}) == 3
        refusing = False
        assert receiver.story(stuck.id) == ["ana@1", "over"]
        eventually(lambda: counters.totals()[DELIVERED][0] == 4)
        assert counters.totals()[UNDELIVERED][0] == len(receiver.attempts) - 4
    assert caplog.messages == [
        "A webhook message failed and will be sent again: the receiver responded with status 500."
    ]


def test_the_pause_between_attempts_doubles_up_to_a_limit(hooked, receiver, monkeypatch):
    monkeypatch.setattr(delivery, "LONGEST_RETRY", 0.05)
    pauses, push = [], delivery.heapq.heappush
    spy = type("Heap", (), {"heappop": delivery.heapq.heappop})
    spy.heappush = lambda heap, queue: (pauses.append(queue.pause), push(heap, queue))
    monkeypatch.setattr(delivery, "heapq", spy)
    receiver.respond = lambda *_: 503
    duel(hooked)
    eventually(lambda: len(pauses) >= 6)
    assert pauses[:6] == [0, 0.01, 0.02, 0.04, 0.05, 0.05]


def test_a_full_outbox_leaves_the_rest_in_the_log(notify, receiver, monkeypatch):
    monkeypatch.setattr(dispatcher, "MOST_WAITING", 2)
    monkeypatch.setattr(dispatcher, "_PAGE", 1)
    receiver.respond = lambda *_: 503
    with ludocore.open() as library:
        notify(library)
        match = duel(library, undo="fair")
        match.play("bury c1")
        match.play("bury c2")
        match.undo(player="bo")
        match.abandon()
        eventually(lambda: len(receiver.attempts) >= 5)
        assert len(read_outbox(library._application.store)) == 2
        receiver.respond = lambda *_: 200
        assert receiver.story(match.id) == ["ana@1", "bo@2", "ana@3", "bo asks@3", "over"]


def test_deleting_a_match_erases_its_waiting_messages(library, notify, receiver, caplog):
    receiver.respond = lambda *_: 503
    notify(library)
    match, store = duel(library), library._application.store
    eventually(lambda: receiver.attempts)
    library.delete(match.id)
    assert read_outbox(store) == []
    (other := duel(library)).abandon()
    eventually(lambda: receiver.attempts[-1]["data"]["match"] == other.id)
    receiver.respond = lambda *_: 200
    assert len(receiver.story(other.id)) == len(receiver.accepted)
    assert "skips" not in caplog.text


def test_a_match_of_an_unknown_game_holds_up_no_other(tmp_path, notify, receiver, caplog):
    with ludocore.open(tmp_path / "g.db") as served, ludocore.open(tmp_path / "g.db") as other:
        notify(served)
        unknown = duel(other)
        (match := other.new("tikal", TWO)).abandon()
        assert receiver.story(match.id) == ["ana@1", "over"]
    assert f"The webhook skips a change to match {unknown.id}" in caplog.text


def test_several_workers_send_each_message_once_and_hand_over(database, notify, receiver):
    with ExitStack() as stack:
        libraries = [stack.enter_context(ludocore.open(database, games=[Duel])) for _ in range(3)]
        workers = [notify(library) for library in libraries]
        while workers:
            match = duel(libraries[0])
            match.play("bury c1")
            match.abandon()
            assert receiver.story(match.id) == ["ana@1", "bo@2", "over"]
            eventually(lambda: not read_outbox(libraries[0]._application.store))
            (active,) = [worker for worker in workers if worker._claim.held]
            active.close()
            workers.remove(active)
    assert len(receiver.attempts) == 9


def test_a_stalled_writer_cannot_store_progress_after_losing_its_claim(library, monkeypatch):
    store = library._application.store
    stalled, other = claim.Claim(store), claim.Claim(store)
    stalled.refresh()
    assert stalled.advance(0)
    other.refresh()
    assert not other.available
    monkeypatch.setattr(claim, "LAPSE", 0)
    assert other.available
    assert all(other.advance(position) for position in range(30))
    other.erase_old_versions()
    assert len(store.notes_starting("webhook/")) == 1
    assert not stalled.advance(1)


def test_a_redirect_is_a_failure_and_is_not_followed(receiver):
    def redirect(message, request):
        request.send_response(307)
        request.send_header("Location", elsewhere.url)
        request.end_headers()

    receiver.respond = redirect
    with Receiver() as elsewhere, pytest.raises(DeliveryFailed, match="status 307"):
        Endpoint(receiver.url, SECRET).post("msg_1", b"{}")
    assert elsewhere.attempts == []


def endless(receiver, start, piece):
    def respond(message, request):
        request.wfile.write(start)
        while not receiver.closed.wait(0.01):
            request.wfile.write(piece)

    receiver.respond = respond
    return Endpoint(receiver.url, SECRET)


def test_an_endless_body_is_not_read(receiver):
    endless(receiver, b"HTTP/1.1 200 OK\r\n\r\n", b"more").post("msg_1", b"{}")
    assert len(receiver.attempts) == 1


@pytest.mark.parametrize("piece", [b"", b"H", b"HTTP/1.1 100 Continue\r\n\r\n"])
def test_a_response_that_never_arrives_is_given_up(receiver, monkeypatch, piece):
    monkeypatch.setattr(endpoint, "TIMEOUT", 0.2)
    with pytest.raises(DeliveryFailed):
        endless(receiver, b"", piece).post("msg_1", b"{}")


@pytest.mark.parametrize(
    "url",
    ["", "hook", "ftp://localhost/", "http://", "http://localhost:x/", "http://localhost/a b"],
)
def test_a_malformed_url_is_refused(url):
    with pytest.raises(InvalidInput, match="Write the webhook's URL as"):
        Endpoint(url, SECRET)


@pytest.mark.parametrize(
    ("url", "secret"),
    [
        ("http://ana:hunter22@localhost/", SECRET),
        ("http://localhost/", "whsec_hunter22"),
        ("http://localhost/", "hunter22 and more words that are not in Base64, é"),
    ],
)
def test_a_refusal_quotes_no_secret(url, secret):
    with pytest.raises(InvalidInput) as refusal:
        Endpoint(url, secret)
    assert "hunter22" not in str(refusal.value)
