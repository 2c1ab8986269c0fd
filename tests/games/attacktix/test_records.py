"""A stored match needs no physics, but an audit uses it where it can."""

import contextlib
import io
import json
import runpy
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

import ludocore
from examples.verify_log import verify
from ludocore.games.attacktix.physics.simulation import simulate
from ludocore.testing import check_game
from tests.games.attacktix.positions import EVERYTHING
from tests.records.forged_logs import as_file, lines_of, rehashed


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("attacktix")


@pytest.fixture(scope="module")
def match(folder):
    """In the example, four bots finish a game with scenery, mobile cannons and three flags."""
    example = Path(__file__).parents[3] / "examples/attacktix.py"
    with contextlib.redirect_stdout(io.StringIO()), mock.patch("sys.argv", ["", str(folder)]):
        runpy.run_path(str(example))
    with ludocore.open(folder / "games.db") as library:
        yield library.load(folder / "attacktix.jsonl")


def attacks(match):
    return [entry["version"] for entry in match.log() if entry["outcomes"]]


def elsewhere(folder, program):
    """The JSON that a program prints, in a process of its own."""
    command = [sys.executable, "-c", f"import json, sys\n{program}"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.slow
def test_a_whole_game_audits_clean_with_every_attack_run_again(match):
    simulate.cache_clear()
    verdict = match.audit()
    assert (match.over, verdict.ok, verdict.unchecked) == (True, True, [])
    assert simulate.cache_info().misses == len(attacks(match)) > 5
    assert f"{len(attacks(match))} events of chance follow" in verify(lines_of(match))


def test_opening_showing_and_undoing_import_no_physics_and_no_geometry(match, folder):
    view, loaded = elsewhere(
        folder,
        """import ludocore
match = ludocore.open("games.db").find("last")
match.as_dict(), match.log(), str(match.at(20))
fork = match.fork()
fork.undo(30), str(fork), fork.redo(30)
print(json.dumps([fork.view(), list(sys.modules)]))""",
    )
    assert view == match.view()
    assert not {"mujoco", "shapely", "numpy"} & set(loaded)


def test_without_mujoco_a_log_and_a_script_give_the_same_table_and_an_audit_says_so(match, folder):
    views, ok, unchecked, refusal = elsewhere(
        folder,
        """sys.modules["mujoco"] = None
import ludocore
log, script = (ludocore.open().load(name) for name in ("attacktix.jsonl", "attacktix.ludo"))
verdict = log.audit()
last = [entry for entry in log.log() if entry["outcomes"]][-1]
try:
    log.at(last["ply"] - 1).play(last["move"])
except ludocore.OutcomeNeeded as needed:
    unchecked = [[finding.kind, finding.version] for finding in verdict.unchecked]
    print(json.dumps([[log.view(), script.view()], verdict.ok, unchecked, str(needed)]))""",
    )
    assert views == [match.view()] * 2
    assert (ok, unchecked) == (True, [["apparatus", version] for version in attacks(match)])
    assert refusal.startswith("No simulator is installed")


def test_a_forged_result_is_found_by_running_the_physics_again(match):
    version = attacks(match)[0]
    lines = lines_of(match)[:version]
    result, attacked, *_ = lines[-1]["entry"]["events"]
    result["value"][-1], attacked["trail"] = "path=1/1/1", [[100, 100, 100]]
    (problem,) = ludocore.audit(as_file(rehashed(lines))).problems
    assert (problem.version, problem.kind) == (version, "outcome")
    result["by"] = "mujoco 3.0.0 Plan9 mips"
    verdict = ludocore.audit(as_file(rehashed(lines)))
    assert (verdict.ok, [finding.kind for finding in verdict.unchecked]) == (True, ["apparatus"])


def test_events_hold_whole_hundredths(match):
    def no_floats(text):
        raise AssertionError(text)

    events = json.loads(json.dumps(lines_of(match)), parse_float=no_floats)[0]["entry"]["events"]
    assert events[0]["corners"][2] == [3600, 3600]


def test_an_attack_taken_back_and_made_again_does_the_same(match):
    version = attacks(match)[2]
    entry = match.log()[version - 1]
    simulate.cache_clear()
    earlier = match.at(entry["ply"] - 1)
    events = earlier.play(entry["move"])
    assert [e.as_dict() | {"text": earlier.sentence(e)} for e in events] == entry["events"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {"powers": True, "ages": [12, 9]}),
        (2, {"scenery": 4, "no_flyer": ["p2"]}),
        (2, {"cannons": 3, "mobile_cannons": True}),
        (2, {"cannons": 1, "cannons_on_case": True}),
        (2, {"flags": 1, "flag_base": True, "cannons": 2, "cannons_on_case": True}),
        (2, {"flags": 5, "flag_points": "race", "cannons": 1}),
        (3, {"scenery": 3, "cannons": 3, "flags": 4, "powers": True, "table": "triangle"}),
        (3, {"table": "square", "cannons": 4, "flags": 2, "flag_base": True, "powers": True}),
        (4, EVERYTHING | {"flag_points": "race", "powers": True}),
    ],
    ids=str,
)
def test_every_option_conforms(players, options):
    options = options | {"rounds": 5, "points": 50}
    report = check_game("attacktix", games=1, players=players, options=options, tries=10)
    assert min(report.moves_accepted, report.moves_refused) > 0
