"""What players read: the log, labels, questions and endings, in English and in French."""

import io
import re
from pathlib import Path

import pytest

import ludocore
from ludocore import OutcomeNeeded
from ludocore.engine.position import referee_of
from ludocore.games.attacktix.game import Attacktix
from ludocore.games.attacktix.names import figure_name, power_name
from tests.games.attacktix.positions import real, refereed, start
from tests.games.notation import assert_refused, play

FIRST_RELEASE = Path(__file__).parents[2] / "compatibility/format-1/attacktix.jsonl"
FIELD = "a1 ranger 10 10; a2 duelist 26 12; b1 sentry 10 24; b2 sentry 26 24; wall1 4 16"
RUNNER = "a1 courier 18 12; b1 ranger 4 30"
TAKE = "move a1 18 16.65; end; end"


def told(table, move):
    return " ".join(table.sentence(event) for event in table.play(move))


def new_match(moves):
    return play(ludocore.open().new("attacktix", ["ana", "bo"]), moves)


@pytest.mark.parametrize(
    ("move", "label", "sentence"),
    [
        ("move a1 10 12", "towards Sentry b1 (2 tix)", "2 tix towards Sentry b1."),
        ("move a1 10 17", "to a clear shot at Sentry b1 (7 tix)", "a clear shot at Sentry b1."),
        ("move a1 10 6", "away from Sentry b1 (4 tix)", "4 tix away from Sentry b1."),
        ("move a1 3.5 14.5", "into cover behind wall 1 (8 tix)", "into cover behind wall 1."),
        ("move a2 26 21", "within reach of Sentry b2 (9 tix)", "has Sentry b2 within reach."),
        ("move a2 19.7 18", "into contact with cannon 1 (9 tix)", "into contact with cannon 1."),
        ("move a2 26 12", "Keep Duelist a2 where it stands (0 tix)", "a2 stays where it is."),
    ],
)
def test_a_label_and_the_log_say_what_a_move_achieves(move, label, sentence):
    table = refereed(FIELD, cannons=1)
    assert label_of(table, move).endswith(label)
    assert told(table, move).endswith(sentence)


def label_of(table, move):
    referee = referee_of(table)
    return referee.admitted(move).label(referee.state, table.to_move)


def test_labels_follow_a_flag_home():
    table = refereed(RUNNER, flags=1)
    assert label_of(table, "move a1 18 16.65") == "Take flag 1 with Courier a1 (7 tix)"
    assert label_of(play(table, TAKE), "move a1 18 9").startswith("Carry flag 1 towards home")
    play(table, "move a1 18 9; end; end")
    assert label_of(table, "move a1 18 1") == "Bring flag 1 home with Courier a1 (8 tix)"


def test_a_free_aim_says_what_is_in_line():
    table = refereed(FIELD)
    assert label_of(table, "attack a1 aim 90 3") == "Shoot at Sentry b1 with Ranger a1 (12.5 tix)"
    assert label_of(table, "attack a2 aim 90 0") == "Attack with Duelist a2, with nothing in line"
    assert "Ranger a1 attacks in the direction of Sentry b1." in told(
        table, "attack a1 aim 90 3 [none]"
    )


def test_the_log_names_a_figure_as_it_was_even_if_its_id_was_used_again():
    match = new_match("deploy ranger 10 1")
    match.undo()
    match.play("deploy kite 10 1")
    texts = [entry["text"] for entry in match.log() if entry["move"]]
    assert texts == ["ana deploys Ranger a1.", "ana deploys Kite a1."]


@pytest.mark.parametrize(("figure", "warned"), [("medic", False), ("kite", True)])
def test_unequal_teams_get_a_warning(figure, warned):
    match = new_match(f"deploy ranger 10 1; ready; deploy {figure} 10 35; ready")
    warning = "Warning: the teams are unequal in cost (30 for ana and 40 for bo)."
    for text in (match.log()[-1]["text"], match.text()):
        assert (warning in text, "Warning" in text) == (warned, warned)


def test_a_real_table_is_asked_with_names_and_the_power_die_is_its_owners():
    table = refereed(FIELD, powers=True)
    with pytest.raises(OutcomeNeeded) as fell:
        table.play("attack a1 b1")
    assert fell.value.question == "What fell when Ranger a1 attacked?"
    assert fell.value.labels[::5] == ["Nothing fell", "Wall 1"]
    assert fell.value.labels[3] == "Sentry b1"
    with pytest.raises(OutcomeNeeded) as rolled:
        table.play("attack a1 b1 [b1]")
    assert rolled.value.question.startswith("What does bo's Sentry b1 roll for its power")
    assert "bo's Sentry b1 rolls 9, which is too high" in told(table, "attack a1 b1 [b1 9]")


@pytest.mark.parametrize(
    ("moves", "options", "headline", "why"),
    [
        ("attack a1 aim 0 0 [b1]", {}, "ana wins", "Only ana still has a figure standing."),
        ("attack a1 aim 0 0 [a1 b1]", {}, "Nobody wins", "The last figures fell together"),
        ("end; end", {"rounds": 1}, "bo wins", "figures decides: 20 for ana and 30 for bo."),
        ("end; end", {"rounds": 1, "flags": 1}, "bo wins", "the flag points are tied"),
        (
            f"{TAKE}; move a1 18 9; end; end; move a1 18 1",
            {"flags": 1},
            "ana wins",
            "ana has brought",
        ),
        (
            f"{TAKE}; move a1 18 9; end; end; move a1 18 1; end; end",
            {"flags": 3, "rounds": 3},
            "ana wins",
            "the flag points decide: 1 for ana and 0 for bo.",
        ),
    ],
)
def test_every_ending_says_why(moves, options, headline, why):
    earlier, _, last = moves.rpartition("; ")
    table = refereed(RUNNER, earlier, **options)
    logged = told(table, last)
    assert table.ending["headline"] == headline
    assert why in table.ending["explanation"]
    assert logged.endswith(f"wins. {table.ending['explanation']}")


def test_a_resignation_is_not_explained_by_the_figures():
    match = new_match("deploy auto; ready; deploy auto; ready")
    match.resign("ana")
    assert "standing" not in match.log()[-1]["text"] + match.ending["explanation"]


def test_a_match_of_the_first_release_reads_without_coordinates_and_in_french():
    match = ludocore.open().load(FIRST_RELEASE)
    english = " ".join(entry["text"] for entry in match.log())
    assert not re.search(r"\(\d+(\.\d+)?, \d|degrees|\b(wall|cannon|flag)\d", english)
    with ludocore.language("fr"):
        french = " ".join([*(entry["text"] for entry in match.log()), match.text()])
    assert "déploie" in french
    assert not re.search(r"\b(the|moves|falls|with|Ranger|cannon \d|de le|à le)\b", french)


def test_french_has_articles_elisions_and_decimal_commas():
    table = refereed(FIELD, cannons=1, powers=True)
    with ludocore.language("fr"):
        assert_refused(table, "attack a2 wall1", r"^Le mur 1 est à \d+,\d+ Tix")
        assert told(table, "move a2 19.7 18").endswith("au contact du canon 1.")
        assert "Le mur 1 tombe" in told(table, "attack a1 b1 [wall1]")
        assert "d\u2019Obi-Wan" in label_of(
            real(["boba"], ["obi-wan kenobi", "trooper"], "attack a1 b1 [b1 1]"), "pass"
        )


def test_french_verbs_and_names_are_accepted():
    french = "déployer éclaireur 18 1; pret; déployer auto; prêt; déplacer Éclaireur 18 9; fin"
    english = "deploy ranger 18 1; ready; deploy auto; ready; move a1 18 9; end"
    assert start(french).view() == start(english).view()
    table = refereed("a1 ranger 18 16.3; a2 kite 4 4; b1 sentry 18 28; wall1 4 16", cannons=1)
    play(table, "tirer a1 canon 1 90 haut [none]; attaquer a2 mur 1 depuis 3 [wall1]")
    assert list(table.view()["attacked"]) == ["a1", "a2"]


def test_the_french_rules_have_an_example_that_plays_and_the_figures_of_the_edition():
    page = Attacktix.rules_file.with_name("rules.fr.md").read_text("utf-8")
    (script,) = re.findall(r"^```ludo\n(.*?)^```", page, re.M | re.S)
    view = ludocore.open().load(io.BytesIO(script.encode())).view()
    with ludocore.language("fr"):
        for key, figure in view["figures"].items():
            first = f"| {figure_name(view, key)} | `{key}` | {figure['cost']} | {figure['speed']} |"
            (row,) = (line for line in page.splitlines() if line.startswith(first))
            assert f"| {power_name(figure['power'])} {figure['power_roll']} |" in row


def test_moves_that_achieve_the_same_are_numbered():
    table = refereed("a1 ranger 18 10; b1 sentry 18 23; b2 sentry 20 24")
    assert [offer["label"] for offer in table.offers()][:2] == [
        "Move Ranger a1 to a clear shot at Sentry b1 (8 tix)",
        "Move Ranger a1 to a clear shot at Sentry b1, option 2 (8 tix)",
    ]
