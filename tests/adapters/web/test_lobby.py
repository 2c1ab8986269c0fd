"""The start page: its form, and the matches that the browser remembers."""

import json
import re
from functools import partial
from typing import Literal

import pytest
from playwright.sync_api import expect

import ludocore
from examples.pig import Pig
from ludocore.engine import Options
from tests.adapters.web.browser import double_click, link, middle
from tests.adapters.web.mounted_app import mounted_app
from tests.servers import eventually

SAVED = "localStorage['ludocore matches']"


def test_a_games_card_says_what_it_is_about(visit):
    card = visit()(".game", has_text="Tikal")
    expect(card).to_contain_text("2 to 4 players")
    expect(card.locator(".summary")).to_have_text(re.compile(r"^Lead an expedition .* dig up\.$"))


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_edition_is_read_as_it_was_saved_and_its_text_stays_text(visit, tmp_path, encoding):
    name = "<b>Café</b> & {thé}"
    own = ludocore.games()["totally-spies"].edition_file.read_text()
    (file := tmp_path / "own.toml").write_text(
        own.replace("Lab coat", name), encoding, None, "\r\n"
    )
    screen = visit()
    screen.page.get_by_role("radio", name="Totally Spies").click()
    screen("input[type=file]").set_input_files(file)
    screen.press("Start the match")
    screen.reach(1)
    assert name in " ".join(screen.shown())  # A card writes a long name on two lines.


def test_big_numbers_in_the_seed_and_the_options_are_not_rounded(visit):
    big = 2**53 + 1

    class Stakes(Options):
        kept: int = big
        typed: int = 0
        listed: tuple[int, ...] = ()
        picked: Literal[1, 9007199254740993] = 1

    class Casino(Pig):
        id = "casino"
        options = Stakes

    with mounted_app(Casino) as (url, library):
        screen = visit(url)
        screen.start("Casino", typed=big + 2, listed=f"1, {-big}", picked=str(big), seed="1.5")
        expect(screen(".refusal")).to_have_text('The seed must be a whole number, not "1.5".')
        screen.page.get_by_label("seed").fill(str(big))
        screen.press("Start the match")
        start = screen.match_in(library).log()[0]
        expected = library.new("casino", ["ana", "bo"], seed=big).log()[0]
        screen.page.close()
    assert start["commitment"] == expected["commitment"]
    options = {"kept": big, "typed": big + 2, "listed": [1, -big], "picked": big}
    assert start["options"].items() >= options.items()


def test_a_bad_name_or_link_is_explained(server, new_match, visit):
    screen = visit()
    screen.page.get_by_label("Name of player 1").fill("<b>Ana</b>")
    screen.press("Start the match")
    expect(screen(".refusal")).to_contain_text("<b>Ana</b>")
    table, _ = new_match("tikal", outcomes=["A3"])
    screen.page.goto(f"{server.url}/#match={table.id}&token=old")
    expect(screen(".notice")).to_contain_text("It may have been replaced")
    screen.forgive("status of 4")


def test_forgetting_a_match_asks_first(server, visit):
    screen = visit(link(server.new("tikal"), "ana"))
    screen.reach(1)
    screen.page.get_by_alt_text("To the lobby").click()
    screen.button("Forget").scroll_into_view_if_needed()
    double_click(screen, middle(screen.button("Forget")), "dialog")
    screen.press("Keep it")
    screen.page.reload()
    screen.press("Forget")
    screen.press("Forget it")
    expect(screen(".earlier li")).to_have_count(0)
    assert "ludo_" not in screen.page.evaluate("JSON.stringify(localStorage)")


def test_the_lobby_opens_on_the_game_with_the_fewest_kinds_of_move(visit):
    expect(visit().page.get_by_role("radio", name="Totally Spies")).to_be_checked()


def test_manual_chance_with_a_bot_is_refused_before_any_card_is_asked_for(visit):
    screen = visit()
    screen.fill_in("Totally Spies", "here", "random", chance="manual")
    expect(screen(".refusal")).to_contain_text("A bot cannot roll real dice")
    screen.page.get_by_label("Who is player 2").select_option("here")
    expect(screen(".refusal")).to_be_hidden()


@pytest.mark.slow
def test_your_matches_says_whose_turn_it_is_and_has_no_dead_link(server, new_match, visit):
    tables, matches = zip(*(new_match("tikal", outcomes=["A3"]) for _ in range(4)), strict=True)
    screen = visit()
    for table, seat in [*((table, "bo") for table in tables), (tables[0], "ana")]:
        screen.page.goto(f"{server.url}/{link(table, seat)}")
        eventually(partial(screen.page.evaluate, f"{SAVED}?.includes('{table.tokens[seat]}')"))
    matches[2].invite()
    server.library.delete(matches[3].id)
    screen.page.goto(f"{server.url}/#")
    both, waiting, replaced, deleted = (screen(f'[data-id="{table.id}"]') for table in tables)
    expect(both).to_contain_text("Your turn, ana")
    expect(both.locator("a")).to_have_text(["Play as ana", "Play as bo"])
    expect(waiting).to_contain_text("Waiting for ana")
    expect(replaced).to_contain_text("Your link was replaced")
    expect(deleted).to_contain_text("No longer on this server")
    expect(screen(".earlier a")).to_have_count(3)
    expect(screen.page).to_have_title(re.compile("Your turn"))
    assert len(set(screen(".earlier small").all_inner_texts())) == 4
    for move in ("place a3 3", "end"):
        matches[1].play(move)
    expect(waiting.locator(".badge")).to_have_text("Your turn")
    both.get_by_text("Play as bo").click()
    expect(screen("[data-player=bo] small")).to_have_text("you")
    screen.forgive("status of 40")


def test_the_matches_that_the_first_release_remembered_are_listed(server, visit):
    saved = [
        {"id": table.id, "game": "tikal", "players": ["ana", "bo"], "address": link(table, "ana")}
        for table in [server.new("tikal") for _ in range(5)]
    ]
    screen = visit(script=f"{SAVED} = {json.dumps(json.dumps(saved))}")
    expect(screen(".earlier .badge:visible")).to_have_text(["Your turn"] * 4)
    screen.press("Show all")
    expect(screen(".earlier .badge:visible")).to_have_count(5)
