"""What comes with a match: its bots, tokens and metadata, and its rematch."""

import sqlite3
from contextlib import closing

import pytest

import ludocore
from ludocore import bots
from ludocore.matches.notes.bots import SEATABLE
from tests.duel import Duel
from tests.matches.playing import THREE, TWO, duel, exported, refused
from tests.servers import Local

METADATA = {"league": "Zoë's autumn cup", "round": 3, "odds": [0.5, None, True]}


def nested(depth):
    return {"in": nested(depth - 1)} if depth else {}


def test_every_built_in_bot_can_be_seated():
    assert SEATABLE == bots.NAMES


def test_metadata_is_kept_for_the_owner_alone(library):
    match = duel(library=library, metadata=METADATA)
    match.metadata["round"] = 4
    assert match.metadata == METADATA
    shown = [match.as_dict(), match.log(full=True), exported(match), exported(match, "ludo")]
    assert "autumn" not in str(shown)
    assert match.fork().metadata == duel(library=library).metadata == {}


@pytest.mark.parametrize(
    ("metadata", "code"),
    [
        (["a list"], "invalid_input"),
        ({1: "a number as a key"}, "invalid_input"),
        ({"set": {1}}, "invalid_input"),
        ({"nan": float("nan")}, "invalid_input"),
        ({"half": "\ud800"}, "invalid_input"),
        (nested(32), "invalid_input"),
        ({"text": "é" * 8000}, "too_large"),
        ({"list": [[0] * 1000] * 10**6}, "too_large"),
    ],
    ids=range(8),
)
def test_bad_metadata_is_refused(metadata, code):
    library = ludocore.open()
    with refused(code, "metadata"):
        duel(library=library, metadata=metadata)
    assert library.matches() == []


def test_damaged_metadata_is_reported_and_does_not_stop_play(tmp_path):
    with ludocore.open(path := tmp_path / "games.db") as library:
        match = duel(library=library, metadata=METADATA)
        with closing(sqlite3.connect(path)) as file, file:
            file.execute("UPDATE notes SET state = x'00' WHERE topic = 'metadata/1'")
        match.play("show c1")
        assert "metadata" in match.problem
        assert [problem.kind for problem in match.audit().problems] == ["note"]
        with refused("damaged"):
            match.metadata  # noqa: B018


def test_a_seat_is_handed_to_a_bot_and_back_without_an_entry(library):
    match = duel(THREE, library, bots={"BO": "Random"})
    match.seat_bot("cy", "mcts")
    assert match.as_dict()["bots"] == {"bo": "random", "cy": "mcts"}
    match.seat_bot("bo", None)
    match.seat_bot("ana", None)
    assert (match.as_dict()["bots"], match.version) == ({"cy": "mcts"}, 1)


def test_only_a_built_in_bot_takes_a_seat_and_not_with_manual_chance():
    match = duel()
    for player, bot in (("di", "random"), ("bo", "os:system"), ("bo", "mcts@500"), ("bo", 1)):
        with refused("not_found"):
            match.seat_bot(player, bot)
    with refused("invalid_input", "manual"):
        duel(options={"chance": "manual"}).seat_bot("bo", "random")
    with refused("invalid_input"):
        duel(bots=["bo"])


def test_a_bot_that_takes_a_seat_agrees_to_the_pending_undo():
    match = duel(undo="fair")
    match.play("show c1")
    match.undo(player="ana")
    match.seat_bot("bo", "random")
    assert (match.ply, match.pending_undo, match.audit().ok) == (0, None, True)


def test_an_invitation_lets_people_in_and_replaces_the_one_before():
    with ludocore.open() as library:
        match = duel(THREE, library, bots={"cy": "random"})
        api = Local(ludocore.create_app(library))

        def known_as(token):
            return api.get(f"matches/{match.id}", token).json.get("you", "nobody")

        with refused("invalid_input", "invite everybody first"):
            match.invite("ana")
        first = match.invite()
        assert [known_as(token) for token in first["tokens"].values()] == TWO
        assert known_as(first["host_token"]) is None
        second = match.invite("ANA")
        assert [known_as(t["tokens"]["ana"]) for t in (first, second)] == ["nobody", "ana"]
        match.seat_bot("bo", "random")
        assert known_as(first["tokens"]["bo"]) == "bo"
        match.invite()
        assert known_as(first["tokens"]["bo"]) == "nobody"


def test_a_rematch_keeps_the_settings_and_rotates_the_seats(library):
    settings = {"undo": "fair", "clock": "1h+1m", "bots": {"ana": "mcts"}, "metadata": METADATA}
    match = library.new("totally-spies", THREE, seed=1, options={"ages": [9, 12, 30]}, **settings)
    rematch = match.rematch()
    facts, first = rematch.as_dict(), rematch.log()[0]
    assert (rematch.players, first["options"]["ages"]) == (["bo", "cy", "ana"], [12, 30, 9])
    assert {key: (facts | {"metadata": rematch.metadata})[key] for key in settings} == settings
    assert (facts["seeded"], facts["parent"], rematch.audit().ok) == (False, None, True)
    assert first["commitment"] != match.log()[0]["commitment"]


def test_a_rematch_gives_a_resigned_player_their_seat_again():
    match = duel(THREE)
    match.resign("cy")
    facts = match.rematch().as_dict()
    assert (facts["resigned"], facts["bots"]) == ([], {})


def test_a_rematch_with_manual_chance_needs_a_new_deal():
    match = duel(options={"chance": "manual"})
    with refused("outcome_needed"):
        match.rematch()
    assert match.rematch(outcomes=["c9", "c8", "c7", "c6"]).view("bo")["hands"]["bo"] == [
        "c7",
        "c9",
    ]


def test_only_what_is_new_is_stored_in_format_2(tmp_path):
    with ludocore.open(path := tmp_path / "games.db") as library:
        plain = library.new(Duel, TWO, bots={"bo": "random"}, metadata=METADATA)
        plain.invite()
        plain.play("shout")
        plain.undo()
        plain.redo()
        plain.abandon()
        others = [plain.fork(), plain.rematch()]
        resigned = duel(library=library)
        resigned.play("shout")
        resigned.resign("bo")
        timed = duel(library=library, clock="1d")
        matches = [plain, *others, resigned, resigned.fork(1), timed]
    with closing(sqlite3.connect(path)) as file:
        query = "SELECT topic FROM entries WHERE originator_id = ? ORDER BY originator_version"
        formats = ["".join(row[0][-1] for row in file.execute(query, [m.id])) for m in matches]
    assert formats == ["11111", "11", "1", "112", "11", "2"]
