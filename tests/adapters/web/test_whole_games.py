"""Each game, from the lobby to its audit, with nothing but a pointer."""

import json
import random
from functools import partial

import pytest
from playwright.sync_api import expect

import ludocore
from ludocore.games.totally_spies.edition import CARDS
from tests.adapters.web.browser import PHONE, STILL, link, offer_of
from tests.servers import eventually

pytestmark = pytest.mark.slow

# A title, options, and a seed with which the greedy bot makes at least these kinds of move.
GAMES = [
    ("Tikal", {"seed": 6}, "place enter move trail camp uncover dig swap guard end"),
    ("Totally Spies", {"seed": 1}, "choose ask peek"),
    ("Men in Black II", {"seed": 1, "hands": "closed"}, "pick roll step search draw attempt pass"),
    (
        "Attacktix",
        {"seed": 1, "scenery": 2, "cannons": 1, "powers": True, "rounds": 6},
        "scenery deploy ready move attack end",
    ),
]
FIRST_MOVES = 6


def kind_of(move):
    return str(move).split()[0]


def score_text(match, player):
    """The final score, or in Attacktix without flags the number of figures that are left."""
    if match.game != "attacktix":
        return str(match.result.scores[player])
    owners = [piece.get("player") for piece in match.view()["pieces"].values()]
    return f"{owners.count(player)} standing"


@pytest.mark.parametrize(("title", "options", "kinds"), GAMES, ids=[game[0] for game in GAMES])
def test_two_browsers_play_undo_and_look_back(server, visit, title, options, kinds):
    ana = visit(**STILL)
    ana.start(title, "here", "away", **options)
    invitation = ana.page.get_by_label("Bo", exact=True).input_value()
    bo = visit(invitation, color_scheme="dark", **PHONE, **STILL)
    ana.press("Go to the table")
    match, screens = ana.match_in(server.library), {"Ana": ana, "Bo": bo}
    bot, clicked = ludocore.bot("greedy", 1), set()

    def click(move):
        screen, version = screens[match.to_move], match.version
        screen.reach(version)
        screen.make(offer_of(match, move))
        screen.reach(version + 1)
        assert match.log(full=True)[-1]["move"] == str(move)
        clicked.add(kind_of(move))

    ana.reach(1)
    opening = ana.shown()
    while match.ply < FIRST_MOVES or match.log()[-1]["player"] != "Bo":
        click(bot.choose(match))

    ply, last = match.ply, max(entry["ply"] for entry in match.log() if entry["player"] == "Ana")
    ana.reach(match.version)
    ana.press("Undo")
    expect(bo(".request")).to_contain_text("Ana asks to take back")
    expect(ana(".request")).to_contain_text("Waiting for Bo")
    expect(bo(".turn h2")).to_have_text("Do you agree?")
    bo.press("Agree")
    for screen in (ana, bo):
        expect(screen(".log .moved.undone")).to_have_count(ply - last + 1)
    assert match.ply == last - 1

    while not match.over:
        move = bot.choose(match)
        match.play(move) if kind_of(move) in clicked else click(move)
    assert clicked >= set(kinds.split())
    for player, screen in screens.items():
        expect(screen(".audit")).to_contain_text("The audit passes")
        expect(screen(f"[data-player={player}] .score")).to_have_text(score_text(match, player))

    assert ana.shown() != opening
    ana.page.get_by_role("slider").fill("0")
    expect(ana(".count")).to_have_text(f"0 / {match.ply}")
    expect(ana(".turn h2")).to_have_text("Looking back at the set-up")
    assert not ana.marked()
    assert ana.shown() == opening
    bo.press("History")
    bo.press("One move back")
    expect(bo(".log [aria-current]")).to_have_text(match.log("Bo")[-2]["text"])
    assert bo.page.evaluate("document.documentElement.scrollWidth <= 390")


@pytest.mark.parametrize("title", [game[0] for game in GAMES])
def test_a_newcomer_plays_a_bot_by_clicking_whatever_is_lit(server, visit, title):
    """It knows no notation and no game, and asks the store only how far the match has come."""
    screen, whim = visit(**STILL), random.Random(1)
    screen.start(title, seed=1)
    match = screen.match_in(server.library)

    def moves_by(player):
        return sum(entry["player"] == player for entry in match.log())

    for _ in range(400):
        if match.over or min(moves_by("Ana"), moves_by("Bo")) >= 3:
            break
        screen(".turn.yours, .audit").wait_for()
        if match.to_move != "Ana":
            continue
        screen.reach(match.version)
        buttons, marks = screen(".turn [data-move]").all(), sorted(screen.marked())
        if buttons and not (marks and whim.random() < 0.3):
            buttons[-1].click()
        else:
            screen.point(whim.choice(marks))
        screen(".table:not([aria-busy])").wait_for()
    assert match.over or min(moves_by("Ana"), moves_by("Bo")) >= 3
    expect(screen(".turn .refusal")).to_be_empty()


RECORDER = """
window.received = [];
const plainFetch = fetch;
window.fetch = async (...request) => {
  const response = await plainFetch(...request);
  if (!response.url.includes("/stream")) {
    // Only whole answers: a picture that is still arriving would count as a different one.
    received.push(await response.clone().text());
    return response;
  }
  const at = received.push("") - 1;
  const sink = new WritableStream({write: (text) => void (received[at] += text)});
  response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(sink).catch(() => {});
  return response;
};"""


def is_listening(screen):
    return screen.page.evaluate("received.some((text) => text.startsWith(': heartbeat'))")


def facts_received(screen):
    """Each picture, entry and other answer, but for ids, times and hashes."""
    facts = set()
    for body in screen.page.evaluate("received"):
        if body.startswith("{"):
            answer = json.loads(body)
            records = answer.get("entries", [answer])
        else:
            lines = body.splitlines()
            facts |= {line for line in lines if line.startswith("<svg")}
            records = [json.loads(line[6:]) for line in lines if line.startswith("data: ")]
        for record in records:
            for key in ("id", "version", "head", "hash", "time", "commitment"):
                record.pop(key, None)
            facts.add(json.dumps(record))
    return facts


def test_a_browser_receives_the_same_whatever_the_other_player_holds(new_match, visit):
    def received(deal, mission):
        table, match = new_match("totally-spies", outcomes=[*CARDS, *deal])
        screens = {
            name: visit(link(table, name), script=RECORDER, **STILL) for name in ("ana", "bo")
        }
        for screen in screens.values():
            eventually(partial(is_listening, screen))
        for move in (f"choose {mission}", "choose 7", "ask bo ride6", "peek 1", "ask ana gadget1"):
            screens[match.to_move].reach(version := match.version)
            screens[match.to_move].make(offer_of(match, move))
            for screen in screens.values():
                screen.reach(version + 1)
        return [facts_received(screen) for screen in screens.values()]

    # Ana gets the first ten and Bo the next. Her second card changes places with that of slot 1.
    other = list(CARDS)
    other[1], other[20] = other[20], other[1]
    (ana, bo), (other_ana, other_bo) = received(CARDS, 1), received(other, 2)
    assert bo == other_bo
    assert ana != other_ana
    assert any('data-part="hand:outfit4"' in fact for fact in bo)
