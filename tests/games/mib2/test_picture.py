import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

import ludocore
from ludocore.engine.position import referee_of
from ludocore.games.mib2.picture.track import FACE, LANE, SIZE, Ring
from tests.games.mib2.positions import FRENCH_EDITION, game


def parts(position, viewer=None):
    found = ElementTree.fromstring(position.svg(viewer)).findall(".//*[@data-part]")
    return {part.get("data-part"): part for part in found}


def place(part):
    return tuple(map(float, re.findall(r"-?[\d.]+", part.get("transform"))))


@pytest.mark.parametrize("square", [0, 3, 10, 14, 20, 25, 30, 39])
@pytest.mark.parametrize("players", [2, 4])
def test_figures_stand_apart_beside_their_square_and_cover_the_text_of_none(square, players):
    names = ["ana", "bo", "cy", "di"][:players]
    here = {"square": square}
    drawn = parts(game(players=players, serleena=here, **dict.fromkeys(names, here)))
    figures = [drawn["serleena"], *(drawn[f"figure:{name}"] for name in names)]
    scale = Ring(40).scale
    for figure in figures:
        (x, y), body = place(figure), figure.find("{*}g")
        radius = float(body.find("{*}circle").get("r")) * place(body)[0]
        faces = [place(drawn[f"square:{number}"]) for number in range(40)]
        gaps = [max(abs(x - left), abs(y - top)) - FACE / 2 * scale for left, top in faces]
        assert radius - 0.1 <= min(gaps)
        assert gaps[square] < LANE * scale
        assert radius <= min(x, y, SIZE - x, SIZE - y)
    assert min(math.dist(place(a), place(b)) for a, b in combinations(figures, 2)) > 8


def test_every_legal_move_has_parts_that_are_drawn_and_large_enough_for_a_finger():
    unseen = set(ludocore.games()["mib2"].moves)
    for seed in range(40):
        options = {"hands": "closed", "any_opponent": seed % 2 == 1}
        position = ludocore.start(
            "mib2", ["ana", "bo", "cy"], seed=seed, edition=FRENCH_EDITION, options=options
        )
        referee, bot = referee_of(position), ludocore.bot("random", seed)
        while unseen and not position.over:
            if kinds := unseen.intersection(map(type, referee.legal_moves(None))):
                unseen -= kinds
                drawn = parts(position, position.to_move)
                for offer in referee.offers(None):
                    assert offer["parts"]
                    for outline in (drawn[name].find(".//{*}rect") for name in offer["parts"]):
                        assert min(float(outline.get("width")), float(outline.get("height"))) >= 44
            position.play(bot.choose(position))
    assert unseen == set()


def test_a_test_on_several_squares_is_pinned_to_each_of_them():
    deal = ["casier", "pause", "ronde", "poste"]
    drawn = parts(ludocore.start("mib2", ["ana", "bo"], edition=FRENCH_EDITION, outcomes=deal))
    note = 'For ana\'s mission "Ouvrir le casier C-18".'
    pinned = {name for name, part in drawn.items() if note in part.find("{*}title").text}
    assert pinned == {"square:1", "square:5", "square:15"}
