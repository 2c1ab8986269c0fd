import re
from unittest.mock import ANY

import pytest

import ludocore
from ludocore import Conflict, IllegalMove, InvalidInput, NotAllowed, NotFound
from ludocore.matches.queries.log import secret_revealed
from tests.duel import DEAL, Duel


@pytest.fixture
def duel(library):
    def start(*moves, undo="free"):
        match = library.new(Duel, ["ana", "bo"], outcomes=DEAL, undo=undo)
        for move in moves:
            match.play(move)
        return match

    return start


@pytest.fixture
def tikal(library):
    """Under `fair`: ana has had a turn, which drew bo's hex, and bo has made two moves."""
    match = library.new("tikal", ["ana", "bo", "cy"], outcomes=["A3"], undo="fair")
    for move in ("place a3 3", "enter leader a5", "end [A5]", "place b3 3", "enter member a5"):
        match.play(move)
    return match


def test_undo_is_a_new_entry_and_deletes_nothing(duel):
    match = duel("show c1", "show c2")
    before, hashes = match.at(1).view("bo"), [entry["hash"] for entry in match.log()]
    assert match.undo() is True
    assert (match.ply, match.version, match.view("bo")) == (1, 4, before)
    assert [entry["hash"] for entry in match.log()][:3] == hashes


def test_a_roll_taken_back_comes_again_whatever_is_drawn_between(duel):
    for _ in range(10):
        match = duel()
        first = match.play("show c1")[0]
        match.undo()
        match.play("bury c9")
        assert match.play("show c4")[0] == first


def test_redo_restores_the_same_events_even_supplied_ones(duel):
    match = duel("show c1 [6]", "bury c2 [c7]")
    before = match.view("bo")
    match.undo(2)
    match.redo()
    assert (match.ply, match.view()["scores"]["ana"]) == (1, 7)
    match.redo()
    assert match.view("bo") == before


def test_a_new_move_ends_what_can_be_redone(duel):
    match = duel("show c1", "show c2")
    match.undo(to_ply=0)
    match.play("shout")
    with pytest.raises(InvalidInput, match="There is no move to redo"):
        match.redo()


def test_a_move_with_the_version_from_before_an_undo_is_a_conflict(duel):
    match = duel("shout")
    version = match.version
    match.play("show c1")
    match.undo()
    for command in (match.undo, match.redo, match.abandon):
        with pytest.raises(Conflict):
            command(expected_version=version)
    with pytest.raises(Conflict):
        match.play("show c1", expected_version=version)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"n": 3}, "There are only 2 moves to undo."),
        ({"n": 3, "turn": True}, "There are only 2 turns to undo."),
        ({"n": 0}, 'The count must be a whole number from 1 up, not "0".'),
        ({"n": "1"}, 'The count must be a whole number from 1 up, not "1".'),
        ({"to_ply": 2}, 'The ply to go back to must be from 0 to 1, not "2".'),
        ({"to_ply": 0, "n": 2}, "Say how much to undo or which ply to go back to, not both."),
    ],
)
def test_an_undo_that_leads_nowhere_is_refused(duel, asked, message):
    match = duel("show c1", "show c2")
    with pytest.raises(InvalidInput) as refusal:
        match.undo(**asked)
    assert (str(refusal.value), match.version) == (message, 3)


def test_the_set_up_cannot_be_undone(duel):
    with pytest.raises(InvalidInput, match="There is no move to undo"):
        duel().undo()


def test_a_turn_is_undone_to_its_start(tikal):
    plies = []
    for _ in range(2):
        tikal.undo(turn=True)
        plies.append((tikal.ply, tikal.to_move))
    assert plies == [(3, "bo"), (0, "ana")]


def test_a_players_turn_is_their_latest_with_all_that_followed(duel):
    match = duel("bury c1", "bury c2", "shout", "show c9", "show c4")
    match.undo(turn=True, player="ana")
    assert (match.ply, match.to_move) == (2, "ana")


def test_the_log_shows_what_was_taken_back_and_by_whom_and_keeps_its_secrets(duel):
    match = duel("shout", "bury c9 [c5]", "bury c2 [c6]")
    match.undo(2, player="bo")
    match.redo()
    log = match.log("bo")
    assert [(e["type"], e["ply"], e["undone"]) for e in log[1:]] == [
        ("moved", 1, False),
        ("moved", 2, False),
        ("moved", 3, True),
        ("undone", 1, False),
        ("redone", 2, False),
    ]
    assert (log[4]["player"], log[4]["entries"]) == ("bo", [3, 4])
    assert [entry["text"] for entry in log[4:]] == [
        "bo takes back ana: bury ?; bo: bury c2.",
        "The owner restores ana: bury ?.",
    ]
    assert re.search(r"\bc6\b", str(log))
    assert not re.search(r"\bc6\b", str(match.log("ana")))


def test_under_free_a_player_may_undo_anything_even_the_end(duel):
    match = duel("show c1", "show c2", "show c9")
    assert match.undo(3, player="bo") is True
    assert (match.over, match.result, match.to_move) == (False, None, "ana")


@pytest.mark.parametrize("player", [None, "ana"])
def test_under_never_nobody_may(duel, player):
    with pytest.raises(NotAllowed, match="allows no undo"):
        duel("shout", undo="never").undo(player=player)


def test_under_fair_own_moves_that_revealed_nothing_go_and_come_back_at_once(tikal):
    assert tikal.undo(2, player="bo") is True
    assert tikal.redo(2, player="bo") is True
    assert (tikal.ply, tikal.pending_undo) == (5, None)


def test_under_fair_the_owner_needs_no_consent(tikal):
    assert tikal.undo(5) is True


def test_under_fair_anothers_move_needs_everybody_else(tikal):
    assert tikal.undo(player="cy") is False
    assert tikal.pending_undo == {
        "id": ANY,
        "action": "undo",
        "player": "cy",
        "to_ply": 4,
        "version": 6,
        "agreed": [],
        "waiting": ["ana", "bo"],
    }
    for player in ("BO", "bo", "cy"):
        assert tikal.answer_undo(player, True) is False
    assert (tikal.version, tikal.as_dict()["pending_undo"]["waiting"]) == (6, ["ana"])
    assert tikal.answer_undo("ana", True) is True
    assert (tikal.ply, tikal.version, tikal.pending_undo) == (4, 7, None)
    entry = tikal.log()[-1]
    assert (entry["player"], entry["agreed"]) == ("cy", ["bo", "ana"])
    assert entry["text"] == "cy, with the consent of bo and ana, takes back bo: enter member a5."
    assert tikal.audit().ok


def test_under_fair_ones_own_move_needs_consent_if_it_drew_something(tikal):
    tikal.undo(2)
    assert tikal.undo(player="ana") is False
    tikal.undo()
    assert tikal.redo(player="ana") is False
    assert tikal.pending_undo["action"] == "redo"


def test_under_fair_an_answer_in_totally_spies_is_a_revelation_and_a_choice_is_not(library):
    match = library.new("totally-spies", ["ana", "bo"], seed=1, undo="fair")
    match.play("choose 1")
    assert match.undo(player="ana") is True
    match.play("choose 1")
    match.play("choose 1")
    for question in match.legal_moves():
        match.play(question)
        assert match.undo(player="ana") is False
        match.undo()


@pytest.mark.parametrize("player", ["cy", "ana"])
def test_a_no_from_anyone_ends_the_request_and_the_consents_given(tikal, player):
    tikal.undo(player="cy")
    tikal.answer_undo("bo", True)
    assert tikal.answer_undo(player, False) is False
    assert (tikal.pending_undo, tikal.version) == (None, 6)
    tikal.undo(player="cy")
    assert tikal.pending_undo["agreed"] == []


def test_any_move_voids_a_request_for_good(tikal):
    tikal.undo(player="cy")
    tikal.play("enter member a5")
    tikal.undo()
    assert tikal.pending_undo is None
    with pytest.raises(Conflict, match="No undo is waiting"):
        tikal.answer_undo("ana", True)


def test_consent_to_one_request_is_not_consent_to_a_larger_one(tikal):
    tikal.undo(player="cy")
    tikal.answer_undo("bo", True)
    tikal.undo(5, player="cy")
    assert (tikal.pending_undo["to_ply"], tikal.pending_undo["waiting"]) == (0, ["ana", "bo"])


def test_asking_for_the_same_is_agreeing_and_for_something_else_must_wait(tikal):
    tikal.undo(player="cy")
    with pytest.raises(Conflict, match="cy has asked to undo; answer that first"):
        tikal.undo(2, player="ana")
    tikal.undo(player="ana")
    assert tikal.pending_undo["waiting"] == ["bo"]


def test_an_answer_is_a_players_plain_yes_or_no(tikal):
    tikal.undo(player="cy")
    with pytest.raises(NotFound):
        tikal.answer_undo("di", True)
    with pytest.raises(InvalidInput, match="True or False"):
        tikal.answer_undo("ana", "no")


def test_of_two_last_consents_at_one_moment_the_slower_finds_no_request(database, monkeypatch):
    with ludocore.open(database, games=[Duel]) as one, ludocore.open(database, games=[Duel]) as two:
        match = one.new(Duel, ["ana", "bo"], outcomes=DEAL, undo="fair")
        store = one._application.store
        match.play("show c1")
        match.undo(player="ana")

        def after_the_other(rows, **more):
            monkeypatch.undo()
            two.get(match.id).answer_undo("bo", True)
            store.insert_events(rows, **more)

        monkeypatch.setattr(store, "insert_events", after_the_other)
        with pytest.raises(Conflict) as refused:
            match.answer_undo("bo", True)
        assert (refused.value.code, match.version, match.ply) == ("no_request", 3, 0)


def test_answers_through_other_libraries_at_the_same_moment_both_count(database, monkeypatch):
    with ludocore.open(database) as one, ludocore.open(database) as other:
        match = one.new("tikal", ["ana", "bo", "cy"], undo="fair")
        match.play(match.legal_moves()[0])
        match.undo(player="cy")
        store = one._application.store

        def after_the_other(rows, **more):
            monkeypatch.undo()
            other.get(match.id).answer_undo("bo", True)
            store.insert_events(rows, **more)

        monkeypatch.setattr(store, "insert_events", after_the_other)
        assert match.answer_undo("ana", True) is True
        assert other.get(match.id).log()[-1]["agreed"] == ["bo", "ana"]


@pytest.mark.parametrize("player", [None, "ana"])
@pytest.mark.parametrize("abandoned", [False, True])
def test_under_fair_nobody_may_undo_once_the_secret_is_out(duel, player, abandoned):
    match = duel("show c1", "show c2", undo="fair")
    match.abandon() if abandoned else match.play("show c9")
    with pytest.raises(NotAllowed, match="revealed its secret; fork it instead"):
        match.undo(player=player)


def test_abandoning_ends_a_match_with_no_winner_and_reveals_its_secret(duel):
    match = duel("show c1 [6]")
    match.abandon()
    assert (match.over, match.ply, match.version, match.legal_moves()) == (True, 1, 3, [])
    assert (match.result.winners, match.result.scores) == ([], {"ana": 7, "bo": 0})
    assert match.log()[-1]["secret"] == match.log(full=True)[0]["secret"]
    assert not match.at(1).over
    with pytest.raises(IllegalMove, match="over"):
        match.play("show c2")
    with pytest.raises(NotAllowed, match="over already"):
        match.abandon()


def test_under_free_an_undo_takes_back_the_abandonment_first(duel):
    match = duel("show c1", "show c2")
    match.undo()
    match.abandon()
    with pytest.raises(InvalidInput, match="no move to redo"):
        match.redo()
    match.undo()
    assert (match.over, match.ply) == (False, 1)
    assert match.log()[-1]["text"] == f"The owner takes back the abandonment. {secret_revealed()}"
    match.redo()
    assert (match.ply, match.audit().ok) == (2, True)


@pytest.mark.parametrize("agree", [True, False])
def test_an_answer_to_a_request_that_has_been_replaced_is_refused(tikal, agree):
    tikal.undo(player="cy")
    shown = tikal.pending_undo["id"]
    tikal.undo(5, player="cy")
    replacement = tikal.pending_undo
    with pytest.raises(Conflict, match="cy now asks to undo to ply 0") as refusal:
        tikal.answer_undo("bo", agree, request=shown)
    assert (refusal.value.code, tikal.pending_undo) == ("request_changed", replacement)


def test_a_request_keeps_its_id_while_players_agree(library):
    match = library.new("tikal", ["ana", "bo", "cy", "di"], outcomes=["A3"], undo="fair")
    match.play("place a3 3")
    match.undo(player="bo")
    shown = match.pending_undo["id"]
    match.undo(player="bo")
    assert match.answer_undo("ana", True, request=shown) is False
    assert match.undo(player="cy") is False
    assert match.as_dict()["pending_undo"]["id"] == shown
    assert match.answer_undo("di", True, request=shown) is True


def test_the_same_wish_made_again_is_another_request(tikal):
    ids = []
    for interruption in (
        lambda: tikal.answer_undo("ana", False),
        lambda: tikal.undo(2, player="cy"),
    ):
        tikal.undo(player="cy")
        tikal.answer_undo("bo", True)
        ids.append(tikal.pending_undo["id"])
        interruption()
    tikal.undo(player="cy")
    assert len({*ids, tikal.pending_undo["id"]}) == 3


def test_a_request_is_named_by_its_id_and_not_by_the_whole_of_it(tikal):
    tikal.undo(player="cy")
    with pytest.raises(InvalidInput, match="named by its id"):
        tikal.answer_undo("bo", True, request=tikal.pending_undo)


@pytest.mark.parametrize("abandoned", [False, True])
def test_undoing_the_end_tells_everybody_that_the_secret_is_revealed(duel, abandoned):
    match = duel("show c1", "show c2")
    assert match.as_dict()["secret_revealed"] is False
    match.abandon() if abandoned else match.play("show c9")
    match.undo(player="ana")
    match.undo(player="ana")
    facts = match.as_dict("bo")
    assert (facts["over"], facts["secret_revealed"]) == (False, True)
    told = [entry["version"] for entry in match.log("bo") if secret_revealed() in entry["text"]]
    assert told == [5]


def test_a_fork_has_its_own_secret_but_says_what_the_parents_secret_gives_away(duel):
    match = duel("show c1", "show c2", "show c9")
    finished = match.fork()
    match.undo()
    running = match.fork()
    assert running.as_dict()["secret_revealed"] is False
    assert "the hidden outcomes that this fork inherited" in running.log()[0]["text"]
    finished.undo()
    assert finished.as_dict()["secret_revealed"] is True
    assert finished.log()[-1]["text"].endswith(secret_revealed())


def test_a_fork_that_inherits_nothing_hidden_carries_no_warning(tikal):
    assert tikal.fork().log()[0]["text"].count("secret") == 0
