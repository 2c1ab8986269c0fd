"""An author renames and extends an event, and the matches that were stored before still open."""

import pytest

import ludocore
from ludocore.engine import Event, Secret
from tests.duel import DEAL, Buried, Bury, Duel, Shouted, Show, Shown, Sighed, Took


class Received(Event):
    """This was `Took`, and its `face` was `card`."""

    says = "{player} receives {face} from the {source}."

    player: str
    face: Secret[str]
    source: str

    def apply(self, table):
        table.deck.remove(self.face)
        table.hands.give(self.player, self.face)


class Upcast(Duel):
    revision = 2
    moves = (Show,)
    events = (Received, Buried, Shown, Shouted, Sighed)

    def upcast(self, event):
        if event["type"] == "took":
            event.update(type="received", face=event.pop("card"), source="deck")


class Yelled(Shouted, tag="shouted"):
    says = "{player} yells {times} time(s)."

    times: int = 1


class Extended(Duel):
    revision = 2
    moves = (Bury, Show)
    events = (Took, Buried, Shown, Yelled, Sighed)


@pytest.fixture
def old(tmp_path):
    """Opens an old match under newer rules. It must have the head and the view that it had."""
    with ludocore.open(tmp_path / "old.db") as library:
        match = library.new(Duel, ["ana", "bo"], outcomes=DEAL)
        match.play("shout")
        match.play("bury c1 [c7]")
        match.export(tmp_path / "old.jsonl")
        before = match.as_dict("ana")
    opened = []

    def reopen(game):
        opened.append(ludocore.open(tmp_path / "old.db", games=[game]))
        match = opened[-1].find("last")
        assert match.as_dict("ana") == before
        return match

    yield reopen
    for library in opened:
        library.close()


def test_a_class_is_renamed_under_its_old_tag_and_gains_a_field_with_a_default(old):
    assert old(Extended).log()[1]["text"] == "ana yells 1 time(s)."


def test_an_upcaster_renames_an_event_and_its_secret_field_which_stays_secret(old):
    match = old(Upcast)
    assert "ana receives c7 from the deck." in match.log("ana")[-1]["text"]
    assert "ana receives ? from the deck." in match.log("bo")[-1]["text"]
    assert "c7" not in str([entry["events"] for entry in match.log("bo")])


def test_an_upcast_match_plays_on_forks_audits_and_exports_the_bytes_that_it_had(old, tmp_path):
    match = old(Upcast)
    match.export(tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == (tmp_path / "old.jsonl").read_bytes()
    match.play("show c2")
    for line in (match, match.fork()):
        assert (line.audit().ok, line.view("ana")["hands"]["ana"]) == (True, ["c7", "c9"])
    assert "revision" in {finding.kind for finding in match.audit().unchecked}


def test_a_renamed_event_with_no_upcaster_or_a_faulty_one_is_named(old, tmp_path):
    class Forgetful(Upcast):
        upcast = Duel.upcast

    class Faulty(Upcast):
        def upcast(self, event):
            del event["colour"]

    for game, cause in ((Forgetful, "took"), (Faulty, "upcasting it raised KeyError")):
        assert cause in str(ludocore.audit(tmp_path / "old.jsonl", games=[game]).problems[0])
