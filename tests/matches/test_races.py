"""Two processes read the same version of a match, and then both write."""

import multiprocessing
from unittest import mock

import pytest

import ludocore
from ludocore.matches.application import LibraryApplication
from tests.matches.playing import GAMES, THREE, TWO, auction, duel, kinds
from tests.wall import Wall

barrier = None


def keep(shared):
    global barrier
    barrier = shared


def command(database, match_id, seconds, name, *arguments):
    """Run a command `seconds` after the start. Its first write waits for the other process's."""
    save, waits, wall = LibraryApplication.save, [barrier.wait], Wall()
    wall.wait(seconds)

    def save_together(application, match, **rest):
        while waits:
            waits.pop()(60)
        return save(application, match, **rest)

    with (
        mock.patch.object(LibraryApplication, "save", save_together),
        mock.patch("ludocore.matches.clocks.time", wall),
        ludocore.open(database, games=GAMES) as library,
    ):
        match = library.get(match_id)
        try:
            if name == "play":
                move, player, version = arguments
                match.play(move, player=player, expected_version=version)
            else:
                getattr(match, name)(*arguments)
        except ludocore.LudocoreError as refusal:
            return refusal.code
    return "done"


@pytest.fixture(scope="module")
def pool():
    context = multiprocessing.get_context("spawn")
    with context.Pool(2, keep, [context.Barrier(2)]) as workers:
        yield workers


@pytest.fixture
def race(pool, database, wall):
    def run(match, *commands):
        return pool.starmap(command, [(database, match.id, *each) for each in commands], 1)

    return run


@pytest.fixture
def library(database, wall):
    with ludocore.open(database) as opened:
        yield opened


@pytest.mark.parametrize("players", [TWO, THREE])
def test_two_moves_in_one_round_both_count(library, race, players):
    match = auction(players, library)
    sealed = race(match, (0, "play", "bid one", "ana", 1), (0, "play", "bid two", "bo", None))
    if "cy" in players:
        match.play("bid three", player="cy")
    version = match.version
    opened = race(match, *((0, "play", "tidy all", player, version) for player in TWO))
    assert sealed + opened == ["done"] * 4
    assert (match.scores["ana"], match.scores["bo"], match.audit().ok) == (1, 2, True)


@pytest.mark.parametrize("player", ["ana", None])
def test_one_player_cannot_move_twice_in_a_round(library, race, player):
    match = auction(library=library)
    codes = race(match, *((0, "play", move, player, None) for move in ("bid one", "bid two")))
    assert (sorted(codes), match.to_act) == (["conflict", "done"], ["bo", "cy"])


def test_a_move_and_a_timeout_are_never_both_stored(library, race):
    for _ in range(3):
        match = duel(library=library, clock="1m")
        moved, _ = race(match, (59, "play", "show c1", "ana", None), (61, "fork"))
        assert (moved, kinds(match)[1:]) in (("done", ["moved"]), ("conflict", ["timed_out"]))
        assert match.audit().ok


def test_a_timeout_that_two_processes_find_is_stored_once(library, race):
    match = duel(library=library, clock="1m")
    assert race(match, *[(61, "play", "show c1", None, None)] * 2) == ["out_of_time"] * 2
    assert kinds(match) == ["started", "timed_out"]


def test_of_two_resignations_only_the_first_decides_a_duel(library, race):
    match = duel(library=library)
    codes = race(match, (0, "resign", "ana"), (0, "resign", "bo"))
    assert sorted(codes) == ["done", "match_over"]
    assert match.result.winners == [TWO[codes.index("match_over")]]
    assert kinds(match) == ["started", "resigned"]


def test_two_resignations_both_count_when_a_third_player_is_left(library, race):
    match = duel(THREE, library)
    assert race(match, (0, "resign", "bo"), (0, "resign", "cy")) == ["done", "done"]
    assert (match.result.winners, match.audit().ok) == (["ana"], True)


def test_two_seats_are_both_handed_to_bots(library, race):
    match = duel(THREE, library)
    assert (
        race(match, (0, "seat_bot", "bo", "mcts"), (0, "seat_bot", "cy", "random")) == ["done"] * 2
    )
    assert match.as_dict()["bots"] == {"bo": "mcts", "cy": "random"}
