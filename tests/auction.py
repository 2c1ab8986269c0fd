"""A toy game of rounds: everybody bids in secret, and then everybody discards openly."""

from typing import Literal

from ludocore.engine import Event, Game, Move, State, during


class Floor(State):
    phase: str = "bidding"
    lots: int = 0
    spent: dict[str, int] = {}


class Paid(Event):
    says = "{player} pays."

    player: str
    coins: int

    def apply(self, floor):
        floor.spent[self.player] = floor.spent.get(self.player, 0) + self.coins


class Sold(Event):
    def apply(self, floor):
        floor.lots += 1


@during("bidding")
class Bid(Move):
    notation = "bid {coins}"

    coins: Literal["one", "two", "three"]

    def play(self, turn):
        turn.emit(Paid(turn.player, ["one", "two", "three"].index(self.coins) + 1))


@during("tidying")
class Tidy(Move):
    notation = "tidy {amount}"

    amount: Literal["some", "all"]

    def play(self, turn):
        if self.amount == "some":
            turn.again()


class Auction(Game):
    id = "auction"
    player_counts = (2, 3)
    state = Floor
    moves = (Bid, Tidy)
    events = (Paid, Sold)

    def scores(self, floor):
        return {player: floor.spent.get(player, 0) for player in floor.players}

    def set_up(self, turn):
        turn.pass_to_all(sealed=True)

    def after_round(self, turn):
        if turn.state.phase == "bidding":
            turn.emit(Sold())
            turn.enter("tidying")
            turn.pass_to_all()
        elif turn.state.lots == 2:
            turn.finish()
        else:
            turn.enter("bidding")
            turn.pass_to_all(sealed=True)
