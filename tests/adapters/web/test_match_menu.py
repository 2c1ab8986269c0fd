"""What follows a match: its rematch, its forks, its export and, if it is damaged, its audit."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.adapters.web.browser import double_click, link, middle
from tests.adapters.web.mounted_app import address, mounted_app

pytestmark = pytest.mark.slow


def damage(server, match, version):
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute(
            "UPDATE entries SET state = x'00' WHERE originator_id = ? AND originator_version = ?",
            (match.id, version),
        )


def test_both_players_meet_in_one_rematch_with_the_seats_rotated(server, new_match, visit):
    table, match = new_match("tikal")
    match.resign("bo")
    ana, bo, spectator = (visit(link(table, *seats)) for seats in (["ana"], ["bo"], []))
    expect(spectator(".verification")).to_contain_text("This browser verified 1 roll or draw.")
    expect(spectator.button("Rematch")).to_have_count(0)
    for check in (".verification summary", ".audit b"):
        ana(check).wait_for()
    double_click(ana, middle(ana.button("Rematch")), "text=Waiting for bo")
    bo.press("Join the rematch")
    expect(bo(".turn h2")).to_have_text("Your turn")
    rematch = bo.match_in(server.library)
    assert (rematch.id, list(rematch.players)) == (ana.match_in(server.library).id, ["bo", "ana"])


def test_a_spectator_with_the_key_takes_a_seat_in_a_fork(visit):
    with mounted_app(key="K") as (url, library):
        match = library.new("tikal", ["ana", "bo"])
        match.abandon()
        screen = visit(address(url, match))
        screen.press("Match")
        screen.press("Fork from here")
        screen.page.get_by_role("combobox", name="bo").select_option("greedy")
        screen.press("Start the fork")
        expect(screen("dialog .refusal")).to_have_text("This server needs its key.")
        screen.forgive("401")
        screen.page.get_by_label("The server's key").fill("K")
        screen.page.keyboard.press("Enter")
        expect(screen(".turn h2")).to_have_text("Your turn")
        assert screen.match_in(library).parent["id"] == match.id
        expect(screen("[data-player=bo] small")).to_have_text("bot")


def test_a_fork_of_a_match_that_only_bots_played_has_a_seat_for_a_person(new_match, visit):
    table, _ = new_match("tikal", bots={"ana": "random", "bo": "random"})
    table.post("/abandon", "host")
    screen = visit(link(table))
    screen.press("Match")
    screen.press("Fork from here")
    expect(screen("dialog option:checked")).to_have_text(["Plays here", "Bot: random (easy)"])


def test_a_finished_fork_can_be_exported_only_once_its_parent_is_over(server, new_match, visit):
    _, parent = new_match("tikal")
    (fork := parent.fork()).abandon()
    screen = visit(address(f"{server.url}/", fork))
    screen.press("Match")
    expect(screen("dialog")).to_contain_text("once the match that it was forked from is over")
    expect(screen("button", has_text="Export")).to_have_count(0)
    parent.abandon()
    screen.page.reload()
    screen.press("Match")
    with screen.page.expect_download():
        screen.press("Export the log (.jsonl)")


@pytest.mark.parametrize("version", [1, 3], ids=["cannot be opened", "opens in part"])
def test_a_damaged_match_offers_its_audit(server, visit, version):
    match = server.library.new("tikal", ["ana", "bo"], outcomes=["A3"])
    for move in ("place a3 3", "end"):
        match.play(move)
    tokens = match.invite()
    damage(server, match, version)
    for token, answer in (
        (tokens["host_token"], f"Entry {version}"),
        (tokens["tokens"]["ana"], f"ludocore audit {match.id}"),
    ):
        screen = visit(address(f"{server.url}/", match, token))
        screen.press("Audit the match")
        expect(screen("dialog")).to_contain_text(answer, ignore_case=True)
        screen.forgive("409")
