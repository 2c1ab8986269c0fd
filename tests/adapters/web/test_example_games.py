"""The example games, which have only the default picture, played with nothing but a pointer."""

import pytest
from playwright.sync_api import expect

from tests.adapters.web.browser import PHONE, STILL
from tests.adapters.web.mounted_app import address, mounted_app
from tests.examples.lockstep import example
from tests.servers import eventually

pytestmark = pytest.mark.slow

# A game, its number of players, its settings, Ana's device, and the kinds of move that she makes.
MATCHES = [
    ("kuhn_poker", 2, {"seed": 1}, {}, "pass bet"),
    ("leduc_poker", 2, {"seed": 1}, PHONE, "raise call fold"),
    ("liars_dice", 2, {"seed": 1, "options": {"numdice": 3}}, PHONE, "bid liar"),
    ("goofspiel", 2, {"seed": 1, "options": {"num_cards": 4}}, {}, "bid"),
    ("hearts", 4, {"seed": 1}, PHONE, "pass play"),
    ("crazy_eights", 2, {"seed": 11}, {}, "play draw nominate"),
    ("euchre", 4, {"seed": 1}, {}, "call go play"),
    ("hanabi", 3, {"seed": 5}, PHONE, "hint discard play"),
]
# The others make their first legal move, except where that would end the game at once.
LAST_MOVE = ("kuhn_poker", "leduc_poker", "hanabi")
PLAYERS = ["ana", "bo", "cy", "di"]


@pytest.fixture(scope="module")
def site():
    with mounted_app(*(example(name) for name, *_ in MATCHES)) as running:
        yield running


def verb(offer):
    return offer["move"].split()[0]


@pytest.mark.parametrize(
    ("name", "count", "settings", "device", "kinds"), MATCHES, ids=[each[0] for each in MATCHES]
)
def test_an_example_is_played_to_its_end_by_pointing(
    site, visit, name, count, settings, device, kinds
):
    (url, library), kinds = site, kinds.split()
    match = library.new(example(name).id, PLAYERS[:count], **settings)
    ana = visit(address(url, match, match.invite()["tokens"]["ana"]), **device, **STILL)
    pointed = []
    while not match.over:
        player, version = match.to_act[-1], match.version
        offers = match.at(match.ply).offers(player)
        if player != "ana":
            match.play(offers[-1 if name in LAST_MOVE else 0]["move"], player=player)
            continue
        # Ana makes each of her kinds of move as soon as she can, and otherwise her first move.
        new = [o for kind in kinds if kind not in pointed for o in offers if verb(o) == kind]
        offer = (new or offers)[0]
        ana.reach(version)
        ana.settle()
        ana.make(offer)
        eventually(lambda version=version: match.version > version)
        assert match.log("ana")[-1]["move"] == offer["move"]
        pointed.append(verb(offer))
    assert set(pointed) >= set(kinds)
    expect(ana(".audit")).to_contain_text("The audit passes")
    expect(ana(".turn")).to_contain_text(match.ending["explanation"])
