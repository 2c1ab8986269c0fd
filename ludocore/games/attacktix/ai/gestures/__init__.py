"""Works out which moves a click or a drag on the table may mean."""

from collections.abc import Iterable, Iterator

from ludocore.engine import Gesture, Proposal
from ludocore.games.attacktix import actors
from ludocore.games.attacktix.ai.gestures import attacks, placement, routes
from ludocore.games.attacktix.ai.gestures.snapping import nearest_within
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.flags import must_haul
from ludocore.games.attacktix.geometry import Piece, Spot
from ludocore.games.attacktix.state import Table


def interpret(table: Table, gesture: Gesture) -> Iterable[Proposal]:
    """Return the proposals for a gesture that the picture declares, most likely first."""
    pointed = gesture.point[0] * TIX, gesture.point[1] * TIX
    at = nearest_within(pointed, table.corners)
    kind, _, name = gesture.parts[0].partition(":")
    if kind == "figure" and table.step == "deploy" and name in table.edition.figures:
        return [placement.deploy(table, name, at)]
    if kind == "scenery" and name in table.edition.scenery:
        return [placement.scenery(table, name, at, gesture)]
    everything = table.pieces | table.fallen
    target = None if gesture.over in gesture.parts else table.pieces.get(gesture.over or "")
    match [everything.get(id) for id in gesture.parts]:
        case [Piece() as piece]:
            return _with_piece(table, piece, at, target, gesture)
        case [Piece() as figure, Piece() as thing]:
            return _with_cannon_or_flag(table, figure, thing, at, target, gesture)
    return []


def _with_piece(
    table: Table, piece: Piece, at: Spot, target: Piece | None, gesture: Gesture
) -> Iterator[Proposal]:
    if piece in actors.returners(table):
        yield placement.bring_back(table, piece, at)
    goes, fights = [], []
    if piece in actors.sliders(table):
        goes.append(placement.slide(table, piece, at))
    if piece in actors.movers(table):
        flag = table.pieces.get(must_haul(table, piece) or "")
        goes.append(routes.go(table, piece, flag, at, target, gesture))
    if piece in actors.attackers(table) and table.model(piece).attack != "none":
        if target is None or gesture.dragged:
            fights.append(attacks.aim(table, piece, at, target, gesture))
        else:
            fights.append(attacks.attack(table, piece, target, gesture))
    # A striker that is dragged to an empty spot could hit nothing there.
    is_futile = target is None and bool(fights) and table.model(piece).attack == "striker"
    attacks_first = _is_attack(table, piece, target, gesture) and not is_futile
    yield from fights + goes if attacks_first else goes + fights


def _with_cannon_or_flag(
    table: Table, figure: Piece, thing: Piece, at: Spot, target: Piece | None, gesture: Gesture
) -> list[Proposal]:
    goes, fights = [], []
    if figure in actors.movers(table) and thing in actors.loads(table, figure):
        goes.append(routes.go(table, figure, thing, at, target, gesture))
    if thing in actors.gunners(table).get(figure.id, ()):
        fights += attacks.fire(table, figure, thing, at, target, bool(goes))
    return fights + goes if _is_attack(table, figure, target, gesture) else goes + fights


def _is_attack(table: Table, piece: Piece, target: Piece | None, gesture: Gesture) -> bool:
    """Whether an attack is the likelier meaning: after a drag, or a click on a foe or on cover."""
    if gesture.dragged or target is None or not piece.team:
        return gesture.dragged
    target = table.pieces[table.carriers.get(target.id, target.id)]
    if target.team:
        return table.owner(target) != table.owner(piece)
    return target.kind in table.edition.scenery
