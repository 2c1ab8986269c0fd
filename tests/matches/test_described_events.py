"""A game's `describe_event` gets the state as it was just before each event."""

from typing import Annotated

import pytest

import ludocore
from ludocore.engine import Event, Game, Move, Secret, Slot, State
from tests.servers import Local


class Jar(State):
    coins: int = 0


class Added(Event):
    says = "{coins} more."

    coins: int

    def apply(self, jar):
        jar.coins += self.coins


class Whispered(Event):
    says = "The word is {word}."

    word: Secret[str]


class Add(Move):
    notation = "add {coins}"

    coins: Annotated[int, Slot("number", range(1, 10))]

    def play(self, turn):
        turn.emit(Added(self.coins))
        turn.emit(Added(self.coins))
        if self.coins == 9:
            turn.emit(Whispered("nine"), seen_by=["ana"])


class Saving(Game):
    id = "saving"
    player_counts = (2,)
    state = Jar
    moves = (Add,)
    events = (Added, Whispered)

    def set_up(self, turn):
        turn.emit(Added(100))

    def describe_event(self, jar, event):
        return None if event == Added(5) else f"{jar.coins}+{event.coins}"


@pytest.fixture
def library():
    return ludocore.open(games=[Saving])


def test_each_entry_is_described_as_things_stood_even_if_it_was_undone(library):
    match = library.new("saving", ["ana", "bo"])
    match.play("add 1")
    match.play("add 2")
    match.undo(2)
    match.redo(1)
    match.play("add 3")
    match.play("add 5")
    match.play("add 4")
    told = {
        2: "100+1 101+1",
        3: "102+2 104+2",
        6: "102+3 105+3",
        7: "5 more. 5 more.",
        8: "118+4 122+4",
    }
    assert match.log()[0]["text"].endswith(" 0+100")
    assert {e["version"]: e["text"] for e in match.log() if e["move"]} == told
    assert {v: match.log(after=v - 1)[0]["text"] for v in reversed(told)} == told


def test_an_event_with_a_secret_keeps_its_own_sentence(library):
    match = library.new("saving", ["ana", "bo"])
    match.play("add 9")
    assert match.log("ana")[1]["text"] == "100+9 109+9 The word is nine."
    assert match.log("bo")[1]["text"] == "100+9 109+9 The word is ?."


def test_a_position_a_match_and_a_server_describe_a_move_as_the_log_does(library):
    for table in (ludocore.start(Saving, ["ana", "bo"]), library.new("saving", ["ana", "bo"])):
        events = table.play("add 1")
        table.play("add 1")
        assert [table.sentence(event) for event in events] == ["100+1", "101+1"]
    api = Local(ludocore.create_app(library))
    made = api.post("matches", game="saving", players=["ana", "bo"]).json
    moved = api.post(f"matches/{made['id']}/moves", made["tokens"]["ana"], move="add 2").json
    assert [event["text"] for event in moved["events"]] == ["100+2", "102+2"]
