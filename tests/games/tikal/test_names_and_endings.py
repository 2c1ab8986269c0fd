"""What a player of Tikal reads: names, labels, captions, questions and endings."""

from xml.etree import ElementTree

import pytest

import ludocore
from tests.games.notation import assert_refused
from tests.games.tikal.positions import base_game, play
from tests.games.tikal.small_edition import digging, jungle, send, volcano

REAL = {
    "t1": {"name": "Tête de jaguar n° 2", "symbol": "<&"},
    "t3": {"name": "Porte-étendard", "symbol": "sun"},
    "t4": {"name": "Œil"},
}


def label(position, move):
    return next(offer["label"] for offer in position.offers() if offer["move"] == move)


def caption(position):
    return ElementTree.fromstring(position.svg()).find("{*}title").text


def part(svg, name):
    return ElementTree.fromstring(svg).find(f".//*[@data-part='{name}']")


def needed(action):
    with pytest.raises(ludocore.OutcomeNeeded) as error:
        action()
    return error.value


def test_a_swap_names_the_treasures_and_says_what_it_makes(ruins):
    position = ruins(digging("t1", "t2"), digging("t2", "t3"), "")
    assert label(position, "swap bo t1 t3") == "Swap your Jade mask for bo's Flint knife (3 AP)"
    assert label(position, "swap bo t1 t2").endswith("Painted vase, to make a pair (3 AP)")
    position.play("swap bo jade mask PAINTED VASE")
    assert position.view()["treasures"]["ana"] == ["t2", "t2"]


def test_a_step_says_when_it_wins_a_temple(ruins):
    position = ruins(send("c2", "member"), "enter member b2; enter leader b2; enter member b2")
    assert label(position, "move member b2 c2") == "Move a member from b2 to c2 (1 AP)"
    assert "and control its temple" in label(position, "move leader b2 c2")
    assert "and control its temple" in label(position, "move member b2 c3")
    assert "control" not in label(position, "move member b2 b3")
    assert "control" not in label(play(position, "move leader b2 c2"), "move member b2 c2")


def test_an_edition_replaces_the_names_and_the_symbols_of_treasures(ruins):
    position = ruins(digging("t1", "t2"), digging("t3", "t4"), "", treasure_faces=REAL)
    assert position.view()["treasure_faces"] == REAL | {
        "t2": {"name": "Painted vase", "symbol": "vase"},
        "t4": {"name": "Œil", "symbol": "Œi"},
    }
    assert part(position.svg(), "treasure:ana:t1").find("{*}text").text == "<&"
    assert_refused(position, "swap bo t3 t4", "You have no Porte-étendard to give")
    position.play("swap bo tete de jaguar n° 2 porte-etendard")
    assert position.view()["treasures"] == {"ana": ["t2", "t3"], "bo": ["t1", "t4"]}


def test_a_treasure_without_a_face_is_called_by_its_id(ruins):
    treasures = dict.fromkeys(["émeraude", "b", "c", "d"], 3)
    assert "émeraude (émeraude) x2" in ruins(digging(*["émeraude"] * 2), treasures=treasures).text()


def test_each_stand_in_treasure_has_a_name_and_a_drawing_of_its_own():
    options = {"chance": "manual"}
    position = ludocore.start("tikal", ["ana", "bo"], options=options, outcomes=["A5"])
    play(position, "place c5 5; enter member a5; move member a5 b4; move member b4 c5")
    asked = needed(lambda: position.play("dig c5"))
    assert asked.question == "Which treasure does ana dig up on c5?"
    drawings = {ElementTree.fromstring(face).find(".//{*}path").get("d") for face in asked.faces}
    assert (asked.labels[0], len(set(asked.labels)), len(drawings)) == ("Jade mask", 8, 8)


def test_a_referee_is_shown_the_face_of_each_hex():
    asked = needed(lambda: ludocore.start("tikal", ["ana", "bo"], options={"chance": "manual"}))
    assert asked.question == "Which A hex does ana draw?"
    assert asked.labels[2:5] == [
        "a temple worth 2, with stones 2-0-0-1-0-0 clockwise",
        "a temple worth 2, with stones 2-0-1-0-0-0 clockwise",
        "a hex with 4 treasures, with stones 2-0-0-0-1-0 clockwise",
    ]

    def paths(element):
        return [path.attrib for path in element.findall(".//{*}path")]

    for id, face in zip(asked.choices, asked.faces, strict=True):
        assert paths(ElementTree.fromstring(face)) == paths(part(base_game(id).svg(), "hex"))


def test_the_captions_follow_a_volcano_and_the_final_scoring(edition):
    position = ludocore.start("tikal", ["ana", "bo"], edition=edition(hexes=[volcano("A1")]))
    assert caption(position).startswith("A volcano was drawn: 10 action points (AP) left")
    assert caption(play(position, "end; end")) == (
        "Everybody has scored. The volcano must now be laid next to any hex."
    )
    assert label(position, "place b4 0") == "Lay the volcano on b4"
    assert caption(play(position, "place b4 0; end")).startswith("The final scoring: 10 action")
    assert "Final scoring; still to score: bo and ana." in position.text()
    assert caption(play(position, "end; end")).startswith("The final scoring is over")


def test_a_match_that_was_cut_short_does_not_speak_of_a_winning_score():
    match = ludocore.open().new("tikal", ["ana", "bo"])
    match.resign("ana")
    assert caption(match) == "The match ended before the final scoring was over."


def test_the_ending_gives_the_winning_score(ruins):
    assert play(ruins(send("c3", "member"), last=True), "end; end; end").ending == {
        "headline": "ana wins",
        "explanation": "After the final scoring, ana has the best score, with 5 points.",
    }


def test_the_ending_explains_a_tie(ruins):
    position = ruins(send("b1", "member"), f"{send('a2', 'member')}; dig a2", last=True)
    assert play(position, "end; end; end").ending == {
        "headline": "ana and bo share the win",
        "explanation": "After the final scoring, ana and bo are tied with 1 point. "
        "Tikal has no tie-break, so they share the win.",
    }


def test_the_ending_explains_why_the_score_of_a_resigned_player_does_not_win(edition):
    match = ludocore.open().new("tikal", ["ana", "bo", "cy"], edition=edition(hexes=[jungle("A1")]))
    play(match, f"place b4 0; {send('c3', 'member')}; end; {send('b1', 'member')}; end")
    match.resign("ana")
    match.play("end")
    assert match.ending["explanation"] == (
        "After the final scoring, bo has the best score, with 1 point. "
        "The score of ana does not count, because that player left the match."
    )


def test_a_phone_shows_the_reserve_of_the_player_to_move_first():
    svg = base_game("A3", "place a3 3; end").svg()
    assert svg.index('data-part="member:bo"') < svg.index('data-part="member:ana"')


def test_each_of_eight_tokens_on_one_hex_can_be_touched_apart(ruins):
    turns, players = ["enter member b2; enter leader b2"] * 4, ["ana", "bo", "cy", "di"]
    tokens = part(ruins(*turns, players=players).svg(), "b2").findall("{*}g[@data-part]")
    area = sum(
        float(touch.get("width")) * float(touch.get("height"))
        for touch in (token.find("{*}rect") for token in tokens)
    )
    alone = part(ruins("enter member b2").svg(), "member:ana:b2").find("{*}rect")
    assert len({token.get("transform") for token in tokens}) == 8
    assert area == pytest.approx(float(alone.get("width")) * float(alone.get("height")))


def test_french_has_its_own_verbs_names_and_elisions():
    match = ludocore.open().new("tikal", ["Ana", "Bo"], outcomes=["A5"])
    english = match.svg()
    with ludocore.language("fr"):
        for move in ("poser c5 5", "mettre chef a5", "déplacer chef a5 b4", "deplacer chef b4 c5"):
            match.play(move)
        match.play("déterrer c5 [t1]")
        assert match.log()[-1]["move"] == "dig c5"
        assert (
            match.log()[-1]["text"]
            == "Ana déterre un trésor en c5 pour 3 PA\u00a0: Masque de jade."
        )
        assert "Le chef d\u2019Ana en c5" in match.svg()
        assert "Réserve de Bo" in match.at(0).svg()
        assert_refused(match, "déterrer c5", "il vous faut un autre pion en c5")
    assert match.at(0).svg() == english
