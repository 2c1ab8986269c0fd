"""One scenario gives the same entries and errors in Python, the command line, a script and HTTP."""

import io
import json
import shlex

import pytest
from click.testing import CliRunner

import ludocore
from ludocore.cli.main import ludocore as program
from tests.servers import Local

GAME, PLAYERS, SEED = "totally-spies", ["ana", "bo"], 7
DIFFER_IN_EACH_MATCH = ("id", "time", "commitment", "secret", "parent")


class Python:
    def __init__(self, library, path):
        self.library, self.path = library, path
        self.id = self.start()

    def start(self):
        return self.library.new(GAME, PLAYERS, seed=SEED, undo="fair").id

    def move(self, player, move):
        self.library.get(self.id).play(move, player=player)

    def ask(self, action, player, agreeing):
        """Ask to undo or to redo, and have another player agree."""
        assert getattr(self.library.get(self.id), action)(player=player) is False
        self.agree(agreeing)

    def agree(self, player):
        assert self.library.get(self.id).answer_undo(player, True)

    def fork(self):
        return self.library.get(self.id).fork().id

    def abandon(self):
        self.library.get(self.id).abandon()

    def resign(self, player):
        self.library.get(self.id).resign(player)

    def adjudicate(self, winner, reason):
        self.library.get(self.id).adjudicate([winner], reason)


class Script(Python):
    """Scripts have no command to fork, so this one forks in Python."""

    def start(self):
        header = f'game = "{GAME}"\nplayers = {PLAYERS}\nseed = {SEED}\nundo = "fair"\n---'
        return self.library.load(io.BytesIO(header.encode())).id

    def run(self, text):
        self.library.load(io.BytesIO(text.encode()), into=self.id)

    def move(self, player, move):
        self.run(f"{player}: {move}")

    def ask(self, action, player, agreeing):
        self.run(f"{player}: {action}\n{agreeing}: {action} agree")

    def agree(self, player):
        self.run(f"{player}: undo agree")

    def abandon(self):
        self.run("abandon")

    def resign(self, player):
        self.run(f"{player}: ludocore.resign")

    def adjudicate(self, winner, reason):
        self.run(f'ludocore.adjudicate {winner} "{reason}"')


class CommandLine(Python):
    def run(self, line):
        runner = CliRunner(env={"LUDOCORE_DB": str(self.path)}, catch_exceptions=False)
        done = runner.invoke(program, [*shlex.split(line), "--json"])
        return answered(json.loads(done.stdout), refused=done.exit_code != 0)

    def start(self):
        return self.run(f"new {GAME} ana bo --seed {SEED} --undo fair")["id"]

    def move(self, player, move):
        self.run(f"move {self.id} {move} --as {player}")

    def ask(self, action, player, agreeing):
        assert self.run(f"{action} {self.id} --as {player}")["pending_undo"]
        self.agree(agreeing)

    def agree(self, player):
        self.run(f"undo {self.id} --as {player} --agree")

    def fork(self):
        return self.run(f"fork {self.id}")["id"]

    def abandon(self):
        self.run(f"abandon {self.id}")

    def resign(self, player):
        self.run(f"resign {self.id} --as {player}")

    def adjudicate(self, winner, reason):
        self.run(f'adjudicate {self.id} {winner} --reason "{reason}"')


class Http(Python):
    def post(self, path, who, **body):
        reply = self.table.post(path, who, **body)
        return answered(reply.json, refused=reply.status >= 400)

    def start(self):
        self.table = Local(ludocore.create_app(self.library)).new(GAME, PLAYERS, seed=SEED)
        return self.table.id

    def move(self, player, move):
        self.post("/moves", player, move=move)

    def ask(self, action, player, agreeing):
        assert self.post(f"/{action}", player)["pending_undo"]
        self.agree(agreeing)

    def agree(self, player):
        self.post("/undo/answer", player, agree=True)

    def fork(self):
        return self.post("/forks", "host")["id"]

    def abandon(self):
        self.post("/abandon", "host")

    def resign(self, player):
        self.post("/resign", player)

    def adjudicate(self, winner, reason):
        self.post("/adjudicate", "host", winners=[winner], reason=reason)


def answered(answer, refused):
    if refused:
        raise ludocore.LudocoreError(answer["detail"], code=answer["code"])
    return answer


def refusal(command, *arguments):
    with pytest.raises(ludocore.LudocoreError) as refused:
        command(*arguments)
    return refused.value.code


def stored_entries(match):
    match.export(log := io.BytesIO())
    entries = [json.loads(line)["entry"] for line in log.getvalue().splitlines()]
    return [{k: v for k, v in entry.items() if k not in DIFFER_IN_EACH_MATCH} for entry in entries]


def play_scenario(front_end, path):
    with ludocore.open(path) as library:
        user = front_end(library, path)
        match = library.get(user.id)
        codes = [refusal(user.ask, "undo", "ana", "bo")]
        for _ in range(4):
            mover, move = match.to_move, str(match.legal_moves()[0])
            (other,) = set(PLAYERS) - {mover}
            user.move(mover, move)
        (waiting,) = set(PLAYERS) - {match.to_move}
        codes += [refusal(user.move, waiting, "pass"), refusal(user.move, mover, "jump")]
        codes += [refusal(user.agree, other), refusal(user.ask, "redo", other, mover)]
        user.ask("undo", other, mover)
        user.ask("redo", other, mover)
        fork = library.get(user.fork())
        user.abandon()
        codes += [refusal(user.move, mover, move), refusal(user.abandon)]
        codes += [refusal(user.ask, "undo", other, mover)]
        assert (fork.parent["id"], fork.parent["ply"]) == (match.id, 4)
        return codes, stored_entries(match), stored_entries(fork)


@pytest.mark.parametrize("front_end", [CommandLine, Script, Http])
def test_each_front_end_stores_and_refuses_what_python_does(front_end, tmp_path):
    codes, entries, forked = play_scenario(front_end, tmp_path / "other.db")
    assert (codes, entries, forked) == play_scenario(Python, tmp_path / "python.db")
    assert codes == [
        *("nothing_to_undo", "out_of_turn", "unreadable_move", "no_request", "nothing_to_redo"),
        *("match_over", "match_over", "not_allowed"),
    ]
    kinds = ["started", *["moved"] * 4, "undone", "redone", "abandoned"]
    assert [entry["type"] for entry in entries] == kinds
    assert forked == entries[:5]


def cut_short(front_end, path):
    with ludocore.open(path) as library:
        conceding, judged = front_end(library, path), front_end(library, path)
        conceding.resign("bo")
        codes = [refusal(conceding.resign, "ana"), refusal(conceding.adjudicate, "bo", "pity")]
        codes += [refusal(judged.adjudicate, "di", "late"), refusal(judged.adjudicate, "bo", " ")]
        judged.adjudicate("bo", "ana was late")
        return codes, [stored_entries(library.get(user.id)) for user in (conceding, judged)]


@pytest.mark.parametrize("front_end", [CommandLine, Script, Http])
def test_each_front_end_resigns_and_adjudicates_as_python_does(front_end, tmp_path):
    codes, matches = cut_short(front_end, tmp_path / "other.db")
    assert (codes, matches) == cut_short(Python, tmp_path / "python.db")
    assert codes == ["match_over", "match_over", "not_found", "invalid_input"]
    assert [entries[-1]["type"] for entries in matches] == ["resigned", "adjudicated"]
