import json
from pathlib import Path

import pytest

OPENING = "examples/refereed-opening.ludo"


@pytest.mark.parametrize("name", ["game.jsonl", "game.ludo"])
def test_an_export_warns_of_a_running_match_and_is_imported_elsewhere(shell, tmp_path, name):
    view = shell.json(f"run {OPENING}")["view"]
    assert "holds its secrets" in shell.run(f"export last {tmp_path / name}").stderr
    assert shell.json(f"--db {tmp_path}/other.db import {tmp_path / name}")["view"] == view
    shell("abandon last")
    assert shell.run(f"export last {tmp_path / name}").stderr == ""


def test_a_dash_is_stdin_or_stdout(shell, tmp_path):
    match = shell.json(f"run {OPENING}")["id"]
    log = shell("export last -")
    assert shell(f"--db {tmp_path}/other.db import -", input=log) == f"{match}\n"
    assert shell("audit -", input=log).startswith("The audit passed: 9 entries")
    assert "bo: place b3 3\n" in shell("export last - --format ludo")


def test_run_plays_into_a_match_or_only_tries(shell):
    shell(f"run {OPENING}")
    assert "nothing is stored" in shell("run - --into last --dry-run", input="enter member a5")
    assert shell.json("show last")["ply"] == 6
    assert shell.json("run - --into last", input="enter member a5")["ply"] == 7
    shell(f"run {OPENING} --dry-run")
    assert len(shell.json("list")) == 1


def test_a_failed_audit_has_status_1_and_a_file_needs_no_database(shell, tmp_path):
    head = shell.json(f"run {OPENING}")["head"]
    assert shell.json(f"audit last --head {head}")["ok"] is True
    (tmp_path / "cut.jsonl").write_text("\n".join(shell("export last -").splitlines()[:-1]))
    line = f"--db {tmp_path}/no/such.db audit {tmp_path}/cut.jsonl"
    assert "Not checked: outcomes that were supplied" in shell(line)
    failed = shell.run(f"{line} --head {head} --json")
    assert (failed.exit_code, json.loads(failed.stdout)["problems"][0]["kind"]) == (1, "head")


SAMPLE = "examples/tikal-three-players.ludo"


def test_run_plays_the_sample_to_the_scores_in_its_last_comment(shell):
    assert Path(SAMPLE).read_text().endswith("# final scores: ana 47, bo 42, cy 50\n")
    result = {
        "winners": ["cy"],
        "scores": {"ana": 47, "bo": 42, "cy": 50},
        "reason": "final scoring",
    }
    assert shell.json("run -", input=Path(SAMPLE).read_bytes())["result"] == result
    assert "C cy: 50 points" in shell(f"run {SAMPLE}")
