"""The table keeps each player's secrets from the others. Motion is on in every test."""

import pytest
from playwright.sync_api import expect

from examples.pig import Pig, Sheet
from ludocore.engine import Event, Move, Secret
from ludocore.games.totally_spies.edition import CARDS
from tests.adapters.web.browser import hold, link
from tests.adapters.web.mounted_app import mounted_app
from tests.servers import eventually

BEFORE_A_PEEK = "choose 1; choose 7; ask bo ride6"  # Ana has asked in vain.
# All that a person or a screen reader could find on the page.
STATE = """() => ({
  markup: document.body.innerHTML.split("<"),
  title: document.title,
  values: [...document.querySelectorAll("input")].map((field) => field.value),
  focus: document.activeElement.cloneNode().outerHTML,
  selection: `${getSelection()}`,
  animations: document.getAnimations().length,
})"""
# From here on, notes all that is added to the page, however briefly, and what it animates.
WATCH = """() => {
  window.before = [...document.querySelectorAll("#page *, dialog")];
  window.added = [];
  const note = ({addedNodes}) => addedNodes.forEach((it) => added.push(it.outerHTML ?? it.data));
  new MutationObserver((changes) => changes.forEach(note))
    .observe(document, {childList: true, subtree: true});
  window.animated = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) { animated++; return animate.apply(this, how); };
}"""


def take_over(screen, player, version):
    screen.press(f"I am {player}")
    screen.page.mouse.move(0, 0)
    screen.reach(version)


def test_nothing_of_one_seat_survives_a_change_of_seat(new_match, visit):
    """Whatever Ana did, Bo's page is the same as in a browser that Ana never used."""
    table, match = new_match("totally-spies", BEFORE_A_PEEK, outcomes=[*CARDS, *CARDS])
    screen = visit(link(table, "ana", "bo"))
    take_over(screen, "ana", 4)
    screen.point("slot:1")
    screen.reach(5)
    screen.pause()
    screen.point("slot:1")
    screen.page.mouse.move(0, 0)
    expect(screen(".hint")).to_contain_text("Slot 1: you saw")
    screen.press("One move back")
    expect(screen(".count")).to_have_text("3 / 4")
    screen(".log li").last.select_text()

    # Ana's next picture and the text that she asks for are late.
    late_picture, late_text = hold(screen, r"board\.svg"), hold(screen, r"board\.txt")
    for name in ("One move back", "Match", "The board as text"):
        screen.press(name)
    eventually(lambda: screen(".table[aria-busy]").count() and late_picture and late_text)
    screen.page.evaluate(WATCH)
    screen("button[data-player=bo]").click()
    screen(".cover").wait_for()
    covered = screen.page.evaluate(STATE)
    take_over(screen, "bo", 5)
    for late in (*late_picture, *late_text):
        late.continue_()
        late.request.response().finished()
    screen.settle()

    fresh = visit(link(table, "ana", "bo"))
    fresh(".cover").wait_for()
    assert covered == fresh.page.evaluate(STATE)
    fresh("h1").click()  # A browser shows the focus until it has seen that a mouse is in use.
    take_over(fresh, "bo", 5)
    fresh.settle()
    assert screen.page.evaluate(STATE) == fresh.page.evaluate(STATE)
    assert screen.page.evaluate("before.filter((element) => element.isConnected).length") == 0
    assert screen.page.evaluate("animated") == 0
    added = " ".join(screen.page.evaluate("added"))
    assert "Your mission 7" in added
    for secret in ("you saw", "Your mission 1", match.log("ana")[-1]["text"]):
        assert secret not in added


@pytest.mark.parametrize("network", ["silent", "offline"])
def test_the_cover_does_not_wait_for_the_server(new_match, visit, network):
    table, match = new_match("totally-spies", BEFORE_A_PEEK, outcomes=[*CARDS, *CARDS])
    match.play("peek 1")
    screen = visit(link(table, "ana", "bo"))
    screen.press("I am bo")
    screen("button[data-player=ana]").click()
    take_over(screen, "ana", 5)
    screen.settle()
    assert screen("[data-part^='hand:']").count()
    if network == "silent":
        screen.page.route("**/api/**", lambda route: None)
    else:
        screen.context.set_offline(True)
    screen.press("Pass the screen to bo")
    assert (screen(".cover").count(), screen(".table").count()) == (1, 0)
    screen.page.close()
    screen.forgive("net::ERR_")


def test_the_cover_lifts_by_itself_unless_a_move_is_on_its_way(new_match, visit):
    table, _ = new_match("tikal", "place a3 3", outcomes=["A3"])
    screen = visit(link(table, "ana", "bo"))
    for player in ("bo", "ana"):
        screen(f"button[data-player={player}]").click()
        expect(screen(f"span[data-player={player}]")).to_contain_text("you")
    move = hold(screen, "/moves$")
    screen.press("End the turn")
    eventually(lambda: screen(".table[aria-busy]").count() and move)
    asked = []
    screen.page.on("request", lambda request: asked.append(request.url))
    screen("button[data-player=bo]").click()
    assert screen(".cover").count() == 1
    move[0].continue_()
    move[0].request.response().finished()
    assert not [url for url in asked if "player=bo" in url]
    take_over(screen, "bo", 3)


def test_no_square_flashes_for_the_last_players_missions(server, visit):
    table = server.new("mib2", seed=2, options={"hands": "closed"})
    screen = visit(link(table, "ana", "bo"))
    take_over(screen, "ana", 1)
    screen.page.evaluate(WATCH)
    screen.point("character:j")
    screen.reach(2)
    own_move = screen.page.evaluate("animated")
    screen.press("Pass the screen to bo")
    take_over(screen, "bo", 2)
    assert screen.page.evaluate("animated") == own_move > 0


def test_on_one_screen_consent_is_asked_behind_the_cover(new_match, visit):
    table, match = new_match("totally-spies", BEFORE_A_PEEK, outcomes=[*CARDS, *CARDS])
    screen = visit(link(table, "ana", "bo"))
    take_over(screen, "ana", 4)
    screen.point("slot:1")
    screen.reach(5)
    card = match.view("ana")["seen"]["1"]
    screen.press("Undo")
    expect(screen(".request")).to_contain_text("Waiting for bo")
    assert screen(".request button").all_text_contents() == ["Pass the screen to bo", "Withdraw"]
    screen.press("Pass the screen to bo")
    take_over(screen, "bo", 5)
    expect(screen(".request li")).to_have_text(match.log("bo")[-1]["text"])
    assert card not in screen(".turn").inner_html()
    assert match.view()["names"][card] not in screen(".turn").inner_text()
    screen.press("Agree, as bo")
    screen.press("Pass the screen to ana")
    expect(screen(".cover")).to_be_visible()
    assert match.ply == 3


class Glimpsed(Event[Sheet]):
    says = "{player} sees a {die}."

    player: str
    die: Secret[int]

    def apply(self, sheet):
        pass


class Glimpse(Move[Sheet]):
    notation = "glimpse"

    def play(self, turn):
        seen_by = [turn.player]
        turn.emit(Glimpsed(turn.player, turn.roll(seen_by=seen_by)), seen_by=seen_by)
        turn.pass_to()


class Glimpses(Pig):
    id = "glimpses"
    moves = [Glimpse]
    events = [Glimpsed]


def test_a_secret_that_is_only_in_the_log_needs_the_cover_too(visit):
    with mounted_app(Glimpses) as (url, library):
        screen = visit(url)
        screen.start("Glimpses", "here", "here")
        screen.press("glimpse")
        screen.press("Pass the screen to Bo")
        expect(screen(".cover")).to_be_visible()
        match = library.find("last")
        assert match.view("Ana") == match.view("Bo")
        screen.page.close()


def test_a_host_without_a_seat_watches_the_match_and_its_forks(server, visit):
    screen = visit()
    screen.start("Totally Spies", "away", "away", undo="free")
    screen.press("Go to the table")
    screen.reach(1)
    match = screen.match_in(server.library)
    assert "A spectator sees no hand" in screen.shown()
    match.abandon()
    screen.press("Undo")
    screen.reach(3)
    screen.press("Match")
    screen.press("Fork from here")
    screen.press("Start the fork")
    screen.press("Go to the table")
    screen.page.wait_for_url(lambda url: match.id not in url)
    screen.page.reload()
    screen.reach(1)
    assert "A spectator sees no hand" in screen.shown()


@pytest.mark.slow
def test_without_a_host_a_guest_is_told_who_has_their_link_and_replaces_it(server, visit):
    ana = visit()
    ana.start("Totally Spies", "here", "away", host=False)
    expect(ana("dialog")).to_contain_text("These links would let you see their hands")
    old = ana.page.get_by_label("Bo", exact=True).input_value()
    bo = visit(old)
    bo.press("Match")
    expect(bo("dialog")).to_contain_text("Whoever started it was given every player's link")
    bo.press("Replace my link")
    bo.press("Replace it")
    new = bo.page.get_by_label("Bo", exact=True).input_value()
    assert bo.page.url == new != old

    ana.page.goto(old)
    expect(ana(".notice")).to_contain_text("It may have been replaced")
    ana.forgive("401")
    bo.press("Close")
    bo.match_in(server.library).play("choose 1")
    bo.reach(2)
    bo.page.get_by_alt_text("To the lobby").click()
    bo(".earlier a").click()
    expect(bo(".turn h2")).to_have_text("Your turn")


def test_people_at_one_screen_get_a_cover_between_secret_hands(server, visit):
    screen = visit()
    # With some deals, choosing the mission would complete it.
    screen.start("Totally Spies", "here", "here", seed=2)
    screen.press("I am Ana")
    match = screen.match_in(server.library)

    def hand():
        cards = screen("[data-part^='hand:']").evaluate_all("all => all.map(c => c.dataset.part)")
        return sorted(card[5:] for card in cards)

    screen.reach(1)
    screen.point("mission:2")
    screen.reach(2)
    assert hand() == sorted(match.view("Ana")["hand"])
    screen.press("Pass the screen to Bo")
    expect(screen(".cover")).to_be_visible()
    assert "mission" not in screen("body").inner_html()
    screen.press("I am Bo")
    screen.reach(2)
    assert hand() == sorted(match.view("Bo")["hand"])
    expect(screen(".log li").last).to_have_text("Ana chooses a mission. It is Bo's turn.")


def test_without_secrets_the_screen_passes_by_itself(new_match, visit):
    table, _ = new_match("tikal", "place a3 3", outcomes=["A3"])
    screen = visit(link(table, "host"))
    screen.press("End the turn")
    expect(screen(".turn h2")).to_have_text("Your turn, bo")
    assert screen.marked()
