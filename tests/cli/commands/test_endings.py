"""`resign`, `adjudicate` and `rematch`, and how the other commands report an ending."""

import time


def test_a_resignation_ends_a_match_of_two_and_every_command_says_why(shell):
    shell("new tikal ana bo")
    assert shell("resign last --as ANA").startswith("ana resigns. The game is over: bo wins")
    assert shell("show last").endswith(
        "The match ended because ana resigned.\nPayoffs: ana -1, bo 1.\nGame over: bo wins.\n"
    )
    assert "ana, bo (bo wins; resigned)" in shell("list")
    assert "   1  ana: resignation\n" in shell("log last")
    assert shell.json("list")[0]["result"]["reason"] == "resigned"


def test_the_moves_of_the_bot_in_a_resigned_seat_are_told(shell):
    shell("new tikal ana bo cy --seed 1 --outcomes A3")
    assert shell("resign last --as bo").endswith(
        "bo has left the match, and the greedy bot plays that seat.\nana to move.\n"
    )
    shell("move last place a3 3")
    told = shell("move last end")
    assert "\nbo lays " in told
    assert told.endswith("cy to move.\n")
    assert shell("undo last").startswith("The owner takes back ana: end; bo: place")


def test_an_adjudication_names_the_winners_or_is_a_draw(shell):
    shell("new tikal ana bo")
    assert shell.json("adjudicate last --reason agreed")["result"]["winners"] == []
    shell("undo last")
    told = shell("adjudicate last bo --reason 'ana did not turn up'")
    assert told.startswith("The match is adjudicated: ana did not turn up. The game is over: bo")
    assert "   1  adjudication\n" in shell("log last")


def test_show_reports_a_timeout_that_only_the_next_command_records(shell):
    shell("new tikal ana bo --clock 1s/turn --outcomes A3")
    time.sleep(1.01)
    assert "Time has run out for ana." in shell("show last")
    assert "ana ran out of time" in shell.run("move last place a3 3").stderr
    assert "The match ended because ana ran out of time." in shell("show last")
    assert "   1  ana: timeout\n" in shell("log last")


def test_a_rematch_rotates_the_seats(shell):
    shell("new tikal ana bo -o chance=manual --outcomes A3")
    assert "--outcomes" in shell.run("rematch last").stderr
    rematch = shell("rematch last --outcomes A5").strip()
    assert shell.json(f"show {rematch}")["players"] == ["bo", "ana"]


def test_list_filters_by_player_by_progress_and_by_who_is_to_act(shell):
    over = shell("new tikal ana bo").strip()
    shell("resign last --as bo")
    anas, cys = shell("new tikal ana cy").strip(), shell("new tikal cy ana").strip()
    for filters, ids in {
        "--player bo": [over],
        "--over": [over],
        "--running --player Ana": [cys, anas],
        "--to-act ana": [anas],
    }.items():
        assert [row["id"] for row in shell.json(f"list {filters}")] == ids
    assert shell("list --player di") == "No matches pass these filters.\n"
