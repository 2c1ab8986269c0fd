import pytest

import ludocore
from ludocore.engine.position import referee_of
from tests.games.mib2.positions import ALIEN, CLUE, K, game, told, walk
from tests.games.notation import play


def offers(table):
    return {o["move"]: (o["label"], o["parts"]) for o in referee_of(table).offers(None)}


def test_the_view_has_the_dice_the_tests_and_the_question():
    view = game("roll [1 2 5]", bo={"square": 22, "equipment": "cricket"}).view()
    assert view["dice"] == {"player": "ana", "white": 1, "coloured": 2}
    assert view["tests"] == [
        {"players": ["bo"], "die": 5, "skill": "combat", "level": 3, "aids": ["cricket"]}
        | {"total": 9, "target": 9, "success": True}
    ]
    assert view["question"] == "ana must step by the white die or by the sum."
    assert view["serleena"] == {"square": 22, "clues": 0, "pieces": 0, "down": True, "won_by": None}
    assert (view["board"][2]["kind"], view["board"][2]["strength"]) == ("alien", 7)


def test_the_view_says_who_is_asked_about_whose_neuralyzer():
    bo = {"equipment": "glasses", "pieces": 1}
    view = game(f"{walk(K)}; neuralyze erase", ana={"equipment": "neuralyzer"}, bo=bo).view()
    assert [view[key] for key in ("step", "active", "opponent", "aim", "question")] == [
        *("block", "ana", "bo", "erase"),
        "bo may block ana's neuralyzer with glasses, or pass and lose a piece.",
    ]


def test_every_die_and_every_draw_is_an_event_of_its_own():
    deal = ["brawl", "chase", "jackpot", "wager", 6, 5, 1, 2]
    match = ludocore.open().new("mib2", ["ana", "bo"], outcomes=deal)
    play(match, "pick j; pick k; roll [3 1]; step white; pass; roll [5 2 4]")
    chance = [
        [(e["purpose"], e["value"]) for e in entry["events"] if "purpose" in e]
        for entry in match.log()
    ]
    assert [value for _, value in chance[0]] == deal
    assert chance[-1] == [("white die", 5), ("coloured die", 2), ("die", 4)]


def test_the_log_tells_who_rolled_what_against_which_target_with_what_result():
    ana, bo = {"missions": "brawl", "equipment": "blaster"}, {"square": 22}
    table = game(ana=ana, bo=bo, players=3, cy=bo, serleena={"clues": 5})
    assert told(table, "roll [2 2 4]") == (
        "ana rolls white 2 and coloured 2: a double. Serleena moves 2 to square 22 (Clue) and "
        "attacks bo and cy. bo and cy fight her together and roll 4 + combat 4 = 8 against 9: she "
        "wins. bo is knocked down and will lose a turn. cy is knocked down and will lose a turn. "
        "The alert level rises to 1."
    )
    assert told(table, "step white [2]") == (
        "ana moves 2 to square 2 (Alien). ana fights the alien, rolls 2 + combat 4 + Blaster 1 = 7 "
        "against 7, and wins. ana gains a clue, and has 1."
    )
    assert told(table, "attempt brawl [3]") == (
        'ana attempts "brawl", rolls 3 + combat 4 = 7 against 8, and fails. Serleena gains a '
        "clue, and has 6. She turns her clues into a piece, and has 1 piece. After the double, ana "
        "has another turn."
    )


def test_buttons_give_targets_and_odds_and_point_at_squares_and_cards():
    table = game("roll [1 1]", ana={"missions": "safe tour", "equipment": "key"})
    assert offers(table) == {
        "step white": (
            "Move 1 to square 1 (Diner): test luck 6 or flair 7 for a clue; "
            'mark the square for "tour"; attempt "safe"',
            [f"square:{CLUE}"],
        ),
        "step sum": (
            "Move 2 to square 2 (Alien): fight an alien of strength 7 for a clue, "
            'with 4 chances in 6; mark the square for "tour"',
            [f"square:{ALIEN}"],
        ),
    }
    buttons = offers(play(table, "step white"))
    assert buttons["search flair"][0] == "Search for a clue: flair 2 against 7, 2 chances in 6"
    assert buttons["attempt safe"] == (
        'Attempt "safe" for a piece: luck 3 + key 1 against 8, 3 chances in 6',
        ["card:ana:safe", "card:ana:key"],
    )


@pytest.mark.parametrize(
    ("viewer", "lines"),
    [
        (
            "ana",
            [
                '    mission "safe": luck 8 on square 1',
                '    mission "tour": stop on 1\u2713, 2, 7',
                '    equipment: key (for "safe")',
            ],
        ),
        ("bo", ["    2 hidden missions, with marks on 1", "    1 hidden equipment card"]),
    ],
)
def test_the_text_board_shows_what_its_reader_knows(viewer, lines):
    ana = {"missions": "safe tour", "equipment": "key"}
    table = game("roll [1 2 1]; step white", hands="closed", ana=ana, bo={"square": 22})
    board = [" ".join(line.split()) for line in table.text(viewer).splitlines()]
    expected = [
        "1 Diner (Lu 6, Fl 7) < ana 21 luck 12",
        "2 alien 7 22 luck 12 < (bo) SERLEENA",
        "Alert level 1; at 6, Serleena wins.",
        "bo: square 22, 0 of 6 pieces, 0 of 5 clues, down, loses a turn",
        "plays K (combat 3, luck 1, flair 2, experience 4)",
        "ana rolled white 1 and coloured 2.",
        "bo failed a test: 1 + combat 3 = 4 against 9.",
        "ana may take one action on square 1, or pass.",
    ]
    assert [line for line in [*expected, *map(str.strip, lines)] if line not in board] == []
