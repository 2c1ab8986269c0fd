"""What the players of a game try to achieve: who plays together, who wins, and the payoffs."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from ludocore.engine.errors import BrokenGame
from ludocore.engine.phrases import listed, quoted
from ludocore.engine.state import Fixed, State

if TYPE_CHECKING:
    from ludocore.engine.game import Game

Sides = tuple[tuple[str, ...], ...]


class Goal(Fixed, kw_only=True):
    """What the players try to achieve. Assign an instance to `Game.goal`.

    The winners that `Turn.finish` records, `Position.payoffs`, the bots' choices and the rewards of
    learning agents all follow from the goal. By default each player plays alone, the highest score
    is the best, and only winning counts.

    Attributes:
        best: Whether the `"highest"` or the `"lowest"` score wins.
        teams: The number of teams. Players join the teams in turn, by seat, so with `teams=2`
            partners sit opposite each other. With `teams=1` the game is co-operative. For any other
            arrangement, pass a function that takes the state and returns a list of names for each
            team. Partners win together, and a team's score is the average of its players' scores.
        payoff: What a finished game is worth to a player. With `"win"`, a win is worth 1, a loss
            -1 and a draw 0. With `"score"`, the payoff is the score of the player's team, negated
            if the lowest score is the best. You can also pass a function that takes that score and
            returns the payoff.

    Raises:
        BrokenGame: An attribute has none of these values.

    Examples:
        >>> from ludocore.engine import Goal
        >>> poker = Goal(payoff="score")
        >>> bridge = Goal(teams=2)
        >>> hanabi = Goal(teams=1, payoff="score")
        >>> hearts = Goal(best="lowest", payoff=lambda points: 26 - points)
    """

    best: Literal["highest", "lowest"] = "highest"
    teams: int | Callable[[Any], Iterable[Iterable[str]]] | None = None
    payoff: Literal["win", "score"] | Callable[[float], float] = "win"

    def __post_init__(self) -> None:
        if self.best not in ("highest", "lowest"):
            raise BrokenGame(f'A goal\'s `best` is "highest" or "lowest", not {quoted(self.best)}.')
        teams = self.teams
        if not (teams is None or callable(teams) or (type(teams) is int and teams > 0)):
            raise BrokenGame(
                "A goal's `teams` is the number of teams, or a function that takes the state and "
                f"returns the teams, not {quoted(teams)}."
            )
        if self.payoff not in ("win", "score") and not callable(self.payoff):
            raise BrokenGame(
                'A goal\'s `payoff` is "win", "score" or a function of the score, not '
                f"{quoted(self.payoff)}."
            )


NO_GOAL = Goal()


def goal_of(game: "Game[Any]") -> Goal:
    """Return the game's goal, or `NO_GOAL`. A game may use the name `goal` for something else."""
    goal = getattr(game, "goal", None)
    return goal if isinstance(goal, Goal) else NO_GOAL


def sides(goal: Goal, state: State) -> Sides:
    """Return the teams. A player who has no partner is a team of one."""
    players, teams = state.players, goal.teams
    if teams is None:
        return tuple((player,) for player in players)
    if isinstance(teams, int):
        return tuple(players[first::teams] for first in range(min(teams, len(players))))
    found = tuple(team for team in map(tuple, teams(state)) if team)
    if sorted(player for team in found for player in team) != sorted(players):
        raise BrokenGame(f"The goal's `teams` must put each of {listed(players)} in one team.")
    return found


def with_partners(goal: Goal, state: State, players: Collection[str]) -> tuple[str, ...]:
    """Return these players and their partners, in seat order."""
    teams = [team for team in sides(goal, state) if any(player in players for player in team)]
    return tuple(player for player in state.players if any(player in team for team in teams))


def standings(goal: Goal, state: State, scores: Mapping[str, float]) -> dict[str, float]:
    """Return the score of each player's team, negated if necessary so that higher is better."""
    sign = -1 if goal.best == "lowest" else 1
    if goal.teams is None:
        return {player: sign * scores[player] for player in state.players}
    means = {team: sum(scores[p] for p in team) / len(team) for team in sides(goal, state)}
    by_player = {player: sign * mean for team, mean in means.items() for player in team}
    return {player: by_player[player] for player in state.players}


def contenders(goal: Goal, state: State, leaving: Collection[str] = ()) -> Sides:
    """Return the teams that can still win, without their members who have resigned.

    The players in `leaving` count as having resigned.
    """
    resigned = {*state._resigned, *leaving}
    teams = (tuple(p for p in team if p not in resigned) for team in sides(goal, state))
    return tuple(team for team in teams if not set(team) <= set(state._eliminated))


def last_side(goal: Goal, state: State, leaving: Collection[str] = ()) -> tuple[str, ...] | None:
    """Return the winners if too few teams are left to play on, and otherwise `None`."""
    left = contenders(goal, state, leaving)
    if len(left) >= min(2, len(sides(goal, state))):
        return None
    return tuple(player for player in state.players if left and player in left[0])


def leaders(goal: Goal, state: State, scores: Mapping[str, float]) -> tuple[str, ...]:
    """Return the players whose team has the best score, among those who can still win."""
    ranks = standings(goal, state, scores)
    if state._resigned or state._eliminated:
        left = set().union(*contenders(goal, state))
        ranks = {player: rank for player, rank in ranks.items() if player in left}
    best = max(ranks.values(), default=0)
    return tuple(player for player, rank in ranks.items() if rank == best)


def lead(goal: Goal, state: State, scores: Mapping[str, float], player: str) -> float:
    """Return how far a player's team is ahead of the best other team."""
    ranks, team = standings(goal, state, scores), with_partners(goal, state, (player,))
    return ranks[player] - max((ranks[p] for p in state.players if p not in team), default=0)


def score_payoffs(goal: Goal, state: State, scores: Mapping[str, float]) -> dict[str, float]:
    """Return the payoffs of these scores, for a goal whose `payoff` is not `"win"`."""
    ranks, convert = standings(goal, state, scores), goal.payoff
    if isinstance(convert, str):
        return {player: rank + 0.0 for player, rank in ranks.items()}  # Adding 0.0 avoids -0.0.
    sign = -1 if goal.best == "lowest" else 1
    return {player: float(convert(sign * rank)) for player, rank in ranks.items()}


def win_payoffs(goal: Goal, state: State, winners: Collection[str]) -> dict[str, float]:
    """Return 1 for each winner and -1 for each loser, or 0 for everybody in a draw."""
    players = state.players
    drawn = not winners or len(set(winners)) == len(players) > 1
    if drawn and not (goal.teams is not None and len(sides(goal, state)) == 1):
        return {player: -1.0 if player in state._resigned else 0.0 for player in players}
    return {player: 1.0 if player in winners else -1.0 for player in players}


def payoffs(goal: Goal, state: State) -> dict[str, float]:
    """Return what a finished game is worth to each player. See `Position.payoffs`."""
    result = state.result
    assert result is not None
    if result.reason == "abandoned":
        return dict.fromkeys(state.players, 0.0)
    # Only a match that was cut short has a reason in its state. Its scores are not final scores.
    if goal.payoff == "win" or result.reason:
        return win_payoffs(goal, state, result.winners)
    worth = score_payoffs(goal, state, result.scores)
    return worth | dict.fromkeys(state._resigned, min(worth.values()))
