"""Rounds at the table."""

import pytest
from playwright.sync_api import expect

from examples.games.goofspiel import Goofspiel
from examples.games.hearts import Hearts
from tests.adapters.web.browser import PHONE, STILL
from tests.adapters.web.mounted_app import address, mounted_app

pytestmark = pytest.mark.slow

GAMES = [Goofspiel, Hearts]
PLAYERS = ["ana", "bo", "cy", "di"]
# From here on, counts each time that a move's button is removed or dimmed, however briefly.
WATCH = """() => {
  window.disturbed = 0;
  const moves = document.querySelector(".turn .moves");
  new MutationObserver((changes) => (disturbed += changes.length))
    .observe(moves, {childList: true, subtree: true, attributeFilter: ["data-cooldown"]});
}"""


@pytest.fixture(scope="module")
def site():
    with mounted_app(*GAMES) as running:
        yield running


@pytest.fixture
def start(site, visit):
    """Starts a match. Returns it, and a function that opens a browser for some of its players."""
    url, library = site

    def new(game, count, **settings):
        match = library.new(game.id, PLAYERS[:count], seed=1, **settings)
        tokens = match.invite()["tokens"]
        return match, lambda *names, **device: visit(
            address(url, match, *(tokens[name] for name in names)), **device
        )

    return new


def bid(screen, card):
    screen(f'.table:not([aria-busy]) [data-part="{card}"] .live').wait_for(state="attached")
    screen.settle()
    screen.point(str(card))


def test_each_player_seals_a_move_in_their_own_browser(start):
    match, open_for = start(Goofspiel, 3)
    ana, cy, spectator = open_for("ana"), open_for("cy"), open_for()
    expect(spectator(".turn h2")).to_have_text("Waiting for ana, bo and cy")
    expect(ana(".situation")).to_have_text("Also to move: bo and cy")
    bid(cy, 12)
    expect(cy(".situation")).to_have_text("Your sealed move: Bid 12")
    expect(cy(".turn h2")).to_have_text("Waiting for ana and bo")
    for screen in (ana, spectator):
        screen.reach(2)
        expect(screen(".player[aria-current] b")).to_have_text(["ana", "bo"])
        assert "sealed: " not in screen.page.content()
    match.play("bid 1", player="bo")
    expect(ana(".situation")).to_have_text("The others have moved.")
    bid(ana, 2)
    expect(cy(".turn h2")).to_have_text("Your turn")
    expect(cy(".log")).to_contain_text('ana chose "bid 2"')
    expect(cy(".situation")).to_have_text("Also to move: ana and bo")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["wide", "phone"])
def test_other_players_moves_do_not_disturb_a_press(start, device):
    match, open_for = start(Hearts, 4)
    ana = open_for("ana", **device)
    ana.reach(1)
    ana.settle()
    card = match.view("ana")["hands"]["ana"][0]
    move, place = f"pass {card}", ana.place_of(card)
    ana.page.evaluate(WATCH)
    ana.page.mouse.move(*place)
    ana.page.mouse.down()
    for player in 3 * PLAYERS[1:]:
        match.play(match.legal_moves(player)[0], player=player)
    ana.reach(10)
    assert (ana.page.evaluate("disturbed"), ana.place_of(card)) == (0, place)
    ana.page.mouse.up()
    if device:  # A phone's board changes its size with the panel, so the pick may need confirming.
        ana('.chosen, .table[data-version="11"]').first.wait_for(state="attached")
        if match.version == 10:
            ana.settle()
            ana(f'.turn [data-move="{move}"]').click()
    ana.reach(11)
    assert match.log("ana")[-1]["move"] == move


def test_the_last_players_hand_is_in_sight_on_a_phone(start):
    match, open_for = start(Hearts, 4)
    di = open_for("di", **PHONE)
    di.reach(1)
    assert di.marked() == set(match.view("di")["hands"]["di"])
    assert di.page.evaluate("document.documentElement.scrollWidth <= 390")
    expect(di(".live").first).to_be_in_viewport()


def test_bots_do_not_wait_for_a_person(start):
    _, open_for = start(Goofspiel, 3, bots={"bo": "random", "cy": "random"})
    ana = open_for("ana")
    ana.reach(3)
    bid(ana, 5)
    ana.reach(6)
    expect(ana(".situation")).to_have_text("The others have moved.")


def test_one_screen_passes_behind_the_cover_although_the_views_are_equal(start):
    match, open_for = start(Goofspiel, 3)
    screen = open_for("ana", "bo", "cy")
    for player, following, card in (("ana", "bo", 11), ("bo", "cy", 12)):
        expect(screen(".turn h2")).to_have_text(f"Your turn, {player}")
        bid(screen, card)
        screen.press(f"Pass the screen to {following}")
        assert f"bid {card}" not in screen(".cover").inner_html()
        screen.press(f"I am {following}")
        screen.reach(match.version)
        assert "sealed: " not in screen.page.content()
    bid(screen, 13)
    screen.reach(4)
    expect(screen(".turn h2")).to_have_text("Your turn, cy")
    bid(screen, 1)
    screen.reach(5)
    screen.page.reload()
    screen.button("I am ana").wait_for()


def test_undo_takes_back_a_held_move_at_once_and_a_revealed_round_by_consent(start):
    match, open_for = start(Goofspiel, 2, undo="fair")
    ana, bo = open_for("ana", **STILL), open_for("bo", **STILL)
    bid(ana, 3)
    bo.reach(2)  # An undo during this load would put a failed request in the console.
    ana.press("Undo")
    ana.reach(3)
    expect(ana(".situation")).to_have_text("Also to move: bo")
    bid(ana, 4)
    bo.reach(4)
    bid(bo, 5)
    bo.press("Undo")
    expect(ana(".request b")).to_have_text("bo asks to take back 2 moves")
    ana.reach(5)
    ana.press("Agree")
    bo.reach(6)
    assert (match.ply, match.to_act) == (0, ["ana", "bo"])
