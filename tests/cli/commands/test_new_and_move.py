import json
import re


def test_new_prints_the_id_alone_which_names_the_match(shell):
    printed = shell("new tikal ana bo")
    assert re.fullmatch(r"[0-9a-f]{16}\n", printed)
    for name in (printed.strip(), printed[:6], "last"):
        assert shell.json(f"show {name}")["id"] == printed.strip()


def test_new_takes_options_outcomes_and_an_undo_policy(shell):
    shell("new totally-spies a b c -o ages=11,9,40 -o play_on=true --undo never")
    first = shell.json("log last")[0]
    assert (first["options"]["ages"], first["undo"]) == ([11, 9, 40], "never")
    missions = shell.json("new totally-spies a b --outcomes 'gadget7, gadget1' --outcomes gadget2")
    assert [missions["view"]["missions"][n][0] for n in "123"] == ["gadget7", "gadget1", "gadget2"]


def test_a_turn_is_played_and_told(shell):
    shell("new tikal ana bo --outcomes A3")
    assert "place a3 3" in shell("moves last").splitlines()
    assert shell("move last place a3 3") == "ana lays a temple worth 2 on a3.\n"
    assert (
        shell("move last end [A5]")
        == "bo draws a hex with 4 treasures.\nbo has 10 action points.\n"
    )
    assert shell("log last").endswith(
        "   1  ana: place a3 3\n"
        "        ana lays a temple worth 2 on a3.\n"
        "   2  ana: end [A5] (supplied)\n"
        "        bo draws a hex with 4 treasures. bo has 10 action points.\n"
    )
    assert shell("show last").endswith("bo to move.\n")
    assert shell("show last --at 0").endswith("ana to move.\n")
    assert shell.json("show last --at 1")["view"]["hex"] is None


def test_a_missing_outcome_says_how_to_type_it(shell):
    assert "--outcomes" in shell.run("new tikal ana bo -o chance=manual").stderr
    shell("new tikal ana bo -o chance=manual --outcomes A3")
    shell("move last place a3 3")
    assert "square brackets" in shell.run("move last end").stderr
    needed = json.loads(shell.run("move last end --json").stdout)
    assert len(needed["weights"]) == len(needed["choices"]) > 0


def test_new_takes_a_clock_bots_and_metadata(shell):
    made = shell.json("""new tikal ana bo=greedy --clock 3d/turn --metadata '{"table": 4}'""")
    assert (made["players"], made["bots"]) == (["ana", "bo"], {"bo": "greedy"})
    assert shell.json("show last --metadata") == {"table": 4}
    assert re.search(r"Clocks \(3d/turn\): ana \dd .*, bo 3d 0:00:00\.\n", shell("show last"))
    assert "Clocks" not in shell("show last --at 0")


def test_in_a_round_the_players_move_in_any_order_from_the_same_version(shell, example):
    shell(f"new {example('goofspiel')} ana bo cy")
    assert "(ana, bo and cy to move)" in shell("list")
    told = shell("move last bid 7 --as cy --expected-version 1")
    assert told.endswith("\nana and bo to move.\n")
    assert "bid 7" not in shell("log last --as ana") + shell("show last --as ana")
    assert "waiting for ana and bo" in shell.run("moves last --as cy").stderr
    assert shell.json("move last bid 9 --as bo --expected-version 1")["to_act"] == ["ana"]
    assert 'cy chose "bid 7"' in shell("move last bid 1 --as ana --expected-version 1")


def test_in_a_round_a_move_without_a_player_is_the_first_players_and_says_so(shell, example):
    shell(f"new {example('goofspiel')} ana bo")
    assert "these are ana's moves" in shell.run("moves last").stderr
    assert "this is ana's move" in shell.run("move last bid 7 --expected-version 1").stderr
    # The same command again must not bid for Bo.
    assert "version 2, not 1" in shell.run("move last bid 7 --expected-version 1").stderr
    last = shell.run("move last bid 8")
    assert (last.stderr, 'bo chose "bid 8"' in last.stdout) == ("", True)
