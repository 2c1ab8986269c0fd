import re
from collections import Counter
from pathlib import Path

import msgspec
import pytest

import ludocore
from ludocore.games.mib2.edition import MibEdition
from ludocore.testing import check_game
from tests.cli.conftest import Shell
from tests.games.mib2.positions import EDITION, GONE, changed
from tests.games.notation import legal, play

RULES = Path(ludocore.__file__).with_name("games") / "mib2/rules.md"
ANYWHERE = {"skill": "luck", "target": 8}


def test_the_stand_in_edition_has_what_the_box_has():
    view = ludocore.start("mib2", ["ana", "bo"]).view()
    kinds = [square["kind"] for square in view["board"]]
    assert (len(kinds), kinds[::10]) == (40, ["mib"] * 4)
    fixed = {"mib": 4, "character": 4, "jeeb": 1, "zed": 1}
    assert Counter(kinds) == fixed | {"metro": 2, "alien": 12, "clue": 16}
    assert {square["character"] for square in view["board"]} == {None, *view["characters"]}
    assert (len(view["missions"]), view["decks"]["equipment"]["size"]) == (24, 20)
    best = [max(skills, key=skills.get) for skills in view["characters"].values()]
    assert sorted(best) == ["combat", "experience", "flair", "luck"]
    assert "Stand-in" in view["edition"]


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("missions.safe.square", 40, "missions.safe.square is 40, but the last square is 39"),
        ("missions.safe.skill", GONE, "missions.safe.skill is missing"),
        ("missions.safe.skill", "charm", "missions.safe.skill must be combat, luck"),
        ("missions.tour.route", [1, 44], "missions.tour.route has 44"),
        ("missions.tour.route", [1, 1], "missions.tour.route may list each square only once"),
        ("missions.tour", {"square": 3}, "For a visit with no die, write route = [3]"),
        ("missions.tour.squares", [1, 2], "missions.tour.squares is for a test"),
        ("missions.safe.squares", [1, 2], "missions.safe.squares replaces square"),
        ("missions.safe.square", GONE, "missions.safe.square is missing"),
        ("missions.safe", ANYWHERE | {"squares": [1, 40]}, "missions.safe.squares has 40"),
        ("missions.safe", ANYWHERE | {"squares": [1, 1]}, "squares may list each square only once"),
        ("board.1.also", ["zed"], "board.1.also is only for squares with m = true"),
        ("board.9.also", ["clue"], "board.9.also[1] must be mib, metro, jeeb or zed"),
        ("serleena_start", 40, "serleena_start is 40, but the last square is 39"),
        ("serleena_pieces", 0, "serleena_pieces must be at least 1"),
        ("missions.tour.square", 0, "missions.tour.square is for a test"),
        ("missions.Glasses", {"route": [1, 2]}, "missions.Glasses has the name of another card"),
        ("missions.two words", {"route": [1, 2]}, "missions.two words must be one word"),
        ("missions", {"one": {"route": [1, 2]}}, "missions needs at least 8 cards"),
        ("missions", {f"m{n}": {"route": [1, 2]} for n in range(201)}, "missions may have at most"),
        ("gear.key.mission", "vault", 'gear.key.mission is "vault", which is not among'),
        ("gear.key.mission", "tour", 'gear.key.mission is "tour", a route'),
        ("gear.safe", {"mission": "safe"}, "gear.safe has the name of another card"),
        ("board.7", GONE, "board lacks square 7"),
        ("board", {0: {"kind": "mib"}}, "board needs at least 13 squares"),
        ("board.1.tests", GONE, "board.1.tests is missing"),
        ("board.2.strength", GONE, "board.2.strength is missing"),
        ("board.4.character", GONE, "board.4.character is missing"),
        ("board.3.strength", 5, "board.3.strength is only for alien squares"),
        ("board.3.kind", "bus", "board.3.kind must be mib, clue"),
        ("characters.k", GONE, "characters lacks k"),
        ("characters.k.luck", 5, "characters.k.luck must be at most 4"),
        ("equipment.laser", 1, "equipment.laser must be blaster, cricket"),
    ],
)
def test_an_edition_that_cannot_work_is_refused_with_the_fields_name(path, value, complaint):
    with pytest.raises(ludocore.InvalidInput, match=re.escape(complaint)):
        ludocore.start("mib2", ["ana", "bo"], edition=changed(path, value))


def test_every_problem_of_an_edition_is_reported_with_its_path():
    written = EDITION | {"serleena_start": 77}
    for path, value in [
        ("characters.k", GONE),
        ("board.2.strength", GONE),
        ("board.3.strength", 5),
        ("missions.safe.square", 40),
        ("missions.tour.route", [1, 44]),
        ("gear.key.mission", "vault"),
    ]:
        written = changed(path, value, written)
    assert [path for path, _ in msgspec.convert(written, MibEdition).problems()] == [
        ("characters",),
        ("serleena_start",),
        ("board", 2, "strength"),
        ("board", 3, "strength"),
        ("missions", "safe", "square"),
        ("missions", "tour", "route"),
        ("gear", "key", "mission"),
    ]


def test_hands_are_open_or_closed():
    with pytest.raises(ludocore.InvalidInput, match="hands must be open or closed"):
        ludocore.start("mib2", ["ana", "bo"], options={"hands": "full"})


def test_an_owner_can_type_in_the_manuals_lines_and_the_match_needs_the_file_no_more(tmp_path):
    shell, box = Shell(tmp_path / "games.db"), tmp_path / "box.toml"
    text, section = shell("edition mib2"), 'game = "mib2"'
    for line in re.search(r"```toml\n(.*?)```", RULES.read_text(), re.S)[1].splitlines():
        if line.startswith("["):
            section = line
        elif line:
            text = re.sub(rf"(?m)^{line.split()[0]} = .*\n", "", text)
            text = text.replace(f"\n{section}\n", f"\n{section}\n{line}\n")
    box.write_text(text)
    shell(f"new mib2 ana bo --edition {box} --outcomes locker,rounds,fuse,sock,6,6,1,1")
    box.unlink()
    shell(f"export last {tmp_path / 'game.ludo'}")
    match = play(ludocore.open().load(tmp_path / "game.ludo"), "pick j; pick k; roll [1 2]")
    assert "attempt locker" in legal(play(match, "step white"))
    assert 'mission "rounds": stop on 1\u2713, 12, 30' in match.text()


def test_the_smallest_edition_is_playable():
    edition = changed("board", dict(list(EDITION["board"].items())[:13]))
    edition["missions"] = {f"m{n}": {"route": [n, n + 1, n + 2]} for n in range(8)}
    edition |= {"gear": {}, "equipment": {}}
    options = {"hands": "closed"}
    assert check_game("mib2", games=1, players=4, edition=edition, options=options, tries=2).plies
