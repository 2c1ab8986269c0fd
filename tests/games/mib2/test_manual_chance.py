"""What a referee at a real table is asked, and shown."""

import pytest

import ludocore
from tests.games.mib2.positions import ALIEN, CLUE, FRENCH_EDITION, SPARE, game, start, walk


def needed(action, *arguments, **more):
    with pytest.raises(ludocore.OutcomeNeeded) as caught:
        action(*arguments, **more)
    return caught.value


@pytest.mark.parametrize(
    ("outcomes", "question"),
    [
        (SPARE[:1], "Which mission does ana draw?"),
        (SPARE[:2], "Which mission does bo draw?"),
        (SPARE[:4], "ana rolls to see who starts. What does the white die show?"),
        ([*SPARE[:4], 1, 2, 3], "bo rolls to see who starts. What does the coloured die show?"),
    ],
)
def test_each_question_of_the_set_up_says_whom_it_is_for(outcomes, question):
    assert needed(start, ["ana", "bo"], outcomes).question == question


@pytest.mark.parametrize(
    ("before", "move", "question"),
    [
        ("", "roll", "ana rolls to move. What does the white die show?"),
        ("", "roll [1]", "What does the coloured die show? It moves Serleena."),
        ("", "roll [1 6]", "Serleena attacks bo and cy. What does the die show?"),
        (f"roll [{ALIEN} 1]", "step white", "ana fights an alien. What does the die show?"),
        (walk(CLUE), "search luck", "ana searches for a clue. What does the die show?"),
        (walk(CLUE), "attempt safe", "ana attempts a mission. What does the die show?"),
    ],
)
def test_each_die_says_what_it_is_for(before, move, question):
    far = {"square": 26}
    table = game(before, players=3, ana={"missions": "safe"}, bo=far, cy=far)
    assert needed(table.play, move).question == question


def test_a_die_shows_its_pips_in_its_own_colour():
    white, coloured = (needed(game().play, move).faces for move in ("roll", "roll [1]"))
    assert [face.count("<circle") for face in white] == [1, 2, 3, 4, 5, 6]
    assert set(white).isdisjoint(coloured)


def test_a_card_has_its_name_and_its_face_says_what_it_does():
    given = {"edition": FRENCH_EDITION, "options": {"chance": "manual"}}
    asked = needed(ludocore.start, "mib2", ["ana", "bo"], **given)
    at = asked.choices.index("pause")
    assert asked.labels[at] == "Pause-café"
    assert ">Pause-café<" in asked.faces[at]
    assert ">stop on 8<" in asked.faces[at]

    asked = needed(game(walk(1), ana={"square": 39}).play, "draw equipment")
    assert asked.question == "Which equipment card does ana draw?"
    assert set(asked.labels) == {"Blaster", "Cricket", "Glasses", "key", "Neuralyzer"}
    assert "blocks a" in asked.faces[asked.choices.index("glasses")]
