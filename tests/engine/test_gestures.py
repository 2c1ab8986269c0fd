"""Gestures and animations, in a game of one ball and one hidden hole."""

import math
from typing import Annotated
from xml.etree import ElementTree

import pytest

import ludocore
from ludocore.engine import (
    Event,
    Game,
    Gesture,
    Move,
    Number,
    Picture,
    Proposal,
    Secret,
    State,
    require,
)


class Green(State):
    hole: Secret[int] = 777
    ball: int = 100


class Rolled(Event):
    says = "The ball rolls."

    to: int

    def apply(self, green):
        green.ball = self.to


class Putt(Move):
    notation = "putt {x} {y}"

    x: Annotated[int, Number("x", 0, 1000)]
    y: Annotated[int, Number("y", -100, 100)]

    def check(self, green, player):
        require(self.x > green.ball, "The ball only rolls forwards.")

    def play(self, turn):
        turn.emit(Rolled(self.x))


class Golf(Game):
    id = "golf"
    player_counts = [2]
    menu = True
    state = Green
    moves = [Putt]
    events = [Rolled]

    def legal_moves(self, green, player):
        return [Putt(1000, 0)]

    def imagine(self, green, guess):
        green.hole = 500

    def picture(self, view):
        drawing = Picture(1000, 200)
        drawing.plane(0, 100, 100)
        drawing.shape("rect", width=1000, height=200, fill="green")
        with drawing.part("ball", "The ball", view["ball"], 100, anywhere="putt {x} {y}"):
            drawing.shape("circle", r=20)
        return drawing

    def interpret_gesture(self, green, player, gesture):
        preview = Picture()
        preview.text(gesture.over)
        return [
            Proposal(Putt(round(100 * gesture.point[0]), 0), preview),
            Proposal(Putt(green.hole, 0)),
        ]


def propose(x, player=None, **more):
    return ludocore.start(Golf, ["ana", "bo"]).propose(Gesture(["ball"], (x, 0), **more), player)


def test_a_game_cannot_put_a_secret_into_a_proposal():
    assert [each["move"] for each in propose(3)["moves"]] == ["putt 3 0", "putt 5 0"]


def test_a_refused_proposal_is_left_out_unless_none_is_legal():
    assert ([each["move"] for each in propose(0)["moves"]], propose(0)["refused"]) == (
        ["putt 5 0"],
        None,
    )
    waiting = propose(3, "bo")
    assert (waiting["moves"], waiting["refused"]["reason"]) == ([], "It is ana's turn, not bo's.")


def test_the_text_of_a_preview_stays_text():
    preview = propose(3, over="<script>&")["moves"][0]["preview"]
    assert [each.text for each in ElementTree.fromstring(preview)] == ["<script>&"]


@pytest.mark.parametrize(
    ("parts", "x"),
    [([], 0), ("ball", 0), (["ball"] * 21, 0), (["ball"], math.nan), (["ball"], 1e9)],
)
def test_a_gesture_past_its_limits_is_refused(parts, x):
    with pytest.raises(ludocore.InvalidInput, match="gesture"):
        Gesture(parts, (x, 0))


def test_an_animation_rests_at_its_last_values():
    drawing = Picture()
    with drawing.animation("shot", [0, 0.5], x=[1, 9], opacity=[1, 0.4]):
        drawing.shape("circle", r=1)
    group = ElementTree.fromstring(str(drawing)).find("{*}g")
    assert (group.get("transform"), group.get("opacity")) == (
        "translate(9 0) rotate(0) scale(1)",
        "0.4",
    )


@pytest.mark.parametrize(
    ("times", "values"), [([], {}), ([1, 0.5], {}), ([0, 1], {"x": [1]}), ([0, 1], {"z": [0, 1]})]
)
def test_a_malformed_animation_is_refused(times, values):
    with pytest.raises(ludocore.BrokenGame, match="animation"):
        Picture().animation("shot", times, **values)
