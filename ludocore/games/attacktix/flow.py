"""What happens without a decision: who acts next, a flag taken or brought home, and the end."""

from collections.abc import Collection

from ludocore.engine import InvalidInput, Turn, gettext, gettext_noop, highest
from ludocore.games.attacktix import events
from ludocore.games.attacktix.flags import is_home
from ludocore.games.attacktix.setup.layout import lay_table
from ludocore.games.attacktix.setup.placement import place_for_scenery
from ludocore.games.attacktix.setup.teams import may_field
from ludocore.games.attacktix.state import Table


def set_up(turn: Turn[Table]) -> None:
    table, options = turn.state, turn.state.options
    lay_table(turn)
    costs = [f.cost for f in table.edition.figures.values() if may_field(table, [], f)]
    if not costs:
        raise InvalidInput(
            gettext("The option no_flyer leaves no figure, because all of them fly.")
        )
    if min(costs) > options.points:
        message = gettext_noop(
            "The option points, {points}, buys no figure: the cheapest costs {cost}."
        )
        raise InvalidInput(gettext(message, points=options.points, cost=min(costs)))
    if options.scenery and not table.edition.scenery:
        raise InvalidInput(
            gettext("The option scenery must be 0, because this edition has no scenery.")
        )
    next_to_place(turn, options.youngest_first(table.players)[0])


def next_to_place(turn: Turn[Table], player: str) -> None:
    """Let `player` place scenery. If none is left or none fits, let the first team deploy."""
    table = turn.state
    if table.scenery_left:
        if any(
            place_for_scenery(table, kind, table.corners[0], 0) for kind in table.edition.scenery
        ):
            turn.emit(events.TurnBegan(player, "", "scenery", 0))
            return
        turn.warn("The table has no room for more scenery.")
    first = next(iter(table.teams.values()))
    turn.emit(events.TurnBegan(first.player, first.id, "deploy", 0))


def next_team(turn: Turn[Table]) -> None:
    table = turn.state
    order = list(table.teams)
    later = order[order.index(table.team) + 1 :]
    if table.step == "deploy" and later:
        turn.emit(events.TurnBegan(table.teams[later[0]].player, later[0], "deploy", 0))
        return
    team = next(team for team in [*later, *order] if table.figures(team))
    round = table.round + (team not in later)
    if round > table.options.rounds:
        _finish_at_the_limit(turn)
    else:
        turn.emit(events.TurnBegan(table.teams[team].player, team, "move", round))


def carry_on(turn: Turn[Table]) -> None:
    """Continue after an attack: offer each power, then end the game or resume the turn."""
    table = turn.state
    if table.powers:
        turn.emit(events.Called(table.owner(table.fallen[table.powers[0]])))
    elif not _finish_if_decided(turn):
        if not table.figures(table.team):
            next_team(turn)
        elif table.to_move != table.teams[table.team].player:
            turn.emit(events.Called(table.teams[table.team].player))


def arrive(turn: Turn[Table], id: str, taken: str | None) -> None:
    """At the end of its move, a figure takes the flag that it touched, or brings one home."""
    table = turn.state
    if taken:
        turn.emit(events.FlagTaken(id, taken))
    carried = table.flag_of(id)
    if carried and is_home(table, table.pieces[id]):
        points = len(table.holes) if table.options.flag_points == "race" else 1
        total = table.scores[turn.player] + points
        turn.emit(events.FlagHome(turn.player, carried, points, total))
        if not table.powers:
            _finish_if_decided(turn)


def _finish_if_decided(turn: Turn[Table]) -> bool:
    if decided := decision(turn.state):
        turn.finish(decided[1], turn.state.scores)
    return decided is not None


def decision(table: Table) -> tuple[str, Collection[str]] | None:
    """Return how the game was won and the winners, or None. This ignores the round limit."""
    scores = table.scores
    standing = {table.owner(figure) for figure in table.figures()}
    left = len(table.holes)
    to_win = left * (left + 1) // 2 if table.options.flag_points == "race" else left
    best = max(scores.values())
    can_reach_best = [p for p in table.players if scores[p] + to_win * (p in standing) >= best]
    if len(standing) < 2:
        return "last standing", standing
    if table.options.flags and (not left or len(can_reach_best) == 1):
        return "flags", can_reach_best
    return None


def ending(table: Table) -> str:
    """Return the name of the ending of a game that the rules have ended."""
    return decided[0] if (decided := decision(table)) else "round limit"


def _finish_at_the_limit(turn: Turn[Table]) -> None:
    table = turn.state
    ranks = {
        p: (table.scores[p], max(table.worth(t.id) for t in table.teams.values() if t.player == p))
        for p in table.contenders()
    }
    turn.finish(highest(ranks), table.scores)
