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
    require,
)


class DiceOptions(Options):
    numdice: Annotated[int, Field("How many dice each player has.", least=1, most=10)] = 1
    dice_sides: Annotated[int, Field("How many sides a die has.", least=2, most=20)] = 6


class Cups(State, kw_only=True):
    dice: Dice[int]
    dice_in_play: int
    bid: tuple[int, int] | None = None


class Raised(Event[Cups]):
    says = "{player} bids that at least {quantity} of the dice show a {face}."

    player: str
    quantity: int
    face: int

    def apply(self, cups: Cups) -> None:
        cups.bid = (self.quantity, self.face)


class Bid(Move[Cups]):
    """Claim that at least this many of all the dice show this face."""

    notation = "bid {quantity} {face}"

    quantity: Annotated[int, Slot("quantity", lambda cups: range(1, cups.dice_in_play + 1))]
    face: Annotated[int, Slot("face", lambda cups: cups.dice.faces)]

    def check(self, cups: Cups, player: str) -> None:
        quantity, face = cups.bid or (0, 0)
        require(
            (self.quantity, self.face) > (quantity, face),
            f"Bid a quantity above {quantity}, or the same quantity and a face above {face}.",
        )

    def play(self, turn: Turn[Cups]) -> None:
        turn.emit(Raised(turn.player, self.quantity, self.face))
        turn.pass_to()


class Liar(Move[Cups]):
    """Challenge the last bid, which ends the game."""

    notation = "liar"

    def check(self, cups: Cups, player: str) -> None:
        require(cups.bid, "Nobody has bid yet.")

    def play(self, turn: Turn[Cups]) -> None:
        cups = turn.state
        assert cups.bid
        quantity, face = cups.bid
        for player in cups.players:
            turn.reveal(cups.dice.of(player))
        wild = max(cups.dice.faces)
        found = sum(die in (face, wild) for player in cups.players for die in cups.dice[player])
        bidder = cups.after(turn.player)
        turn.finish([bidder if found >= quantity else turn.player])


class LiarsDice(Game[Cups]):
    """Each of the two players rolls a die under a cup, and looks only at their own.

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
        in_play = options.numdice * len(setup.players)
        return Cups(players=setup.players, dice=Dice(options.dice_sides), dice_in_play=in_play)

    def set_up(self, turn: Turn[Cups]) -> None:
        cups = turn.state
        for player in cups.players:
            turn.roll_dice(cups.dice.of(player), cups.dice_in_play // len(cups.players))
