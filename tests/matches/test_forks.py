import pytest

import ludocore
from tests.cli.conftest import Shell
from tests.duel import Duel


@pytest.fixture
def parent(library):
    match = library.new("totally-spies", ["ana", "bo"], undo="fair", options={"ages": [9, 8]})
    bot = ludocore.bot("random", 1)
    for _ in range(20):
        match.play(bot.choose(match))
    return match


@pytest.mark.parametrize("ply", [0, 7, 20])
def test_a_fork_keeps_the_past_and_the_hands_and_names_its_parent(library, parent, ply):
    fork = parent.fork(ply)
    assert (fork.ply, fork.version) == (ply, ply + 1)
    assert fork.view("ana") == parent.at(ply).view("ana")
    assert fork.parent == {"id": parent.id, "head": parent.head, "ply": ply}
    assert [summary.parent for summary in library.matches()] == [parent.id, None]
    assert f"It is a fork of match {parent.id}" in fork.log()[0]["text"]


def test_a_fork_keeps_the_policy_the_options_and_who_sees_what(parent):
    def told(match):
        keys = ("move", "events", "undo", "options")
        return [[entry.get(key) for key in keys] for entry in match.log("bo")]

    assert told(parent.fork()) == told(parent)


def test_a_fork_has_only_the_moves_that_stand_and_goes_its_own_way(parent):
    parent.undo(5)
    head, fork = parent.head, parent.fork()
    fork.play(fork.legal_moves()[0])
    assert (fork.version, parent.head, parent.parent) == (17, head, None)


def test_a_fork_has_fresh_chance(library):
    parent = library.new(Duel, ["ana", "bo"], seed=1)
    forks = [parent.fork() for _ in range(20)]
    assert len({fork.log(full=True)[0]["secret"] for fork in [parent, *forks]}) == 21
    assert len({fork.play(parent.legal_moves()[2])[0].value for fork in forks}) > 1


def test_a_finished_or_abandoned_match_can_be_played_on_in_a_fork(parent):
    parent.abandon()
    fork = parent.fork()
    assert (fork.over, fork.ply) == (False, 20)
    assert parent.log()[-1]["secret"] not in str(fork.log(full=True))


def test_a_fork_from_a_ply_that_has_not_been_is_refused(library, parent):
    with pytest.raises(ludocore.InvalidInput, match="from 0 to 20"):
        parent.fork(21)
    assert len(library.matches()) == 1


@pytest.mark.parametrize("name", ["fork.ludo", "fork.jsonl"])
def test_the_export_of_a_finished_fork_is_secret_while_an_ancestor_runs(tmp_path, name):
    with ludocore.open(database := tmp_path / "games.db") as library:
        match = library.new("totally-spies", ["ana", "bo"])
        (parent := match.fork()).abandon()
        (fork := parent.fork()).abandon()

        def signs():
            (file := tmp_path / name).unlink(missing_ok=True)
            warning = Shell(database).run(f"export {fork.id} {file}").stderr
            return "holds its secrets" in warning, "knows its secrets" in file.read_text()

        assert (fork.open, signs()) == (False, (True, True))
        assert (tmp_path / name).stat().st_mode & 0o077 == 0
        match.abandon()
        assert (fork.open, signs()) == (True, (False, False))
        fork.export(tmp_path / "alone.jsonl")
        assert not ludocore.open().load(tmp_path / "alone.jsonl").open
