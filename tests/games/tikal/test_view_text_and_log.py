import pytest

import ludocore
from tests.games.tikal.positions import base_game, on, play
from tests.games.tikal.small_edition import digging, jungle, send, volcano

# Ana guards a4 and has dug on c5; bo camps on b4, has the leader on b5, and has drawn A3.
MIDGAME = """
    place c5 5; enter member a5; move member a5 b4; move member b4 c5; dig c5 [t7]; end [A1];
    place b3 0; camp b4; enter leader a5; move leader a5 b5; uncover b5; end [A2];
    place a3 3; enter member a5; move member a5 a4; guard member a4; enter leader a5;
    enter member a5; end [A3]
"""


def test_the_view_of_a_game_under_way():
    view = base_game("A5", MIDGAME).view()
    assert view.pop("treasure_faces")["t7"] == {"name": "Stone idol", "symbol": "idol"}
    assert {key: view[key] for key in view.keys() - {"board", "cells", "levels"}} == {
        "to_move": "bo",
        "winners": None,
        "treasure_kinds": [f"t{kind}" for kind in range(1, 9)],
        "phase": "place",
        "ap": 10,
        "scores": {"ana": 0, "bo": 0},
        "treasures": {"ana": ["t7"], "bo": []},
        "supply": {
            "ana": {"member": 15, "leader": 0, "camp": 2, "guard": 1},
            "bo": {"member": 18, "leader": 0, "camp": 1, "guard": 2},
        },
        "hex": {"id": "A3", "kind": "temple", "stones": [2, 0, 0, 1, 0, 0], "value": 2, "masks": 0},
        "hexes_left": 32,
        "scoring": [],
    }
    assert list(view["board"]) == ["a3", "a4", "a5", "b3", "b4", "b5", "c5"]


def test_the_view_of_a_hex(ruins):
    assert on(ruins(f"{send('b1', 'leader')}; uncover b1"), "b1") == {
        "kind": "temple",
        "stones": [0, 0, 0, 0, 0, 0],
        "value": 2,
        "owner": "ana",
        "treasures": 0,
        "camp": None,
        "guard": None,
        "worked": 1,
        "pawns": {"ana": {"member": 0, "leader": 1}},
    }


def test_only_a_temple_has_a_value_and_an_owner(ruins):
    laid = on(ruins(send("a3", "leader")), "a3")
    assert (laid["value"], laid["owner"]) == (None, None)


def test_everybody_has_the_same_view():
    position = base_game("A5", MIDGAME)
    assert position.view("ana") == position.view("bo") == position.view()


def test_the_view_follows_the_phases(edition):
    position = ludocore.start("tikal", ["ana", "bo"], edition=edition(hexes=[volcano("A1")]))
    seen = []
    for move in ["", "end", "end", "place b4 0", "end", "end", "end"]:
        view = play(position, move).view()
        seen.append((view["phase"], view["scoring"], view["hex"] is not None))
    assert seen == [
        ("scoring", ["ana", "bo"], True),
        ("scoring", ["bo"], True),
        ("place", [], True),
        ("act", [], False),
        ("scoring", ["bo", "ana"], False),
        ("scoring", ["ana"], False),
        ("over", [], False),
    ]


MIDGAME_TEXT = r"""
     a1                c1                e1                g1

              b1                d1                f1                h1

     a2                c2                e2                g2

  _______     b2                d2                f2                h2
 /   a3  \
/ temple 1\___1___     c3                e3                g3
1         /   b3  1
 \___3___/  jungle \            d3                f3                h3
 / a4 *A 1         /
/ temple 1\___2___/    c4                e4                g4
\         /   b4  1
 \___2___/  camp B \_______     d4                f4                h4
 /   a5  1         3   c5  \
/   base  \_______/  dig x3 \            e5                g5
\   A4    2   b5  1   A1    /
 \_______/ temple 2\___1___/    d5                f5                h5
         \   B3    /
          \_______/
On an edge: its stones, the cost to cross. A4: A has strength 4. *A: A's guard.

A ana: 0 points
    treasures: Stone idol (t7) x1
    on the board: leader a5, members a5:1 c5:1
    in reserve: 15 members, 2 camps and 1 guard
B bo: 0 points
    on the board: leader b5
    in reserve: 18 members, 1 camp and 2 guards

Hex to lay: a temple worth 2 (A3).
Its stones before turning: n 2, s 1.
10 AP left; 32 hexes in the stack.

bo to move.
"""


def test_the_text_of_a_game_under_way():
    assert base_game("A5", MIDGAME).text() == MIDGAME_TEXT.strip("\n")


def test_the_text_shows_an_emptied_treasure_hex(ruins):
    assert "emptied" not in ruins(send("a2", "member")).text()
    assert "emptied" in ruins(f"{send('a2', 'member')}; dig a2").text()


@pytest.mark.parametrize(("seats", "marks"), [(3, "A1 B1 C1"), (4, "A1B1C1D1")])
def test_the_text_squeezes_the_strengths_into_their_hex(ruins, seats, marks):
    players = ["ana", "bo", "cy", "di"][:seats]
    assert marks in ruins(*["enter member b2"] * seats, players=players).text()


def test_the_text_lists_below_the_map_the_pawns_that_do_not_fit_their_hex(ruins):
    turns = "enter member b2;" * 10, *["enter member b2"] * 3
    text = ruins(*turns, players=["ana", "bo", "cy", "di"]).text()
    assert "crowded" in text
    assert "on the board: members b2:10\n" in text


def test_the_text_shows_no_cost_on_the_edge_of_a_volcano(edition):
    path = edition(hexes=[jungle("A1", [1, 0, 0, 4, 0, 0]), volcano("B1")])
    position = play(ludocore.start("tikal", ["ana", "bo"], edition=path), "place b4 0")
    assert "___4___" in position.text()
    assert "___4___" not in play(position, "end; end; end; place b5 0").text()


def test_the_text_tells_of_a_scoring_round_and_of_the_end(edition):
    position = ludocore.start("tikal", ["ana", "bo"], edition=edition(hexes=[volcano("A1")]))
    assert play(position, send("b1", "member")).text().splitlines()[-5:] == [
        "Hex to lay: a volcano (A1).",
        "Scoring round; still to score: ana and bo.",
        "8 AP left; 0 hexes in the stack.",
        "",
        "ana to move.",
    ]
    text = play(position, "end; end; place b4 0; end; end; end").text()
    assert "A ana: 2 points\n" in text
    assert text.endswith("2 guards\n\nGame over: ana wins.")


def test_the_text_gives_the_masks_of_the_hex_to_lay():
    text = base_game("A5").text()
    assert "lay: a hex with 4 treasures (A5).\nIts stones before turning: n 2, sw 1." in text


@pytest.fixture
def match(edition):
    path = edition(hexes=[jungle("A1"), jungle("B1"), volcano("C1")])
    return ludocore.open().new("tikal", ["ana", "bo"], edition=path)


def sentences(match, script):
    """What the log says to a spectator of these moves."""
    known = match.version
    return [entry["text"] for entry in play(match, script).log() if entry["version"] > known]


def test_the_log_tells_of_hexes_pawns_and_camps(match):
    assert match.log()[0]["text"].endswith("ana draws a jungle hex. ana has 10 action points.")
    script = "place b4 0; camp b4; enter leader b2; trail leader b2 b4; move leader b4 b3; end"
    assert sentences(match, script) == [
        "ana lays a jungle hex on b4.",
        "ana builds a camp on b4 for 5 AP.",
        "ana brings a leader onto b2 for 1 AP.",
        "ana sends a leader by a secret trail from b2 to b4 for 1 AP.",
        "ana moves a leader from b4 to b3 for 1 AP.",
        "bo draws a jungle hex. bo has 10 action points.",
    ]


def test_the_log_tells_of_temples(match):
    play(match, f"place b4 0; {send('c2', 'member')}")
    assert sentences(match, "uncover c2; guard member c2") == [
        "ana uncovers level 3 of the temple on c2 for 2 AP.",
        "ana sets a member to guard the temple on c2 for 5 AP.",
    ]
    play(match, f"end; place b5 0; {send('b1', 'member', 'leader')}")
    assert sentences(match, "guard leader b1") == [
        "bo sets a leader to guard the temple on b1 for 5 AP. bo loses 1 other pawn there."
    ]


def test_the_log_tells_everybody_of_treasures(match):
    play(match, f"place b4 0; {digging('t1', 't2')}; end; place b5 0; {send('a2', 'member')}")
    assert sentences(match, "dig a2 [t3]; swap ana t3 t1") == [
        "bo digs up a treasure on a2 for 3 AP: Flint knife.",
        "bo gives Flint knife to ana and takes Jade mask for 3 AP.",
    ]
    outcomes = [outcome for entry in match.log() for outcome in entry["outcomes"]]
    assert outcomes == ["A1", "t1", "t2", "B1", "t3"]


def test_the_log_tells_of_scoring_rounds_and_of_the_end(match):
    play(match, f"place b4 0; {send('c3', 'member')}; {send('a3', 'member')}; dig a3; end")
    assert sentences(match, "place b5 0; end; end; end; place b6 0; end; end; end") == [
        "bo lays a jungle hex on b5.",
        "ana draws a volcano. The volcano's scoring round begins, for ana and bo. "
        "ana has 10 action points.",
        "ana scores 5 for temples and 1 for treasures, and has 6 points. bo has 10 action points.",
        "bo scores 0 for temples and 0 for treasures, and has 0 points. ana has 10 action points.",
        "ana lays a volcano on b6.",
        "The final scoring round begins, for bo and ana. bo has 10 action points.",
        "bo scores 0 for temples and 0 for treasures, and has 0 points. ana has 10 action points.",
        "ana scores 5 for temples and 1 for treasures, and has 12 points. "
        "The game is over: ana wins (ana 12, bo 0).",
    ]
