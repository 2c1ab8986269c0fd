import pytest

import ludocore
from ludocore import InvalidInput, NotFound
from tests.duel import Duel


def refusal(*args, **kwargs):
    with pytest.raises(InvalidInput) as raised:
        ludocore.start(*args, **kwargs)
    return str(raised.value)


def test_the_installed_games_stay_listed_after_they_are_loaded():
    for _ in range(2):
        assert {name: game.title for name, game in ludocore.games().items()} == {
            "attacktix": "Attacktix",
            "mib2": "Men in Black II",
            "tikal": "Tikal",
            "totally-spies": "Totally Spies",
        }


def test_an_unknown_game_is_refused_with_the_near_one():
    with pytest.raises(NotFound, match=r'No game "totally_spies"\. Did you mean "totally-spies"\?'):
        ludocore.start("totally_spies", ["ana", "bo"])


def test_the_name_of_a_file_is_not_taken_for_a_path():
    with pytest.raises(NotFound, match="pass a game's file as a `Path`"):
        ludocore.start("examples/tictactoe.py", ["ana", "bo"])


def test_the_number_of_players_must_suit_the_game():
    assert refusal("tikal", ["ana"]) == "Tikal is for 2 to 4 players, not 1."
    assert refusal(Duel, list("abcd")) == "Duel is for 2 or 3 players, not 4."


@pytest.mark.parametrize("players", ["ab", {"ana", "bo"}, None, 2])
def test_players_are_a_list_because_their_order_counts(players):
    assert refusal("tikal", players).startswith("The players must be a list of names")


@pytest.mark.parametrize("name", ["Zoë", "李雷", "अनिता", "محمد", "x-1_y", "7", "a" * 32, "İpek"])
def test_a_name_may_be_in_any_script_and_works_in_a_move(name):
    position = ludocore.start("totally-spies", ["ana", name], seed=1)
    position.play("choose 1")
    position.play("choose 1", player=name.upper())
    ask = str(position.legal_moves()[0])
    assert ask.split()[1] == position.play(ask.upper())[0].opponent == name


@pytest.mark.parametrize("name", ["", "a" * 33, "a b", "a:b", "a\x1b", "?", "{a}", "ŀ", 7, None])
def test_anything_else_is_no_name(name):
    assert "cannot be a player's name: use 1 to 32 letters" in refusal("tikal", ["ana", name])


@pytest.mark.parametrize("pair", [("ana", "ANA"), ("Zoë", "zoe\u0308"), ("bo", " ｂｏ ")])
def test_a_name_is_repeated_whatever_its_case_or_form(pair):
    assert refusal("tikal", pair).startswith("Two players are called")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"playon": True}, 'No option "playon". Did you mean "play_on"?'),
        ({"x": 1}, 'No option "x". Choose from chance, ages, play_on or different_opponent.'),
        ({"play_on": "maybe"}, 'The option play_on must be true or false, not "maybe".'),
        ({"play_on": None}, "The option play_on needs a value."),
        ({"chance": "dice"}, 'The option chance must be auto or manual, not "dice".'),
        ({"ages": 9}, 'The option ages must be a list, not "9".'),
        ({"ages": [9, 9.5]}, 'The option ages[2] must be a whole number, not "9.5".'),
        ({"ages": [True, 9]}, 'The option ages[1] must be a whole number, not "True".'),
        ({"ages": [9, -1]}, "The option ages[2] must be at least 0, not -1."),
        ({"ages": [9, 10**5000]}, "The option ages[2] must fit in 256 bits."),
        ({"ages": "9," + "9" * 5000}, "The option ages[2] must fit in 256 bits."),
        ({"ages": [9, str(2**256)]}, "The option ages[2] must fit in 256 bits."),
        ({"ages": 10**5000}, "The option ages must fit in 256 bits."),
        ({"chance": 10**5000}, "The option chance must fit in 256 bits."),
        ({"play_on": True, "Play-On": False}, "The option play_on is given twice."),
        (["play_on"], "The options must be a table of names and values."),
    ],
)
def test_a_wrong_option_is_named(options, message):
    assert refusal("totally-spies", ["ana", "bo"], options=options) == message


def test_options_may_be_written_as_text():
    options = {"AGES": "[12, 9]", "play-on": "Yes", "chance": "Auto"}
    match = ludocore.open().new("totally-spies", ["ana", "bo"], options=options)
    assert match.log()[0]["options"] == {"chance": "auto", "ages": [12, 9], "play_on": True}
