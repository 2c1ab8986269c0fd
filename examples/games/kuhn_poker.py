"""Kuhn poker, as an example of hidden cards and of payoffs that are counted in chips.

Usage:
    ludocore --game-file kuhn_poker.py play kuhn-poker
"""

from ludocore.engine import Deck, Event, Game, Goal, Hands, Move, Setup, State, Turn, View

RANKS = "3456789tjqk"
NAMES = {"t": "the 10", "j": "the jack", "q": "the queen", "k": "the king"}
NAMES |= {rank: f"the {rank}" for rank in RANKS if rank.isdigit()}


class Table(State, kw_only=True):
    deck: Deck
    hands: Hands = Hands()
    pot: int
    bettors: list[str] = []


class Paid(Event[Table]):
    says = "{player} puts a chip into the pot."

    player: str

    def apply(self, table: Table) -> None:
        table.bettors.append(self.player)
        table.pot += 1


class Checked(Event[Table]):
    says = "{player} checks."

    player: str


class Folded(Event[Table]):
    says = "{player} folds."

    player: str


def go_on(turn: Turn[Table]) -> None:
    """Pass the turn, unless everybody has passed or has answered the first bet."""
    table = turn.state
    if table.after(turn.player) != (table.bettors or table.players)[0]:
        return turn.pass_to()
    rivals = table.bettors or table.players
    if len(rivals) > 1:
        for player in rivals:
            turn.reveal(table.hands.of(player))
    winner = max(rivals, key=lambda player: RANKS.index(table.hands[player][0]))
    chips = {player: -2 if player in table.bettors else -1 for player in table.players}
    chips[winner] -= sum(chips.values())
    return turn.finish(scores=chips)


class Pass(Move[Table]):
    """Put in nothing. If somebody has bet, this gives up your share of the pot."""

    notation = "pass"

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(Folded(turn.player) if turn.state.bettors else Checked(turn.player))
        go_on(turn)

    def label(self, table: Table, player: str) -> str:
        return "Fold" if table.bettors else "Check"


class Bet(Move[Table]):
    """Put in one chip, to make the first bet or to match it."""

    notation = "bet"

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(Paid(turn.player))
        go_on(turn)

    def label(self, table: Table, player: str) -> str:
        return "Call (1 chip)" if table.bettors else "Bet (1 chip)"


class KuhnPoker(Game[Table]):
    """Win the pot in the smallest poker there is, with one card and one bet.

    Each player puts one chip into the pot and gets one card, which the others do not see.

    The deck has one more card than there are players: for two, a jack, a queen and a king. In
    turn, each player passes or bets one more chip. After the first bet, each other player gets one
    turn to match it or to pass. The highest card among those who bet takes the pot. If nobody bets,
    the highest card of all takes it. Your payoff is the number of chips that you win or lose.

    These are the rules of OpenSpiel's `kuhn_poker`.
    """

    id = "kuhn-poker"
    title = "Kuhn poker"
    player_counts = range(2, 11)
    goal = Goal(payoff="score")
    state = Table
    moves = [Pass, Bet]
    events = [Paid, Checked, Folded]

    def new_state(self, setup: Setup) -> Table:
        count = len(setup.players)
        return Table(players=setup.players, deck=Deck(list(RANKS[-count - 1 :])), pot=count)

    def set_up(self, turn: Turn[Table]) -> None:
        for player in turn.state.players:
            turn.deal_cards(turn.state.deck, turn.state.hands.of(player))

    def display_names(self, table: Table) -> dict[str, dict[str, str]]:
        return {"card": NAMES}

    def explain_ending(self, view: View) -> tuple[None, str]:
        if len(view["bettors"]) == 1:
            return None, f"Nobody called the bet, so the bettor takes the pot of {view['pot']}."
        best = max((card for (card,) in view["hands"].values() if card), key=RANKS.index)
        return None, f"The pot of {view['pot']} goes to {NAMES[best]}, the highest card shown."
