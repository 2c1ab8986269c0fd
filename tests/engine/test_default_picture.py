"""The picture that a game gets from its components, without any drawing code."""

import random
import re
from itertools import pairwise
from typing import Annotated, Literal
from xml.etree import ElementTree

import pytest

import ludocore
from examples.pig import Pig
from examples.tictactoe import TicTacToe
from ludocore.engine import (
    Deck,
    Dice,
    Game,
    Goal,
    Hands,
    Move,
    Pile,
    Player,
    Secret,
    Slot,
    State,
    require,
)
from ludocore.engine.default_picture.spellings import Pack
from ludocore.testing import ConformanceError, check_game
from tests.duel import Duel
from tests.examples.lockstep import TRANSLATORS, example

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["ana", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo"]


def parts(svg):
    """Returns the title of each part."""
    groups = ElementTree.fromstring(svg).iterfind(".//*[@data-part]")
    return {group.get("data-part"): group.find(f"{SVG}title").text for group in groups}


def written(svg):
    """Returns all the text, with | around each line."""
    return (
        f"|{'|'.join(each.text or '' for each in ElementTree.fromstring(svg).iter(f'{SVG}text'))}|"
    )


def start(name, count, moves="", **settings):
    position = ludocore.start(example(name), NAMES[:count], **{"seed": 1} | settings)
    for move in filter(None, moves.split("; ")):
        position.play(move)
    return position


def walk(name):
    """Yields some of the positions of a random game with the most players, and the last one."""
    position, chance = start(name, max(example(name).player_counts)), random.Random(1)
    while not position.over:
        if position.ply < 3 or position.ply % 9 == 0:
            yield position
        position.play(chance.choice(position.legal_moves()))
    yield position


@pytest.mark.parametrize("name", TRANSLATORS)
def test_the_picture_is_the_same_whatever_is_hidden_from_the_viewer(name):
    differing = 0
    for position in walk(name):
        for viewer in (position.players[0], position.players[-1]):
            guess = position.imagine(viewer, seed=position.ply)
            assert guess.svg(viewer) == position.svg(viewer)
            assert guess.svg() == position.svg()
            differing += any(guess.view(each) != position.view(each) for each in position.players)
    assert differing or name == "goofspiel"  # Its only secrets are the sealed moves.


def test_a_sealed_move_does_not_show():
    low, high = (start("goofspiel", 2, f"bid {card}") for card in (1, 13))
    assert [low.svg(viewer) for viewer in ("bo", None)] == [high.svg("bo"), high.svg()]


@pytest.mark.parametrize("name", TRANSLATORS)
def test_each_move_has_its_own_parts_and_they_are_in_the_picture(name):
    for position in walk(name):
        offers, drawn = position.offers(), parts(position.svg(position.to_move))
        assert {part for offer in offers for part in offer["parts"]} <= set(drawn)
        gestures = {(offer["move"].split()[0], *offer["parts"]) for offer in offers}
        assert len(gestures) == len(offers)


@pytest.mark.parametrize("name", TRANSLATORS)
def test_every_part_is_in_a_panel_that_fits_a_phone_and_the_picture(name):
    for position in walk(name):
        root = ElementTree.fromstring(position.svg("ana"))
        *_, bottom = map(float, root.get("viewBox").split())
        panels = root.findall(".//*[@data-panel]")
        inside = [part for panel in panels for part in panel.iterfind(".//*[@data-part]")]
        assert inside == root.findall(".//*[@data-part]")
        for panel in panels:
            width, height = map(float, panel.get("data-panel").split())
            top = float(panel.get("transform").rstrip(")").split()[-1])
            assert (width <= 425, top + height <= bottom) == (True, True)


def test_a_trick_names_its_players_and_the_last_trick_its_taker():
    position = start("euchre", 4, "pass; pass; pass; pass")
    while not position.view()["trick"]:
        position.play(position.legal_moves()[-1], player=(leader := position.to_move))
    assert f"|{leader}|" in written(position.svg()).partition("|Trick|")[2]
    while position.view()["trick"]:
        position.play(position.legal_moves()[0])
    svg, taker = position.svg("ana"), position.to_move
    assert f"|taken by {taker}|" in written(svg)
    assert set(position.view()["tricks"][taker]) <= set(parts(svg))
    counts = [written(svg).count(f"|{tag}|") for tag in ("tricks: 1", "dealer", "maker", "partner")]
    assert counts == [1, 1, 1, 1]
    assert f"|Trump|{position.view()['trump']}|" in written(svg)


def test_a_player_who_cannot_see_their_cards_clicks_positions_and_reads_hints():
    deal = ["r1", "r2", "g1", "b3", "w5", "y1", "r1", "b1", "b2", "g4"]
    position = start("hanabi", 2, "hint bo red", outcomes=deal)
    offers = {offer["move"]: offer["parts"] for offer in position.offers()}
    assert (offers["play 1"], offers["hint ana 1"]) == (["hands:1"], ["feature:1"])
    drawn = parts(position.svg("bo"))
    assert drawn["hands:1"] == "A hidden card (not red)"
    assert drawn["hands:2"] == "A hidden card (red)"
    assert (drawn["w5"], "g4" in drawn) == ("white 5", False)


def test_equal_values_of_two_fields_are_different_parts():
    offers = {offer["move"]: offer["parts"] for offer in start("liars_dice", 2).offers()}
    assert offers["bid 2 2"] == ["quantity:2", "face:2"]


def test_a_card_that_everybody_holds_is_clicked_in_the_viewers_hand():
    root = ElementTree.fromstring(start("goofspiel", 3, outcomes=["5"]).svg("bo"))
    (card,) = root.findall(".//*[@data-part='5']")
    assert card in root.findall(".//*[@data-panel]")[-2].iter()


@pytest.mark.parametrize(
    ("cards", "rank", "suit"),
    [
        ("qs 2h", "Q", "spades"),
        ("SQ H2", "Q", "spades"),
        ("10♥ A♣", "10", "hearts"),
        ("Td 9c", "10", "diamonds"),
        ("ace_of_clubs two_of_hearts joker", "A", "clubs"),
        ("r1 y2 b3", "1", "red"),
        ("5-blue 2-green", "5", "blue"),
        ("red_draw_two green7", "draw two", "red"),
        ("k q j", "K", ""),
        ("c3 a1 b2 e4", "", ""),
        ("c3 c1 c2", "", ""),
        ("guard priest baron", "", ""),
    ],
)
def test_the_usual_spellings_are_recognised_only_if_the_other_cards_agree(cards, rank, suit):
    face = Pack(cards.split(), {}).face(cards.split()[0])
    assert (face.rank, face.suit) == (rank, suit)


CARDS = ["guard", "priest", "baron", "king"]
HOSTILE = '<script>"&\u202e' + "x" * 500


class Court(State):
    deck: Deck = Deck(CARDS)
    hands: Hands = Hands()
    rows: tuple[Pile, Pile] = (Pile(["map"], face_up=True), Pile(["key"]))
    cups: Dice[str] = Dice(["sun", "moon"])
    motto: str = HOSTILE
    plot: Secret[str] = "poison"


class Accuse(Move):
    notation = "accuse {rival} with {card} {how}"
    rival: Player
    card: Annotated[str, Slot("card", CARDS)]
    how: Literal["loudly", "softly"]

    def check(self, court, player):
        require(self.rival != player and self.card in court.hands[player], "No.")

    def play(self, turn):
        turn.finish([turn.player])


class Intrigue(Game):
    id = "intrigue"
    player_counts = [1, 2, 3, 4]
    state = Court
    moves = [Accuse]
    events = []

    def set_up(self, turn):
        for player in turn.state.players:
            turn.deal_cards(turn.state.deck, turn.state.hands.of(player))
        turn.roll_dice(turn.state.cups.of(turn.player), 2)

    def display_names(self, court):
        return {"card": {"guard": "Palace guard", "king": HOSTILE}}


def intrigue(count=3, game=Intrigue, first="guard"):
    return ludocore.start(game, NAMES[:count], seed=1, outcomes=[first])


def test_an_unknown_card_shows_its_name_and_nested_piles_are_drawn():
    position = intrigue()
    svg = position.svg("ana")
    assert parts(svg)["guard"] == "Palace guard"
    assert all(line in written(svg) for line in ("|Palace|guard|", "|Rows 1|", "|map|", "|Rows 2|"))
    assert not any(secret in svg for secret in ("key", "poison", "priest", "baron"))
    assert position.offers()[0] == {
        "move": "accuse bo with guard loudly",
        "label": "Accuse bo with Palace guard loudly",
        "phrase": "Accuse bo with Palace guard loudly",
        "cost": None,
        "parts": ["rival:bo", "guard", "how:loudly"],
    }


@pytest.mark.parametrize("count", [1, 2, 4])
def test_a_games_text_stays_text(count):
    svg = intrigue(count, first="king").svg("ana")
    assert "<script" not in svg
    assert "\u202e" not in svg
    assert parts(svg)["king"].startswith('<script>"&')


def test_teams_that_a_function_works_out_are_not_shown():
    class Traitors(Intrigue):
        goal = Goal(teams=lambda court: [court.players[:2], court.players[2:]])

    class Partners(Intrigue):
        goal = Goal(teams=2)

    assert intrigue(4, Traitors).svg("ana") == intrigue(4).svg("ana")
    assert "|team 2|" in written(intrigue(4, Partners).svg())


def test_a_games_own_text_is_shown_beside_its_cards():
    class Mapped(Intrigue):
        def text(self, view):
            return "x . o\n. x ."

    svg = intrigue(game=Mapped).svg("ana")
    assert "|x . o|. x .|" in written(svg).replace("\xa0", " ")
    assert "guard" in parts(svg)


def test_a_game_can_decline_the_picture():
    class Plain(Intrigue):
        def picture(self, view):
            return None

    position = intrigue(game=Plain)
    assert position.svg("ana", default=True) is None
    assert position.offers()[0]["parts"] == ["bo", "guard", "loudly"]


@pytest.mark.parametrize("game", [TicTacToe, Pig])
def test_a_game_without_components_has_no_picture(game):
    assert ludocore.start(game, NAMES[:2]).svg("ana", default=True) is None


def test_a_game_of_the_first_release_has_a_picture_only_on_request():
    with ludocore.open() as library:
        match = library.new(Duel, NAMES[:2], seed=1)
        assert match.svg("ana") is None
        assert set(match.view("ana")["hands"]["ana"]) < set(parts(match.svg("ana", default=True)))


def test_check_game_finds_a_secret_that_only_the_picture_shows():
    class Leaky(example("kuhn_poker")):
        def display_names(self, table):
            return {"card": dict.fromkeys("jqk", f"Not the {table.deck.next_cards()[0]}")}

    with pytest.raises(ConformanceError, match="apart by the picture"):
        check_game(Leaky, games=1)


def laid_cards(svg):
    """Yields the left edge, the line, the scale and the visible numerals of each numbered card."""

    def visit(group, x, y, fill):
        transform = group.get("transform", "")
        if moved := re.fullmatch(r"translate\((\S+) (\S+)\)", transform):
            x, y = x + float(moved[1]), y + float(moved[2])
        fill, scaled = group.get("fill", fill), re.fullmatch(r"scale\((\S+)\)", transform)
        if not scaled:
            for child in group:
                yield from visit(child, x, y, fill)
        elif texts := [t.text for t in group.iter(f"{SVG}text") if t.get("fill", fill) != "none"]:
            yield x - 32 * float(scaled[1]), y, float(scaled[1]), texts

    yield from visit(ElementTree.fromstring(svg), 0, 0, None)


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("viewer", ["ana", None])
def test_no_card_covers_part_of_the_numeral_of_another(count, viewer):
    cards = sorted(laid_cards(start("goofspiel", count).svg(viewer)), key=lambda c: (c[1], c[0]))
    assert len(cards) == 13 * count + 1
    for (left, y, scale, numerals), (next_left, next_y, *_) in pairwise(cards):
        showing = (next_left - left) / scale if y == next_y else 64
        assert showing > (23 if len(numerals[0]) == 2 else 18)
        assert len(numerals) == (2 if showing > 48 else 1)
