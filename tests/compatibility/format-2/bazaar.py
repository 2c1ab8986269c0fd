"""The game of this folder's samples. It emits every event of format 2. Never change its rules."""

from typing import Literal

from ludocore.engine import Deck, Dice, Game, Goal, Hands, Move, Pile, State, during

CARDS = [f"{colour}{rank}" for colour in "rb" for rank in range(1, 7)]
RED = CARDS[:6]


class Stalls(State):
    phase: str = "bidding"
    deck: Deck = Deck(CARDS)
    hands: Hands = Hands(ordered=True)
    sold: Pile = Pile(face_up=True)
    dice: Dice[int] = Dice(6)


@during("bidding")
class Bid(Move):
    """Take a card, leave the game, or roll your die again."""

    notation = "bid {wish}"

    wish: Literal["card", "out", "die"]

    def play(self, turn):
        stalls = turn.state
        if self.wish == "card":
            turn.deal_cards(stalls.deck, stalls.hands.of(turn.player))
        elif self.wish == "out":
            turn.eliminate(turn.player)
        else:
            turn.roll_dice(stalls.dice.of(turn.player))


@during("selling")
class Sell(Move):
    """Say which of your cards are red, and give up your oldest card."""

    notation = "sell"

    def play(self, turn):
        stalls = turn.state
        hand = stalls.hands.of(turn.player)
        if stalls.sold:
            turn.rule_out(hand, list(stalls.sold), "sold cards")
        turn.hint(hand, RED, "red")
        turn.move_cards(hand, stalls.sold, at=0)


class Bazaar(Game):
    """Bid in secret and then sell openly, twice. Whoever is left with the most cards wins."""

    id = "bazaar"
    player_counts = (2, 3)
    goal = Goal(payoff="score")
    state = Stalls
    moves = (Bid, Sell)
    events = ()

    def set_up(self, turn):
        stalls = turn.state
        for player in stalls.players:
            turn.deal_cards(stalls.deck, stalls.hands.of(player), 2)
            turn.roll_dice(stalls.dice.of(player))
        turn.pass_to_all(sealed=True)

    def after_round(self, turn):
        stalls = turn.state
        if stalls.phase == "bidding":
            turn.enter("selling")
            turn.pass_to_all()
        elif len(stalls.sold) <= len(stalls.players):
            turn.enter("bidding")
            turn.pass_to_all(sealed=True)
        else:
            for player in stalls.players:
                turn.reveal(stalls.dice.of(player))
            turn.move_cards(stalls.sold, stalls.deck)
            turn.finish()

    def scores(self, stalls):
        return {player: len(stalls.hands[player]) for player in stalls.players}
