"""Rounds at the table, and the example games that have only a text board."""

import random

import pytest
from playwright.sync_api import expect

from examples.games.crazy_eights import CrazyEights
from examples.games.euchre import Euchre
from examples.games.goofspiel import Goofspiel
from examples.games.hanabi import Hanabi
from examples.games.hearts import Hearts
from examples.games.kuhn_poker import KuhnPoker
from examples.games.leduc_poker import LeducPoker
from examples.games.liars_dice import LiarsDice
from tests.adapters.web.browser import PHONE, STILL, middle
from tests.adapters.web.mounted_app import address, mounted_app
from tests.servers import eventually

pytestmark = pytest.mark.slow

GAMES = [KuhnPoker, LeducPoker, LiarsDice, Goofspiel, Hearts, CrazyEights, Euchre, Hanabi]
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


def test_each_player_seals_a_move_in_their_own_browser(start):
    match, open_for = start(Goofspiel, 3)
    ana, cy, spectator = open_for("ana"), open_for("cy"), open_for()
    expect(spectator(".turn h2")).to_have_text("Waiting for ana, bo and cy")
    expect(ana(".situation")).to_have_text("Also to move: bo and cy")
    cy.press("bid 12")
    expect(cy(".situation")).to_have_text("Your sealed move: bid 12")
    expect(cy(".turn h2")).to_have_text("Waiting for ana and bo")
    for screen in (ana, spectator):
        screen.reach(2)
        expect(screen(".player[aria-current] b")).to_have_text(["ana", "bo"])
        assert "sealed: " not in screen.page.content()
    match.play("bid 1", player="bo")
    expect(ana(".situation")).to_have_text("The others have moved.")
    ana.press("bid 2")
    expect(cy(".turn h2")).to_have_text("Your turn")
    expect(cy(".log")).to_contain_text('ana chose "bid 2"')
    expect(cy(".situation")).to_have_text("Also to move: ana and bo")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["wide", "phone"])
def test_other_players_moves_do_not_disturb_a_press(start, device):
    match, open_for = start(Hearts, 4)
    ana = open_for("ana", **device)
    ana.reach(1)
    ana.settle()
    button = ana(".turn [data-move]").first
    move, place = button.get_attribute("data-move"), middle(button)
    ana.page.evaluate(WATCH)
    ana.page.mouse.move(*place)
    ana.page.mouse.down()
    for player in 3 * PLAYERS[1:]:
        match.play(match.legal_moves(player)[0], player=player)
    ana.reach(10)
    assert (ana.page.evaluate("disturbed"), middle(button)) == (0, place)
    ana.page.mouse.up()
    ana.reach(11)
    assert match.log("ana")[-1]["move"] == move


def test_the_last_players_hand_is_in_sight_on_a_phone(start):
    _, open_for = start(Hearts, 4)
    di = open_for("di", **PHONE)
    di.reach(1)
    assert di(".board pre").evaluate("board => board.scrollWidth <= board.clientWidth")


def test_bots_do_not_wait_for_a_person(start):
    _, open_for = start(Goofspiel, 3, bots={"bo": "random", "cy": "random"})
    ana = open_for("ana")
    ana.reach(3)
    ana.press("bid 5")
    ana.reach(6)
    expect(ana(".situation")).to_have_text("The others have moved.")


def test_one_screen_passes_behind_the_cover_although_the_views_are_equal(start):
    match, open_for = start(Goofspiel, 3)
    screen = open_for("ana", "bo", "cy")
    for player, following, bid in (("ana", "bo", "bid 11"), ("bo", "cy", "bid 12")):
        expect(screen(".turn h2")).to_have_text(f"Your turn, {player}")
        screen.press(bid)
        screen.press(f"Pass the screen to {following}")
        assert bid not in screen(".cover").inner_html()
        screen.press(f"I am {following}")
        screen.reach(match.version)
        assert "sealed: " not in screen.page.content()
    screen.press("bid 13")
    screen.reach(4)
    expect(screen(".turn h2")).to_have_text("Your turn, cy")
    screen.press("bid 1")
    screen.reach(5)
    screen.page.reload()
    screen.button("I am ana").wait_for()


def test_undo_takes_back_a_held_move_at_once_and_a_revealed_round_by_consent(start):
    match, open_for = start(Goofspiel, 2, undo="fair")
    ana, bo = open_for("ana", **STILL), open_for("bo", **STILL)
    ana.press("bid 3")
    bo.reach(2)  # An undo during this load would put a failed request in the console.
    ana.press("Undo")
    ana.reach(3)
    expect(ana(".situation")).to_have_text("Also to move: bo")
    ana.press("bid 4")
    bo.reach(4)
    bo.press("bid 5")
    bo.press("Undo")
    expect(ana(".request b")).to_have_text("bo asks to take back 2 moves")
    ana.reach(5)
    ana.press("Agree")
    bo.reach(6)
    assert (match.ply, match.to_act) == (0, ["ana", "bo"])


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_an_example_is_played_to_its_end_with_buttons(start, game):
    match, open_for = start(game, game.player_counts[0])
    # With its timers under the test's control, the page does not pause between presses.
    ana, chance = open_for("ana", **STILL), random.Random(1)
    ana.page.clock.install()
    while not match.over:
        player, version = match.to_act[-1], match.version
        moves = [str(move) for move in match.legal_moves(player)]
        if player != "ana":
            match.play(chance.choice(moves), player=player)
            continue
        ana.reach(version)
        offered = ana(".turn [data-move]").evaluate_all("all => all.map((it) => it.dataset.move)")
        assert offered == moves
        ana.page.clock.fast_forward(500)
        ana(f'[data-move="{chance.choice(moves)}"]').click()
        eventually(lambda version=version: match.version > version)
    expect(ana(".audit")).to_contain_text("The audit passes")
    expect(ana(".situation")).to_have_text("The game was played to its end.")
