"""`ludocore edition GAME --check FILE` finds every problem at once, each with its line."""

import random
import re
import tomllib

import pytest

import ludocore
from ludocore.loading.edition_check import MOST_PROBLEMS, check_edition
from ludocore.loading.editions import load_edition
from ludocore.loading.files import MB, read_text
from ludocore.loading.toml_lines import KeyLines
from tests.cli.conftest import Shell
from tests.file_variants import SAVED

GAMES = {id: game for id, game in ludocore.games().items() if game.edition}
SPIES = GAMES["totally-spies"]
CARDS = SPIES.edition_file.read_text("utf-8")


def line_of(words, text=CARDS):
    return 1 + text[: text.index(words)].count("\n")


@pytest.fixture
def check(tmp_path):
    def problems(text, game=SPIES):
        file = tmp_path / "mine.toml"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return check_edition(game, file)

    return problems


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_included_editions_have_no_problem(game):
    assert check_edition(game, game.edition_file) == []


@pytest.mark.parametrize("way", SAVED)
def test_wrong_values_wrong_keys_and_the_games_own_rules_are_reported_together(
    check, way, tmp_path
):
    text = CARDS.replace('"Lab coat", points = 1', '"Blouse d\'été", points = 100')
    text = text.replace('name = "Scooter"', 'nane = "Scooter"').replace("kick7 =", "# kick7 =")
    (_, lacking), *others = check(SAVED[way](text))
    saved = read_text(tmp_path / "mine.toml", "edition", MB)  # Some ways of saving add lines.
    assert "kick7" in lacking
    assert others == [
        (line_of("Blouse", saved), "cards.outfit1.points must be at most 99, not 100."),
        (line_of("Scooter", saved), 'cards.ride2: No key "nane". Did you mean "name"?'),
        (line_of("Scooter", saved), "cards.ride2.name is missing."),
    ]


def test_each_line_that_is_not_toml_is_reported_with_the_wrong_values_of_the_others(check):
    text = CARDS.replace('"Lab coat"', "Lab coat").replace('"Rocket"', "Rocket")
    text = text.replace('"Scooter", points = 1', '"Scooter", points = -1')
    assert check(text) == [
        (line_of("Lab coat"), "Not valid TOML (Invalid value); put text in quotes."),
        (line_of("Scooter"), "cards.ride2.points must be at least 0, not -1."),
        (line_of("Rocket"), "Not valid TOML (Invalid value); put text in quotes."),
    ]


def test_an_edition_of_another_game_is_one_problem(check):
    assert check(CARDS, GAMES["tikal"]) == [
        (line_of('game = "'), 'This edition is for "totally-spies", not tikal.')
    ]


def test_the_check_stops_at_its_limit(check):
    assert len(check(CARDS + "".join(f"x{n} = 1\n" for n in range(5000)))) == MOST_PROBLEMS


def test_french_quotation_marks_read_like_straight_ones(tmp_path):
    clean = CARDS.replace("Rocket", "Fusée d’été")
    french = re.sub(r'"([^"\n]*)"', "«\u00a0\\1\u202f»", clean)
    (tmp_path / "clean.toml").write_text(clean, "utf-8")
    (tmp_path / "word.toml").write_text(french.replace("\u202f", "\u00a0"), "cp1252")
    (tmp_path / "writer.toml").write_text(french, "utf-8-sig", newline="\r\n")
    editions = [load_edition(SPIES, tmp_path / f"{n}.toml") for n in ("clean", "word", "writer")]
    assert editions[0] == editions[1] == editions[2]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_check_finds_a_problem_exactly_when_loading_refuses_the_file(check, game, tmp_path):
    chance, text = random.Random(1), game.edition_file.read_text("utf-8")
    words = [word for word in re.finditer(r'#.*|"[^"\n]*"|\w+|[][{},]', text) if word[0][0] != "#"]
    refused = 0
    for word in chance.sample(words, 40):
        other = chance.choice(["", "0", "999", '"x"', "true", "[]", chance.choice(words)[0]])
        problems = check(text[: word.start()] + other + text[word.end() :], game)
        try:
            load_edition(game, tmp_path / "mine.toml")
        except ludocore.InvalidInput:
            refused += 1
            assert problems, (word, other)
        else:
            assert not problems, (word, other)
    assert refused > 20


def test_the_line_of_every_kind_of_key_is_found():
    text = '''a = """one
two"""  # b = 1
"Odd Key".c = [
  1, { d = 2.5 },

  [3],
]
[[items]]
[[items]]
e-f = 1
[items.inner]
g = 'x]'
'''
    assert tomllib.loads(text)
    lines = KeyLines(text)
    assert lines.line_of(("odd key", "c")) == 3
    assert lines.line_of(("odd key", "c", 1, "d")) == 4
    assert lines.line_of(("odd key", "c", 2, 0)) == 6
    assert lines.line_of(("items", 0, "missing")) == 8
    assert lines.line_of(("items", 1, "e_f")) == 10
    assert lines.line_of(("items", 1, "inner", "g")) == 12
    assert lines.line_of(("b",)) == 1


def test_the_command_lists_the_problems_and_fails(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shell = Shell(tmp_path / "games.db")
    (tmp_path / "good.toml").write_text(CARDS, "utf-8")
    (tmp_path / "bad.toml").write_text(CARDS.replace('"Rocket"', '""'), "utf-8")
    assert shell.json("edition totally-spies --check good.toml")["ok"]
    done = shell.run("edition totally-spies --check bad.toml")
    assert done.exit_code == 1
    assert done.stdout.splitlines() == [
        f"bad.toml, line {line_of('Rocket')}: cards.ride7.name must have at least 1 character, "
        "not 0.",
        "bad.toml has 1 problem.",
    ]


def test_a_table_with_numbers_for_keys_has_its_lines_too(check):
    game = GAMES["mib2"]
    text = game.edition_file.read_text("utf-8")
    strength = re.search(r", strength = \d+", text)
    ((line, message),) = check(text.replace(strength[0], "", 1), game)
    assert line == line_of(strength[0], text)
    assert "strength is missing" in message


def test_a_wrong_number_does_not_hide_another_problem_of_the_same_figure(check):
    game = GAMES["attacktix"]
    old, new = (
        '"light", power = "return", power_roll = 4',
        '"huge", power = "return", power_roll = 30',
    )
    problems = check(game.edition_file.read_text("utf-8").replace(old, new), game)
    assert [message.split()[0] for _, message in problems] == [
        "figures.scrapper.power_roll",
        "figures.scrapper.body",
    ]


@pytest.mark.parametrize(("wanted", "count"), [("droide", 0), ("Droyde", 1), ("Jedi", 0)])
def test_a_class_is_matched_without_accents_and_a_near_miss_is_reported(check, wanted, count):
    game = GAMES["attacktix"]
    classes = f'power_roll = 4, classes = ["Droïde"], power_class = "{wanted}"'
    text = game.edition_file.read_text("utf-8").replace("power_roll = 4", classes)
    assert len(check(text, game)) == count
