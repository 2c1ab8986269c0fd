"""The page around the board: its layout, its log, its messages and the tab's title."""

import pytest
from playwright.sync_api import expect

import ludocore
from examples.games.hearts import Hearts
from tests.adapters.web.browser import PHONE, link
from tests.adapters.web.mounted_app import address, mounted_app

pytestmark = pytest.mark.slow

SIDEWAYS = PHONE | {"viewport": {"width": 720, "height": 390}}


def test_the_board_takes_most_of_a_desktop(new_match, visit):
    table, _ = new_match("mib2")
    screen = visit(link(table), viewport={"width": 1920, "height": 1080})
    screen.reach(1)
    box = screen(".board > svg").bounding_box()
    assert box["width"] * box["height"] > 0.7 * 1920 * 1080


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_on_a_phone_the_end_of_the_turn_is_in_sight_and_large(new_match, visit, device):
    moves = "place a3 3; enter leader a5; camp b4; enter member a5"
    table, _ = new_match("tikal", moves, players=["ana", "bo", "cy", "di"], outcomes=["A3"])
    screen = visit(link(table, "ana"), **device)
    end = screen('.turn [data-move="end"]')
    expect(end).to_be_in_viewport(ratio=0.95)
    assert end.bounding_box()["height"] >= 44
    page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert screen.page.evaluate(page_size) == list(device["viewport"].values())


def test_a_line_of_the_log_has_the_colour_of_the_player_whom_it_is_about(new_match, visit):
    table, _ = new_match("tikal", "place a3 3; end", outcomes=["A3"])
    screen = visit(link(table))
    screen.reach(3)
    expect(screen(".log li").last.locator(".seat-1 + span")).to_contain_text("bo draws")


def test_a_refusal_goes_when_the_match_moves_on_and_the_title_follows_the_turn(new_match, visit):
    table, match = new_match("tikal", "place a3 3", outcomes=["A3"])
    screen = visit(link(table, "ana"))
    screen.press("All moves…")
    screen.page.get_by_role("textbox").fill("dig h1")
    screen.press("Play as typed")
    expect(screen(".turn .refusal")).not_to_be_empty()
    expect(screen.page).to_have_title("● Your turn: Tikal")
    match.play("end")
    screen.reach(3)
    expect(screen(".turn .refusal")).to_be_empty()
    expect(screen.page).to_have_title("Tikal")
    screen.forgive("422")


def test_a_press_that_the_server_missed_is_reported_as_such_once_it_is_back(new_match, visit):
    table, _ = new_match("tikal", "place a3 3", outcomes=["A3"])
    screen = visit(link(table, "ana"))
    screen.reach(2)
    missed = []

    def go_down_with_the_press(route):
        if missed or route.request.method == "POST":
            missed.append(route.request)
            route.abort()
        else:
            route.continue_()

    screen.page.route("**/api/**", go_down_with_the_press)
    screen.press("End the turn")
    screen.reach(2)  # The table is busy until it has stopped sending the move again.
    expect(screen(".turn .refusal")).to_contain_text("trying again")
    screen.page.unroute("**/api/**")
    expect(screen(".turn .refusal")).to_contain_text("The server is back")
    screen.press("End the turn")
    screen.reach(3)
    expect(screen(".turn .refusal")).to_be_empty()
    screen.forgive("net::ERR_")


def test_the_ranking_of_a_game_that_the_lowest_score_wins(visit):
    with mounted_app(Hearts) as (url, library):
        match, bot = library.new("hearts", [*"abcd"], seed=1), ludocore.bot("random", 1)
        while not match.over:
            match.play(bot.choose(match))
        screen = visit(address(url, match))
        expect(screen(".situation")).to_have_text(match.ending["explanation"])
        expect(screen(".ranking b")).to_have_text(sorted("abcd", key=match.scores.get))
        screen(".audit .passed").wait_for()
        screen.page.close()
