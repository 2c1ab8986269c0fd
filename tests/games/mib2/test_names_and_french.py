"""Real names in an edition, in moves and in what players read; and the game in French."""

import io
import re
from pathlib import Path

import pytest

import ludocore
from ludocore.engine.position import referee_of
from ludocore.testing import check_game
from tests.games.mib2.positions import CLUE, FRENCH_EDITION, K, game, told, walk
from tests.games.notation import assert_refused, play

FIRST_RELEASE = Path(__file__).parents[2] / "compatibility/format-1/mib2.jsonl"
SCRIPT = FRENCH_EDITION.with_suffix(".ludo")
ENGLISH = re.compile(r"\b(the|and|to|of|with|is|has|square|against|luck|white|worms)\b", re.I)


def plain(text):
    return text.replace("\u00a0", " ").replace("\u2019", "'")


def test_a_script_names_everything_without_regard_to_case_or_accents():
    match = ludocore.open().load(SCRIPT)
    log = match.log(full=True)
    moves = [entry["move"] for entry in log]
    assert {"pick worms", "goto 9", "attempt casier bare", "give cle take blaster"} <= set(moves)
    story = " ".join(entry["text"] for entry in log)
    for sentence in (
        "ana will play Les 4 Vers.",
        "goes straight to square 9 (Chez Jeeb, prêteur sur gage).",
        'ana completes the mission "Ouvrir le casier C-18".',
        "ana gives Clé C-18 to bo. ana takes Fusil blaster from bo.",
    ):
        assert sentence in story


def test_a_name_that_two_squares_share_is_refused_with_their_numbers():
    deal = ["casier", "pause", "ronde", "poste", 6, 6, 1, 1]
    table = ludocore.start("mib2", ["ana", "bo"], edition=FRENCH_EDITION, outcomes=deal)
    play(table, "pick j; pick k; roll [4 4]; step white; roll [1 1]")
    assert_refused(table, "goto metro", r"3.*11")


@pytest.mark.slow
@pytest.mark.parametrize("hands", ["open", "closed"])
def test_it_conforms_with_an_edition_and_an_option_that_use_everything(hands):
    options = {"hands": hands, "any_opponent": True}
    assert check_game(
        "mib2", games=2, players=3, edition=FRENCH_EDITION, options=options, tries=5
    ).plies


def test_the_bots_play_such_an_edition_well():
    given = {"edition": FRENCH_EDITION, "options": {"hands": "closed", "any_opponent": True}}
    result = ludocore.simulate("mib2", ["greedy", "random"], 12, seed=1, jobs=1, **given)
    assert result.failures == []
    assert result.bots[0].wins >= 3 * max(1, result.bots[1].wins)
    assert (
        ludocore.simulate("mib2", ["expert@5", "mcts@2"], 1, seed=1, jobs=1, **given).failures == []
    )


def test_a_learning_agent_gets_as_many_features_in_every_position_of_such_an_edition():
    position = ludocore.start(
        "mib2", ["ana", "bo"], seed=1, edition=FRENCH_EDITION, options={"any_opponent": True}
    )
    referee, bot, sizes = referee_of(position), ludocore.bot("random", 1), set()
    actions = set(referee.game.all_moves(referee.state))
    while not position.over:
        assert set(referee.legal_moves(None)) <= actions
        sizes.add(len(list(referee.game.observe(position.view("ana")))))
        position.play(bot.choose(position))
    assert len(sizes) == 1


def test_french_verbs_and_names_make_the_same_moves():
    ana, bo = {"equipment": "neuralyzer"}, {"equipment": "blaster"}
    english = game(f"{walk(K)}; neuralyze steal; take blaster; {walk(CLUE)}", ana=ana, bo=bo)
    english.play("search luck [6]")
    with ludocore.language("fr"):
        french = game("lancer [5 2]; avancer blanc; neuralyser objet", ana=ana, bo=bo)
        play(french, "prendre fusil blaster; lancer [1 2]; avancer blanc; chercher chance [6]")
        assert french.view() == english.view()


def test_french_has_elisions_and_plurals_and_the_view_stays_the_same():
    table = game(walk(CLUE), ana={"missions": "safe", "pieces": 1, "clues": 4})
    view = table.view()
    with ludocore.language("fr"):
        assert table.view() == view
        assert_refused(table, "search experience", "pas de test d.expérience")
        assert plain(told(table, "search luck [6]")) == (
            "ana cherche un indice, avec succès : 6 + chance 3 = 9 contre 6. ana gagne un indice, "
            "et en a maintenant 5. ana échange cinq indices contre un morceau de son énigme, et a "
            "maintenant 2 morceaux. C'est au tour de bo."
        )
        assert plain(told(play(table, walk(CLUE)), "pass")) == "bo passe. C'est au tour d'ana."


def test_a_match_of_the_first_release_reads_in_french():
    match = ludocore.open().load(FIRST_RELEASE)
    with ludocore.language("fr"):
        # An entry for an undo quotes moves, and printed notation is the same in every language.
        first, *later = match.log(full=True)
        story = " ".join(entry["text"] for entry in [first, *(e for e in later if e["move"])])
        middle = match.at(match.ply // 2)
        labels = [offer["label"] for offer in referee_of(middle).offers(None)]
        drawn = re.findall(r">([^<]+)<", middle.svg("ana"))
        read = " ".join([story, middle.text("ana"), *labels, *drawn, *match.ending.values()])
    assert "ana tire la mission « Recenser les visiteurs »." in plain(story)
    assert ENGLISH.findall(read) == []


def test_the_example_of_the_french_rules_is_the_same_game_as_the_english_one():
    def example(name):
        page = ludocore.games()["mib2"].rules_file.with_name(name).read_text("utf-8")
        (script,) = re.findall(r"^```ludo\n(.*?)^```", page, re.M | re.S)
        return ludocore.open().load(io.BytesIO(script.encode())).view()

    assert example("rules.fr.md") == example("rules.md")
