"""The sentences of the log. They use names, and say what each move achieves."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from ludocore.engine import Event, gettext, gettext_noop, listed, ngettext
from ludocore.games.attacktix import events
from ludocore.games.attacktix.achievements import achievement
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.endings import explain
from ludocore.games.attacktix.geometry import Piece, middle, nearest_on
from ludocore.games.attacktix.names import capitalised, name_of, name_of_piece, power_name, totals
from ludocore.games.attacktix.state import Table
from ludocore.games.attacktix.view import view_of

_IDS = ("figure", "piece", "flag", "target", "cannon")
_WALKS = {
    "home": gettext_noop("{figure} moves {tix} tix, to its start zone."),
    "flag": gettext_noop("{figure} moves {tix} tix, and reaches {piece}."),
    "homewards": gettext_noop("{figure} moves {tix} tix towards home with {piece}."),
    "cannon": gettext_noop("{figure} moves {tix} tix, into contact with {piece}."),
    "reach": gettext_noop("{figure} moves {tix} tix, and has {piece} within reach."),
    "cover": gettext_noop("{figure} moves {tix} tix, into cover behind {piece}."),
    "shot": gettext_noop("{figure} moves {tix} tix, and has a clear shot at {piece}."),
    "towards": gettext_noop("{figure} moves {tix} tix towards {piece}."),
    "away": gettext_noop("{figure} moves {tix} tix away from {piece}."),
    "stay": gettext_noop("{figure} stays where it is."),
    "other": gettext_noop("{figure} moves {tix} tix."),
}


def describe(table: Table, event: Event[Table]) -> str | None:
    """Return the sentence for an event, given the table just before it. None keeps its own."""
    match event:
        case events.Placed():
            return _placed(table, event.piece, event.player)
        case events.TurnBegan(step="move") if table.step == "deploy":
            worths = [(team.player, table.worth(team.id)) for team in table.teams.values()]
            return " ".join(filter(None, [unequal_teams(worths), str(event)]))
        case events.Walked():
            return _walked(table, event)
        case events.SetDown():
            hauler = table.attackback.figure if table.attackback else table.moved[-1]
            names = {"figure": name_of(table, hauler), "piece": name_of(table, event.piece)}
            return gettext("{figure} sets {piece} down beside it.", **names)
        case events.Slid():
            far = math.dist(table.pieces[event.piece].at, event.to) / TIX
            message = gettext_noop("{piece} slides {far:g} tix, and stays upright.")
            piece = name_of(table, event.piece)
            return capitalised(gettext(message, piece=piece, far=round(far, 1) or round(far, 2)))
        case events.Attacked():
            return _attacked(table, event)
        case events.PowerGained() | events.PowerMissed():
            return _rolled(table, event)
        case events.PowerSpent() if table.attackback:
            return gettext("The Attackback is over.")
        case events.FlagHome():
            return str(replace(event, flag=name_of(table, event.flag)))
    if (winners := getattr(event, "winners", None)) is not None and not table.result:
        return _ended(table, event, winners)
    ids = {field: getattr(event, field) for field in _IDS if field in event.__struct_fields__}
    names = {field: name_of(table, id) for field, id in ids.items()}
    return capitalised(str(replace(event, **names))) if names else None


def unequal_teams(worths: Iterable[tuple[str, int]]) -> str:
    """Return a warning unless all teams cost the same. Each team is its player and its cost."""
    worths = list(worths)
    if len({worth for _, worth in worths}) < 2:
        return ""
    return gettext("Warning: the teams are unequal in cost ({costs}).", costs=totals(worths))


def _ended(table: Table, event: Event[Table], winners: tuple[str, ...]) -> str:
    """Say why the game ended. The engine's sentence gives scores, which without flags are all 0."""
    after = table.copy()
    event.apply(after)
    headline = ngettext(
        "The game is over: {players} wins.",
        "The game is over: {players} share the win.",
        len(winners),
        players=listed(winners),
    )
    headline = headline if winners else gettext("The game is over: no player wins.")
    return f"{headline} {explain(view_of(after))}"


def _placed(table: Table, piece: Piece, player: str | None) -> str:
    facts = {"player": player, "piece": name_of_piece(table, piece)}
    if piece.team:
        return gettext("{player} deploys {piece}.", **facts)
    if player is None:
        if piece.level:
            return capitalised(gettext("{piece} stands on top of a case.", **facts))
        return capitalised(gettext("{piece} stands on the table.", **facts))
    sides = {
        math.dist(piece.at, nearest_on(piece.at, *team.zone[:2])): team.player
        for team in table.teams.values()
    }
    if 2 * math.dist(piece.at, middle(table.corners)) < min(sides):
        return gettext("{player} places {piece} near the middle of the table.", **facts)
    owner = sides[min(sides)]
    return gettext("{player} places {piece} on {owner}'s side of the table.", **facts, owner=owner)


def _walked(table: Table, event: events.Walked) -> str:
    kind, piece = achievement(table, event.figure, event.path)
    names = {"figure": name_of(table, event.figure), "piece": name_of(table, piece)}
    return gettext(_WALKS[kind], **names, tix=event.tix)


def _attacked(table: Table, event: events.Attacked) -> str:
    figure = table.pieces.get(event.figure) or table.fallen[event.figure]
    source = table.pieces[event.cannon] if event.cannon else figure
    target = event.target or _in_direction(table, source, event.angle)
    ids = {"figure": event.figure, "cannon": event.cannon, "target": target}
    names = {field: id and name_of(table, id) for field, id in ids.items()}
    if event.cannon and target:
        return gettext("{figure} fires {cannon} towards {target}.", **names)
    if event.cannon:
        return gettext("{figure} fires {cannon}.", **names)
    if not target:
        return gettext("{figure} attacks, with nothing in line.", **names)
    if not event.target:
        return gettext("{figure} attacks in the direction of {target}.", **names)
    if table.model(figure).attack == "shooter":
        return gettext("{figure} shoots at {target}.", **names)
    return gettext("{figure} strikes {target}.", **names)


def _in_direction(table: Table, source: Piece, angle: int) -> str | None:
    """Return the nearest figure in a direction, or else any other piece. A shot may clear cover."""
    eye, found = replace(source, angle=angle), []
    for piece in table.pieces.values():
        ahead, aside = eye.inwards(piece.at)
        if piece.kind != "case" and ahead > 0 and abs(aside) <= table.radius(piece):
            found.append((not piece.team, ahead, piece.id))
    return min(found)[-1] if found else None


def _rolled(table: Table, event: events.PowerGained | events.PowerMissed) -> str:
    figure = table.fallen[event.figure]
    model = table.model(figure)
    if isinstance(event, events.PowerGained):
        message = gettext_noop("{player}'s {figure} rolls {roll}, and gains its power: {power}.")
    elif event.roll <= model.power_roll:
        message = gettext_noop("{player}'s {figure} rolls {roll}, but its power has no use now.")
    else:
        message = gettext_noop("{player}'s {figure} rolls {roll}, which is too high for its power.")
    names = {"figure": name_of_piece(table, figure), "power": power_name(model.power)}
    return gettext(message, **names, player=table.owner(figure), roll=event.roll)
