"""Hanabi, as an example of a co-operative game, of hands that their owners cannot see, and hints.

Usage:
    ludocore --game-file hanabi.py play hanabi
"""

from typing import Annotated

from ludocore import engine
from ludocore.engine import Deck, Event, Game, Goal, Hands, Move, Pile, Slot, State, Turn, require

COLOURS = {"r": "red", "y": "yellow", "g": "green", "w": "white", "b": "blue"}
CARDS = [colour + rank for colour in COLOURS for rank in "1112233445"]
FITTING = {name: {card for card in CARDS if card[0] == c} for c, name in COLOURS.items()}
FITTING |= {rank: {card for card in CARDS if card[1] == rank} for rank in "12345"}
NAMES = {card: f"{COLOURS[card[0]]} {card[1]}" for card in CARDS}
TOKENS, PERFECT = 8, 25


class Table(State):
    deck: Deck = Deck(CARDS)
    hands: Hands = Hands(ordered=True, hidden_from_owner=True)
    fireworks: Pile = Pile(face_up=True, ordered=False)
    discards: Pile = Pile(face_up=True, ordered=False)
    hint_tokens: int = TOKENS
    lives: int = 3
    last_turns_taken: int = 0


def hand_size(table: Table) -> int:
    return 5 if len(table.players) < 4 else 4


Position = Annotated[int, Slot("position", lambda table: range(1, hand_size(table) + 1))]


class TokensChanged(Event[Table]):
    says = "The number of hint tokens is now {tokens}."

    tokens: int

    def apply(self, table: Table) -> None:
        table.hint_tokens = self.tokens


class LifeLost(Event[Table]):
    says = "That card was played but does not fit, so the team loses a life."

    def apply(self, table: Table) -> None:
        table.lives -= 1


class LastTurnTaken(Event[Table]):
    says = "That was {player}'s last turn."

    player: str

    def apply(self, table: Table) -> None:
        table.last_turns_taken += 1


def end_turn(turn: Turn[Table]) -> None:
    table, player = turn.state, turn.player
    if not table.deck:
        turn.emit(LastTurnTaken(player))
    if len(table.fireworks) == PERFECT:
        return turn.finish(table.players)
    if not table.lives or table.last_turns_taken == len(table.players):
        return turn.finish([])
    if table.deck and len(table.hands[player]) < hand_size(table):
        turn.deal_cards(table.deck, table.hands.of(player))
    return turn.pass_to()


class Play(Move[Table]):
    """Try to add one of your cards to the fireworks. Position 1 is your oldest card."""

    notation = "play {position}"

    position: Position

    def play(self, turn: Turn[Table]) -> None:
        table = turn.state
        hand, card = table.hands.of(turn.player), table.hands[turn.player][self.position - 1]
        fits = int(card[1]) == 1 + sum(each[0] == card[0] for each in table.fireworks)
        turn.move_cards(hand, table.fireworks if fits else table.discards, at=self.position - 1)
        if not fits:
            turn.emit(LifeLost())
        elif card[1] == "5" and table.hint_tokens < TOKENS:
            turn.emit(TokensChanged(table.hint_tokens + 1))
        end_turn(turn)

    def label(self, table: Table, player: str) -> str:
        return f"Play card {self.position}"


class Discard(Move[Table]):
    """Give up one of your cards, and get a hint token back."""

    notation = "discard {position}"

    position: Position

    def check(self, table: Table, player: str) -> None:
        require(table.hint_tokens < TOKENS, "You cannot discard while the team has every token.")

    def play(self, turn: Turn[Table]) -> None:
        table = turn.state
        turn.move_cards(table.hands.of(turn.player), table.discards, at=self.position - 1)
        turn.emit(TokensChanged(table.hint_tokens + 1))
        end_turn(turn)

    def label(self, table: Table, player: str) -> str:
        return f"Discard card {self.position}"


class Hint(Move[Table]):
    """Spend a token to show a partner all their cards of one colour or of one rank."""

    notation = "hint {partner} {feature}"

    partner: engine.Player
    feature: Annotated[str, Slot("colour or rank", list(FITTING))]

    def check(self, table: Table, player: str) -> None:
        require(table.hint_tokens, "No hint token is left. Discard a card to get one back.")
        require(self.partner != player, "You cannot give yourself a hint.")
        fits = not FITTING[self.feature].isdisjoint(table.hands[self.partner])
        require(fits, f"A hint must point at a card, and none of those is {self.feature}.")

    def play(self, turn: Turn[Table]) -> None:
        table = turn.state
        turn.hint(table.hands.of(self.partner), FITTING[self.feature], self.feature)
        turn.emit(TokensChanged(table.hint_tokens - 1))
        end_turn(turn)

    def label(self, table: Table, player: str) -> str:
        return f"Show {self.partner} every {self.feature} card"


class Hanabi(Game[Table]):
    """The players work together to build five fireworks, each of one colour from 1 up to 5.

    Each colour has three 1s, two each of 2, 3 and 4, and one 5. You hold five cards, or four if
    four or five people play, and you see every hand except your own. On your turn, do one of these:

    - Spend one of the eight hint tokens to show a partner all their cards of one colour or rank.
    - Discard a card to get a token back, and draw another.
    - Play a card, and draw another. If it is not the next card of its colour, it is discarded and
      the team loses one of its three lives. Finishing a firework brings a token back.

    After the last card is drawn, everybody has one more turn. The score is the number of cards in
    the fireworks, or 0 if the last life is lost. The team wins if it scores 25.

    These are the rules of OpenSpiel's `hanabi`.
    """

    id = "hanabi"
    player_counts = [2, 3, 4, 5]
    goal = Goal(teams=1, payoff="score")
    state = Table
    moves = [Play, Discard, Hint]
    events = [TokensChanged, LifeLost, LastTurnTaken]

    def set_up(self, turn: Turn[Table]) -> None:
        table = turn.state
        for player in table.players:
            turn.deal_cards(table.deck, table.hands.of(player), hand_size(table))

    def scores(self, table: Table) -> dict[str, int]:
        return dict.fromkeys(table.players, len(table.fireworks) if table.lives else 0)

    def evaluate(self, table: Table, player: str) -> float:
        """Count lives, tokens and hints on playable cards too, so that bots give useful hints."""
        heights = [sum(card[0] == colour for card in table.fireworks) for colour in COLOURS]
        playable = {f"{colour}{n + 1}" for colour, n in zip(COLOURS, heights, strict=True)}
        known = 0.0
        for holder in table.players:
            for card, hints in zip(table.hands[holder], table.hands.hints(holder), strict=True):
                told = (card[1] in hints) + 0.8 * (COLOURS[card[0]] in hints)
                known += told * (0.3 if card in playable else 0.02)
        return sum(heights) + known + 0.1 * table.hint_tokens - 3 * (3 - table.lives)

    def display_names(self, table: Table) -> dict[str, dict[str, str]]:
        return {"card": NAMES}

    def explain_ending(self, view: engine.View) -> tuple[str, str]:
        if not view["lives"]:
            return "The show is ruined", "The team lost its last life, so it scores nothing."
        if (score := len(view["fireworks"])) == PERFECT:
            return "A perfect show", "All five fireworks are complete."
        return f"{score} out of {PERFECT}", "The deck ran out, and everybody has had a last turn."
