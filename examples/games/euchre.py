"""Euchre, as an example of teams, phases and deductions."""

from typing import Annotated, Literal

from ludocore import engine
from ludocore.engine import Deck, Event, Game, Goal, Hands, Move, Pile, Secret, State, Turn, require

RANKS, SUITS = "9tjqka", {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
LEFT_BOWER = {"clubs": "js", "diamonds": "jh", "hearts": "jd", "spades": "jc"}
CARDS = [rank + suit for suit in SUITS for rank in RANKS]
NAMES = {c: c[0].upper().replace("T", "10") + "♣♦♥♠"["cdhs".index(c[1])] for c in CARDS}
Card = Annotated[str, engine.Slot("card", CARDS)]


class Table(State):
    phase: Literal["bidding", "discarding", "declaring", "playing"] = "bidding"
    dealer: str = ""
    passes: int = 0
    trump: str = ""
    maker: str = ""
    sitting_out: str = ""
    deck: Deck = Deck(CARDS)
    hands: Hands = Hands()
    upcard: Pile = Pile(face_up=True)
    discards: Hands = Hands()
    trick: Pile = Pile(face_up=True)
    tricks: Hands = Hands(face_up=True)

    def suit(self, card: str) -> str:
        return self.trump if card == LEFT_BOWER.get(self.trump) else SUITS[card[1]]

    def power(self, card: str) -> tuple[bool, bool, bool, int]:
        """Rank a card in the trick: the two bowers, the other trumps, and then the suit led."""
        bower = card[0] == "j" and self.suit(card) == self.trump
        follows = self.suit(card) == self.suit(self.trick[0])
        return bower, SUITS[card[1]] == self.trump, follows, RANKS.index(card[0])

    def playing_after(self, player: str) -> list[str]:
        return [each for each in self.around(self.after(player)) if each != self.sitting_out]


class DealerChosen(Event[Table]):
    says = "{player} deals."
    player: str

    def apply(self, table: Table) -> None:
        table.dealer = self.player


class Passed(Event[Table]):
    says = "{player} passes."
    player: str

    def apply(self, table: Table) -> None:
        table.passes += 1


class TrumpsMade(Event[Table]):
    says = "{player} makes {suit} trumps."
    player: str
    suit: str

    def apply(self, table: Table) -> None:
        table.maker, table.trump = self.player, self.suit


class SatOut(Event[Table]):
    says = "{player} sits out."
    player: str

    def apply(self, table: Table) -> None:
        table.sitting_out = self.player


@engine.during("bidding")
class Pass(Move[Table]):
    """Leave the choice of trumps to the next player."""

    notation = "pass"

    def check(self, table: Table, player: str) -> None:
        require(table.passes < 7, "Everybody else has passed twice, so the dealer must call.")

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(Passed(turn.player))
        turn.pass_to()


@engine.during("bidding")
class Call(Move[Table]):
    """Make a suit trumps: the upcard's suit in the first round, or any other in the second."""

    notation = "call {suit}"
    suit: Literal["clubs", "diamonds", "hearts", "spades"]

    def check(self, table: Table, player: str) -> None:
        up, first_round = table.suit(table.upcard[0]), table.passes < 4
        require(self.suit == up or not first_round, f"In the first round you can call only {up}.")
        require(self.suit != up or first_round, f"Everybody has turned {up} down.")

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(TrumpsMade(turn.player, self.suit))
        turn.enter("discarding" if turn.state.passes < 4 else "declaring")
        if turn.state.passes < 4:
            turn.pass_to(turn.state.dealer)


@engine.during("discarding")
class Discard(Move[Table]):
    """As the dealer, lay a card face down and take the upcard in its place."""

    notation = "discard {card}"
    card: Secret[Card]

    def check(self, table: Table, player: str) -> None:
        require(self.card in table.hands[player], f"You do not hold {NAMES[self.card]}.")

    def play(self, turn: Turn[Table]) -> None:
        table, player = turn.state, turn.player
        turn.move_cards(table.hands.of(player), table.discards.of(player), self.card)
        turn.move_cards(table.upcard, table.hands.of(player))
        turn.enter("declaring")
        turn.pass_to(table.maker)


@engine.during("declaring")
class Go(Move[Table]):
    """As the maker, play alone or together with your partner."""

    notation = "go {how}"
    how: Literal["alone", "together"]

    def play(self, turn: Turn[Table]) -> None:
        if self.how == "alone":
            turn.emit(SatOut(turn.state.around(turn.player)[2]))
        turn.enter("playing")
        turn.pass_to(turn.state.playing_after(turn.state.dealer)[0])


@engine.during("playing")
class Play(Move[Table]):
    """Play a card to the trick."""

    notation = "play {card}"
    card: Card

    def check(self, table: Table, player: str) -> None:
        require(self.card in (hand := table.hands[player]), f"You do not hold {NAMES[self.card]}.")
        if table.trick and (led := table.suit(table.trick[0])) in map(table.suit, hand):
            require(table.suit(self.card) == led, f"You must play one of your {led}.")

    def play(self, turn: Turn[Table]) -> None:
        table, hand = turn.state, turn.state.hands.of(turn.player)
        if table.trick and (led := table.suit(table.trick[0])) != table.suit(self.card):
            turn.rule_out(hand, [card for card in CARDS if table.suit(card) == led], led)
        turn.move_cards(hand, table.trick, self.card)
        if len(table.trick) < len(players := table.playing_after(turn.player)):
            return turn.pass_to(players[0])
        winner = players[list(table.trick).index(max(table.trick, key=table.power))]
        turn.move_cards(table.trick, table.tricks.of(winner))
        if table.hands[winner]:
            return turn.pass_to(winner)
        makers = table.around(table.maker)[::2]
        taken = sum(len(table.tricks[player]) for player in makers) // len(players)
        points = -2 if taken < 3 else 1 if taken < 5 else 4 if table.sitting_out else 2
        return turn.finish(scores={p: points if p in makers else -points for p in table.players})


class Euchre(Game[Table]):
    """Take three of the five tricks with the partner opposite you. One card is turned up.
    From the dealer's left, each player passes or makes the upcard's suit trumps. The dealer then
    exchanges a card for the upcard. If all pass, each may call another suit, and the dealer must.
    The maker may go alone, without their partner. The player on the dealer's left leads.
    Follow suit if you can. The best trump is the jack (the right bower), and then the other jack of
    that colour (the left bower). The makers win 1 point from the others for three or four tricks,
    and 2 for all five, or 4 if alone. With fewer they lose 2. This is OpenSpiel's `euchre`.
    """

    id = "euchre"
    player_counts = [4]
    goal = Goal(teams=2, payoff="score")
    state = Table
    moves = [Pass, Call, Discard, Go, Play]
    events = [DealerChosen, Passed, TrumpsMade, SatOut]

    def set_up(self, turn: Turn[Table]) -> None:
        turn.emit(DealerChosen((table := turn.state).players[turn.roll(4, "dealer's seat") - 1]))
        for player in table.players:
            turn.deal_cards(table.deck, table.hands.of(player), 5)
        turn.deal_cards(table.deck, table.upcard)
        turn.pass_to(table.after(table.dealer))

    def display_names(self, table: Table) -> dict[str, dict[str, str]]:
        return {"card": NAMES}

    def explain_ending(self, view: engine.View) -> tuple[None, str]:
        maker, cards = view["maker"], [len(cards) for cards in view["tricks"].values()]
        taken = 5 * sum(cards[list(view["tricks"]).index(maker) % 2 :: 2]) // sum(cards)
        return None, f"{maker} made trumps, and that side took {taken} of the 5 tricks."
