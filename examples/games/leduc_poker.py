"""Leduc poker, as an example of rounds of betting, with a card that is dealt between them."""

from ludocore import engine
from ludocore.engine import Deck, Event, Game, Goal, Hands, Move, Pile, Setup, State, Turn, require

RANKS = "jqk"
CARDS = [rank + suit for rank in RANKS for suit in "hs"]
NAMES = {card: card[0].upper() + {"h": "♥", "s": "♠"}[card[1]] for card in CARDS}


class Table(State, kw_only=True):
    deck: Deck = Deck(CARDS)
    hands: Hands = Hands()
    board: Pile = Pile(face_up=True)
    pot: int = 2
    stakes: dict[str, int]
    betting_opened: bool = False
    """Whether a player has acted in this round of betting."""
    raises: int = 0

    def to_call(self, player: str) -> int:
        return max(self.stakes.values()) - self.stakes[player]


class Staked(Event[Table]):
    says = "{player} {action}, and has {stake} in the pot."
    player: str
    action: str
    stake: int

    def apply(self, table: Table) -> None:
        table.raises += self.stake > max(table.stakes.values())
        table.stakes[self.player], table.betting_opened = self.stake, True
        table.pot = sum(table.stakes.values())


class BettingReopened(Event[Table]):
    says = "The second round of betting begins."

    def apply(self, table: Table) -> None:
        table.betting_opened, table.raises = False, 0


def strength(table: Table, player: str) -> tuple[bool, int]:
    """Rank a hand: a pair comes first, and then the higher card."""
    rank = table.hands[player][0][0]
    return rank == table.board[0][0], RANKS.index(rank)


def pay(turn: Turn[Table], loser: str) -> None:
    turn.finish(scores={loser: -(lost := turn.state.stakes[loser]), turn.state.after(loser): lost})


def show_down(turn: Turn[Table]) -> None:
    table = turn.state
    for player in table.players:
        turn.reveal(table.hands.of(player))
    weaker, stronger = sorted(table.players, key=lambda player: strength(table, player))
    if strength(table, weaker) == strength(table, stronger):
        return turn.finish(scores=dict.fromkeys(table.players, 0))
    return pay(turn, weaker)


class Fold(Move[Table]):
    """Give up, and lose what you have put into the pot."""

    notation = "fold"

    def check(self, table: Table, player: str) -> None:
        require(table.to_call(player), "There is no raise to answer, so you can call for nothing.")

    def play(self, turn: Turn[Table]) -> None:
        pay(turn, turn.player)


class Call(Move[Table]):
    """Match the other player's stake, which may cost nothing."""

    notation = "call"

    def play(self, turn: Turn[Table]) -> None:
        table, ends_the_round = turn.state, turn.state.betting_opened
        action = "calls" if table.to_call(turn.player) else "checks"
        turn.emit(Staked(turn.player, action, max(table.stakes.values())))
        if not ends_the_round:
            return turn.pass_to()
        if table.board:
            return show_down(turn)
        turn.deal_cards(table.deck, table.board)
        turn.emit(BettingReopened())
        return turn.pass_to(table.players[0])

    def label(self, table: Table, player: str) -> str:
        return f"Call ({cost} chips)" if (cost := table.to_call(player)) else "Check"


class Raise(Move[Table]):
    """Match the other player's stake, and add 2 chips in the first round or 4 in the second."""

    notation = "raise"

    def check(self, table: Table, player: str) -> None:
        require(table.raises < 2, "A round of betting allows only two raises.")

    def play(self, turn: Turn[Table]) -> None:
        stake = max(turn.state.stakes.values()) + (4 if turn.state.board else 2)
        turn.emit(Staked(turn.player, "raises", stake))
        turn.pass_to()

    def label(self, table: Table, player: str) -> str:
        return f"Raise ({table.to_call(player) + (4 if table.board else 2)} chips)"


class LeducPoker(Game[Table]):
    """Win the pot with one hidden card and one shared card. Each player first puts in one chip.

    The deck has two jacks, two queens and two kings. There are two rounds of betting, and the first
    player opens both. You may call or raise, or fold if you face a raise. A round allows two
    raises, of 2 chips in the first round and 4 in the second. It ends when the second or any later
    action is a call. Between the rounds, one card is dealt face up.

    If nobody folds, a card that pairs the face-up card takes the pot, or else the higher card does.
    Equal cards share it. Your payoff is the number of chips that you win or lose.

    These are the rules of OpenSpiel's `leduc_poker` for two players.
    """

    id = "leduc-poker"
    title = "Leduc poker"
    player_counts = [2]
    goal = Goal(payoff="score")
    state = Table
    moves = [Fold, Call, Raise]
    events = [Staked, BettingReopened]

    def new_state(self, setup: Setup) -> Table:
        return Table(players=setup.players, stakes=dict.fromkeys(setup.players, 1))

    def set_up(self, turn: Turn[Table]) -> None:
        for player in turn.state.players:
            turn.deal_cards(turn.state.deck, turn.state.hands.of(player))

    def display_names(self, table: Table) -> dict[str, dict[str, str]]:
        return {"card": NAMES}

    def explain_ending(self, view: engine.View) -> tuple[None, str]:
        if [None] in view["hands"].values():
            return None, "The loser folded, so no cards are shown."
        return None, "A pair with the board wins the showdown, or else the higher card does."
