"""The headline and the explanation of a finished match."""

from collections.abc import Sequence
from typing import Any

from ludocore.engine.events import Event
from ludocore.engine.game import Game, View
from ludocore.engine.goals import goal_of, leaders, sides
from ludocore.engine.phrases import listed
from ludocore.engine.resignation import Adjudicated, Resigned
from ludocore.engine.state import State
from ludocore.engine.translation import gettext, ngettext


def describe_ending(
    game: Game[Any], state: State, view: View, last_events: Sequence[Event[Any]]
) -> dict[str, str]:
    """Say who won and why. `view` is a spectator's, and `last_events` ended the match."""
    assert state.result is not None
    headline, explanation = None, ""
    if state.result.reason == "abandoned":
        headline = gettext("The match is abandoned")
        explanation = gettext("It was stopped before its end, so nobody wins.")
    elif state.result.reason:
        causes = (event for event in last_events if isinstance(event, Resigned | Adjudicated))
        explanation = " ".join(map(str, causes))
    else:
        headline, explanation = game._hook("explain_ending")(view) or (
            None,
            _by_the_goal(game, state),
        )
    return {"headline": headline or _headline(game, state), "explanation": explanation}


def _headline(game: Game[Any], state: State) -> str:
    assert state.result is not None
    winners, teams = state.result.winners, sides(goal_of(game), state)
    if not winners:
        return gettext("The game wins") if len(teams) == 1 else gettext("Nobody wins")
    if any(set(winners) <= set(team) for team in teams):
        return ngettext("{players} wins", "{players} win", len(winners), players=listed(winners))
    return gettext("{players} share the win", players=listed(winners))


def _by_the_goal(game: Game[Any], state: State) -> str:
    """Explain the result of a game that does not explain its own, as far as the engine can."""
    result, goal = state.result, goal_of(game)
    assert result is not None
    reason = game.ending(state)
    sentences = [gettext("The game has ended: {reason}.", reason=reason)] if reason else []
    if state._eliminated and {*result.winners, *state._eliminated} >= set(state.players):
        sentences.append(gettext("Every opponent is out of the game."))
    elif len(sides(goal, state)) == 1:
        score = result.scores[state.players[0]]
        if game._final_scores(state) is not None:
            sentences.append(gettext("The final score is {score}.", score=score))
    elif _keeps_score(result.scores) and {*result.winners} == {
        *leaders(goal, state, result.scores)
    }:
        facts = {"players": listed(result.winners), "score": result.scores[result.winners[0]]}
        if goal.teams is not None:
            sentences.append(gettext("No other team has a better score."))
        elif goal.best == "lowest":
            sentences.append(
                ngettext(
                    "{players} has the lowest score, {score}.",
                    "{players} are tied on the lowest score, {score}.",
                    len(result.winners),
                    **facts,
                )
            )
        else:
            sentences.append(
                ngettext(
                    "{players} has the highest score, {score}.",
                    "{players} are tied on the highest score, {score}.",
                    len(result.winners),
                    **facts,
                )
            )
    return " ".join(sentences)


def _keeps_score(scores: dict[str, int]) -> bool:
    """Whether these are real scores. A game without any gives each winner 1 and the others 0."""
    return not set(scores.values()) <= {0, 1}
