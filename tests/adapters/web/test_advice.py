"""Hints, reviews, and the bots' pause for a move out of turn."""

import re

import pytest
from playwright.sync_api import expect

from examples.pig import Pig
from tests.adapters.web.browser import DEVICES, STILL, link
from tests.adapters.web.mounted_app import address, mounted_app
from tests.duel import DEAL, Duel
from tests.servers import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site():
    with mounted_app(Duel, Pig) as mounted:
        yield mounted


def link_to(site, match, player):
    return address(site[0], match, match.invite()["tokens"][player])


def test_a_hint_is_shown_in_words_and_on_the_board_and_can_be_played(new_match, visit):
    table, match = new_match("tikal", outcomes=["A3"], bots={"bo": "random"})
    screen = visit(link(table, "ana"))
    screen.press("Hint")
    best = screen(".advice-list button").first
    expect(best).to_contain_text("Best: Lay the hex")
    assert screen(".board .advice").count()
    hinted = table.get("/hint", "ana").json["hints"][0]["move"]
    best.click()
    screen.reach(2)
    assert match.log()[-1]["move"] == hinted
    expect(screen(".advice-list button, .board .advice")).to_have_count(0)


def test_there_is_no_hint_against_a_person(new_match, visit):
    table, _ = new_match("tikal")
    screen = visit(link(table, "ana"))
    screen.reach(1)
    expect(screen.button("Hint")).to_have_count(0)


@DEVICES
def test_a_review_marks_a_blunder_and_says_what_was_better(site, visit, device):
    match = site[1].new("pig", ["ana", "bo"])
    for move in ["roll [2]", "roll [1]", "roll [6]", *["roll [6]"] * 11, "roll [1]"]:
        match.play(move)
    match.resign("bo")
    screen = visit(link_to(site, match, "bo"), **device)
    screen.press("Review the match")
    screen.button(re.compile(r"Turning point \d: bo")).click()
    expect(screen(".count")).to_have_text("2 / 16")
    expect(screen(".verdict")).to_contain_text(re.compile("bo lost .* better:.*hold", re.I))
    expect(screen(".verdict small")).to_contain_text("in points of the expert's rating")
    for shown in (".graph", ".scrubber", ".verdict > b >> nth=0"):
        expect(screen(shown)).to_be_in_viewport(ratio=0.99)


def test_the_bots_wait_for_a_move_out_of_turn(site, visit):
    match = site[1].new("duel", ["ana", "bo"], outcomes=DEAL, bots={"bo": "random"})
    screen = visit("", **STILL)
    with screen.page.expect_response(re.compile("/pause")):
        screen.page.goto(link_to(site, match, "ana"))
    screen.reach(1)
    match.play("bury c1")
    expect(screen(".turn h2")).to_have_text("You may move out of turn")
    expect(screen('[data-move="shout"]')).to_be_visible()
    expect(screen.page).to_have_title(re.compile("Your turn"))
    assert match.ply == 1
    screen.press("Let the bots play on")
    eventually(lambda: match.ply > 1)
