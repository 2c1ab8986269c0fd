"""A toy game with one of everything: a deck, hands, a die, a secret move and a move out of turn."""

from typing import Annotated

from ludocore.engine import (
    Deck,
    Event,
    Game,
    Hands,
    Move,
    Secret,
    Slot,
    State,
    require,
)

CARDS = tuple(f"c{number}" for number in range(1, 10))
Card = Annotated[str, Slot("card", CARDS)]


class Table(State, kw_only=True):
    deck: Deck
    hands: Hands
    scores: dict[str, int]
    shouted: list[str] = []
    last_buried: Secret[str | None] = None


class Took(Event):
    says = "{player} takes {card}."
    hints = "{player} takes a card."

    player: str
    card: Secret[str]

    def apply(self, table):
        table.deck.remove(self.card)
        table.hands.give(self.player, self.card)


class Buried(Event):
    says = "{player} buries {card}."

    player: str
    card: Secret[str]

    def apply(self, table):
        table.hands.take(self.player, self.card)
        table.deck.put_under(self.card, seen_by=[self.player])
        table.last_buried = self.card


class Shown(Event):
    reveals = True

    player: str
    card: str
    points: int

    def apply(self, table):
        table.hands.take(self.player, self.card)
        table.scores[self.player] += self.points


class Shouted(Event):
    says = "{player} shouts."

    player: str

    def apply(self, table):
        table.shouted.append(self.player)


class Sighed(Event):
    says = "{player} sighs."

    player: str


def take_a_card(turn, player):
    card = turn.draw("card", turn.state.deck, seen_by=[player])
    turn.emit(Took(player, card), seen_by=[player])


class Bury(Move):
    """Put a card under the deck and take another."""

    notation = "bury {card}"

    card: Secret[Card]

    def check(self, table, player):
        require(self.card in table.hands[player], f"You do not hold {self.card}.")

    def play(self, turn):
        turn.emit(Buried(turn.player, self.card), seen_by=[turn.player])
        if self.card == "c9":
            turn.emit(Sighed(turn.player), seen_by=[turn.player])
        take_a_card(turn, turn.player)
        turn.pass_to()


class Show(Move):
    """Score a card, plus a die."""

    notation = "show {card}"

    card: Card

    def check(self, table, player):
        require(self.card in table.hands[player], f"You do not hold {self.card}.")

    def play(self, turn):
        table = turn.state
        turn.emit(Shown(turn.player, self.card, int(self.card[1]) + turn.roll()))
        if table.hands[turn.player]:
            turn.pass_to()
        else:
            turn.finish([max(table.scores, key=table.scores.get)], table.scores)


class Shout(Move):
    """Once a game, at any time."""

    notation = "shout"
    anytime = True

    def check(self, table, player):
        require(player not in table.shouted, "You have shouted already.")

    def play(self, turn):
        turn.emit(Shouted(turn.player))


class Duel(Game):
    """Show your cards; the most points win."""

    id = "duel"
    player_counts = (2, 3)
    state = Table
    moves = (Bury, Show, Shout)
    events = (Took, Buried, Shown, Shouted, Sighed)

    def new_state(self, setup):
        scores = dict.fromkeys(setup.players, 0)
        return self.state(players=setup.players, deck=Deck(CARDS), hands=Hands(), scores=scores)

    def scores(self, table):
        return table.scores

    def imagine(self, table, guess):
        table.last_buried = None
        guess.redeal(table)

    def set_up(self, turn):
        for player in turn.state.players * 2:
            take_a_card(turn, player)


DEAL = ["c1", "c2", "c9", "c4"]
"""With these outcomes the first player holds c1 and c9, the second c2 and c4."""
