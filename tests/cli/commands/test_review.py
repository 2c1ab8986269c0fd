import pytest


@pytest.fixture
def poker(shell, example):
    shell(f"new {example('kuhn_poker')} ana bo --outcomes j,k")
    shell("move last pass")
    shell("move last bet")
    return shell


def test_hint_lists_the_moves_with_their_values(poker):
    assert poker("hint last") == "Hints for ana:\nMOVE  VALUE\npass  -1.00\nbet   -2.00\n"
    best = poker.json("hint last --as ana --bot expert@50")["hints"][0]
    assert best == {"player": "ana", "move": "pass", "value": -1, "plan": ["pass"]}
    assert "waiting for ana" in poker.run("hint last --as bo").stderr


def test_review_prints_the_report_and_draws_it(poker, tmp_path):
    poker("move last bet")
    assert "Better than bet at ply 3: pass" in poker(
        f"review last --jobs 1 --plot {tmp_path}/course.png"
    )
    assert (tmp_path / "course.png").read_bytes().startswith(b"\x89PNG")
    assert poker.json("review last --jobs 1")["turns"][2]["loss"] == 1


def test_a_bad_plot_file_is_refused_before_the_review(poker):
    done = poker.run("review last --plot course.doc")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "must end in .png" in done.stderr
