"""Crazy Eights, as an example of a deck, a discard pile and a reshuffle."""

from typing import Annotated, Literal

from ludocore import engine
from ludocore.engine import Deck, Event, Game, Goal, Hands, Move, Pile, Setup, State, Turn, require

CARDS = [rank + suit for rank in "23456789tjqka" for suit in "cdhs"]
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
NAMES = {c: c[0].upper().replace("T", "10") + "♣♦♥♠"["cdhs".index(c[1])] for c in CARDS}
PENALTIES = {c: 50 if c[0] == "8" else 10 if c[0] in "jqka" else n + 2 for n, c in enumerate(CARDS)}


class EightsOptions(engine.Options):
    reshuffle: Annotated[bool, engine.Field("Refill an empty deck from the discards.")] = False


class Table(State, kw_only=True):
    reshuffle: bool
    phase: Literal["playing", "nominating"] = "playing"
    deck: Deck = Deck(CARDS)
    hands: Hands = Hands()
    discards: Pile = Pile(face_up=True)
    suit: str = ""
    plays: int = 0
    draws: int = 0
    passes: int = 0


class Standing(Event[Table]):
    says = "The suit to follow is {suit}."
    suit: str
    plays: int
    draws: int = 0
    passes: int = 0

    def apply(self, table: Table) -> None:
        table.suit, table.plays = self.suit, self.plays
        table.draws, table.passes = self.draws, self.passes


def refill(turn: Turn[Table]) -> None:
    if (table := turn.state).reshuffle and not table.deck:
        turn.move_cards(table.discards, table.deck, table.discards[:-1])


def score(turn: Turn[Table]) -> None:
    for player in (table := turn.state).players:
        turn.reveal(table.hands.of(player))
    turn.finish(scores={p: sum(PENALTIES[card] for card in table.hands[p]) for p in table.players})


@engine.during("playing")
class Play(Move[Table]):
    notation = "play {card}"
    card: Annotated[str, engine.Slot("card", CARDS)]

    def check(self, table: Table, player: str) -> None:
        require(self.card in table.hands[player], f"You do not hold {NAMES[self.card]}.")
        fits = self.card[0] in ("8", table.discards[-1][0]) or SUITS[self.card[1]] == table.suit
        require(fits, f"Play an eight, {table.suit}, or the rank of {NAMES[table.discards[-1]]}.")

    def play(self, turn: Turn[Table]) -> None:
        turn.move_cards((table := turn.state).hands.of(turn.player), table.discards, self.card)
        turn.emit(Standing(SUITS[self.card[1]], table.plays + 1))
        if not table.hands[turn.player] or table.plays == 100:
            return score(turn)
        refill(turn)
        return turn.enter("nominating") if self.card[0] == "8" else turn.pass_to()


@engine.during("nominating")
class Nominate(Move[Table]):
    notation = "nominate {suit}"
    suit: Literal["clubs", "diamonds", "hearts", "spades"]

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(Standing(self.suit, turn.state.plays))
        turn.enter("playing")
        turn.pass_to()


@engine.during("playing")
class Draw(Move[Table]):
    notation = "draw"

    def check(self, table: Table, player: str) -> None:
        require(table.deck, "The deck is empty. Play a card or pass.")
        require(table.draws < 5, "You have drawn five cards. Play a card or pass.")

    def play(self, turn: Turn[Table]) -> None:
        turn.deal_cards((table := turn.state).deck, table.hands.of(turn.player))
        turn.emit(Standing(table.suit, table.plays, draws=table.draws + 1))
        refill(turn)


@engine.during("playing")
class Pass(Move[Table]):
    notation = "pass"

    def check(self, table: Table, player: str) -> None:
        require(table.draws == 5 or not table.deck, "Play a card, or draw five before you pass.")

    def play(self, turn: Turn[Table]) -> None:
        table = turn.state
        turn.emit(Standing(table.suit, table.plays, passes=0 if table.deck else table.passes + 1))
        return score(turn) if table.passes > len(table.players) else turn.pass_to()


class CrazyEights(Game[Table]):
    """Be the first to get rid of your cards. Each player gets five cards, or seven if two play.
    Match the top discard's suit or rank, or play an eight and nominate a suit. You may first draw
    up to five cards, and may pass after five or when the deck is empty. The game ends when a hand
    is empty, after 100 cards, or when the passes in a row on an empty deck outnumber the players.

    The lowest penalty in hand wins. An eight costs 50, and a court card or an ace 10. As in
    OpenSpiel's `crazy_eights`, the others cost 2, 3, 4... in the order 2c, 2d, 2h, 2s, 3c...
    """

    id = "crazy-eights"
    title = "Crazy Eights"
    player_counts = [5, 2, 3, 4]
    goal = Goal(best="lowest", payoff="score")
    options = EightsOptions
    state = Table
    moves = [Play, Draw, Pass, Nominate]
    events = [Standing]

    def new_state(self, setup: Setup) -> Table:
        assert isinstance(setup.options, EightsOptions)
        return Table(players=setup.players, reshuffle=setup.options.reshuffle)

    def set_up(self, turn: Turn[Table]) -> None:
        table, players = turn.state, turn.state.players
        first = table.after(players[turn.roll(len(players), "dealer") - 1])
        for player in table.around(first):
            turn.deal_cards(table.deck, table.hands.of(player), 7 if len(players) == 2 else 5)
        starters = [card for card in table.deck.next_cards() if card[0] != "8"]
        card = turn.draw("card", starters, seen_by=engine.EVERYONE)
        turn.move_cards(table.deck, table.discards, card)
        turn.emit(Standing(SUITS[card[1]], plays=0))
        turn.pass_to(first)

    def display_names(self, table: Table) -> dict[str, dict[str, str]]:
        return {"card": NAMES}

    def explain_ending(self, view: engine.View) -> tuple[None, str]:
        why = "Play cannot go on." if all(view["hands"].values()) else "A hand is empty."
        return None, f"{why} The cards left in hand are penalties, and the lowest total wins."
