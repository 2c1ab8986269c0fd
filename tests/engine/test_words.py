"""Names, questions, endings and suggestions: what a player reads and may type."""

import pickle
from typing import Annotated

import pytest

import ludocore
from ludocore.engine import (
    EVERYONE,
    Event,
    Field,
    Fixed,
    Game,
    Goal,
    Move,
    Named,
    Options,
    Picture,
    Player,
    Repeated,
    Secret,
    Slot,
    State,
    require,
)
from ludocore.engine.suggestions import is_near, nearest

NAMES = {
    "g": "Général Grievous",
    "r": "R2-Q5",
    "t1": "Trooper",
    "t2": "Trooper",
    "f": "Gift for you",
}
FIGURE = Slot("figure", list(NAMES))
Figure = Annotated[str, Named("figure")]


class Pair(Fixed):
    figure: Figure
    count: int


class Sent(Event):
    says = "{figure} and {others} go to {player}; {pair.figure} stays."

    figure: Secret[Figure]
    others: tuple[Figure, ...]
    pair: Pair
    player: str


class Send(Move):
    notation = "send {figure} for {player}"

    figure: Annotated[str, FIGURE]
    player: Player

    def check(self, state, player):
        require((self.figure, self.player) != ("t1", "Zoé"), "Not {who}.", who=self.player)

    def play(self, turn):
        turn.emit(Sent(self.figure, ("r", "x"), Pair("g", 1), self.player), seen_by=["ana"])


class Line(Move):
    notation = "line {figures}"

    figures: Annotated[tuple[tuple[str], ...], Repeated("figure", FIGURE, most=3)]

    def play(self, turn):
        with turn.asking("Who stands in place {place}?", place=range(5, 9)):
            turn.draw("figure", ["g", "r"], seen_by=EVERYONE)
            turn.shuffle("figure", ["f", "g", "r"], seen_by=EVERYONE)


class Stop(Move):
    notation = "stop {ana} {zoe}"

    ana: Annotated[int, Slot("score", range(10))]
    zoe: Annotated[int, Slot("score", range(10))]

    def play(self, turn):
        turn.finish(scores={"ana": self.ana, "Zoé": self.zoe})


class Variants(Options):
    added: Annotated[bool, Field(omit_default=True)] = False


class Parade(Game):
    id = "parade"
    player_counts = (2,)
    goal = Goal(best="lowest")
    menu = True
    state = State
    moves = (Send, Line, Stop)
    events = (Sent,)
    options = Variants

    def display_names(self, state):
        return {"figure": NAMES}

    def outcome_face(self, state, purpose, value):
        return Picture(10, 10, value) if value == "g" else None


@pytest.fixture
def match():
    return ludocore.open().new(Parade, ["ana", "Zoé"], options={"chance": "manual"})


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("send Général Grievous for ana", "send g for ana"),
        ("send GENERAL  grievous for zoe", "send g for Zoé"),
        ('send "r2-q5" for ana', "send r for ana"),
        ("send Gift for you for ana", "send f for ana"),
        ("send trooper for Zoé", "send t2 for Zoé"),
        (
            "line gift for you t1 general grievous [general grievous gift for you g r]",
            "line f t1 g",
        ),
    ],
)
def test_a_move_may_use_names_without_regard_to_case_or_accents(match, typed, printed):
    match.play(typed)
    assert match.log()[-1]["move"] == printed


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("send trooper for ana", 'may mean "send t1 for ana" or "send t2 for ana"'),
        ("send general grevous for ana", 'Did you mean "Général Grievous"'),
        ("send troper for ana", 'Did you mean "Trooper"'),
        ("send general grievous for cy", 'No player "cy"'),
        ("send " + "for " * 400, "Cannot read"),
    ],
)
def test_a_name_that_fits_several_figures_or_none_is_refused(match, typed, reason):
    with pytest.raises(ludocore.IllegalMove, match=reason) as refusal:
        match.play(typed)
    assert (refusal.value.code, match.ply) == ("unreadable_move", 0)


def test_the_log_shows_names_but_keeps_ids_and_secrets(match):
    (event,) = match.play("send f for ana")
    sentence = "Gift for you and R2-Q5 and x go to ana; Général Grievous stays."
    assert match.sentence(event) == match.log("ana")[-1]["text"] == sentence
    assert match.log("ana")[-1]["events"][0]["figure"] == "f"
    assert match.log("Zoé")[-1]["text"] == sentence.replace("Gift for you", "?")
    assert str(event) == "f and r and x go to ana; g stays."


def test_each_question_says_what_its_outcome_is_for_and_names_are_accepted(match):
    answers, questions = ["general grievous", "R2-Q5", "f", "g"], []
    for count in range(len(answers)):
        with pytest.raises(ludocore.OutcomeNeeded) as needed:
            match.play("line g", outcomes=answers[:count])
        questions.append(needed.value.question)
    assert questions == [f"Who stands in place {place}?" for place in (5, 6, 7, 8)]
    match.play("line g", outcomes=answers)
    assert match.log()[-1]["outcomes"] == ["g", "r", "f", "g"]


def test_the_choices_have_names_and_faces_and_the_error_carries_no_state(match):
    with pytest.raises(ludocore.OutcomeNeeded) as needed:
        match.play("line g")
    assert needed.value.labels == ["Général Grievous", "R2-Q5"]
    assert needed.value.faces == [str(Picture(10, 10, "g")), None]
    assert b"State" not in pickle.dumps(needed.value)


@pytest.mark.parametrize(
    ("end", "headline", "explanation"),
    [
        (lambda m: m.play("stop 2 5"), "ana wins", "ana has the lowest score, 2."),
        (
            lambda m: m.play("stop 3 3"),
            "ana and Zoé share the win",
            "ana and Zoé are tied on the lowest score, 3.",
        ),
        (lambda m: m.resign("ana"), "Zoé wins", "ana resigns."),
        (lambda m: m.adjudicate([], "Rain"), "Nobody wins", "The match is adjudicated: Rain."),
        (
            lambda m: m.abandon(),
            "The match is abandoned",
            "It was stopped before its end, so nobody wins.",
        ),
    ],
)
def test_every_ending_says_why(match, end, headline, explanation):
    assert match.ending is None
    end(match)
    ending = {"headline": headline, "explanation": explanation}
    assert match.ending == match.as_dict()["ending"] == ending


def test_an_added_option_is_stored_only_when_it_is_used_and_then_needs_format_2():
    library = ludocore.open()
    for given, stored, format in (({}, {}, 1), ({"added": True}, {"added": True}, 2)):
        match = library.new(Parade, ["ana", "bo"], options=given)
        assert match.log()[0]["options"] == {"chance": "auto", **stored}
        for each in (match, match.fork()):
            with each._lease as aggregate:
                assert aggregate.started.format == format


def test_the_suggestion_keeps_the_piece_and_is_mentioned_only_if_it_is_near():
    legal = ["move a2 16 1.5", "move a1 3 9", "move a1 15 2", "end"]
    assert nearest("move a1 16 1.5", legal) == "move a1 15 2"
    assert nearest("mve a1", legal) == "move a1 3 9"
    assert is_near("move a1 16 1.5", "move a1 15 2")
    assert not is_near("move a1 16 1.5", "move a1 3 9")
    assert not is_near("move a1 16 1.5", "move a2 16 1.5")
    assert not is_near("dig c4", "dig f2")


def test_a_game_of_the_first_release_may_use_the_new_names_for_other_things():
    class Older(Parade):
        display_names = {"g": "General"}
        outcome_face = 6

        def describe_event(self, event):
            return "Its own business."

        def explain_ending(self):
            return "Its own business."

    match = ludocore.open().new(Older, ["ana", "Zoé"], options={"chance": "manual"})
    with pytest.raises(ludocore.OutcomeNeeded) as needed:
        match.play("line g")
    assert (needed.value.labels, needed.value.faces) == (["g", "r"], [None, None])
    match.play("send f for ana")
    assert match.log("ana")[-1]["text"].startswith("f and r and x go to ana")
    match.play("stop 2 5")
    assert match.ending["explanation"] == "ana has the lowest score, 2."
