"""Moves that no menu lists, made by pointing at Attacktix's table."""

import math
import re

import pytest
from playwright.sync_api import expect

from ludocore.games.totally_spies.edition import CARDS
from tests.adapters.web.browser import PHONE, STILL, link, offer_of
from tests.adapters.web.mounted_app import mounted_app
from tests.engine.test_gestures import Golf

pytestmark = pytest.mark.slow

RANGERS = "deploy ranger 10 1.5; deploy ranger 12 1.5; ready; deploy sentry 10 35; ready"
GUNNER = (
    "deploy courier 18 1; ready; deploy sentry 30 35; ready; "
    "move a1 18 15; end; end; move a1 18 16.3; end; end"
)
MOTION = pytest.mark.parametrize("motion", [{}, STILL], ids=["motion", "still"])
# Each way of pointing is tried with motion on and with motion off.
SETTINGS = pytest.mark.parametrize("settings", [{}, PHONE | STILL], ids=["mouse", "finger"])
RECORD_ANIMATIONS = """
window.played = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  const animation = animate.apply(this, given);
  if (this.dataset.animation) played.push([this.dataset.animation.split(":")[0], animation]);
  return animation;
};"""
ON_SCREEN = """(mark, [x, y]) => {
  const [left, bottom, unit] = mark.dataset.plane.split(" ").map(Number);
  const place = new DOMPoint(left + x * unit, bottom - y * unit);
  const {x: across, y: down} = place.matrixTransform(mark.parentNode.getScreenCTM());
  return [across, down];
}"""


@pytest.fixture
def sit(new_match, visit):
    """Starts Attacktix, and returns Ana's screen and the match."""

    def start(moves, settings, seed=1, **options):
        table, match = new_match("attacktix", moves, seed=seed, options=options)
        screen = visit(link(table, "ana", "host"), **settings)
        screen.reach(match.version)
        screen.settle()
        return screen, match

    return start


def on_screen(screen, *spot):
    return screen(".board [data-plane]").evaluate(ON_SCREEN, list(spot))


def pick(screen, *parts):
    for part in parts:
        screen.settle()
        screen.point(part)


def click(screen, *spot):
    screen.settle()
    screen.click_at(*on_screen(screen, *spot))


def drag(screen, start, end, touch=False):
    screen.settle()
    (x0, y0), (x1, y1) = on_screen(screen, *start), on_screen(screen, *end)
    if not touch:
        screen.page.mouse.move(x0, y0)
        screen.page.mouse.down()
        screen.page.mouse.move(x1, y1, steps=4)
        return screen.page.mouse.up()
    send = screen.context.new_cdp_session(screen.page).send
    for step in range(5):
        points = [{"x": x0 + (x1 - x0) * step / 4, "y": y0 + (y1 - y0) * step / 4}]
        kind = "touchMove" if step else "touchStart"
        send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    return send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def proposed(screen):
    return screen('.moves > .primary, .moves [aria-busy="false"] .primary')


def confirm(screen, match):
    """Press the button of the proposed move, and return the move that was made."""
    version = match.version
    proposed(screen).wait_for()
    screen.settle()
    proposed(screen).click()
    screen.reach(version + 1)
    return match.log()[-1]["move"]


def place(match, id):
    return pytest.approx([match.view()["pieces"][id][axis] for axis in "xy"], abs=0.25)


@MOTION
def test_a_mouse_sees_the_route_and_its_cost_and_a_second_click_takes_it(sit, motion):
    screen, match = sit(RANGERS, motion)
    pick(screen, "a1")
    screen.page.mouse.move(*on_screen(screen, 15.5, 1.5))
    expect(screen(".cost.proposed")).to_have_text("7 tix")
    expect(screen(".proposed polyline")).to_have_attribute("points", re.compile(r"(\S+ ){5}"))
    version = match.version
    click(screen, 15.5, 1.5)
    expect(proposed(screen)).to_contain_text("7 tix")
    assert match.version == version
    click(screen, 15.5, 1.5)
    screen.reach(version + 1)
    assert place(match, "a1") == [15.5, 1.5]


@SETTINGS
def test_a_click_on_a_flag_takes_it(sit, settings):
    moves = "deploy courier 18 1; ready; deploy sentry 10 35; ready; move a1 12 10; end; end"
    screen, match = sit(moves, settings, flags=1)
    pick(screen, "a1")
    click(screen, 18, 18.3)
    expect(proposed(screen)).to_contain_text("Take flag 1")
    confirm(screen, match)
    assert match.view()["pieces"]["a1"]["carries"] == "flag1"


@SETTINGS
def test_a_click_on_a_distant_enemy_is_a_shot_and_another_meaning_can_be_chosen(sit, settings):
    screen, match = sit(RANGERS, settings)
    pick(screen, "a2", "b1")
    proposed(screen).wait_for()
    screen.settle()
    screen('[data-key="proposal 1"]').click()
    assert confirm(screen, match).startswith("move a2")
    pick(screen, "a1", "b1")
    assert confirm(screen, match) == "attack a1 b1"


@SETTINGS
def test_a_drag_aims_and_a_slider_sets_the_elevation(sit, settings):
    screen, match = sit(RANGERS, settings)
    if settings:
        pick(screen, "a1")
    drag(screen, (10, 1.5), (2, 9.5), touch=bool(settings))
    screen.page.get_by_label("Elevation").fill("20")
    expect(proposed(screen)).to_have_attribute("data-move", re.compile(r" 20$"))
    *words, angle, _ = confirm(screen, match).split()
    assert (words, float(angle)) == (["attack", "a1", "aim"], pytest.approx(135, abs=2))


@SETTINGS
def test_a_cannon_is_hauled_and_then_fires_both_missiles(sit, settings):
    screen, match = sit(GUNNER, settings, cannons=1, mobile_cannons=True)
    pick(screen, "a1", "cannon1")
    expect(screen("[data-gesture] circle:visible")).to_have_count(1)
    expect(screen(".hint")).to_contain_text("half speed")
    click(screen, 15, 12)
    screen.page.get_by_label("Where to set it down").fill("0")
    assert confirm(screen, match).startswith("haul a1 cannon1")
    assert (place(match, "a1"), place(match, "cannon1")) == ([15, 12], [16.7, 12])
    for end, elevation in (((25, 12), "level"), ((34, 34), "high")):
        pick(screen, "a1", "cannon1")
        drag(screen, (16.7, 12), end, touch=bool(settings))
        assert re.fullmatch(rf"fire a1 cannon1 \S+ {elevation}", confirm(screen, match))


@SETTINGS
def test_a_figure_is_deployed_anywhere_and_the_next_thing_to_press_is_in_sight(sit, settings):
    screen, match = sit("", settings)
    expect(screen.part("figure:scrapper")).to_be_in_viewport(ratio=0.9)
    pick(screen, "figure:gyro")
    expect(screen(".spot")).to_be_in_viewport()
    click(screen, 7, 4)
    confirm(screen, match)
    assert place(match, "a1") == [7, 2]


@SETTINGS
def test_a_referee_says_where_a_piece_slid(sit, settings):
    screen, match = sit(f"{RANGERS}; attack a1 b1 [none]", settings, chance="manual")
    pick(screen, "b1")
    click(screen, 14, 32)
    assert confirm(screen, match).startswith("slide b1")
    assert place(match, "b1") == [14, 32]


@SETTINGS
def test_a_part_with_a_template_goes_to_any_spot_at_once(visit, settings):
    with mounted_app(Golf) as (url, library):
        screen = visit(url, **settings)
        screen.start("Golf", "here", "here")
        match = screen.match_in(library)
        screen.reach(1)
        pick(screen, "ball")
        click(screen, 6, 0)
        screen.reach(2)
        assert match.view()["ball"] == pytest.approx(600, abs=5)


def test_a_keyboard_moves_a_crosshair(sit):
    screen, match = sit(RANGERS, {})
    screen('[data-key="part a1"]').focus()
    version = match.version
    for key in ("Enter", *["ArrowLeft"] * 4, "ArrowUp", "Shift+ArrowUp", "Enter"):
        screen.page.keyboard.press(key)
    proposed(screen).wait_for()
    screen.page.keyboard.press("Shift")  # After another key, Enter is not taken for a repeat.
    screen.page.keyboard.press("Enter")
    screen.reach(version + 1)
    assert place(match, "a1") == [6.2, 2.55]


def test_a_move_can_be_typed_when_every_listed_move_has_a_button(sit):
    screen, match = sit(f"{RANGERS}; attack a1 aim 0 80; attack a2 aim 0 80", {})
    assert [str(move) for move in match.legal_moves()] == ["end"]
    screen.press("All moves…")
    screen.page.get_by_role("textbox").fill("end")
    screen.settle()
    screen.press("Play as typed")
    expect(screen(".turn.yours")).to_have_count(0)
    assert match.log()[-1]["move"] == "end"


@MOTION
def test_the_missile_flies_and_the_figure_falls_unless_motion_is_reduced(sit, motion):
    screen, match = sit(RANGERS, motion | {"script": RECORD_ANIMATIONS})
    match.play("attack a1 a2 [a2 path=10/1.5/2/12/1.5/2/14/6/0]")
    screen.reach(match.version)
    played = dict(screen.page.evaluate("played.map(([it, a]) => [it, a.effect.getKeyframes()])"))
    assert set(played) == (set() if motion else {"missile", "trail", "fall", "out"})
    if not motion:
        assert len({frame["transform"] for frame in played["missile"]}) == 3
        assert "rotate(90deg)" in played["fall"][-1]["transform"]
    match.play("end")
    screen.reach(match.version)
    assert screen.page.evaluate("played.length") == len(played)


def test_shift_turns_a_piece_back_and_a_phone_is_told_of_no_key(new_match, visit):
    table, _ = new_match("tikal", outcomes=["A3"])
    desk, phone = visit(link(table, "ana")), visit(link(table, "ana"), **PHONE)
    for screen in (desk, phone):
        screen.reach(1)
        pick(screen, "b3")
    expect(phone(".hint")).to_have_text("Tap it again to turn it.")
    shown = []
    for key in ("r", "Shift+R", "Shift+R", "r"):
        shown.append(desk(".ghost").get_attribute("data-shows"))
        desk.page.keyboard.press(key)
    assert shown[0] == shown[2] == desk(".ghost").get_attribute("data-shows")
    assert len(set(shown)) == 3


@pytest.mark.parametrize("size", [(390, 720), (720, 390)], ids=["upright", "sideways"])
def test_a_small_piece_grows_on_a_phone_while_it_can_be_picked(new_match, visit, size):
    table, _ = new_match("tikal", "place a3 3; enter leader a5; enter member a5", outcomes=["A3"])
    viewport = dict(zip(("width", "height"), size, strict=True))
    screen = visit(link(table, "ana"), **PHONE | {"viewport": viewport})
    screen.reach(4)
    pawn = screen.part("member:ana:a5")
    marked = pawn.locator(".live").bounding_box()
    assert max(marked["width"], marked["height"]) >= 24
    pick(screen, "leader:ana:a5")
    assert pawn.bounding_box()["width"] < marked["width"]


def test_the_slots_are_scrolled_into_sight_on_a_phone_after_a_no(new_match, visit):
    table, match = new_match("totally-spies", "choose 1; choose 7", outcomes=[*CARDS, *CARDS])
    screen = visit(link(table, "ana"), **PHONE | {"viewport": {"width": 390, "height": 560}})
    screen.reach(3)
    screen.make(offer_of(match, "ask bo ride6"))
    screen.reach(4)
    expect(screen.part("slot:1")).to_be_in_viewport(ratio=0.9)


def test_a_battle_is_fought_to_its_end_with_the_mouse_alone(server, visit):
    """Each side deploys a striker, walks up to the enemy and strikes, using no listed move."""
    screen = visit(**STILL)
    screen.start("Attacktix", "here", "here", seed=1, points=20)
    match = screen.match_in(server.library)

    def press(name):
        version = match.version
        screen.settle()
        screen.press(name)
        screen.reach(version + 1)

    screen.reach(1)
    for spot in ((9, 1), (27, 35)):
        pick(screen, "figure:courier")
        click(screen, *spot)
        confirm(screen, match)
        press("Ready")
    while not match.over:
        pieces, own = match.view()["pieces"], f"{match.view()['team']}1"
        here, there = (
            (p["x"], p["y"]) for p in sorted(pieces.values(), key=lambda p: p["team"] != own[0])
        )
        if math.dist(here, there) > 2:
            pick(screen, own)
            click(screen, there[0], there[1])
            confirm(screen, match)
        else:
            drag(screen, here, there)
            confirm(screen, match)
        if not match.over:
            press("End the turn")
    assert match.result.reason == "last standing"
    expect(screen(".turn h2")).to_contain_text(f"{match.result.winners[0]} wins")


def test_a_finger_that_narrowly_misses_a_figure_and_then_its_target_still_attacks(sit):
    screen, match = sit(RANGERS, PHONE | STILL)
    x, y = on_screen(screen, 10, 1.5)
    screen.click_at(x - 14, y - 14)
    expect(screen('[data-part="a1"] .chosen')).to_be_attached()
    screen.settle()
    x, y = on_screen(screen, 10, 35)
    screen.click_at(x - 10, y + 10)
    assert confirm(screen, match) == "attack a1 b1"


def test_a_finger_can_still_send_a_figure_to_a_spot_close_to_another(sit):
    screen, match = sit(RANGERS, PHONE | STILL)
    pick(screen, "a1")
    click(screen, 12, 4)
    assert confirm(screen, match).startswith("move a1")
    assert place(match, "a1") == [12, 4]


@SETTINGS
def test_the_header_counts_the_standing_figures_and_shows_flag_points_only_with_flags(
    sit, settings
):
    screen, match = sit(RANGERS, settings)
    expect(screen(".player .score")).to_have_text(["2 standing", "1 standing"])
    match.play("attack a1 a2 [a2]")
    expect(screen(".player .score")).to_have_text(["1 standing", "1 standing"])
    screen, _ = sit(RANGERS, settings, flags=1)
    lines = screen('.player[data-player="ana"] .score > span')
    expect(lines).to_have_text(["2 standing", "0 flag points"])
