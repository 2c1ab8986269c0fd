"""Meeting in a room, and what the browser keeps so that it can verify the dice."""

import json
import re

import pytest
from playwright.sync_api import expect

from examples.verify_log import verify
from tests.adapters.web.browser import double_click, middle, open_room, start_room
from tests.adapters.web.mounted_app import mounted_app
from tests.records.forged_logs import lines_of

# A page that is served over plain HTTP from another computer has no `crypto.subtle`.
INSECURE = "delete Crypto.prototype.subtle"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('No.'); }})"


def test_two_people_meet_by_link_and_each_browser_verifies_the_dice(server, visit):
    ana = visit(script=INSECURE)
    invitation = open_room(ana, "Totally Spies")
    expect(ana("[role=status] h2")).to_have_text("Waiting for 1 more player")
    assert "ludo_" not in ana.page.url + invitation
    bo, sent = visit(invitation, script=NO_STORAGE), []
    bo.page.on("request", lambda request: sent.append((request.url, request.post_data)))
    bo.page.get_by_label("Your name").fill("ana")
    bo.press("Join")
    expect(bo(".refusal")).to_contain_text("Ana")
    bo.forgive("409")
    bo.page.get_by_label("Your name").fill("Zoë")
    double_click(bo, middle(bo.button("Join")), "text=Everybody is here")
    expect(ana.page).to_have_title(re.compile("● Everybody is here"))
    ana.page.reload()
    for screen in (ana, bo):
        screen.press("I am ready")

    match = bo.match_in(server.library)
    ana.reach(1)
    match.play("choose 1")
    match.resign("Ana")
    for screen in (ana, bo):
        screen(".verification summary", has_text="This browser verified").click()
        expect(screen(".verification")).to_contain_text("Nobody chose the rolls")
    with bo.page.expect_download() as download:
        bo.press("Save the receipt")
    receipt = json.loads(download.value.path().read_text("utf-8"))
    text = bo(".verification code").inner_text()
    assert "nobody chose the secret, if Zoë's text" in verify(lines_of(match), receipt, text)
    assert [url.rpartition("/")[2] for url, body in sent if text in (body or "")] == ["ready"]


@pytest.mark.slow
def test_a_room_is_listed_and_can_be_left_and_found_again(visit):
    with mounted_app() as (url, _):
        ana, bo = visit(url), visit(url)
        open_room(ana, "Tikal", clock="3d/turn")
        bo(".rooms a", has_text="Tikal with Ana").click()
        expect(bo("dl")).to_contain_text("3d/turn")
        bo.join("Bo")
        bo.press("Leave the room")
        bo.join("Cy")
        bo.press("I am ready")
        expect(bo(".badge")).to_have_text("Ready")
        bo.page.get_by_alt_text("To the lobby").click()
        expect(bo(".rooms li")).to_contain_text("You are Cy")
        expect(ana(".room-seats")).to_contain_text("Cy")
        ana.press("I am ready")
        expect(bo(".earlier li")).to_contain_text("Waiting for Ana")
        expect(bo(".rooms")).to_be_hidden()


@pytest.mark.slow
def test_on_a_private_server_the_key_opens_a_room_and_the_link_is_enough_to_join(visit):
    with mounted_app(key="K", spectators=False) as (url, _):
        ana = visit(url)
        ana.page.get_by_label("The server's key").fill("K")
        bo = start_room(ana, visit, "Tikal")
        bo.press("Match")
        expect(bo("dialog")).to_contain_text("It began in a room")
        bo.press("Links")
        expect(bo("dialog .link b")).to_have_text(["Bo"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lie", "refusal"),
    [
        ({"undo": "free"}, "The server's receipt does not match"),
        ({"entropy_hashes": [None, None]}, "does not have the random text of your seat"),
    ],
)
def test_the_text_is_not_revealed_to_a_server_that_misstates_the_room(server, visit, lie, refusal):
    ana = visit()
    room = open_room(ana, "Tikal").rpartition("=")[2]
    misstated = server.post(f"rooms/{room}/join", name="Bo").json | lie | {"you": "Ana"}
    ana.page.route(f"**/rooms/{room}", lambda route: route.fulfill(json=misstated))
    ana.page.reload()
    ana.press("I am ready")
    expect(ana(".refusal")).to_contain_text(refusal)
    assert server.get(f"rooms/{room}").json["ready"] == []


@pytest.mark.slow
def test_a_text_that_was_revealed_is_never_used_for_another_receipt(server, visit):
    ana = visit()
    room = open_room(ana, "Tikal").rpartition("=")[2]
    token = server.post(f"rooms/{room}/join", name="Bo").json["token"]
    # The server sees Ana's text, and pretends that it did not.
    ana.page.route("**/ready", lambda route: route.fulfill(json={}), times=1)
    with ana.page.expect_response("**/ready"):
        ana.press("I am ready")
    server.post(f"rooms/{room}/leave", token)
    server.post(f"rooms/{room}/join", name="Cy")
    expect(ana(".room-seats")).to_contain_text("Cy")
    ana.pause()
    ana.press("I am ready")
    expect(ana(".refusal")).to_contain_text("The room has changed since you got ready")
