"""Undo, redo and requests for consent at the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.adapters.web.browser import STILL, hold, link
from tests.servers import eventually

pytestmark = pytest.mark.slow


def test_an_undo_can_be_refused(new_match, visit):
    table, match = new_match("tikal", "place a3 3; end", outcomes=["A3"])
    ana = visit(link(table, "ana"))
    ana.press("Undo")
    ana(".request").wait_for()
    table.post("/undo/answer", "bo", agree=False)
    expect(ana(".turn .refusal")).to_have_text("bo refused the undo.")
    assert match.ply == 2
    match.play(match.legal_moves()[0])
    ana.reach(4)
    expect(ana(".turn .refusal")).to_be_empty()


def test_a_player_is_asked_again_when_the_request_was_replaced(new_match, visit):
    table, match = new_match("tikal", outcomes=["A3"])
    table.play("ana", "place a3 3", "enter leader a5", "enter member a5", "enter member a5", "end")
    table.post("/undo", "ana")
    bo = visit(link(table, "bo"))
    expect(bo(".request b")).to_have_text("ana asks to take back 1 move")

    bo.settle()
    bo.stop_clock()
    answer = hold(bo, "undo/answer")
    bo.press("Agree")
    eventually(lambda: bo(".table[aria-busy]").count() and answer)
    table.post("/undo", "ana", n=5)
    with bo.page.expect_response(re.compile("undo/answer")) as refused:
        answer[0].continue_()
    assert refused.value.json()["code"] == "request_changed"
    expect(bo(".request b")).to_have_text("ana now asks to take back 5 moves")
    assert match.ply == 5
    bo.reach(6)
    expect(bo(".turn .refusal")).to_have_text(
        "The request changed before your answer arrived, so it did not count."
    )
    expect(bo.button("Agree")).to_be_disabled()
    bo.page.clock.resume()
    bo.press("Agree")
    bo.reach(7)
    assert match.ply == 0
    bo.forgive("409")


def test_redo_restores_what_each_undo_took_back_from_a_bot_too(new_match, visit):
    table, match = new_match("tikal", "place a3 3", outcomes=["A3"], bots={"bo": "random"})
    screen = visit(link(table, "ana"), **STILL)
    screen.press("End the turn")
    screen(".turn.yours:has(button[data-ply='1'])").wait_for()
    position, ply, version = match.view(), match.ply, match.version
    assert ply > 3
    for step, (name, expected) in enumerate([("Undo", 1), ("Undo", 0), ("Redo", 1), ("Redo", ply)]):
        screen.press(name)
        screen.reach(version + step + 1)
        assert match.ply == expected
    assert match.view() == position
    expect(screen.button("Redo")).to_have_count(0)


def test_undo_lifts_an_abandonment_alone_and_warns_that_the_secret_is_out(new_match, visit):
    table, match = new_match("tikal", "place a3 3", outcomes=["A3"], undo="free")
    screen = visit(link(table, "ana", "host"))
    screen.reach(2)
    expect(screen(".warning")).to_be_hidden()
    for name in ("Match", "Abandon the match", "Abandon it"):
        screen.press(name)
    screen.reach(3)
    expect(screen(".warning")).to_be_hidden()
    screen.press("Undo")
    screen.reach(4)
    assert (match.over, match.ply) == (False, 1)
    expect(screen(".warning")).to_contain_text("revealed its secret")
    expect(screen(".warning")).to_be_in_viewport()
