"""Plays a random game of OpenSpiel's own and our example of it side by side."""

import random
from collections import Counter
from functools import cache
from pathlib import Path

import pyspiel
import pytest

import ludocore
from ludocore.engine.position import referee_of
from ludocore.loading.registry import find_game

FOLDER = Path(__file__).parents[2] / "examples" / "games"


@cache
def example(name):
    return type(find_game(FOLDER / f"{name}.py"))


class Translator:
    """Puts OpenSpiel's actions into our notation. By default only the case differs."""

    def __init__(self, players):
        self.players = players

    def outcome(self, text):
        return text.lower()

    def set_up(self, texts):
        """Returns the outcomes of our set-up, given OpenSpiel's first chance actions."""
        return [self.outcome(text) for text in texts]

    def move(self, text, seat, position):
        return text.lower()

    def to_act(self, seats, position):
        """Returns the seats that our game waits for, given those that OpenSpiel waits for."""
        return seats

    def outcomes(self, texts, position):
        """Returns the outcomes of a move, given the chance actions that followed OpenSpiel's."""
        return [self.outcome(text) for text in texts]

    def payoffs(self, returns):
        return returns

    def hands(self, cards, first=0):
        """Regroups cards that went round the table from seat `first`: seat 0's, then seat 1's..."""
        count = len(self.players)
        return [card for seat in range(count) for card in cards[(seat - first) % count :: count]]


class KuhnPoker(Translator):
    def outcome(self, text):
        return "3456789tjqk"[int(text.removeprefix("Deal:")) - len(self.players) - 1]


class LeducPoker(Translator):
    def outcome(self, text):
        return ["jh", "js", "qh", "qs", "kh", "ks"][int(text[-1])]


class LiarsDice(Translator):
    def outcome(self, text):
        return text.removeprefix("Roll ")

    def move(self, text, seat, position):
        return "liar" if text == "Liar" else f"bid {text.replace('-', ' ')}"


class Goofspiel(Translator):
    def outcome(self, text):
        return text.removeprefix("Deal ")

    def move(self, text, seat, position):
        return f"bid {text.split()[-1]}"

    def outcomes(self, texts, position):
        """A difference: only we record the last prize as an outcome, although it is certain."""
        deck = referee_of(position).state.deck
        return deck.next_cards() if len(deck) == 1 else super().outcomes(texts, position)

    def payoffs(self, returns):
        """A difference: OpenSpiel's winners share 1 and its losers share -1, and ours do not."""
        return [(share > 0) - (share < 0) for share in returns]


class Hearts(Translator):
    def set_up(self, texts):
        direction, *cards = super().set_up(texts)
        return [direction.replace("no pass", "none"), *self.hands(cards)]

    def move(self, text, seat, position):
        return f"{'pass' if self.passing(position) else 'play'} {text.lower()}"

    def to_act(self, seats, position):
        """A difference: OpenSpiel's players pass in seat order, and ours need not wait."""
        return list(range(seats[0], 4)) if self.passing(position) else seats

    def passing(self, position):
        return position.view()["phase"] == "passing"


class CrazyEights(Translator):
    def outcome(self, text):
        return text[:-3:-1].lower()

    def set_up(self, texts):
        """A difference: OpenSpiel turns up eights and puts them back, and we never turn one up."""
        dealer, count = int(texts[0].split()[2]), len(self.players)
        cards, dealt = super().set_up(texts[1:]), count * (7 if count == 2 else 5)
        assert all(card[0] == "8" for card in cards[dealt:-1])
        return [dealer + 1, *self.hands(cards[:dealt]), cards[-1]]

    def move(self, text, seat, position):
        if text.startswith("Nominate"):
            suits = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
            return f"nominate {suits[text[-1]]}"
        return f"play {self.outcome(text)}" if text.startswith("Play") else text.lower()


class Euchre(Translator):
    def outcome(self, text):
        return text[::-1].lower()

    def set_up(self, texts):
        dealer, (*cards, upcard) = "NESW".index(texts[0]), super().set_up(texts[1:])
        return [dealer + 1, *self.hands(cards, dealer), upcard]

    def move(self, text, seat, position):
        if len(text) > 2:
            words = {"Pass": "pass", "Alone": "go alone", "Partner": "go together"}
            return words.get(text, f"call {text.lower()}")
        verb = "discard" if position.view()["phase"] == "discarding" else "play"
        return f"{verb} {self.outcome(text)}"


class Hanabi(Translator):
    def outcome(self, text):
        return text[-3:-1].lower()

    def move(self, text, seat, position):
        verb, *rest = text.strip("()").lower().split()
        if verb != "reveal":
            return f"{verb} {int(rest[0]) + 1}"
        partner = self.players[(seat + int(rest[1])) % len(self.players)]
        colours = {"r": "red", "y": "yellow", "g": "green", "w": "white", "b": "blue"}
        return f"hint {partner} {colours.get(rest[-1], rest[-1])}"


TRANSLATORS = {
    "kuhn_poker": KuhnPoker,
    "leduc_poker": LeducPoker,
    "liars_dice": LiarsDice,
    "goofspiel": Goofspiel,
    "hearts": Hearts,
    "crazy_eights": CrazyEights,
    "euchre": Euchre,
    "hanabi": Hanabi,
}


def run_chance(state, chooser):
    """Plays chance until a player must act. Returns the outcomes, and the odds of the first."""
    texts, odds = [], {}
    while state.is_chance_node():
        actions, shares = zip(*state.chance_outcomes(), strict=True)
        odds = odds or dict(zip(map(state.action_to_string, actions), shares, strict=True))
        texts.append(state.action_to_string(action := chooser.choices(actions, shares)[0]))
        state.apply_action(action)
    return texts, odds


def our_odds(position, move, player):
    with pytest.raises(ludocore.OutcomeNeeded) as raised:
        position.play(move, player=player)
    choices, weights = raised.value.choices, raised.value.weights
    return {str(c): weight / sum(weights) for c, weight in zip(choices, weights, strict=True)}


def at_random(state, seat, chooser):
    return chooser.choice(state.legal_actions(seat))


def compare(name, seeds, choose=at_random, **parameters):
    """Asserts that the games agree at every ply. Returns how often each list of payoffs came up."""
    theirs, endings = pyspiel.load_game(name, parameters), Counter()
    players = [f"p{seat}" for seat in range(theirs.num_players())]
    options = {key: value for key, value in parameters.items() if key != "players"}
    options["chance"], words = "manual", TRANSLATORS[name](players)
    for seed in seeds:
        state, chooser = theirs.new_initial_state(), random.Random(seed)
        outcomes = words.set_up(run_chance(state, chooser)[0])
        position = ludocore.start(example(name), players, options=options, outcomes=outcomes)
        while not state.is_terminal():
            _compare_one_step(state, position, words, choose, chooser)
        assert position.over, (seed, str(state))
        payoffs = [position.payoffs[player] for player in players]
        assert payoffs == words.payoffs(state.returns()), (seed, str(state), payoffs)
        endings[tuple(payoffs)] += 1
    return endings


def _compare_one_step(state, position, words, choose, chooser):
    players, together = words.players, state.is_simultaneous_node()
    seats = list(range(len(players))) if together else [state.current_player()]
    assert position.to_act == [players[seat] for seat in words.to_act(seats, position)], str(state)
    actions, moves = [], {}
    for seat in seats:
        legal = {
            action: words.move(state.action_to_string(seat, action), seat, position)
            for action in state.legal_actions(seat)
        }
        ours = sorted(map(str, position.legal_moves(players[seat])))
        assert ours == sorted(legal.values()), (str(state), ours, legal)
        actions.append(choose(state, seat, chooser))
        moves[players[seat]] = legal[actions[-1]]
    state.apply_actions(actions) if together else state.apply_action(*actions)
    texts, odds = run_chance(state, chooser)
    *others, last = chooser.sample(list(moves), len(moves))
    for player in others:
        position.play(moves[player], player=player)
    if texts:
        expected = {words.outcome(text): share for text, share in odds.items()}
        assert our_odds(position, moves[last], last) == pytest.approx(expected)
    position.play(moves[last], player=last, outcomes=words.outcomes(texts, position))
