"""Kuhn poker, as an example of hidden cards and of payoffs that are counted in chips.

Usage:
    ludocore --game-file kuhn_poker.py play kuhn-poker
"""

from ludocore.engine import Deck, Event, Game, Goal, Hands, Move, Setup, State, Turn

RANKS = "3456789tjqk"


class Table(State, kw_only=True):
    deck: Deck
    hands: Hands = Hands()
    bettors: list[str] = []


class Paid(Event[Table]):
    says = "{player} puts a chip into the pot."

    player: str

    def apply(self, table: Table) -> None:
        table.bettors.append(self.player)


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
        go_on(turn)


class Bet(Move[Table]):
    """Put in one chip, to make the first bet or to match it."""

    notation = "bet"

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(Paid(turn.player))
        go_on(turn)


class KuhnPoker(Game[Table]):
    """Each player puts one chip into the pot and gets one card, which the others do not see.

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
    events = [Paid]

    def new_state(self, setup: Setup) -> Table:
        return Table(players=setup.players, deck=Deck(list(RANKS[-len(setup.players) - 1 :])))

    def set_up(self, turn: Turn[Table]) -> None:
        for player in turn.state.players:
            turn.deal_cards(turn.state.deck, turn.state.hands.of(player))
