"""Dealing, moving and revealing components, and what each viewer then sees and remembers."""

import pytest

import ludocore
from ludocore import BrokenGame, OutcomeNeeded
from ludocore.engine import Deck, Dice, Hands, Pile, State
from ludocore.engine.addresses import Address, components_in
from ludocore.engine.position import referee_of
from tests.engine.card_table import THREE, game, guesses, hands_guessed, start
from tests.toys import TWO, move, toy


def told(set_up, viewer, outcomes=""):
    match = ludocore.open().new(game(set_up), THREE, outcomes=list(outcomes))
    events = match.log(viewer)[0]["events"]
    return [event["text"] for event in events if event["type"].startswith("ludocore.")]


def deal_and_pass(turn, table):
    turn.deal_cards(table.deck, table.hands.of("ana"), 2)
    turn.deal_cards(table.deck, table.hands.of("bo"))
    turn.move_cards(table.hands.of("ana"), table.hands.of("bo"), "c")


def test_whoever_sees_the_source_or_the_target_reads_the_cards_in_the_log():
    assert told(deal_and_pass, "bo", "cad") == [
        "From the deck, 2 cards go to ana's hand.",
        "From the deck, d goes to bo's hand.",
        "From ana's hand, c goes to bo's hand.",
    ]
    assert told(deal_and_pass, "cy", "cad")[2] == "From ana's hand, 1 card goes to bo's hand."
    assert told(deal_and_pass, None, "cad") == told(deal_and_pass, "cy", "cad")


def test_a_player_remembers_a_card_that_they_passed_but_the_view_does_not_remind_them():
    position = start(deal_and_pass, outcomes="cad")
    assert position.view("ana")["hands"] == {"ana": ["a"], "bo": [None, None], "cy": []}
    assert hands_guessed(position, "ana", "bo") == {"bc", "cd", "ce", "cf"}
    assert len(hands_guessed(position, "cy", "bo", count=200)) == 15


def test_hands_that_are_hidden_from_their_owner_are_hidden_from_spectators_too():
    position = start(lambda turn, t: turn.deal_cards(t.deck, t.racks.of("ana"), 2), outcomes="ca")
    racks = [position.view(viewer)["racks"]["ana"] for viewer in ("ana", "bo", None)]
    assert racks == [[None, None], ["c", "a"], [None, None]]
    assert hands_guessed(position, "bo", "ana", "racks") == {"ca"}
    assert len(hands_guessed(position, "ana", "ana", "racks")) > 20


def test_an_ordered_pile_deals_from_its_top_without_chance():
    def set_up(turn, table):
        turn.deal_cards(table.deck, table.stack, 3)
        assert turn.deal_cards(table.stack, table.discards, 2) == ("b", "a")
        assert table.outcomes_so_far == {"card": 3}

    view = start(set_up, outcomes="cab").view()
    assert (view["stack"], view["discards"]) == ([None], ["b", "a"])


def test_chance_orders_a_whole_deck_that_is_moved_to_an_ordered_pile():
    position = start(lambda turn, t: turn.move_cards(t.deck, t.discards), outcomes="fbdace")
    assert position.view()["discards"] == list("fbdace")


def test_a_card_that_was_seen_is_followed_through_face_down_places():
    def set_up(turn, table):
        turn.deal_cards(table.deck, table.discards)
        turn.deal_cards(table.deck, table.stack)
        turn.move_cards(table.discards, table.stack)
        turn.deal_cards(table.stack, table.columns["left"][1])
        turn.move_cards(table.columns["left"][1], table.kitty)
        turn.move_cards(table.kitty, table.hands.of("bo"))

    assert hands_guessed(start(set_up, outcomes="ea"), "ana", "bo") == {"e"}
    assert told(set_up, None, "ea")[3] == "From the stack, 1 card goes to the columns left 1."


def test_cards_that_go_under_a_deck_come_last_and_are_remembered():
    def set_up(turn, table):
        turn.deal_cards(table.deck, table.hands.of("ana"))
        turn.move_cards(table.hands.of("ana"), table.deck, under=True)
        turn.deal_cards(table.deck, table.kitty, 5)
        turn.deal_cards(table.deck, table.hands.of("bo"))

    position = start(set_up, outcomes="d")
    assert hands_guessed(position, "ana", "bo") == {"d"}
    assert len(hands_guessed(position, "cy", "bo")) == 6


def test_a_revealed_card_stays_in_the_views_of_those_who_saw_it():
    def set_up(turn, table):
        turn.deal_cards(table.deck, table.rows.of("ana"), 3)
        turn.reveal(table.rows.of("ana"), at=1, to=["bo"])
        turn.reveal(table.rows.of("ana"), "b")

    position = start(set_up, outcomes="cab")
    assert position.view("bo")["rows"]["ana"] == [None, "a", "b"]
    assert position.view("cy")["rows"]["ana"] == position.view()["rows"]["ana"] == [None, None, "b"]
    assert hands_guessed(position, "bo", "ana", "rows") == {"cab", "dab", "eab", "fab"}
    assert told(set_up, "cy", "cab")[1:] == [
        "Something in ana's rows is shown in private.",
        "A look at ana's rows reveals b.",
    ]


def test_a_hand_that_was_revealed_is_closed_again_in_the_next_deal():
    def set_up(turn, table):
        turn.deal_cards(table.deck, table.hands.of("ana"))
        turn.reveal(table.hands.of("ana"))
        turn.move_cards(table.hands.of("ana"), table.deck)
        turn.deal_cards(table.deck, table.hands.of("ana"))

    position = start(set_up)
    assert position.view("bo")["hands"]["ana"] == [None]
    assert len(hands_guessed(position, "bo", "ana")) == 6


def test_dice_are_seen_by_their_owner_until_they_are_revealed_and_hidden_when_rolled_again():
    def set_up(turn, table):
        for player in THREE:
            turn.roll_dice(table.dice.of(player), 2)
        turn.reveal(table.dice.of("bo"))
        turn.reveal(table.dice.of("cy"))
        turn.roll_dice(table.dice.of("cy"))
        turn.set_dice(table.coins.of("bo"), "tails")

    position = start(set_up, outcomes="5211336")
    assert position.view("ana")["dice"] == {"ana": [5, 2], "bo": [1, 1], "cy": [None]}
    tables = guesses(position, "ana")
    assert {(t.dice["ana"], t.dice["bo"]) for t in tables} == {((5, 2), (1, 1))}
    assert {t.dice["cy"] for t in tables} == {(face,) for face in range(1, 7)}
    assert {t.coins["bo"] for t in tables} == {("heads",), ("tails",)}
    assert told(set_up, "ana", "5211336")[:2] == [
        "The values of ana's dice are 5 and 2.",
        "The values of bo's dice are secret.",
    ]


def test_only_the_player_who_peeked_knows_the_dice_and_who_peeked():
    def set_up(turn, table):
        turn.roll_dice(table.dice.of("ana"))
        turn.reveal(table.dice.of("ana"), to=["bo"])

    position = start(set_up, outcomes="4")
    assert [position.view(viewer)["dice"]["ana"] for viewer in ("bo", "cy")] == [[4], [None]]
    assert {table.dice.known("ana", "bo") for table in guesses(position, "bo")} == {(4,)}
    assert {table.dice.known("ana", "bo") for table in guesses(position, "cy")} == {()}


def test_manual_chance_asks_for_each_card_with_its_weight_and_its_audience():
    dealing = game(lambda turn, t: turn.deal_cards(t.deck, t.racks.of("bo"), 2), "aaab")
    with pytest.raises(OutcomeNeeded) as needed:
        ludocore.start(dealing, THREE, options={"chance": "manual"}, outcomes=["a"])
    assert (list(needed.value.choices), list(needed.value.weights)) == (["a", "b"], [2, 1])
    assert list(needed.value.seen_by) == ["ana", "cy"]


@pytest.mark.parametrize(("target", "reveals"), [("discards", True), ("kitty", False)])
def test_a_move_reveals_only_if_somebody_sees_a_card_for_the_first_time(target, reveals):
    def put(turn):
        turn.move_cards(turn.state.hands.of("ana"), getattr(turn.state, target))

    rules = game(lambda turn, t: turn.deal_cards(t.deck, t.hands.of("ana")), moves=[move(put)])
    (event,) = ludocore.start(rules, THREE).play("go")
    assert event.reveals is reveals


def test_a_games_own_event_can_change_piles_and_dice():
    pile, dice = Pile("ab"), Dice(4)
    pile.put("c", seen_by=["ana"])
    pile.take("a")
    assert (list(pile), pile.known("ana"), pile.known("bo")) == (["b", "c"], ("b", "c"), ("b",))
    dice.set("ana", 4, 1)
    dice.show("ana", to=["bo"])
    assert (dice.known("ana", "bo"), dice.known("ana", "cy")) == ((4, 1), ())


def test_each_state_gets_its_own_copy_of_a_default_component():
    class Plain(State):
        hands: Hands = Hands()
        piles: tuple[Pile, ...] = (Pile(),)

    class Filled(Plain):
        def __post_init__(self):
            self.piles[0].put("a")

    for _ in range(2):
        plain, filled = Plain(players=("ana",)), Filled(players=("ana",))
        plain.hands.give("ana", "b")
        assert (plain.hands["ana"], filled.hands["ana"]) == (("b",), ())
        assert (list(plain.piles[0]), list(filled.copy().piles[0])) == ([], ["a"])


def test_components_are_found_by_the_names_of_their_fields():
    state = referee_of(start(lambda *_: None)).state
    found = components_in(state)
    assert found["dice",] is state.dice
    assert found["columns", "left", 1] is state.columns["left"][1]


def test_a_card_that_is_shuffled_into_another_deck_does_not_give_a_later_draw_away():
    class Two(State):
        letters: Deck = Deck("ab")
        numbers: Deck = Deck("12")
        hands: Hands = Hands()

    def set_up(_, turn):
        turn.deal_cards(turn.state.letters, turn.state.numbers)
        turn.deal_cards(turn.state.numbers, turn.state.hands.of("ana"))

    for outcomes in ("aa", "a1"):
        position = ludocore.start(toy(state=Two, set_up=set_up), TWO, outcomes=list(outcomes))
        assert hands_guessed(position, "bo", "ana") == set("ab12")


def test_a_hand_without_an_owner_is_a_place_once_the_game_has_created_it():
    def set_up(turn, table):
        table.hands.give("widow")
        table.dice.set("bank")
        turn.deal_cards(table.deck, table.hands.of("widow"), 2)
        turn.roll_dice(table.dice.of("bank"))

    table = referee_of(start(set_up, outcomes="ca4")).state
    assert (table.hands["widow"], table.dice["bank"]) == (("a", "c"), (4,))


def test_numbers_cannot_be_dealt_as_cards_but_can_still_be_drawn_from_a_deck():
    with pytest.raises(BrokenGame, match="must be a string, but the deck holds a value of"):
        start(lambda turn, t: turn.deal_cards(t.deck, t.kitty), cards=[1, 2])
    drawn = []
    start(lambda turn, t: drawn.extend(turn.deal("card", t.deck, 2, seen_by=[])), cards=[1, 2])
    assert sorted(drawn) == [1, 2]


def test_a_player_remembers_the_hands_that_they_have_passed_on_in_a_draft():
    def set_up(turn, table):
        for player in THREE:
            turn.deal_cards(table.deck, table.hands.of(player), 3)
        for _ in range(2):
            for player in THREE:
                turn.move_cards(table.hands.of(player), table.discards, table.hands[player][0])
                turn.move_cards(table.hands.of(player), table.passed.of(player))
            for player in THREE:
                turn.move_cards(table.passed.of(player), table.hands.of(table.after(player)))

    position = start(set_up, "abcdefghijkl", outcomes="abcdefghi")
    assert [hands_guessed(position, "ana", holder) for holder in ("bo", "cy")] == [{"i"}, {"c"}]
    assert len(hands_guessed(position, None, "cy")) == 6


def test_the_log_tells_of_dice_and_of_hints_in_plain_sentences():
    def set_up(turn, table):
        turn.roll_dice(table.dice.of("ana"))
        turn.reveal(table.dice.of("ana"))
        turn.roll_dice(table.dice.of("ana"), 0)
        turn.deal_cards(table.deck, table.racks.of("bo"), 2)
        turn.hint(table.racks.of("bo"), "a", "1")
        turn.hint(table.racks.of("bo"), "f", "6")

    sentences = told(set_up, None, "1ab")
    assert sentences[1:3] == ["A look at ana's dice reveals 1.", "ana has no dice left."]
    assert sentences[4:] == [
        """In bo's racks, the hint "1" fits only card 1.""",
        """In bo's racks, the hint "6" fits no card.""",
    ]


@pytest.mark.parametrize(
    ("field", "holder", "phrase"),
    [
        ("won", "cy", "cy's won cards"),
        ("passing", "ana", "ana's passing cards"),
        ("played", None, "the played cards"),
        ("tricks_won", "cy", "cy's tricks won"),
        ("ring", None, "the ring"),
    ],
)
def test_a_field_whose_name_is_not_a_noun_gets_one_in_the_log(field, holder, phrase):
    assert str(Address((field,), holder)) == phrase


MISTAKES = {
    "deals 7 cards from the deck, where there are 6": lambda t, s: t.deal_cards(s.deck, s.kitty, 7),
    "deals -1 cards": lambda t, s: t.deal_cards(s.deck, s.kitty, -1),
    r"`hands.of\(player\)`, but .* type Hands": lambda t, s: t.deal_cards(s.deck, s.hands),
    r"`hands.of\(player\)`, but .* type tuple": lambda t, s: t.deal_cards(s.deck, s.hands["ana"]),
    r"Write `hands.of\(p\)`, not `hands\[p\]`": lambda t, s: t.reveal(s.hands["ana"]),
    r'`hands.of\("p"\)`, but the players are ana, bo and cy': lambda t, s: t.deal_cards(
        s.deck, s.hands.of("p")
    ),
    r'`dice.of\("Bo"\)`, but the players': lambda t, s: t.roll_dice(s.dice.of("Bo")),
    "Say whose dice": lambda t, s: t.reveal(s.dice),
    "source comes before the target.*not `state.to_move`": lambda t, s: t.move_cards(
        s.kitty, s.deck, "a"
    ),
    "This Pile is not part of `turn.state`": lambda t, s: t.deal_cards(s.deck, Pile()),
    "a card that is not in ana's hand": lambda t, s: t.move_cards(s.hands.of("ana"), s.kitty, "a"),
    "For a number of cards": lambda t, s: t.move_cards(s.deck, s.kitty, 2),
    "no card at index 0 in the stack": lambda t, s: t.move_cards(s.stack, s.kitty, at=0),
    "needs a place with `ordered=True`": lambda t, s: t.move_cards(s.kitty, s.stack, at=0),
    "under a `Deck` only": lambda t, s: t.move_cards(s.deck, s.kitty, under=True),
    "A `Deck` is shuffled": lambda t, s: t.reveal(s.deck),
    "revealed all at once": lambda t, s: t.reveal(s.dice.of("ana"), at=0),
    r"passing `dice.of\(player\)`": lambda t, s: t.roll_dice(s.dice),
    "rolls -1 of ana's dice": lambda t, s: t.roll_dice(s.dice.of("ana"), -1),
    "can show only heads or tails": lambda t, s: t.set_dice(s.coins.of("ana"), "edge"),
    "A hint points at cards": lambda t, s: t.hint(s.hands.of("ana"), "a", "first"),
    "A deduction must be true": lambda t, s: t.rule_out(
        s.kitty, t.deal_cards(s.deck, s.kitty), "such cards"
    ),
    "both `face_up` and": lambda t, s: Hands(face_up=True, hidden_from_owner=True),
    "at least one face": lambda t, s: Dice(0),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named_and_changes_nothing(message):
    def play(turn):
        turn.roll_dice(turn.state.dice.of("bo"))
        MISTAKES[message](turn, turn.state)

    position = ludocore.start(game(lambda *_: None, moves=[move(play)]), THREE)
    before = referee_of(position).state.copy()
    with pytest.raises(BrokenGame, match=message):
        position.play("go")
    assert referee_of(position).state == before
