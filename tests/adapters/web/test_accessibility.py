"""axe-core's checks on each screen and dialog, in light and dark."""

import re

import pytest

from tests.adapters.web.browser import PHONE, STILL, link, open_room
from tests.adapters.web.mounted_app import address, mounted_app
from tests.adapters.web.test_match_menu import damage
from tests.records.test_verify_log import play_on
from tests.servers import eventually
from tests.test_manual import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
RUN = """async (options) => {
  // A colour that is still changing would be measured on its way.
  for (const animation of document.getAnimations()) animation.cancel();
  const { violations } = await axe.run({...options, preload: false, resultTypes: ["violations"]});
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 150)} ${failureSummary}`));
}"""
# The two schemes differ only in their colours.
SCHEMES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not AXE.exists(), reason="It needs axe-core, which `make lint` installs."),
]


def run(screen, options):
    screen.settle()
    return screen.page.evaluate(RUN, options)


@pytest.fixture
def check():
    """Checks a screen once it shows `selector`. The test fails at its end, with every fault."""
    faults = []

    def check_screen(screen, selector):
        screen(selector).first.wait_for()
        if not screen.page.evaluate("'axe' in window"):
            screen.page.evaluate(AXE.read_text("utf-8"))
        for scheme, options in SCHEMES.items():
            screen.page.emulate_media(color_scheme=scheme)
            # A control that appears during a run is dimmed for a moment, so a fault must last.
            found = run(screen, options) and run(screen, options)
            faults.extend(f"{selector}, {scheme}: {fault}" for fault in found)

    yield check_screen
    assert not faults, "\n".join(faults)


def check_dialog(check, screen, *presses, shows="dialog .content"):
    for name in presses:
        screen.press(name)
        screen.pause()
    check(screen, shows)
    screen.press("Close")
    screen.pause()


def test_the_lobby_and_a_room(check, visit):
    with mounted_app() as (url, _):
        ana = visit(url, **STILL)
        invitation = open_room(ana, "Tikal")
        check(ana, ".room")
        bo = visit(url, **STILL | PHONE)
        bo.fill_in("Attacktix", clock="soon")
        bo.press("Start the match")
        check(bo, ".refusal:not(:empty)")
        bo.forgive("422")
        check_dialog(check, bo, "Rules of Attacktix", shows="dialog article")
        bo.page.goto(invitation)
        check(bo, ".room form")
        bo.join("Bo")
        bo.press("I am ready")
        check(ana, ".room .badge")
        ana.press("I am ready")
        ana.reach(1)
        ana.page.goto(f"{url}#")
        check(ana, ".earlier .badge")
        check_dialog(check, ana, "Forget")
        ana.page.goto(f"{url}#match=nothing")
        check(ana, ".notice")
        ana.forgive("404")


@pytest.mark.parametrize("game", ["attacktix", "mib2", "tikal", "totally-spies"])
def test_the_table_of_each_game(check, new_match, visit, game):
    table, _ = new_match(game, seed=1, clock="3d/turn")
    screen = visit(link(table, "ana"), **STILL)
    screen.reach(1)
    check(screen, ".table")


def test_the_default_picture_and_a_sealed_round(check, visit):
    with mounted_app(ROOT / "examples/games/goofspiel.py") as (url, library):
        match = library.new("goofspiel", ["ana", "bo"], seed=1)
        match.play(match.legal_moves("bo")[0], player="bo")
        screen = visit(address(url, match, match.invite()["tokens"]["ana"]), **STILL | PHONE)
        screen.reach(2)
        check(screen, ".table")


def test_the_dialogs_of_a_match_and_its_end(check, new_match, visit):
    table, match = new_match("tikal", "place a3 3", outcomes=["A3"])
    screen = visit(link(table, "ana", "host"), **STILL)
    screen.reach(2)
    check_dialog(check, screen, re.compile("^All moves"))
    check_dialog(check, screen, "Match")
    check_dialog(check, screen, "Match", "Links", shows="dialog .link")
    check_dialog(check, screen, "Match", "The board as text", shows="dialog pre")
    check_dialog(check, screen, "Match", "Fork from here", shows="dialog form")
    check_dialog(check, screen, "Match", "Resign", shows="dialog .primary")
    match.play("end")
    match.play(match.legal_moves()[0])
    table.post("/undo", "bo", to_ply=0)
    check(screen, ".request button")
    match.resign("bo")
    screen(".verification summary").click()
    check(screen, ".audit b")


def test_a_correction_and_the_audit_of_a_damaged_match(check, new_match, server, visit):
    settings = {"outcomes": ["A3"], "options": {"chance": "manual"}}
    table, _ = new_match("tikal", "place a3 3; end [A1]", **settings)
    screen = visit(link(table, "bo", "host"), **STILL)
    check_dialog(check, screen, re.compile("^Correct an outcome"), shows="dialog .entries")
    broken = server.library.new("tikal", ["ana", "bo"])
    host = broken.invite()["host_token"]
    damage(server, broken, 1)
    screen.page.goto(address(f"{server.url}/", broken, host))
    check_dialog(check, screen, "Audit the match", shows="dialog li")
    screen.forgive("409")


def test_a_hint_and_the_review(check, visit):
    with mounted_app(ROOT / "examples/games/kuhn_poker.py") as (url, library):
        match = library.new("kuhn-poker", ["ana", "bo"], seed=1, bots={"bo": "random"})
        screen = visit(address(url, match, match.invite()["tokens"]["ana"]), **STILL)
        screen.press("Hint")
        check(screen, ".advice-list button")
        play_on(match, 1)
        eventually(lambda: match.over or "ana" in match.to_act)
        play_on(match, 1)
        screen.press("Review the match")
        check(screen, ".review svg")


def test_manual_chance_the_invitation_and_the_cover(check, visit):
    screen = visit(**STILL)
    screen.start("Tikal", "here", "here", chance="manual")
    check(screen, "dialog button")
    screen.page.reload()
    screen.start("Totally Spies", "here", "here", "away")
    check(screen, "dialog .link")
    screen.press("Go to the table")
    check(screen, ".cover")
    screen.forgive("422")
