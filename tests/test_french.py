"""Everything that a player reads exists in French, and nothing else depends on the language."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ludocore
from examples.games.euchre import Euchre
from ludocore.engine.catalogues import after_word, read_catalogue
from ludocore.loading.edition_check import check_edition
from ludocore.loading.messages import catalogue_problems, update_catalogue
from tests.duel import DEAL, Duel
from tests.wall import Wall

ROOT = Path(__file__).parents[1]
GAMES = list(ludocore.games())
FOLDERS = ["ludocore", "cli", "adapters/web"]
FOLDERS += [f"ludocore/games/{id.replace('-', '_')}" for id in GAMES]
ENGLISH = re.compile(r"\b(the|and|is|has|of|to|you|your|with|for|from|turn|wins)\b", re.I)


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_sentence_has_a_translation_with_the_same_placeholders(folder):
    assert (ROOT / folder / "locale").is_dir()
    assert list(catalogue_problems(ROOT / folder, "fr")) == []


def test_a_missing_translation_and_a_changed_placeholder_are_found(tmp_path):
    source = 'gettext("Hello, {name}.")\nngettext("A die", "{n} dice", 2)\nrequire(0, "No.")\n'
    (tmp_path / "game.py").write_text(source)
    file = update_catalogue(tmp_path, "fr")
    text = file.read_text().replace('{name}."\nmsgstr ""', '{name}."\nmsgstr "Salut, {nom}."')
    text = text.replace('msgstr[0] ""', 'msgstr[0] "{n} dé"')
    file.write_text(text.replace('msgstr[1] ""', 'msgstr[1] "{n} dés"'), "utf-8")
    assert list(catalogue_problems(tmp_path, "fr")) == [
        'game.py: "Hello, {name}." has a translation that has the unknown placeholder {nom}.',
        'game.py: "No." has no translation.',
    ]
    assert "Salut" in update_catalogue(tmp_path, "fr").read_text("utf-8")


@pytest.mark.parametrize(
    ("word", "name", "expected"),
    [
        ("de", "Ana", "d’Ana"),
        ("de", "Élodie", "d’Élodie"),
        ("de", "Bo", "de Bo"),
        ("de", "Yves", "d’Yves"),
        ("de", "Yoda", "de Yoda"),
        ("de", "Han Solo", "de Han Solo"),
        ("de", "les Vers", "des Vers"),
        ("À", "le temple", "Au temple"),
        ("à", "Ana", "à Ana"),
        ("Que", "ana", "Qu’ana"),
    ],
)
def test_a_short_word_is_elided_or_contracted_before_a_name(word, name, expected):
    assert after_word(word, name) == expected


def played(game, moves=60):
    """A seeded match, and what its player could read before each move."""
    match = ludocore.open().new(game, ["Ana", "Zoé"], seed=3)
    bot, sentences = ludocore.bot("random", 1), []
    while match.ply < moves and not match.over:
        if match.ply % 6 == 0:
            player = match.to_move
            sentences += [offer["label"] for offer in match.offers()]
            sentences += [match.text(player), *re.findall(">([^<]+)<", match.svg(player))]
        match.play(bot.choose(match))
    return match, sentences


def without_sentences(entry):
    events = [{k: v for k, v in event.items() if k != "text"} for event in entry["events"]]
    return entry["move"], entry["outcomes"], events


@pytest.mark.parametrize("game", GAMES)
def test_a_game_reads_in_french_and_is_the_same_game(game):
    english, _ = played(game, 24)
    with ludocore.language("fr"):
        french, sentences = played(game, 24)
        log, view = french.log(full=True), french.view("Ana")
    sentences += [event["text"] for entry in log for event in entry["events"]]
    assert [text for text in sentences if ENGLISH.search(text.replace("Men in Black", ""))] == []
    assert [*map(without_sentences, log)] == [*map(without_sentences, english.log(full=True))]
    assert view == english.view("Ana")
    assert french.audit().ok


def test_matches_of_the_first_release_read_in_french():
    logs = sorted((ROOT / "tests/compatibility/format-1").rglob("*.jsonl"))
    logs = [log for log in logs if any(f'"{game}"' in log.read_text("utf-8") for game in GAMES)]
    assert len(logs) >= len(GAMES)
    for log in logs:
        match = ludocore.open().load(log)
        with ludocore.language("fr"):
            texts = [
                entry["text"] for entry in match.log() if entry["type"] in ("started", "moved")
            ]
        assert texts[0].startswith("Une partie ")
        assert [text for text in texts if ENGLISH.search(text)] == [], log


def test_what_an_audit_could_not_check_reads_in_french():
    """The browser table shows these findings to every player at the end of a match."""
    match = ludocore.open().new("tikal", ["Ana", "Zoé"], outcomes=["A3"])
    with ludocore.language("fr"):
        findings = [*match.audit().unchecked, *match.fork().audit().unchecked]
    assert [*map(str, findings)] == [
        "L’entrée 1 contient des résultats saisis à la main.",
        f"L’entrée 1 contient des résultats hérités de la partie {match.id}.",
    ]


def test_a_game_without_a_catalogue_keeps_its_english_sentences():
    match = ludocore.open().new(Duel, ["ana", "bo"], outcomes=DEAL)
    events = [event for event in match.play("show c1") if isinstance(event, tuple(Duel.events))]
    english = [*map(str, events)], match.offers()
    with ludocore.language("fr"):
        assert events
        assert ([*map(str, events)], match.offers()) == english


def test_only_a_known_language_can_be_chosen():
    with ludocore.language("FR_ca.UTF-8"):
        assert ludocore.engine.current_language() == "fr"
    for code in ("de", "", None, "../fr"):
        with pytest.raises(ludocore.InvalidInput, match="en or fr"), ludocore.language(code):
            pass


@pytest.mark.parametrize(
    ("header", "start"),
    [
        ("fr-FR,fr;q=0.9,en;q=0.8", "C’est au tour d’ana"),
        ("de, fr;q=0.5, en;q=0.4", "C’est au tour d’ana"),
        ("en, fr", "It is ana's turn"),
        ("fr;q=0, de", "It is ana's turn"),
        ("*", "It is ana's turn"),
        (";;q=,", "It is ana's turn"),
    ],
)
def test_a_response_is_in_the_language_of_its_request(header, start):
    with ludocore.open() as library:
        client = ludocore.create_app(library).test_client()
        made = client.post("/api/v1/matches", json={"game": "tikal", "players": ["ana", "bo"]}).json
        headers = {"Authorization": f"Bearer {made['tokens']['bo']}", "Accept-Language": header}
        url = f"/api/v1/matches/{made['id']}/moves"
        refusal = client.post(url, json={"move": "end"}, headers=headers).json
    assert (refusal["code"], refusal["detail"][: len(start)]) == ("out_of_turn", start)


def test_two_streams_of_one_match_each_keep_their_language():
    with ludocore.open() as library:
        client = ludocore.create_app(library).test_client()
        match = library.new("tikal", ["ana", "bo"], undo="never")
        url = f"/api/v1/matches/{match.id}/stream?after=1"
        streams = [client.get(url, headers={"Accept-Language": code}) for code in ("fr", "en")]
        match.resign("ana")
        texts = [json.loads(re.search("data: (.*)", each.text)[1])["text"] for each in streams]
    assert [text.split(".")[0] for text in texts] == ["ana abandonne", "ana resigns"]


@pytest.mark.parametrize(("code", "loads_babel"), [("en", False), ("fr", True)])
def test_the_environment_chooses_the_language_and_english_never_loads_babel(code, loads_babel):
    program = """
import sys, ludocore
match = ludocore.open().new("tikal", ["ana", "bo"], outcomes=["A3"])
match.play("place a3 3"), match.log(), match.offers(), match.svg()
print("babel" in sys.modules, match.text().endswith("ana to move."))
"""
    environment = os.environ | {"LUDOCORE_LANG": code}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert done.stdout.split() == [b"%r" % loads_babel, b"%r" % (not loads_babel)], done.stderr


@pytest.mark.parametrize("game", GAMES)
def test_what_is_stored_and_exported_does_not_depend_on_the_language(game, tmp_path, monkeypatch):
    monkeypatch.setattr("ludocore.matches.clocks.time", Wall(1_800_000_000))
    monkeypatch.setattr("secrets.token_hex", lambda size: "a" * 2 * size)
    files = []
    for code in ("en", "fr"):
        with ludocore.language(code):
            match = ludocore.open().new(game, ["Ana", "Zoé"], seed=3)
            bot = ludocore.bot("random", 1)
            for _ in range(20):
                match.play(bot.choose(match))
            match.undo()
            match.resign("Zoé")
            for name in (f"{code}.jsonl", f"{code}.ludo"):
                match.export(tmp_path / name)
                files.append((tmp_path / name).read_bytes())
    assert files[:2] == files[2:]


def test_the_problems_of_an_edition_are_told_in_french(tmp_path):
    game = ludocore.games()["totally-spies"]
    text = game.edition_file.read_text("utf-8").replace("ride7 =", "fusee =")
    (tmp_path / "boite.toml").write_text(
        text.replace('"Scooter", points = 1', '"Scooter"'), "utf-8"
    )
    with ludocore.language("fr"):
        messages = [problem.message for problem in check_edition(game, tmp_path / "boite.toml")]
    assert len(messages) == 3
    assert "cards.ride2.points manque." in messages
    assert [message for message in messages if ENGLISH.search(message)] == []


@pytest.mark.parametrize(
    ("code", "typed", "reason"),
    [
        ("fr", "poser a3", 'écrivez "poser CASE ROTATION"'),
        ("fr", "place a3", 'écrivez "poser CASE ROTATION"'),
        ("fr", "deterer a3", "Vouliez-vous dire «\xa0déterrer\xa0»"),
        ("en", "poser a3", 'write "place CELL ROTATION"'),
    ],
)
def test_an_unreadable_move_is_explained_with_the_readers_verbs(code, typed, reason):
    with ludocore.language(code), pytest.raises(ludocore.IllegalMove, match=reason):
        ludocore.start("tikal", ["ana", "bo"]).play(typed)


@pytest.mark.parametrize(
    ("french", "fault"),
    [
        ("Le dé {player:du}.", 'has the unknown form "du" in {player:du}'),
        ("Le dé de {joueur}.", "has the unknown placeholder {joueur}"),
        ("Le dé.", "lacks {player}"),
        ("Le dé de {player.", "has a brace without its pair"),
    ],
)
def test_a_faulty_translation_is_reported_and_gives_way_to_english(tmp_path, french, fault):
    (tmp_path / "game.py").write_text('gettext("The die of {player}.")')
    file = update_catalogue(tmp_path, "fr")
    text = file.read_text().replace('."\nmsgstr ""', f'."\nmsgstr "{french}"')
    file.write_text(text, "utf-8")
    (problem,) = catalogue_problems(tmp_path, "fr")
    assert problem.endswith(f"has a translation that {fault}.")
    assert read_catalogue(file, "fr").gettext("The die of {player}.") == "The die of {player}."


def test_the_default_picture_knows_the_usual_words_of_card_games():
    position = ludocore.start(Euchre, ["ana", "bo", "cy", "di"], seed=1)
    assert ">Upcard<" in position.svg("ana")
    with ludocore.language("fr"):
        assert ">Retourne<" in position.svg("ana")
