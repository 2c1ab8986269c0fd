"""Goofspiel, as an example of sealed moves that are revealed together."""

from typing import Annotated

from ludocore.engine import (
    Deck,
    Event,
    Field,
    Game,
    Hands,
    Move,
    Options,
    Pile,
    Setup,
    Slot,
    State,
    Turn,
    highest,
    require,
)

CARDS = [str(value) for value in range(1, 14)]

Card = Annotated[str, Slot("card", CARDS)]


class GoofspielOptions(Options):
    num_cards: Annotated[int, Field("How many cards each player has.", least=2, most=13)] = 13


class Table(State, kw_only=True):
    deck: Deck
    prize: Pile = Pile(face_up=True)
    hands: Hands = Hands(face_up=True, ordered=True)
    last_bids: dict[str, Card] = {}
    winnings: Hands = Hands(face_up=True, ordered=True)
    discards: Pile = Pile(face_up=True)


class Offered(Event[Table]):
    says = "{player} bids {card}."

    player: str
    card: str

    def apply(self, table: Table) -> None:
        table.hands.take(self.player, self.card)
        table.last_bids[self.player] = self.card


def award_the_prize(turn: Turn[Table]) -> None:
    table = turn.state
    best = highest({player: int(card) for player, card in table.last_bids.items()})
    turn.move_cards(table.prize, table.winnings.of(best[0]) if len(best) == 1 else table.discards)


class Bid(Move[Table]):
    """Offer one of your cards for the prize."""

    notation = "bid {card}"

    card: Card

    def check(self, table: Table, player: str) -> None:
        require(self.card in table.hands[player], f"You do not hold the {self.card}.")

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(Offered(turn.player, self.card))

    def label(self, table: Table, player: str) -> str:
        return f"Bid {self.card}"


class Goofspiel(Game[Table]):
    """Outbid the others for prizes, with cards that you all choose in secret.

    Each player holds the cards from 1 to 13. A deck of prizes has the same values.

    In each round one prize is turned up, and all the players bid a card at the same time. The
    highest card wins the prize. If the highest cards are equal, the prize is discarded. The last
    round leaves no choice, so it is played automatically. The highest total of prizes wins.

    These are the rules of OpenSpiel's `goofspiel`. With more than two players, OpenSpiel divides
    the payoffs among the winners and among the losers. Here a win is always 1 and a loss -1.
    """

    id = "goofspiel"
    player_counts = [2, 3, 4]
    options = GoofspielOptions
    state = Table
    moves = [Bid]
    events = [Offered]

    def new_state(self, setup: Setup) -> Table:
        assert isinstance(setup.options, GoofspielOptions)
        cards = CARDS[: setup.options.num_cards]
        table = Table(players=setup.players, deck=Deck(cards))
        for player in setup.players:
            table.hands.give(player, *cards)
        return table

    def set_up(self, turn: Turn[Table]) -> None:
        turn.deal_cards(turn.state.deck, turn.state.prize, purpose="prize")
        turn.pass_to_all(sealed=True)

    def after_round(self, turn: Turn[Table]) -> None:
        table = turn.state
        award_the_prize(turn)
        turn.deal_cards(table.deck, table.prize, purpose="prize")
        if table.deck:
            return turn.pass_to_all(sealed=True)
        for player in table.players:
            turn.emit(Offered(player, table.hands[player][0]))
        award_the_prize(turn)
        return turn.finish()

    def scores(self, table: Table) -> dict[str, int]:
        return {player: sum(map(int, table.winnings[player])) for player in table.players}
