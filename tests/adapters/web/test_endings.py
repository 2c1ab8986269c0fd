"""Resignations, clocks, adjudications, seats that a bot takes, and deleted matches."""

import re

import pytest
from playwright.sync_api import expect

from tests.adapters.web.browser import STILL, link

pytestmark = pytest.mark.slow


def test_resigning_asks_first_and_can_be_looked_back_on_and_undone(new_match, visit):
    table, match = new_match("tikal", "place a3 3", outcomes=["A3"], undo="free")
    bo = visit(link(table, "bo"))
    for name in ("Match", "Resign", "Play on", "Match", "Resign"):
        bo.press(name)
    match.play("enter leader a5")
    expect(bo(".count")).to_have_text("2 / 2")
    bo.press("Yes, resign")
    expect(bo(".turn h2")).to_have_text("ana wins")
    expect(bo(".situation")).to_have_text("bo resigns.")
    expect(bo("[data-player=bo] small")).to_have_text("you, resigned")
    bo.press("One move back")
    expect(bo(".count")).to_have_text("2 / 3")
    expect(bo("[data-player=bo] small")).to_have_text("you")
    bo.press("Back to the present")
    bo.press("Undo")
    expect(bo(".log .resigned.undone")).to_have_count(1)
    assert (match.over, match.ply) == (False, 2)
    bo.press("Redo")
    expect(bo(".situation")).to_have_text("bo resigns.")


def test_a_resigned_player_watches_a_bot_play_the_seat_and_can_come_back(new_match, visit):
    table, match = new_match("tikal", players=["ana", "bo", "cy"], undo="free", seed=1)
    ana = visit(link(table, "ana"), **STILL)
    for name in ("Match", "Resign", "Yes, resign"):
        ana.press(name)
    expect(ana(".turn h2")).to_have_text("Waiting for bo")
    expect(ana(".situation")).to_have_text("You are out of the match. A bot plays your seat.")
    expect(ana("[data-player=ana] small")).to_have_text("you, resigned, bot")
    ply, version = match.ply, match.version
    assert ply > 2
    ana.press("Undo")
    expect(ana(".turn h2")).to_have_text("Your turn")
    assert match.ply == 0
    ana.press("Redo")
    ana.reach(version + 2)
    assert match.ply == ply


def test_a_seat_that_is_handed_to_a_bot_and_back_is_shown(new_match, visit):
    table, _ = new_match("tikal", outcomes=["A3"])
    bo = visit(link(table, "bo"))
    bo.reach(1)
    table.post("/bots", "host", player="bo", bot="random")
    expect(bo(".situation")).to_contain_text("until the host hands it back")
    expect(bo("[data-player=bo] small")).to_have_text("you, bot")
    expect(bo.button("Undo")).to_have_count(0)
    table.post("/bots", "host", player="bo", bot=None)
    expect(bo("[data-player=bo] small")).to_have_text("you")


def test_the_lobby_sets_a_clock_and_only_the_awaited_players_clock_runs(visit):
    screen = visit()
    screen.start("Tikal", "here", "greedy", clock="soon")
    expect(screen(".refusal")).to_contain_text("soon")
    screen.page.get_by_placeholder("none").fill("2h+5s")
    screen.press("Start the match")
    screen.reach(1)
    expect(screen(".clock")).to_have_text([re.compile(r"^1:59:\d\d$"), "2:00:00"])
    expect(screen(".clock.running")).not_to_have_text(screen(".clock.running").inner_text())
    screen.forgive("422")


def test_a_timeout_ends_the_match_on_the_table(new_match, visit):
    table, _ = new_match("tikal", clock="2s/turn")
    bo = visit(link(table, "bo"))
    expect(bo(".turn h2")).to_have_text("You win!")
    expect(bo(".situation")).to_have_text("ana runs out of time.")
    expect(bo("[data-player=ana] small")).to_have_text("out of time")
    expect(bo("[data-player=ana] .clock")).to_have_text("0:00")


def test_an_adjudication_gives_its_reason_as_text_and_can_be_undone(new_match, visit):
    table, match = new_match("tikal", "place a3 3", outcomes=["A3"], undo="free")
    ana = visit(link(table, "ana"))
    ana.reach(2)
    table.post("/adjudicate", "host", winners=["bo"], reason="<b>too slow</b>")
    expect(ana(".situation")).to_have_text("The match is adjudicated: <b>too slow</b>.")
    ana.press("Undo")
    ana.reach(4)
    assert (match.over, match.ply) == (False, 1)


def test_a_deleted_match_says_so_and_leaves_the_lobby(new_match, visit):
    table, _ = new_match("tikal")
    ana = visit(link(table, "ana"))
    ana.reach(1)
    table.delete("host")
    expect(ana("h1")).to_have_text("This match has been deleted")
    ana.page.reload()
    expect(ana(".notice")).to_contain_text("deleted")
    ana("a").click()
    ana(".lobby").wait_for()
    expect(ana(".earlier")).to_have_count(0)
    ana.forgive("404")
