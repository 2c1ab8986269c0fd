"""The browser's own verifier, on genuine logs and on forged ones."""

import copy
import hashlib
import hmac
import json
from random import Random

import pytest
from playwright.sync_api import expect

import ludocore
from examples.verify_log import encoded, joint_secret, room_as_shown, sha256, verify
from tests.adapters.web.browser import Screen, link
from tests.records.forged_logs import as_file, lines_of, rehashed
from tests.records.test_verify_log import GAMES, play_on

VERIFY = """async ([log, evidence]) => {
  const { verifyLog } = await import("./table/verification.js");
  try {
    const { checked, unchecked } = verifyLog(log, JSON.parse(evidence));
    return `${checked} events of chance follow from the secret, ${unchecked} were supplied`;
  } catch (error) {
    return `rejected: ${error.message}`;
  }
}"""
HASH = """async (texts) => {
  const { fromHex, hmac, sha256, toHex } = await import("./table/hashes.js");
  return texts.map(fromHex).map((bytes) => [sha256(bytes), hmac(bytes, "é")].map(toHex));
}"""


@pytest.fixture(scope="module")
def page(browser, server):
    screen = Screen(browser, server.url)
    yield screen.page
    screen.context.close()


def verdict(page, lines, **evidence):
    return page.evaluate(VERIFY, [as_file(lines).read().decode(), json.dumps(evidence)])


@pytest.fixture(scope="module")
def from_room(server):
    """The lines of a match that began in a room, and what Ana's browser would have kept."""
    room = server.post("rooms", game="totally-spies", seats=2).json["id"]
    seats = {
        name: server.post(f"rooms/{room}/join", name=name, entropy_hash=sha256(name.encode())).json
        for name in ("ana", "bo")
    }
    for name, seat in seats.items():
        server.post(f"rooms/{room}/ready", seat["token"], entropy=name)
    play_on(match := server.library.get(room), 4)
    return lines_of(match), {"receipt": seats["bo"]["receipt"], "text": "ana"}


def test_the_hashes_are_those_of_the_standard_library(page):
    messages = [Random(size).randbytes(size) for size in (*range(130), 5000)]
    assert page.evaluate(HASH, [message.hex() for message in messages]) == [
        [hashlib.sha256(message).hexdigest(), hmac.digest(message, "é".encode(), "sha256").hex()]
        for message in messages
    ]


@pytest.mark.parametrize(
    "game",
    [
        "tikal",
        "mib2",
        "totally-spies",
        pytest.param("attacktix", marks=pytest.mark.slow),
        GAMES / "goofspiel.py",
        GAMES / "liars_dice.py",
    ],
    ids=lambda game: getattr(game, "stem", game),
)
def test_it_agrees_with_the_python_verifier_through_undos_and_forks(page, game):
    match = ludocore.open().new(game, ["Zoë", "bo"], seed=1)
    play_on(match, 30)
    match.undo(3)
    match.redo()
    play_on(match, 5)
    play_on(fork := match.fork(2), 10)
    for each in (match, fork):
        lines = lines_of(each)
        for player in each.players:
            assert verdict(page, lines, shown=each.log(player=player)) in verify(lines)


def test_keys_that_look_like_numbers_and_long_numbers_are_hashed_as_written(page, from_room):
    lines = copy.deepcopy(from_room[0])
    lines[0]["entry"]["edition"] = {"10": 2**70 + 1, "2": ['"},\\', "\n\x00\U0001f3b2"], "1": {}}
    receipt = room_as_shown(lines[0]["entry"])["receipt"]
    assert verdict(page, rehashed(lines), receipt=receipt) in verify(lines, receipt)


def swap_two_cards(started):
    cards = next(event for event in started["events"] if event["type"] == "shuffled")["value"]
    cards[0], cards[1] = cards[1], cards[0]


def supply_the_cards(started):
    swap_two_cards(started)
    started["events"] = [event | {"supplied": True} for event in started["events"]]


def choose_the_secret(started, secret=bytes(32)):
    started |= {"secret": secret.hex(), "commitment": sha256(b"commitment:" + secret)}


def choose_the_rooms_secret(started):
    started["room"]["secret"] = "00" * 32
    choose_the_secret(started, joint_secret(started["id"], started["room"]))


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (swap_two_cards, "A roll or draw in entry 1 does not follow from the secret."),
        (supply_the_cards, "A roll or draw in entry 1 does not follow from the secret."),
        (lambda started: started.update(secret="00" * 32), "not the one that the server committed"),
        (choose_the_secret, "The secret does not follow from the room."),
        (choose_the_rooms_secret, "does not match the receipt"),
        (lambda started: started.pop("room"), "does not match the receipt"),
        (lambda started: started.update(undo="free"), "does not match the receipt"),
        (lambda started: started.update(format=3), "Entry 1 is of an unknown kind."),
        (lambda started: started.pop("events"), "The log cannot be read."),
    ],
)
def test_a_forgery_is_caught_although_every_hash_was_computed_again(page, from_room, forge, reason):
    lines, kept = copy.deepcopy(from_room)
    assert verdict(page, lines, **kept) in verify(lines)
    forge(lines[0]["entry"])
    assert reason in verdict(page, rehashed(lines), **kept)


def test_an_edited_entry_or_a_missing_text_is_caught(page, from_room):
    lines, kept = copy.deepcopy(from_room)
    assert "had no part in the secret" in verdict(page, lines, **kept | {"text": "cy"})
    lines[2]["entry"]["time"] += 1
    assert verdict(page, lines, **kept) == "rejected: Entry 3 does not match its hash."


def test_a_sealed_move_cannot_be_changed_when_it_is_revealed(page):
    play_on(match := ludocore.open().new(GAMES / "goofspiel.py", ["ana", "bo"]), 2)
    lines = lines_of(match)
    next(e for e in lines[2]["entry"]["events"] if "revealed" in e["type"])["move"] += "0"
    assert "Entry 3 reveals a move that was not" in verdict(page, rehashed(lines))


def test_a_genuine_log_is_rejected_if_the_page_was_shown_something_else(page):
    play_on(match := ludocore.open().new("tikal", ["ana", "bo"], seed=1), 2)
    lines, shown = lines_of(match), json.loads(json.dumps(match.log(player="ana")))
    assert "Entry 3 is not what this page was shown" in verdict(page, lines[:2], shown=shown)
    next(event for event in shown[0]["events"] if event["type"] == "drawn")["value"] = "Z9"
    assert "Entry 1 is not what this page was shown" in verdict(page, lines, shown=shown)


def test_the_table_rejects_a_forged_log_that_the_servers_audit_passes(new_match, visit):
    table, match = new_match("totally-spies")
    screen = visit(link(table, "ana"))
    screen.reach(1)

    def forge(route):
        swap_two_cards((lines := lines_of(match))[0]["entry"])
        route.fulfill(body=b"\n".join(map(encoded, rehashed(lines))))

    screen.page.route("**/export*", forge)
    match.resign("bo")
    expect(screen(".audit")).to_contain_text("The audit passes")
    expect(screen(".verification [role=alert]")).to_contain_text("This browser rejects the log.")
