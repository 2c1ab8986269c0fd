"""A log whose hashes were worked out again fails with a reason, and a game's own fault as it is."""

import io
import pickle

import pytest

import ludocore
from examples.tictactoe import TicTacToe
from ludocore import InvalidInput, StorageError
from tests.cli.conftest import Shell
from tests.duel import DEAL, Duel
from tests.records.forged_logs import as_file, lines_of, off_the_board, rehashed
from tests.servers import Local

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


@pytest.fixture
def impossible():
    with ludocore.open() as library:
        yield library, library.load(off_the_board())


def test_every_route_that_runs_the_game_on_an_impossible_history_says_damaged(impossible):
    library, match = impossible
    api, tokens = Local(ludocore.create_app(library)), match.invite()
    route, ana, host = f"matches/{match.id}", tokens["tokens"]["ana"], tokens["host_token"]
    replies = [api.get(route + path, ana) for path in ("", "/board.svg", "/board.txt", "/moves")]
    replies += [api.post(f"{route}/{path}", host) for path in ("forks", "abandon", "tokens")]
    replies.append(api.post(f"{route}/moves", ana, "a key", move="enter member a5"))
    assert {reply.refusal for reply in replies} == {(409, "damaged")}
    assert not [reply for reply in replies if b"Z9" in reply.data or b"Entry" in reply.data]
    assert (match.version, len(library.matches())) == (3, 1)


def test_the_server_blames_the_match_and_not_the_store_and_logs_its_id(impossible, caplog):
    library, match = impossible
    reply = Local(ludocore.create_app(library)).get(f"matches/{match.id}")
    assert reply.json["detail"] == "This match is damaged. The server's log has the reason."
    assert f"Match {match.id}: The game cannot work with" in caplog.text


@pytest.mark.parametrize("command", ["import", "run"])
def test_importing_an_impossible_history_reports_the_id_and_warns(tmp_path, command):
    shell, log = Shell(tmp_path / "games.db"), off_the_board().getvalue()
    done = shell.run(f"{command} -", input=log)
    (stored,) = shell.json("list")
    assert (done.exit_code, done.stdout) == (0, f"{stored['id']}\n")
    assert done.stderr.startswith(f"Warning: Match {stored['id']} was imported. The game cannot")
    facts = shell.json(f"{command} -", input=log)
    assert (facts["id"], "Entry 3" in facts["problem"]) == (stored["id"], True)
    assert shell.run("run - --dry-run", input=log).exit_code == 1


@pytest.mark.parametrize("path", ["log", "stream"])
def test_an_entry_that_cannot_be_told_is_damage_over_http(path):
    lines = lines_of(ludocore.open().new(Duel, PLAYERS, outcomes=DEAL))
    lines[0]["entry"]["events"][1]["private"]["fields"] = ["colour"]
    with ludocore.open(games=[Duel]) as library:
        match = library.load(as_file(rehashed(lines)))
        reply = Local(ludocore.create_app(library)).get(f"matches/{match.id}/{path}")
    assert reply.refusal == (409, "damaged")


def test_a_position_and_a_script_blame_an_impossible_history_too(impossible):
    library, match = impossible
    position = match.at(2)
    for attempt in (
        position.view,
        position.text,
        position.svg,
        position.legal_moves,
        position.copy().view,
        lambda: position.play("move leader a5 a4"),
        lambda: library.load(io.BytesIO(b"move leader a5 a4"), into=match.id),
    ):
        with pytest.raises(StorageError, match="cannot work with this match's history") as raised:
            attempt()
        assert raised.value.code == "damaged"


def test_a_turn_that_was_passed_to_a_stranger_is_damage_but_a_mistyped_name_is_not():
    match = ludocore.open().new(Duel, PLAYERS, outcomes=DEAL)
    match.play("show c1")
    lines = lines_of(match)
    lines[1]["entry"]["events"][-1]["player"] = "zed"
    with ludocore.open(games=[Duel]) as library:
        forged = library.load(as_file(rehashed(lines)))
        host = forged.invite()["host_token"]
        reply = Local(ludocore.create_app(library)).get(f"matches/{forged.id}/moves", host)
    assert reply.refusal == (409, "damaged")
    with pytest.raises(ludocore.NotFound):
        match.view("zed")


def test_a_position_takes_no_history_with_it_when_it_is_pickled():
    match = ludocore.open().new("tikal", PLAYERS)
    copy = pickle.loads(pickle.dumps(match.at(0)))
    assert (type(copy), copy.view()) == (ludocore.Position, match.view())
