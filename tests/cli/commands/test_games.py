import re

import pytest

import ludocore


def test_games_lists_what_is_installed(shell):
    assert re.search(r"^tikal +Tikal +2 to 4 players$", shell("games"), re.M)
    assert {"id": "tikal", "title": "Tikal", "players": [2, 3, 4]} in shell.json("games")


def test_rules_gives_the_rules_the_notation_and_the_options(shell):
    text = shell("rules totally-spies")
    for part in ("## A turn", "ask PLAYER CARD", "play_on = false", "stand-ins"):
        assert part in text
    options = shell.json("rules totally-spies")["options"]
    assert [option["name"] for option in options] == [
        "chance",
        "ages",
        "play_on",
        "different_opponent",
    ]


@pytest.mark.parametrize("game", ludocore.games())
def test_the_printed_edition_can_be_played_with(shell, tmp_path, game):
    (tmp_path / "mine.toml").write_text(shell(f"edition {game}"))
    mine = shell.json(f"new {game} ana bo --seed 1 --edition {tmp_path}/mine.toml")
    assert mine["view"] == shell.json(f"new {game} ana bo --seed 1")["view"]
    assert shell.json(f"edition {game}")["edition"] == (tmp_path / "mine.toml").read_text()
