"""Information states, and the weights of outcomes: what a solver needs of a position."""

import itertools
import json
import pickle
import random
from collections import defaultdict

import pytest

import ludocore
from ludocore.engine import NOBODY, Event, Options, Secret, State
from ludocore.engine.position import referee_of
from tests.duel import DEAL, Duel
from tests.engine.test_rounds import THREE, Open, Sealed
from tests.toys import TWO, move, toy

VIEWERS = [*TWO, None]


def after(game, moves="", players=TWO, **settings):
    """Plays moves such as "bid 1; bo: wave", and returns the position."""
    position = ludocore.start(game, players, **settings)
    for line in filter(None, moves.split("; ")):
        player, _, text = line.rpartition(": ")
        position.play(text, player=player or None)
    return position


def duel(moves="", outcomes=DEAL, **settings):
    return after(Duel, moves, outcomes=outcomes, **settings)


def states(position):
    return [position.information_state(viewer) for viewer in [*position.players, None]]


def who_can_tell(one, other):
    viewers = [*one.players, None]
    return [v for v in viewers if one.information_state(v) != other.information_state(v)]


def test_an_information_state_reads_as_the_players_own_record():
    assert duel("bury c1 [c5]").information_state("bo").splitlines() == [
        "seen by bo",
        "duel players=[ana bo]",
        "set-up",
        "  drawn(purpose=card value=?)",
        "  took(player=ana card=?)",
        "  drawn(purpose=card value=c2)",
        "  took(player=bo card=c2)",
        "  drawn(purpose=card value=?)",
        "  took(player=ana card=?)",
        "  drawn(purpose=card value=c4)",
        "  took(player=bo card=c4)",
        "  view: deck=5 hands={ana=[null null] bo=[c2 c4]} scores={ana=0 bo=0} shouted=[]",
        "  status: scores={ana=0 bo=0} to_act=[ana]",
        "ana: bury ?",
        "  buried(player=ana card=?)",
        "  drawn(purpose=card value=?)",
        "  took(player=ana card=?)",
        "  turn_passed(player=bo)",
        "  status: to_act=[bo]",
    ]


def test_only_the_holder_can_tell_two_deals_apart():
    assert who_can_tell(duel(), duel(outcomes=["c1", "c5", "c9", "c4"])) == ["bo"]


def test_a_masked_move_and_a_wholly_hidden_event_tell_only_the_mover():
    assert who_can_tell(duel("bury c1 [c5]"), duel("bury c9 [c5]")) == ["ana"]


def test_moves_without_events_are_told_apart():
    game = toy([move(lambda turn: None, "wink"), move(lambda turn: None, "nod")])
    lines = ["", "wink", "nod", "wink; nod", "nod; wink"]
    assert len({after(game, line).information_state("bo") for line in lines}) == len(lines)


class Lamp(State):
    shows: Secret[object] = None


class Lit(Event):
    says = "The lamp is lit."
    shows: int | str | None

    def apply(self, lamp):
        lamp.shows = self.shows


def lamp(shows, seen_by=NOBODY, **methods):
    return toy(
        [move(lambda turn: turn.emit(Lit(None), seen_by=NOBODY), "dim")],
        [Lit],
        Lamp,
        set_up=lambda _, turn: turn.emit(Lit(shows), seen_by=seen_by),
        **methods,
    )


def test_a_player_remembers_what_only_their_view_showed():
    def view(_, lamp, viewer):
        return {"lamp": lamp.shows} if viewer == "bo" else {}

    one, other = (after(lamp(shows, view=view), "dim") for shows in (1, 2))
    assert one.view("bo") == other.view("bo")
    assert who_can_tell(one, other) == ["bo"]


def test_everybody_remembers_the_scores():
    def scores(_, lamp):
        return {"ana": lamp.shows or 0, "bo": 0}

    one, other = (after(lamp(shows, scores=scores), "dim") for shows in (1, 2))
    assert who_can_tell(one, other) == VIEWERS


def test_fields_that_a_sentence_leaves_out_count_and_similar_values_differ():
    values = [1, "1", None, "null", "?", "", "a b", '"1"', "1e5", "x)\n  lit(shows=y"]
    found = {after(lamp(shows, ["ana"])).information_state("ana") for shows in values}
    assert len(found) == len(values)


def test_options_count_but_the_source_of_chance_does_not():
    class Rules(Options):
        goal: int = 1

    game = toy(options=Rules, set_up=lambda _, turn: turn.roll(1))
    manual = after(game, options={"chance": "manual"}, outcomes=[1])
    assert who_can_tell(after(game), manual) == []
    assert who_can_tell(after(game), after(game, options={"goal": 2})) == VIEWERS


def test_two_positions_are_equal_exactly_when_the_logs_and_all_the_views_are():
    library, chooser = ludocore.open(), random.Random(1)
    by_record, by_state = defaultdict(set), defaultdict(set)
    for seed in range(60):
        match = library.new(Duel, TWO, seed=seed, outcomes=["c1", "c2", "c9"])
        views = {viewer: [match.view(viewer)] for viewer in VIEWERS}
        while not match.over and match.ply < 3:
            match.play(chooser.choice(match.legal_moves()))
            for viewer in VIEWERS:
                views[viewer].append(match.view(viewer))
                if match.over:  # The log of a finished match has no secrets.
                    continue
                log = [
                    [entry.get("player"), entry.get("move"), entry["events"]]
                    for entry in match.log(viewer)
                ]
                record = json.dumps([viewer, log, views[viewer]])
                state = match.at(match.ply).information_state(viewer)
                by_record[record].add(state)
                by_state[state].add(record)
    assert {len(found) for found in [*by_record.values(), *by_state.values()]} == {1}
    assert 100 < len(by_state) < 450  # Of about 500, so that many coincide and many differ.


def test_asking_along_the_way_gives_the_same_as_asking_at_the_end():
    asked, silent, chooser = *(after("totally-spies", seed=3) for _ in "ab"), random.Random(3)
    for _ in range(40):
        chosen = chooser.choice(asked.legal_moves())
        asked.information_state(chooser.choice(VIEWERS))
        with pytest.raises(ludocore.IllegalMove):
            asked.copy().play(chosen, outcomes=["no such card"])
        asked = asked.copy()
        asked.play(chosen)
        silent.play(chosen)
    assert states(asked) == states(silent)


def test_copies_go_their_own_ways_and_a_refused_move_leaves_no_trace():
    position = duel("shout")
    before, copy = states(position), position.copy()
    copy.play("show c1 [3]")
    with pytest.raises(ludocore.IllegalMove):
        position.play("show c1 [7]")
    assert states(position) == before
    assert states(copy) == states(duel("shout; show c1 [3]"))


def test_a_stored_match_gives_the_same_after_undo_redo_and_reopening(tmp_path):
    moves = ["bury c9 [c5]", "bury c2 [c6]", "show c1 [3]"]
    with ludocore.open(tmp_path / "games.db") as library:
        match = library.new(Duel, TWO, outcomes=DEAL)
        match.play("show c9 [6]")
        match.undo()
        for line in moves:
            match.play(line)
        match.undo(2)
        match.redo(2)
        found = [states(match.at(ply)) for ply in range(4)]
    with ludocore.open(tmp_path / "games.db", games=[Duel]) as library:
        reopened = library.get(match.id)
        assert [states(reopened.at(ply)) for ply in range(4)] == found
        assert states(reopened.fork().at(3)) == found[3]
    assert found == [states(duel("; ".join(moves[:ply]))) for ply in range(4)]


def test_a_pickled_position_remembers_and_can_still_refuse_a_move():
    position = duel("bury c9 [c5]; shout")
    sent = pickle.loads(pickle.dumps(position))
    with pytest.raises(ludocore.IllegalMove):
        sent.play("show c2 [7]")
    assert (states(sent), sent.view("ana")) == (states(position), position.view("ana"))


@pytest.mark.parametrize("travel", [lambda p: p, lambda p: pickle.loads(pickle.dumps(p))])
def test_an_imagined_position_has_the_viewers_real_state_and_goes_on_from_it(travel):
    position = duel("bury c9 [c5]")
    guess = travel(position.imagine("bo", seed=1).imagine("bo", seed=2))
    assert who_can_tell(position, guess) == ["ana"]
    for each in (position, guess):
        each.play("show c2 [4]")
    assert who_can_tell(position, guess) == ["ana"]


def test_an_imagined_position_tells_nothing_of_what_the_others_really_saw():
    one, other = duel("bury c9 [c5]"), duel("bury c3 [c7]", ["c3", "c2", "c8", "c4"])
    guesses = [position.imagine("bo", seed=1) for position in (one, other)]
    assert who_can_tell(*guesses) == []
    assert who_can_tell(*(guess.imagine("ana", seed=1) for guess in guesses)) == []
    hands = {str(one.imagine("bo", seed=n).view("ana")["hands"]) for n in range(9)}
    assert len({one.imagine("bo", seed=n).information_state("ana") for n in range(9)}) == len(hands)


def test_a_position_can_be_imagined_from_an_imagined_one_any_number_of_times():
    position = guess = duel("shout")
    for seed in range(1500):
        guess = guess.imagine("ana", seed=seed)
    assert who_can_tell(position, pickle.loads(pickle.dumps(guess))) == ["bo"]


def test_a_game_that_never_asks_never_makes_a_view():
    def view(*_):
        raise AssertionError

    position = after(lamp(1, view=view, imagine=lambda *_: None), "dim; dim")
    guess = position.copy().imagine("ana")
    guess.play("dim")
    referee_of(guess).forget()
    assert (position.ply, guess.ply) == (2, 3)
    assert referee_of(guess).__reduce__()
    assert referee_of(position).__reduce__()


@pytest.mark.parametrize("count", [2, 3])
def test_the_order_in_which_sealed_moves_arrive_changes_nothing(count):
    bids = ["ana: bid 3", "bo: hide 7", "cy: bid 1"][:count]
    first, *rest = (
        states(after(Sealed, "; ".join(order), THREE, seed=1))
        for order in itertools.permutations(bids)
    )
    assert all(other == first for other in rest)


def test_a_sealed_move_is_known_only_to_its_player_until_the_round_ends():
    def rounds(rest):
        return [after(Sealed, f"bo: bid {coins}{rest}", THREE, seed=1) for coins in (1, 2)]

    assert who_can_tell(*rounds("; cy: bid 1")) == ["bo"]
    assert who_can_tell(*rounds("; cy: bid 1; ana: bid 1")) == [*THREE, None]
    waiting = [after(Sealed, f"{player}: bid 1", THREE) for player in ("bo", "cy")]
    assert who_can_tell(*waiting) == ["bo", "cy"]


def test_a_sealed_round_goes_on_in_an_imagined_position():
    position = after(Sealed, "cy: bid 1", THREE)
    guess = position.imagine("bo", seed=1)
    for each in (position, guess):
        each.play("bid 2", player="bo")
    assert who_can_tell(position, guess) == ["ana", "cy"]


def test_everybody_sees_the_order_of_an_open_round():
    orders = ["bo: bid 1 [1]; cy: bid 1 [1]", "cy: bid 1 [1]; bo: bid 1 [1]"]
    assert who_can_tell(*(after(Open, order, THREE) for order in orders)) == [*THREE, None]


def test_everybody_remembers_a_resignation():
    position, other = after(Open, "", THREE), after(Open, "", THREE)
    referee_of(position).resign("ana")
    assert who_can_tell(position, other) == [*THREE, None]


def test_a_stranger_has_no_information_state():
    with pytest.raises(ludocore.NotFound, match="zed"):
        duel().information_state("zed")


@pytest.mark.parametrize("method", ["draw", "shuffle"])
def test_the_weight_of_a_card_is_its_number_of_copies(method):
    game = toy(set_up=lambda _, turn: getattr(turn, method)("card", "abacab", seen_by=NOBODY))
    with pytest.raises(ludocore.OutcomeNeeded) as needed:
        after(game, options={"chance": "manual"})
    assert (needed.value.choices, needed.value.weights) == (["a", "b", "c"], [3, 2, 1])


def test_an_experiment_has_no_weights():
    assert ludocore.OutcomeNeeded("", "pin", ["none", "p1"], several=True).weights == []
