"""A smoke test in Firefox. Every other test of the table runs in Chromium."""

import pytest

import ludocore
from examples.verify_log import sha256
from tests.adapters.web.browser import offer_of
from tests.adapters.web.firefox import FIREFOX, HOME_NETWORK, firefox
from tests.adapters.web.mounted_app import mounted_app
from tests.servers import Local, eventually

RECORD_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));
}"""


@pytest.mark.slow
@pytest.mark.skipif(not FIREFOX, reason="It needs: apt install firefox-esr")
def test_a_match_from_a_room_is_played_and_verified_over_plain_http(tmp_path):
    with mounted_app() as (url, library), firefox(tmp_path) as ana:
        ana.send("Navigate", url=url.replace("127.0.0.1", HOME_NETWORK))
        ana.evaluate(RECORD_ERRORS)
        assert ana.evaluate("() => typeof crypto.subtle") == "undefined"
        for selector in ("[value=tikal]", ".segments label:last-child", ".start"):
            ana.click(selector)
        ana.text(".room-seats")
        bo = Local(ludocore.create_app(library))
        (room,) = (each["id"] for each in bo.get("rooms").json["rooms"])
        token = bo.post(f"rooms/{room}/join", name="Bo", entropy_hash=sha256(b"b")).json["token"]
        bo.post(f"rooms/{room}/ready", token, entropy="b")
        ana.text(".room-seats .badge")
        ana.click(".room-actions .primary")
        ana.text(".table")

        match = library.get(room)
        match.play(match.legal_moves()[0])
        ana.text('.table[data-version="2"]')
        for part in offer_of(match, "enter leader a5")["parts"]:
            ana.click(f'.board [data-part="{part}"]')
        eventually(lambda: match.log()[-1]["move"] == "enter leader a5")

        match.resign("Bo")
        assert "This browser verified" in ana.text(".verification summary")
        assert "Nobody chose the rolls" in ana.text(".verification ul")
        assert ana.evaluate("() => errors") == []
