"""The table on a site that has its own logins and keeps its matches private."""

import pytest
from playwright.sync_api import expect

from tests.adapters.web.mounted_app import address, mounted_app
from tests.servers import by_cookie

pytestmark = pytest.mark.slow


@pytest.fixture
def private():
    with mounted_app(identify=by_cookie, spectators=False) as (url, library):
        yield url, library.new("tikal", ["ana", "bo"], outcomes=["A3"])


@pytest.fixture
def visit_as(visit):
    def log_in(user, url):
        return visit(url, script=f"document.cookie = 'user={user}; path=/'")

    return log_in


def test_a_player_who_is_logged_in_needs_no_token(private, visit_as):
    url, match = private
    ana = visit_as("ana", address(url, match))
    ana.reach(1)
    match.play("place a3 3")
    ana.press("End the turn")
    expect(ana(".turn h2")).to_have_text("Waiting for bo")
    ana.press("Match")
    expect(ana.button("Replace my link")).to_have_count(0)
    for name in ("Resign", "Yes, resign"):
        ana.press(name)
    expect(ana(".audit")).to_contain_text("The audit passes")


def test_a_token_overrides_the_login_and_serves_for_every_request(private, visit_as):
    url, match = private
    token = match.invite()["tokens"]["bo"]
    screens = [visit_as(user, address(url, match, token)) for user in ("ana", "stranger")]
    for screen in screens:
        expect(screen("[data-player=bo] small")).to_have_text("you")
    match.resign("ana")
    for screen in screens:
        expect(screen(".audit")).to_contain_text("The audit passes")
    screen.press("Match")
    with screen.page.expect_download() as download:
        screen.press("Export the log (.jsonl)")
    assert match.id in download.value.path().read_text()


def test_a_stranger_is_told_that_the_match_may_be_private(private, visit_as):
    screen = visit_as("cy", address(*private))
    expect(screen(".notice")).to_contain_text("A private match opens only for its own players")
    screen.forgive("404")


def test_a_host_who_watches_a_private_match_is_warned_of_its_secrets(private, visit):
    url, match = private
    screen = visit(address(url, match, match.invite()["host_token"]) + "&watch")
    expect(screen(".warning")).to_contain_text("watching as its host")
    match.play("place a3 3")
    screen.reach(2)
    expect(screen(".turn [data-move]")).to_have_count(0)
    screen.forgive("404")
