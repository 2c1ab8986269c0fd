"""A refusal calls each thing what the board calls it, in words that a player can type back."""

import re

import pytest

import ludocore


def refusal(game, moves, code="en", **settings):
    """Plays moves that are separated by "; ", and returns the error that the last one raises."""
    position = ludocore.start(game, ["ana", "bo"], seed=1, **settings)
    *before, last = moves.split("; ")
    for move in before:
        position.play(move)
    with ludocore.language(code), pytest.raises(ludocore.IllegalMove) as raised:
        position.play(last)
    return raised.value


@pytest.mark.parametrize(
    ("game", "move", "code", "words"),
    [
        ("totally-spies", "ask bo zz", "en", "Choose from Echo earring, Grapple comb, "),
        ("totally-spies", "ask bo zz yy", "en", "Smoke compact, ... or Rocket."),
        ("totally-spies", "ask bo zz yy", "fr", "Choisissez Boucle sonar, Peigne grappin, "),
        ("totally-spies", "ask bo gadjet3", "en", 'Did you mean "gadget3" (Smoke compact)?'),
        ("totally-spies", "ask bo smok compact", "en", 'Did you mean "Smoke compact"?'),
        ("tikal", "swap bo t9 t1", "en", "Choose from Jade mask, Painted vase, "),
        ("mib2", "attempt zz", "en", "Choose from Break up a brawl, "),
        ("mib2", "attempt yeest", "en", 'Did you mean "yeast" (Track runaway dough)?'),
        ("mib2", "goto 99", "en", "Choose from 0, 1, 2, ... or 39."),
        ("attacktix", "deploy zz 1 1", "fr", "Choisissez Bagarreur, Messager, "),
    ],
)
def test_an_unknown_word_is_answered_with_names(game, move, code, words):
    error = refusal(game, move, code)
    assert words in str(error)
    assert error.code == "unreadable_move"


def test_figures_that_share_a_name_are_listed_by_their_ids():
    moves = "deploy ranger 10 1; deploy ranger 12 1; move zz 1 1"
    assert str(refusal("attacktix", moves)) == 'No figure "zz". Choose from a1 or a2.'


def test_the_nearest_legal_move_has_a_name_that_can_be_typed_and_the_suggestion_has_the_id():
    position = ludocore.start("totally-spies", ["ana", "bo"], seed=1)
    position.play("choose 1")
    position.play("choose 2")
    opponent = "bo" if position.to_move == "ana" else "ana"
    with pytest.raises(ludocore.IllegalMove) as raised:
        position.play(f"ask {opponent} gadget1")
    advice = re.search('The nearest legal move is "(.*)"', str(raised.value))[1]
    assert advice == f"ask {opponent} Freeze spray"
    assert raised.value.suggestion == f"ask {opponent} gadget7"
    position.play(advice)


def test_a_missing_or_impossible_outcome_is_answered_with_names():
    def start(*outcomes):
        ludocore.start(
            "totally-spies", ["ana", "bo"], options={"chance": "manual"}, outcomes=outcomes
        )

    with pytest.raises(ludocore.OutcomeNeeded, match=r"gadget: Echo earring \(gadget1\), Grapple"):
        start()
    with pytest.raises(ludocore.LudocoreError, match='"Echo earring" here, only Grapple comb, '):
        start("gadget1", "echo", "earring")
