"""Hearts, as an example of an open round, deductions, and a game that the lowest score wins."""

from collections.abc import Iterator
from typing import Annotated, Literal

from ludocore import engine
from ludocore.engine import Deck, Event, Game, Goal, Hands, Move, Pile, Secret, State, Turn, require

RANKS = "23456789tjqka"
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
CARDS = [rank + suit for suit in SUITS for rank in RANKS]
NAMES = {c: c[0].upper().replace("T", "10") + "♣♦♥♠"["cdhs".index(c[1])] for c in CARDS}
OF_SUIT = {suit: {rank + suit for rank in RANKS} for suit in SUITS}
POINTS = dict.fromkeys(OF_SUIT["h"], 1) | {"qs": 13}
NOT_HEARTS, HARMLESS = set(CARDS) - OF_SUIT["h"], set(CARDS) - set(POINTS)
DIRECTIONS = ["none", "left", "across", "right"]
Card = Annotated[str, engine.Slot("card", CARDS)]


class Table(State):
    phase: Literal["passing", "playing"] = "passing"
    passing_direction: str = "none"
    deck: Deck = Deck(CARDS)
    hands: Hands = Hands()
    passed_cards: Hands = Hands()
    trick: Pile = Pile(face_up=True)
    tricks: Hands = Hands(face_up=True)


class DirectionSet(Event[Table]):
    says = "The direction of passing is {direction}."
    direction: str

    def apply(self, table: Table) -> None:
        table.passing_direction = self.direction


def duties(table: Table) -> Iterator[tuple[str, set[str]]]:
    """Yield kinds of card. A player must play a card of the first kind that they hold."""
    taken = [table.tricks[player] for player in table.players]
    if table.trick:
        yield SUITS[led := table.trick[0][1]], OF_SUIT[led]
    if not any(taken):
        yield ("cards without points", HARMLESS) if table.trick else ("twos of clubs", {"2c"})
    elif not table.trick and all(map(HARMLESS.issuperset, taken)):
        yield "clubs, diamonds or spades", NOT_HEARTS


def start_playing(turn: Turn[Table]) -> None:
    leader = next(player for player in turn.state.players if "2c" in turn.state.hands[player])
    turn.enter("playing")
    turn.reveal(turn.state.hands.of(leader), "2c")
    turn.pass_to(leader)


@engine.during("passing")
class Pass(Move[Table]):
    """Lay down one of the three cards that you pass."""

    notation = "pass {card}"
    card: Secret[Card]

    def check(self, table: Table, player: str) -> None:
        require(self.card in table.hands[player], f"You do not hold {NAMES[self.card]}.")

    def play(self, turn: Turn[Table]) -> None:
        table, player = turn.state, turn.player
        turn.move_cards(table.hands.of(player), table.passed_cards.of(player), self.card)
        if len(table.passed_cards[player]) < 3:
            turn.again()


@engine.during("playing")
class Play(Move[Table]):
    """Play a card to the trick."""

    notation = "play {card}"
    card: Card

    def check(self, table: Table, player: str) -> None:
        require(self.card in (hand := table.hands[player]), f"You do not hold {NAMES[self.card]}.")
        for name, cards in duties(table):
            if not cards.isdisjoint(hand):
                return require(self.card in cards, f"You must play one of your {name}.")
        return None

    @classmethod
    def legal(cls, table: Table, player: str) -> list["Play"]:
        hand = table.hands[player]
        allowed = next((cards for _, cards in duties(table) if not cards.isdisjoint(hand)), hand)
        return [cls(card) for card in hand if card in allowed]

    def play(self, turn: Turn[Table]) -> None:
        table, hand = turn.state, turn.state.hands.of(turn.player)
        for name, cards in duties(table):
            if self.card in cards:
                break
            turn.rule_out(hand, cards, name)
        turn.move_cards(hand, table.trick, self.card)
        if len(trick := list(table.trick)) < 4:
            return turn.pass_to()
        best = max(trick, key=lambda card: (card[1] == trick[0][1], RANKS.index(card[0])))
        winner = table.around(table.after(turn.player))[trick.index(best)]
        turn.move_cards(table.trick, table.tricks.of(winner))
        return turn.pass_to(winner) if table.hands[winner] else turn.finish()


class Hearts(Game[Table]):
    """Avoid taking hearts and the queen of spades in your tricks.

    Four players get 13 cards each. Chance decides whether they then pass three, and to whom.

    The two of clubs leads the first trick. Follow suit if you can. The highest card of the suit
    led takes the trick, and its player leads next. Unless you have no other card, you may not play
    a card with points to the first trick, or lead a heart before such a card has been played.

    Each heart that you take is 1 point, and the queen of spades is 13. If you take all 26, you
    score 0 and the others score 26. The lowest score wins. These are the rules of OpenSpiel's
    `hearts`, except that the players choose the cards to pass at the same time.
    """

    id = "hearts"
    player_counts = [4]
    goal = Goal(best="lowest", payoff=lambda points: 26 - points)
    state = Table
    moves = [Pass, Play]
    events = [DirectionSet]

    def set_up(self, turn: Turn[Table]) -> None:
        table = turn.state
        turn.emit(DirectionSet(turn.draw("direction", DIRECTIONS, seen_by=engine.EVERYONE)))
        for player in table.players:
            turn.deal_cards(table.deck, table.hands.of(player), 13)
        return start_playing(turn) if table.passing_direction == "none" else turn.pass_to_all()

    def after_round(self, turn: Turn[Table]) -> None:
        table = turn.state
        for player in table.players:
            receiver = table.around(player)[DIRECTIONS.index(table.passing_direction)]
            turn.move_cards(table.passed_cards.of(player), table.hands.of(receiver))
        start_playing(turn)

    def scores(self, table: Table) -> dict[str, int]:
        points = {p: sum(POINTS.get(card, 0) for card in table.tricks[p]) for p in table.players}
        return {p: 26 - n for p, n in points.items()} if 26 in points.values() else points

    def display_names(self, table: Table) -> dict[str, dict[str, str]]:
        return {"card": NAMES}
