"""Liar's Dice, as an example of hidden dice.

Usage:
    ludocore --game-file liars_dice.py play liars-dice
"""

from typing import Annotated

from ludocore.engine import (
    Dice,
    Event,
    Field,
    Game,
    Move,
    Options,
    Setup,
    Slot,
    State,
    Turn,
    View,
    require,
)


class DiceOptions(Options):
    numdice: Annotated[int, Field("How many dice each player has.", least=1, most=10)] = 1
    dice_sides: Annotated[int, Field("How many sides a die has.", least=2, most=20)] = 6


class Cups(State, kw_only=True):
    dice: Dice[int]
    dice_in_play: int
    wild_face: int
    bidder: str | None = None
    bid_quantity: int | None = None
    bid_face: int | None = None


class Raised(Event[Cups]):
    says = "{player} bids that at least {quantity} of the dice show a {face}."

    player: str
    quantity: int
    face: int

    def apply(self, cups: Cups) -> None:
        cups.bidder, cups.bid_quantity, cups.bid_face = self.player, self.quantity, self.face


class Bid(Move[Cups]):
    """Claim that at least this many of all the dice show this face."""

    notation = "bid {quantity} {face}"

    quantity: Annotated[int, Slot("quantity", lambda cups: range(1, cups.dice_in_play + 1))]
    face: Annotated[int, Slot("face", lambda cups: cups.dice.faces)]

    def check(self, cups: Cups, player: str) -> None:
        quantity, face = cups.bid_quantity or 0, cups.bid_face or 0
        require(
            (self.quantity, self.face) > (quantity, face),
            f"Bid a quantity above {quantity}, or the same quantity and a face above {face}.",
        )

    def play(self, turn: Turn[Cups]) -> None:
        turn.emit(Raised(turn.player, self.quantity, self.face))
        turn.pass_to()

    def label(self, cups: Cups, player: str) -> str:
        return f"Bid at least {self.quantity} showing a {self.face}"


class Liar(Move[Cups]):
    """Challenge the last bid, which ends the game."""

    notation = "liar"

    def check(self, cups: Cups, player: str) -> None:
        require(cups.bidder, "Nobody has bid yet.")

    def play(self, turn: Turn[Cups]) -> None:
        cups = turn.state
        assert cups.bidder
        assert cups.bid_quantity
        for player in cups.players:
            turn.reveal(cups.dice.of(player))
        counting = (cups.bid_face, cups.wild_face)
        found = sum(die in counting for player in cups.players for die in cups.dice[player])
        turn.finish([cups.bidder if found >= cups.bid_quantity else turn.player])

    def label(self, cups: Cups, player: str) -> str:
        return f"Call {cups.bidder} a liar"


class LiarsDice(Game[Cups]):
    """Bluff about the hidden dice, and catch your opponent in a lie.

    Each of the two players rolls a die under a cup, and looks only at their own.

    The players take turns to bid that at least some quantity of all the dice show some face. Each
    bid must name a greater quantity than the last, or the same quantity and a higher face. The
    highest face, a 6, is wild and counts as any face.

    Instead of bidding, a player may call the bidder a liar. The cups are then lifted. The bidder
    wins if the bid is true, and otherwise the caller wins.

    These are the rules of OpenSpiel's `liars_dice`.
    """

    id = "liars-dice"
    title = "Liar's Dice"
    player_counts = [2]
    options = DiceOptions
    state = Cups
    moves = [Bid, Liar]
    events = [Raised]

    def new_state(self, setup: Setup) -> Cups:
        options = setup.options
        assert isinstance(options, DiceOptions)
        in_play, sides = options.numdice * len(setup.players), options.dice_sides
        return Cups(players=setup.players, dice=Dice(sides), dice_in_play=in_play, wild_face=sides)

    def set_up(self, turn: Turn[Cups]) -> None:
        cups = turn.state
        for player in cups.players:
            turn.roll_dice(cups.dice.of(player), cups.dice_in_play // len(cups.players))

    def explain_ending(self, view: View) -> tuple[None, str]:
        quantity, face = view["bid_quantity"], view["bid_face"]
        found = sum(
            die in (face, view["wild_face"]) for cup in view["dice"].values() for die in cup
        )
        return None, (
            f"{view['bidder']} bid at least {quantity} showing a {face}, which was "
            f"{'true' if found >= quantity else 'false'}: with the wild dice, the count is {found}."
        )
