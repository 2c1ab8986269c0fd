"""A table with one component of each kind, on which a test can do as it likes."""

from random import Random

import ludocore
from ludocore.engine import Deck, Dice, Hands, Pile, State
from ludocore.engine.position import referee_of
from tests.toys import toy

THREE = ["ana", "bo", "cy"]


class Table(State, kw_only=True):
    deck: Deck
    hands: Hands = Hands()
    passed: Hands = Hands()
    rows: Hands = Hands(ordered=True)
    racks: Hands = Hands(ordered=True, hidden_from_owner=True)
    fans: Hands = Hands(hidden_from_owner=True)
    discards: Pile = Pile(face_up=True)
    stack: Pile = Pile()
    kitty: Pile = Pile(ordered=False)
    columns: dict[str, list[Pile]] = {}
    dice: Dice[int] = Dice(6)
    coins: Dice[str] = Dice(["heads", "tails"])


def game(set_up, cards="abcdef", **parts):
    """A game for three whose set-up is `set_up(turn, table)`."""

    def new_state(_, setup):
        return Table(players=setup.players, deck=Deck(cards), columns={"left": [Pile(), Pile()]})

    methods = {"new_state": new_state, "set_up": lambda _, turn: set_up(turn, turn.state)}
    return toy(state=Table, players=3, **methods, **parts)


def start(set_up, cards="abcdef", outcomes="", seed=0):
    return ludocore.start(game(set_up, cards), THREE, outcomes=list(outcomes), seed=seed)


def guesses(position, viewer, count=60):
    """The states that a bot in the viewer's seat is given."""
    referee, random = referee_of(position), Random(0).random
    return [referee.imagine(viewer, random).state for _ in range(count)]


def hands_guessed(position, viewer, holder, field="hands", count=60):
    return {"".join(getattr(table, field)[holder]) for table in guesses(position, viewer, count)}
