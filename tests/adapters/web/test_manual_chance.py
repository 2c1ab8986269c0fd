"""Entering and correcting the outcomes of real dice and cards."""

import pytest
from playwright.sync_api import expect

import ludocore
from tests.adapters.web.browser import DEVICES, link
from tests.servers import eventually

pytestmark = pytest.mark.slow

MANUAL = {"chance": "manual"}
DEAL = ludocore.open().new("totally-spies", ["ana", "bo"], seed=1).log(full=True)[0]["outcomes"]


def choose(screen, outcome):
    screen(f'.outcomes:not([aria-busy]) [data-outcome="{outcome}"]').click()


def supply(screen, words):
    screen.page.get_by_label("Or type one or several").fill(" ".join(words))
    screen.press("Use these")


def test_a_mistake_a_click_outside_and_a_correction_lose_no_answer(server, visit):
    screen = visit()
    screen.start("Totally Spies", "here", "here", chance="manual")
    supply(screen, [*DEAL[:36], "gadjet", *DEAL[37:40]])
    expect(screen(".outcomes .refusal")).to_contain_text("gadjet")
    expect(screen(".outcomes input")).to_have_value(" ".join(["gadjet", *DEAL[37:40]]))
    screen.page.mouse.click(3, 400)
    screen.page.keyboard.press("Escape")
    screen.press("Go on entering")
    expect(screen(".answers li")).to_have_count(36)
    supply(screen, DEAL[36:40])
    expect(screen(".answers li")).to_have_count(40)

    # The third card was really the sixth, so only the sixth is asked for again.
    screen(".answers button").nth(-3).click()
    choose(screen, DEAL[5])
    expect(screen(".answers li")).to_have_count(5)
    choose(screen, DEAL[2])
    expect(screen(".answers li")).to_have_count(40)
    supply(screen, DEAL[40:])
    screen.press("I am Ana")
    swapped = [*DEAL[:2], DEAL[5], *DEAL[3:5], DEAL[2], *DEAL[6:]]
    assert screen.match_in(server.library).log(full=True)[0]["outcomes"] == swapped
    screen.forgive("422")


@DEVICES
def test_a_stored_outcome_is_corrected_without_taking_back_a_turn(new_match, visit, device):
    moves = "place a3 3; enter leader a5; end [A2]"
    table, match = new_match("tikal", moves, options=MANUAL, outcomes=["A3"])
    screen = visit(link(table, "host"), **device)
    screen.press("Correct an outcome…")
    screen(".entries button").first.click()
    expect(screen(".choices [aria-current]")).to_have_attribute("data-outcome", "A2")
    choose(screen, "A5")
    screen.reach(6)
    assert (match.ply, match.view()["hex"]["id"]) == (3, "A5")
    screen.forgive("422")


def test_correcting_the_set_up_replaces_the_match(server, new_match, visit):
    table, _ = new_match("tikal", options=MANUAL, outcomes=["A3"])
    screen = visit(link(table, "host"))
    screen.press("Correct an outcome…")
    screen.press("Correct it")
    choose(screen, "A5")
    screen.page.wait_for_url(lambda url: table.id not in url)
    assert screen.match_in(server.library).view()["hex"]["id"] == "A5"
    eventually(lambda: table.get().status == 404)
    screen.forgive("422")


@DEVICES
def test_the_pieces_that_fell_are_marked_on_the_board(new_match, visit, device):
    deployed = "deploy auto; ready; deploy auto; ready"
    table, match = new_match("attacktix", deployed, options=MANUAL)
    screen = visit(link(table, "ana"), **device)
    screen.press("All moves…")
    screen.page.get_by_role("textbox").fill("attack a1 b1")
    screen.press("Play as typed")
    for piece in ("b1", "b4"):
        screen(f'.pointable [data-part="{piece}"]').click()
    choose(screen, "b4")
    choose(screen, "b2")
    screen.press("Confirm these 2")
    screen.reach(6)
    assert match.log()[-1]["outcomes"][:2] == ["b1", "b2"]
    screen.forgive("422")
