"""A host who cheats in a room is caught, both by the audit and by the standalone verifier."""

import json
import re
import subprocess
import sys
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import ludocore
from examples import verify_log
from examples.verify_log import Rejected, verify
from ludocore.loading.setups import make_setup
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.format import joint_secret
from ludocore.matches.format.joint_secret import Contributions
from tests.duel import Duel
from tests.records.forged_logs import as_file, lines_of, rehashed
from tests.rooms import Room, text_of
from tests.servers import Local
from tests.test_manual import ROOT

ANA, BO = text_of("ana"), text_of("bo")


@pytest.fixture
def played():
    """A match from a room in which both have shown a card, and the room as Bo saved it."""
    with ludocore.open(games=[Duel]) as library:
        room = Room(Local(ludocore.create_app(library)), clock="1h").seat("ana", "bo")
        saved = room.get().json
        room.start()
        match = library.get(room.id)
        show_a_card(match)
        show_a_card(match)
        yield match, saved


def show_a_card(match):
    match.play(next(move for move in match.legal_moves() if str(move).startswith("show")))


def audit(lines, receipt=None):
    return ludocore.audit(as_file(lines), receipt, games=[Duel])


def dealt_again(match, players=("ana", "bo"), secret=None, entropy=(ANA, BO), **settings):
    """Return the log of a flawless match that the host has started with something changed."""
    first = lines_of(match)[0]["entry"]
    room = Contributions(secret or first["room"]["secret"], entropy)
    settings = {"id": match.id, "undo": "fair", "clock": "1h", "room": room} | settings
    entry = MatchAggregate.start(Duel(), make_setup(Duel(), players, None, None), **settings)
    return rehashed([{"entry": json.loads(entry.entries[0].stored[32:])}])


def assert_caught(lines, saved, cause):
    with pytest.raises(Rejected, match=cause):
        verify(lines, saved, BO)
    with pytest.raises(Rejected):
        verify(lines, saved["receipt"], BO)
    assert not audit(lines, saved["receipt"]).ok


def test_an_honest_match_passes(played):
    match, saved = played
    match.undo()
    show_a_card(match)
    match.resign("bo")
    for lines in (lines_of(match), dealt_again(match)):
        for receipt in (saved, saved["receipt"]):
            assert "nobody chose the secret, if bo's text" in verify(lines, receipt, BO)
        report = audit(lines, saved["receipt"])
        assert (report.ok, report.unchecked) == (True, [])
    assert verify(lines_of(match), saved, BO).endswith("the owner undid moves in entry 4")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"secret": "11" * 32}, "commitment"),
        ({"entropy": ("a better text", BO)}, "entropy_hashes"),
        ({"entropy": (None, BO)}, "entropy_hashes"),
        ({"entropy": (BO, ANA)}, "entropy_hashes"),
        ({"players": ("bo", "ana")}, "players"),
        ({"players": ("cy", "bo")}, "players"),
        ({"players": ("ana", "bo", "cy"), "entropy": (ANA, BO, None)}, "players"),
        ({"id": "1" * 16}, "in id"),
        ({"undo": "free"}, "undo"),
        ({"clock": "1s"}, "clock"),
        ({"room": None}, "did not begin in a room"),
    ],
)
def test_only_the_receipt_exposes_a_change_after_the_texts_were_revealed(played, change, cause):
    lines = dealt_again(played[0], **change)
    assert verify(lines)
    assert audit(lines).ok
    assert_caught(lines, played[1], cause)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"options": {"chance": "auto", "more": 1}}, "options"),
        ({"edition": {"name": "marked cards"}}, "edition"),
        ({"rules": 2}, "rules"),
        ({"game": "tikal"}, "game"),
        ({"options": {"chance": "manual"}}, "manual chance"),
        ({"seeded": True}, "seeded"),
        ({"parent": {"id": "1" * 16, "head": "1" * 64, "ply": 2}}, "fork"),
        ({"loaded_dice": True}, "unknown"),
    ],
)
def test_an_edited_first_entry_is_caught(played, change, cause):
    lines = lines_of(played[0])
    lines[0]["entry"] |= change
    assert_caught(rehashed(lines), played[1], cause)


def test_a_chosen_secret_under_the_rooms_name_is_caught_even_without_a_receipt(played):
    lines = dealt_again(played[0], room=None)
    lines[0]["entry"] |= {"format": 2, "room": lines_of(played[0])[0]["entry"]["room"]}
    assert_caught(rehashed(lines), played[1], "does not follow from the room's secret")
    assert "does not follow from its room's secret" in str(audit(lines))


def test_a_copied_text_is_refused(played):
    lines = dealt_again(played[0], entropy=(BO, BO))
    assert_caught(lines, played[1], "separate text")
    assert "separate text" in str(audit(lines))


def test_a_room_that_left_out_a_players_text_from_the_start_is_caught(played):
    lines = dealt_again(played[0], entropy=(ANA, "the host's own text"))
    shown = verify_log.room_as_shown(lines[0]["entry"])
    assert "nobody chose" not in verify(lines, shown)
    with pytest.raises(Rejected, match="your text is not among"):
        verify(lines, shown, BO)


def test_a_receipt_that_was_made_too_late_or_too_early_proves_nothing(played):
    match, saved = played
    for receipt, cause in (
        (match.head, "proves nothing"),
        (None, "proves nothing"),
        (saved | {"receipt": None}, "before it was full"),
        (saved | {"players": ["bo", "ana"]}, "players"),
    ):
        with pytest.raises(Rejected, match=cause):
            verify(lines_of(match), receipt, BO)


@pytest.mark.parametrize("version", [1, 2])
def test_an_outcome_that_is_marked_as_supplied_is_caught(played, version):
    lines = lines_of(played[0])
    lines[version - 1]["entry"]["events"][0]["supplied"] = True
    assert_caught(rehashed(lines), played[1], f"entry {version}: the .* was supplied")


def test_an_undo_does_not_give_a_new_roll(played):
    match, saved = played
    match.undo()
    show_a_card(match)
    lines = lines_of(match)
    die = lines[-1]["entry"]["events"][0]
    die["value"] = die["value"] % 6 + 1
    assert_caught(rehashed(lines), saved, "entry 5: the die is not the secret's")


def test_a_second_start_is_caught(played):
    lines = lines_of(played[0])
    assert_caught(rehashed([*lines, deepcopy(lines[0])]), played[1], "one start")


def test_the_owner_cannot_supply_an_outcome(played):
    match = played[0]
    show, before = next(m for m in match.legal_moves() if str(m).startswith("show")), match.view()
    for move, outcomes in ((show, [6]), (f"{show} [6]", None)):
        with pytest.raises(ludocore.NotAllowed, match="room"):
            match.play(move, outcomes=outcomes)
    assert (match.view(), match.version) == (before, 3)


def test_a_fork_and_a_rematch_claim_no_room(played):
    match, saved = played
    fork = match.fork()
    match.abandon()
    for other in (fork, match.rematch()):
        lines = lines_of(other)
        assert BO not in json.dumps(lines)
        assert (audit(lines).ok, "room" in other.log()[0]) == (True, False)
        assert_caught(lines, saved, "did not begin in a room")


def test_the_verifier_runs_as_a_program_without_any_installed_package(played, tmp_path):
    played[0].export(tmp_path / "game.jsonl")
    (tmp_path / "room.json").write_text(json.dumps(played[1]))

    def run(*arguments, until=":"):
        command = [sys.executable, "-IS", verify_log.__file__, "game.jsonl", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, (done.stdout + done.stderr).partition(until)[0]

    assert run("room.json", BO) == run(played[1]["receipt"], BO) == (0, "accepted")
    assert run("room.json", "another") == run("missing.json") == (1, "rejected")
    assert run(BO, until=" a file") == (1, f'rejected: the receipt "{BO}" is neither')
    (tmp_path / "game.jsonl").unlink()
    assert run(until=": No such") == (1, "rejected: cannot read game.jsonl")


texts = st.lists(st.none() | st.text(max_size=4), max_size=3).map(tuple)


@given(texts, texts)
def test_both_programs_derive_one_secret_for_each_list_of_texts(one, other):
    room = Contributions("07" * 32, one)
    secret = room.joint_secret("1" * 16)
    assert secret == verify_log.joint_secret("1" * 16, {"secret": room.secret, "entropy": one})
    assert (secret == replace(room, entropy=other).joint_secret("1" * 16)) == (one == other)


def test_the_test_vectors_hold():
    page = (ROOT / "docs/reference/format.md").read_text().partition("## Rooms")[2]
    commitment, hashed, secret, receipt = re.findall(r"[0-9a-f]{64}", page)[:4]
    room = Contributions("00" * 31 + "07", ("Zoë", None, "correct horse"))
    terms = ["0123456789abcdef", "pig", 1, ["ana", "bo", "cy"], {"chance": "auto"}, None, "fair"]
    assert (room.commitment, room.entropy_hashes[0]) == (commitment, hashed)
    assert room.joint_secret(terms[0]).hex() == secret
    assert joint_secret.receipt([*terms, None], commitment, room.entropy_hashes) == receipt
    entry = dict(zip(verify_log.TERMS, terms, strict=False))
    entry["room"] = {"secret": room.secret, "entropy": room.entropy}
    assert verify_log.room_as_shown(entry)["receipt"] == receipt
