"""The table ignores repeated presses, and presses on a control that has only just appeared."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from ludocore.games.totally_spies.edition import CARDS
from tests.adapters.web.browser import DEVICES, PHONE, double_click, hold, link, middle
from tests.servers import eventually

pytestmark = pytest.mark.slow

DEPLOYED = "deploy auto; ready; deploy auto; ready"


def moves_of(match):
    return [entry["move"] or entry["type"] for entry in match.log()[1:]]


def at_version(version):
    return f'.table:not([aria-busy])[data-version="{version}"]'


def test_a_double_click_on_a_button_is_one_action(new_match, visit):
    table, match = new_match("tikal", outcomes=["A3"], undo="free")
    screen = visit(link(table, "ana", "bo"))
    screen.reach(1)
    screen.point("a3")
    double_click(screen, middle(screen(".turn .primary")), at_version(2))
    match.play("enter leader a5")
    screen.reach(3)
    double_click(screen, middle(screen.button("Undo")), at_version(4))
    assert (match.ply, match.version) == (1, 4)
    double_click(screen, middle(screen.button("End the turn")), at_version(5))
    assert (match.to_move, match.version) == ("bo", 5)
    assert screen("dialog").count() == 0
    double_click(screen, middle(screen.button("Rules")), "dialog")
    expect(screen("dialog")).to_be_visible()


def test_a_double_click_on_the_board_is_one_move(new_match, visit):
    """After the step, a click on the same square would search it."""
    table, match = new_match("mib2", "pick worms; pick frank; roll", seed=1028)
    screen = visit(link(table, "ana"))
    screen.reach(4)
    square = max(screen.marked(), key=lambda name: int(name.partition(":")[2]))
    double_click(screen, screen.place_of(square), at_version(5))
    assert (moves_of(match)[-1], match.version) == ("step sum", 5)
    assert square in screen.marked()


def test_a_double_tap_supplies_one_card(visit):
    """A phone may not count taps, so the table goes by time and place."""
    screen = visit(**PHONE)
    screen.start("Totally Spies", "here", "here", chance="manual")
    screen("dialog").wait_for()
    screen.pause()
    screen.stop_clock()
    for count in (1, 2):
        at = middle(screen("dialog[open] .choices button").nth(count))
        screen.click_at(*at)
        expect(screen(".answers li")).to_have_count(count)
        screen.click_at(at[0] + 8, at[1])
        screen.page.clock.run_for(1000)
    expect(screen(".answers li")).to_have_count(2)
    screen.forgive("422")


@DEVICES
def test_quick_clicks_still_turn_a_hex_and_step_through_the_history(new_match, visit, device):
    table, match = new_match("tikal", "place a3 3; enter leader a5; end", seed=1, outcomes=["A3"])
    screen = visit(link(table, "bo"), **device)
    screen.reach(4)
    hex_ = screen.place_of("c4")
    screen.click_at(*hex_)
    shown = [screen(".ghost").get_attribute("data-shows")]
    for at in (hex_, *[middle(screen.button("Turn it \u21bb"))] * 2):
        screen.click_at(*at)
        shown.append(screen(".ghost").get_attribute("data-shows"))
    assert all(before != after for before, after in pairwise(shown))
    if device:
        screen.press("History")
    screen.button("One move back").dblclick()
    expect(screen(".count")).to_have_text("1 / 3")
    assert match.version == 4


def test_a_held_key_presses_once(new_match, visit):
    table, match = new_match("totally-spies", seed=1)
    screen = visit(link(table, "ana", "bo"))
    keyboard = screen.page.keyboard

    def hold_key(key, result):
        screen.settle()
        keyboard.down(key)
        screen(result).wait_for()
        screen.page.wait_for_timeout(450)  # Longer than a double press.
        for _ in range(3):
            keyboard.down(key)
        keyboard.up(key)

    screen(".cover").wait_for()
    hold_key("Enter", at_version(1))
    assert match.version == 1
    hold_key("Space", at_version(2))
    expect(screen.button("Pass the screen to bo")).to_be_focused()
    hold_key("Enter", ".cover")
    screen.page.wait_for_timeout(200)
    expect(screen.button("I am bo")).to_be_focused()
    assert match.version == 2


@DEVICES
def test_a_second_click_puts_down_a_figure_that_touches_a_cannon(new_match, visit, device):
    moves = (
        "deploy courier 18 1; ready; deploy sentry 18 35; ready; "
        "move a1 18 15; end; end; move a1 18 16.3; end; end"
    )
    table, match = new_match("attacktix", moves, options={"cannons": 1})
    screen = visit(link(table, "ana"), **device)
    screen.reach(11)
    figure = screen.place_of("a1")
    screen.click_at(*figure)
    expect(screen('.turn [data-move="move a1 18 16.3"]')).to_be_visible()
    screen.pause()
    screen.click_at(*figure)
    assert screen(".chosen").count() == 0
    assert screen(at_version(11)).count() == 1
    assert match.version == 11


def stopped_at(screen, version):
    """Wait until all is ready at this version. From then on time passes only when it is told to."""
    screen.reach(version)
    screen.settle()
    screen.stop_clock()


def run_until(screen, selector):
    """Let the stopped clock run in small steps, and no further than needed."""
    eventually(lambda: screen(selector).count() or screen.page.clock.run_for(40))


def assert_nothing_was_sent(screen, match, version):
    """A press that sends a command makes the table busy at once, so there is nothing to await."""
    assert screen(at_version(version)).count() == 1
    assert match.version == version


@DEVICES
def test_a_double_click_picks_a_part_and_a_later_click_puts_it_down(new_match, visit, device):
    table, _ = new_match("attacktix", DEPLOYED)
    screen = visit(link(table, "ana"), **device)
    stopped_at(screen, 5)
    figure = screen.place_of("a1")
    for wait, picked in ((150, 1), (450, 1), (0, 0)):
        screen.click_at(*figure)
        assert screen(".chosen").count() == picked
        screen.page.wait_for_timeout(wait)  # The browser counts taps by its own clock.
        screen.page.clock.run_for(wait)


@pytest.mark.parametrize(("moves", "part"), [("", "a3"), ("place a3 3", "leader:ana")])
def test_a_double_enter_on_an_outline_only_picks_it(new_match, visit, moves, part):
    table, match = new_match("tikal", moves, outcomes=["A3"])
    screen, version = visit(link(table, "ana")), match.version
    stopped_at(screen, version)
    screen(f'[data-key="part {part}"]').focus()
    for wait in (80, 450):
        screen.page.keyboard.press("Enter")
        screen.page.clock.run_for(wait)
    assert_nothing_was_sent(screen, match, version)
    screen.page.keyboard.press("Enter")
    run_until(screen, at_version(version + 1))


def test_a_triple_click_ends_one_turn(new_match, visit):
    table, match = new_match("attacktix", DEPLOYED)
    screen = visit(link(table, "ana", "bo"))
    stopped_at(screen, 5)
    at = middle(screen.button("End the turn"))
    screen.click_at(*at)
    screen.reach(6)
    for _ in range(2):
        screen.page.clock.run_for(280)
        screen.click_at(*at)
        assert_nothing_was_sent(screen, match, 6)
    screen.page.clock.run_for(450)
    screen.click_at(*at)
    screen.reach(7)


def test_an_impatient_click_does_not_end_the_next_players_turn(new_match, visit):
    table, match = new_match("attacktix", DEPLOYED)
    screen = visit(link(table, "ana", "bo"))
    stopped_at(screen, 5)
    at, late = middle(screen.button("End the turn")), hold(screen, r"board\.svg\?player=bo")
    screen.click_at(*at)
    eventually(lambda: screen(".table").count() and late)
    screen.page.clock.run_for(1000)
    late[0].continue_()
    screen.reach(6)
    screen.click_at(*at)
    assert_nothing_was_sent(screen, match, 6)


def test_a_click_on_a_board_that_has_just_appeared_only_shows_the_move(new_match, visit):
    moves = "choose 1; choose 7; ask bo ride6"
    table, match = new_match("totally-spies", moves, outcomes=[*CARDS, *CARDS])
    screen = visit(link(table, "ana", "bo"))
    screen(".cover").wait_for()
    screen.stop_clock()
    screen.press("I am ana")
    screen.reach(4)
    screen.click_at(*screen.place_of("slot:1"))
    assert_nothing_was_sent(screen, match, 4)
    expect(screen(".turn .primary")).to_have_attribute("data-move", "peek 1")


def test_an_impatient_click_does_not_supply_a_card_in_a_late_dialog(visit):
    screen = visit()
    screen.start("Totally Spies", "here", "here", chance="manual")
    screen("dialog").wait_for()
    screen.pause()
    screen.stop_clock()
    at, late = middle(screen("dialog .choices button").first), hold(screen, "/matches$")
    screen.click_at(*at)
    eventually(lambda: screen("dialog[aria-busy]").count() and late)
    screen.page.clock.run_for(1000)
    late[0].continue_()
    screen(".answers").wait_for()
    screen.click_at(*at)
    expect(screen("dialog:not([aria-busy]) .answers li")).to_have_count(1)
    screen.forgive("422")


@DEVICES
def test_a_request_cannot_be_answered_in_its_first_second(new_match, visit, device):
    table, match = new_match("tikal", "place a3 3; end", outcomes=["A3"])
    screen = visit(link(table, "bo"), **device)
    stopped_at(screen, 3)
    table.post("/undo", "ana")
    screen(".request b").wait_for()
    for answer in ("Agree", "Refuse"):
        screen.click_at(*middle(screen.button(answer)))
        assert_nothing_was_sent(screen, match, 3)
        expect(screen(".ignored")).to_contain_text("only just appeared")
        screen.page.clock.run_for(600)
    screen.press("Agree")
    run_until(screen, at_version(4))


def test_a_click_that_was_meant_for_skip_does_not_undo(new_match, visit):
    table, match = new_match("tikal", "place a3 3; end", seed=1, outcomes=["A3"], undo="free")
    screen = visit(link(table, "ana"))
    stopped_at(screen, 3)
    for _ in range(4):
        match.play(match.legal_moves()[0])
    run_until(screen, "[data-key=Skip]")
    expect(screen.button("Skip")).to_be_enabled()
    at = middle(screen.button("Skip"))
    run_until(screen, at_version(7))
    screen.click_at(*at)
    assert_nothing_was_sent(screen, match, 7)
    screen.page.clock.run_for(450)
    screen.click_at(*at)
    run_until(screen, at_version(8))
    assert match.ply == 1


def test_what_a_players_own_press_brings_can_be_used_at_once(new_match, visit):
    table, match = new_match("tikal", "place a3 3", outcomes=["A3"])
    screen = visit(link(table, "ana"))
    stopped_at(screen, 2)
    screen.point("leader:ana", "a5")
    run_until(screen, at_version(3))
    screen.click_at(*middle(screen.button("End the turn")))
    run_until(screen, at_version(4))
    assert moves_of(match)[1:] == ["enter leader a5", "end"]


def test_a_busy_table_says_so_and_keeps_no_press_for_later(new_match, visit):
    table, match = new_match("tikal", "place a3 3", outcomes=["A3"])
    screen = visit(link(table, "ana"))
    stopped_at(screen, 2)
    move = hold(screen, "/moves$")
    screen.point("leader:ana", "a5")
    expect(screen(".waiting")).to_be_visible()
    screen.point("member:ana")
    expect(screen(".ignored")).to_contain_text("waiting for the server")
    eventually(lambda: screen(".table[aria-busy]").count() and move)
    move[0].continue_()
    run_until(screen, at_version(3))
    expect(screen(".waiting")).to_be_hidden()
    assert screen(".chosen").count() == 0
    assert_nothing_was_sent(screen, match, 3)


def test_on_a_phone_the_history_buttons_stay_under_the_finger(new_match, visit):
    table, match = new_match("totally-spies", seed=2, undo="free")
    for _ in range(4):
        match.play(match.legal_moves()[0])
    screen = visit(link(table, "ana"), **PHONE)
    screen.reach(5)
    screen.press("History")
    for name, plies in (("One move back", (3, 2)), ("One move on", (3, 4))):
        at = middle(screen.button(name))
        for ply in plies:
            screen.click_at(*at)
            expect(screen(".count")).to_have_text(f"{ply} / 4")
            assert middle(screen.button(name)) == pytest.approx(at, abs=1)
