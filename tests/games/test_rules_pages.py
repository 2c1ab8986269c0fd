"""The examples and the tables in each game's rules page are true."""

import io
import re

import pytest

import ludocore

GAMES = ["tikal", "totally-spies", "mib2", "attacktix"]


PAGES = [
    (game, file.name)
    for game in GAMES
    for file in sorted(ludocore.games()[game].rules_file.parent.glob("rules*.md"))
]


def page(game, name="rules.md"):
    return ludocore.games()[game].rules_file.with_name(name).read_text("utf-8")


@pytest.mark.parametrize(("game", "name"), PAGES)
def test_the_worked_example_plays_as_its_expect_lines_say(game, name):
    (script,) = re.findall(r"^```ludo\n(.*?)^```", page(game, name), re.M | re.S)
    assert "\nexpect " in script
    assert ludocore.open().load(io.BytesIO(script.encode())).ply > 0


@pytest.mark.parametrize("game", GAMES)
def test_every_move_option_and_key_of_the_view_is_named(game):
    rules, position = ludocore.games()[game], ludocore.start(game, ["ana", "bo"])
    verbs = {kind.notation.split()[0] for kind in rules.moves}
    names = {*verbs, *rules.options.__struct_fields__, *position.view("ana")}
    assert names - set(re.findall(r"`(\w+)", page(game))) == set()


@pytest.mark.parametrize("game", ["tikal", "totally-spies"])
def test_the_french_page_names_all_that_the_english_one_must(game):
    rules, position = ludocore.games()[game], ludocore.start(game, ["ana", "bo"])
    verbs = {kind.notation.split()[0] for kind in rules.moves}
    names = {*verbs, *rules.options.__struct_fields__, *position.view("ana")}
    assert names - set(re.findall(r"`(\w+)", page(game, "rules.fr.md"))) == set()


def test_the_table_of_skills_agrees_with_the_edition():
    for name, skills in ludocore.start("mib2", ["ana", "bo"]).view()["characters"].items():
        assert f"| `{name}` | {' | '.join(map(str, skills.values()))} |" in page("mib2")


def test_the_table_of_figures_agrees_with_the_edition():
    for name, figure in ludocore.start("attacktix", ["ana", "bo"]).view()["figures"].items():
        notes = ["flyer"] * figure["flies"] + ["no clip"] * (not figure["clip"])
        cells = [
            f"`{name}`",
            *(str(figure[key]) for key in ("cost", "speed", "attack")),
            f"{figure['reach']:g}" if figure["reach"] else "",
            f"`{figure['power']}` {figure['power_roll']}",
            ", ".join(notes),
        ]
        assert f"| {' | '.join(cells)} |".replace("  ", " ") in page("attacktix")
