"""Lays out the table before the first move: its shape, start zones, cases, flags and cannons."""

import math
from collections.abc import Iterator
from itertools import pairwise

from ludocore.engine import InvalidInput, Turn, gettext, ngettext
from ludocore.games.attacktix import events
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.geometry import (
    FULL_TURN,
    Piece,
    Point,
    Spot,
    bearing,
    between,
    middle,
    polar,
    spot,
)
from ludocore.games.attacktix.names import name_of
from ludocore.games.attacktix.physics.collisions import Fault, Floor
from ludocore.games.attacktix.state import Table, Team

_QUARTER = FULL_TURN // 4
_PASSAGE = 5 * TIX // 2


def lay_table(turn: Turn[Table]) -> None:
    table, options = turn.state, turn.state.options
    corners, teams = _seats(table)
    turn.emit(events.TableLaid(corners, teams, options.scenery))
    edition = table.edition
    for number, (at, angle) in enumerate(_case_places(table), 1):
        case = Piece(f"case{number}", "case", *spot(at), angle=angle % FULL_TURN)
        _place(
            turn, case, Floor(table).fault_in_field(case), "flags" if options.flags else "cannons"
        )
        if options.flags:
            hole = spot(case.outwards(edition.case.holes[0], 0))
            flag = Piece(f"flag{number}", "flag", *hole, level=edition.case.levels)
            turn.emit(events.Placed(flag))
    for number, at in enumerate(_cannon_places(table), 1):
        floor = Floor(table)
        cannon = floor.placed(Piece(f"cannon{number}", "cannon", 0, 0, _QUARTER), spot(at))
        _place(turn, cannon, floor.fault_in_place(cannon), "cannons")
    if options.cannons_on_case and options.cannons == 1:
        turn.warn("A single cannon on the case favours one team; two would be fairer.")


def _place(turn: Turn[Table], piece: Piece, fault: Fault | None, option: str) -> None:
    if fault:
        name = name_of(turn.state, piece.id)
        reason = gettext(
            "The option {option} leaves no place for {piece}.", option=option, piece=name
        )
        raise InvalidInput(f"{reason} {fault}")
    turn.emit(events.Placed(piece))


def _seats(table: Table) -> tuple[tuple[Spot, ...], tuple[Team, ...]]:
    """Return the table's corners and the teams, which sit clockwise from team a on the x axis."""
    edition, owners = table.edition, table.options.owners(table.players)
    corners: tuple[Spot, ...]
    if len(owners) == 3:
        side = edition.triangle
        corners = ((0, 0), (side, 0), spot((side / 2, side * math.sqrt(3) / 2)))
    else:
        side = edition.square
        corners = ((0, 0), (side, 0), (side, side), (0, side))
    edges = list(pairwise([*corners, corners[0]]))
    cut = edition.zone * math.tan(math.pi / len(corners)) / side
    teams = []
    for seat, player in enumerate(owners):
        start, end = edges[-seat * (len(edges) // len(owners))]
        outer = between(start, end, cut), between(start, end, 1 - cut)
        inner = [polar(p, bearing(start, end) + _QUARTER, edition.zone) for p in reversed(outer)]
        teams.append(Team("abcd"[seat], player, tuple(map(spot, (*outer, *inner)))))
    first = owners.index(table.options.youngest_first(table.players)[0])
    return corners, (*teams[first:], *teams[:first])


def _case_places(table: Table) -> list[tuple[Point, int]]:
    """Return each case's place and angle: a symmetrical row if they fit, and otherwise a ring."""
    options, case, seats = table.options, table.edition.case, len(table.teams)
    mounts = max(1, len(case.holes) - 1)
    cases = options.flags or options.cannons_on_case * math.ceil(options.cannons / mounts)
    centre, side = middle(table.corners), math.dist(*table.corners[:2])
    if cases <= (2 if seats == 3 else 3):
        angle = _QUARTER // 2 if seats == 4 else 0
        pitch = case.width + (2 if cases == 2 else 1) * _PASSAGE
        return [(polar(centre, angle, pitch * (n - (cases - 1) / 2)), angle) for n in range(cases)]
    if seats == 3:
        # Put three cases towards the corners, where there is most room, and the rest in the middle.
        angles = range(_QUARTER, _QUARTER + FULL_TURN, FULL_TURN // 3)
        ring = [(polar(centre, a, side * (0.19 if cases == 3 else 0.29)), a) for a in angles]
        pitch = case.width + _PASSAGE
        row = [(polar(centre, 0, pitch * (n - (cases - 4) / 2)), 0) for n in range(cases - 3)]
        return [*row, *ring]
    angles = range(_QUARTER // 2, FULL_TURN, _QUARTER)
    ring = [(polar(centre, a, side * 0.35), 0 if seats == 2 else a) for a in angles]
    return [(centre, 0 if seats == 2 else _QUARTER // 2)] * (cases - 4) + ring


def _cannon_places(table: Table) -> list[Point]:
    options = table.options
    if not options.cannons:
        return []
    if len(table.players) > 2:
        teams = [table.teams[id] for id in sorted(table.teams)]
        if options.cannons < len(teams):
            del teams[2]  # With one cannon per player, the first player's second team has none.
        return [middle(team.zone) for team in teams]
    return _mounts(table) if options.cannons_on_case else sorted(_along_the_midline(table))


def _mounts(table: Table) -> list[Point]:
    """Return places for cannons on the cases: the most central free holes, in opposite pairs."""
    cannons, centre, holes = table.options.cannons, middle(table.corners), table.edition.case.holes
    cases = table.of_kind("case")
    has_middle = not table.options.flags and len(cases) % 2 and cannons % 2
    free = [case.outwards(hole, 0) for case in cases for hole in holes[1:]]
    free.sort(key=lambda at: (round(math.dist(at, centre)), bearing(centre, at) % (2 * _QUARTER)))
    free = [centre] * has_middle + free
    if cannons > len(free):
        raise InvalidInput(
            ngettext(
                "With cannons_on_case, cannons can be at most {most} on {n} case, not {cannons}.",
                "With cannons_on_case, cannons can be at most {most} on {n} cases, not {cannons}.",
                len(cases),
                most=len(free),
                cannons=cannons,
            )
        )
    return free[:cannons]


def _along_the_midline(table: Table) -> Iterator[Point]:
    """Yield places for cannons on the line midway between the two zones.

    With an odd number of cannons, one stands in the centre if that is free. The others stand
    beyond the ends of the row of cases, and between the cases if they need more room.
    """
    cannons, (x, y) = table.options.cannons, middle(table.corners)
    row = sorted(case.x - x for case in table.of_kind("case") if case.y == y)
    if not row:
        yield from ((2 * x * (n + 1) / (cannons + 1), y) for n in range(cannons))
        return
    end, width = row[-1] + table.edition.case.width / 2, table.edition.cannon.body.width
    beyond = 2 * max(1, int((x - end) // width) - 1)
    gaps = [(left + right) / 2 for left, right in pairwise(row)]
    if cannons > beyond + len(gaps):
        raise InvalidInput(
            ngettext(
                "The option cannons can be at most {most} with {n} case between the two zones, "
                "not {cannons}.",
                "The option cannons can be at most {most} with {n} cases between the two zones, "
                "not {cannons}.",
                len(row),
                most=beyond + len(gaps),
                cannons=cannons,
            )
        )
    if cannons > beyond or (cannons % 2 and 0 in gaps):
        yield from ((x + gap, y) for gap in gaps)
        cannons -= len(gaps)
    for n in range(cannons):
        yield x + (-1) ** n * (end + (x - end) * (n // 2 + 1) / ((cannons + 1) // 2 + 1)), y
