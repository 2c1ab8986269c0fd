"""A log whose hashes were worked out again fails with a reason, and a game's own fault as it is."""

import pytest

import ludocore
from examples.tictactoe import TicTacToe
from ludocore import InvalidInput, StorageError
from tests.duel import DEAL, Duel
from tests.records.forging import as_file, lines_of, rehashed

PLAYERS = ["ana", "bo"]


def test_an_edition_beyond_its_bounds_is_refused_before_anything_is_built():
    lines = lines_of(ludocore.open().new("attacktix", PLAYERS, options={"flags": 1}))
    lines[0]["entry"]["edition"]["case"]["levels"] = 6
    cause = "Entry 1 has a set-up that the game refuses: edition: case.levels must be at most 5"
    with pytest.raises(InvalidInput, match=cause):
        ludocore.open().load(as_file(rehashed(lines)))
    assert cause in str(ludocore.audit(as_file(lines)))


def test_a_set_up_of_an_older_revision_is_imported_whatever_is_allowed_now(monkeypatch):
    lines = lines_of(ludocore.open().new("attacktix", PLAYERS))
    lines[0]["entry"]["edition"]["case"]["levels"] = 6
    game = type(ludocore.games()["attacktix"])
    monkeypatch.setattr(game, "revision", game.revision + 1)
    assert ludocore.open().load(as_file(rehashed(lines))).audit().ok


def test_a_history_that_the_game_cannot_tell_is_blamed_and_does_not_stop_a_follower():
    lines = lines_of(ludocore.open().new(Duel, PLAYERS, outcomes=DEAL))
    lines[0]["entry"]["events"][1]["private"]["fields"] = ["colour"]
    library = ludocore.open(games=[Duel])
    match = library.load(as_file(rehashed(lines)))
    with pytest.raises(StorageError, match="Entry 1 does not have the events") as raised:
        match.log()
    assert raised.value.code == "damaged"
    match.fork()
    assert [entry["type"] for entry in library.follow()] == ["unreadable"] * 2


def test_a_fault_of_the_game_in_a_sound_match_is_left_as_it_is(monkeypatch):
    monkeypatch.setattr(TicTacToe, "text", lambda self, view: view["board"])
    with pytest.raises(KeyError, match="board"):
        ludocore.open().new(TicTacToe, PLAYERS).text()
