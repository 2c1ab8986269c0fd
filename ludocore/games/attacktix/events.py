"""The events of Attacktix. Lengths are in hundredths of a tix, angles in hundredths of a degree.

An event's own sentence can only use ids. `narration.py` makes the sentences of the log, with names.
"""

from ludocore.engine import Event, TurnPassed, gettext, ngettext
from ludocore.games.attacktix.geometry import Piece, Spot
from ludocore.games.attacktix.state import Attackback, Step, Table, Team, Trail


class TableLaid(Event[Table]):
    corners: tuple[Spot, ...]
    teams: tuple[Team, ...]
    scenery: int

    def apply(self, table: Table) -> None:
        table.corners, table.scenery_left = self.corners, self.scenery
        table.teams = {team.id: team for team in self.teams}

    def __str__(self) -> str:
        return " ".join(
            gettext("Team {team} is {player}'s.", team=team.id, player=team.player)
            for team in self.teams
        )


class Placed(Event[Table]):
    """A piece is put on the table. `player` is None for cases, flags and cannons."""

    piece: Piece
    player: str | None = None

    def apply(self, table: Table) -> None:
        piece = self.piece
        table.pieces[piece.id] = piece
        if piece.kind == "flag":
            table.holes[piece.id] = piece
        elif self.player and not piece.team:
            table.scenery_left -= 1

    def __str__(self) -> str:
        return gettext("{piece} stands on the table.", piece=self.piece.id)


class TurnBegan(TurnPassed[Table]):
    team: str
    step: Step
    round: int

    def apply(self, table: Table) -> None:
        super().apply(table)
        # An attack that fells the attacking team's last figure ends the turn at once. Keep
        # `just_attacked` in that case, so that `slide` can still be played.
        table.just_attacked = table.just_attacked and not table.figures(table.team)
        table.team, table.step, table.round = self.team, self.step, self.round
        table.moved = table.attacked = ()
        table.second_missile = None

    def __str__(self) -> str:
        facts = {"player": self.player, "team": self.team, "round": self.round}
        if self.step == "scenery":
            return gettext("{player} is to place a piece of scenery.", **facts)
        if self.step == "deploy":
            return gettext("{player} is to deploy team {team}.", **facts)
        return gettext("Round {round}: it is {player}'s turn, with team {team}.", **facts)


class Walked(Event[Table]):
    says = "{figure} moves {tix} tix."

    figure: str
    path: tuple[Spot, ...]
    level: int
    tix: int

    def apply(self, table: Table) -> None:
        table.put(self.figure, *self.path[-1], self.level)
        if not table.attackback:
            table.moved += (self.figure,)
        table.just_attacked = False


class Slid(Event[Table]):
    says = "{piece} slides, and stays upright."

    piece: str
    to: Spot
    level: int
    angle: int

    def apply(self, table: Table) -> None:
        table.put(self.piece, *self.to, self.level, self.angle)


class SetDown(Slid):
    says = "{piece} is set down."

    def apply(self, table: Table) -> None:
        super().apply(table)
        # An Attackback can take a cannon away from a gunner who has yet to fire a second missile.
        if self.piece in (table.second_missile or ()):
            table.second_missile = None


class Attacked(Event[Table]):
    """A figure attacks. A `cannon` fires one missile per event, and `again` allows a second."""

    figure: str
    target: str | None
    angle: int
    cannon: str | None
    again: bool
    trail: Trail

    def apply(self, table: Table) -> None:
        table.trail, table.just_attacked = self.trail, True
        if self.figure in table.fallen:
            return
        loaded = self.cannon if self.again else None
        if table.attackback:
            table.attackback = Attackback(self.figure, loaded)
        else:
            table.step = "attack"
            if self.figure not in table.attacked:
                table.attacked += (self.figure,)
            table.second_missile = (self.figure, loaded) if loaded else None
        if self.cannon:
            cannon = table.pieces[self.cannon]
            table.put(cannon.id, *cannon.at, cannon.level, self.angle)

    def __str__(self) -> str:
        if self.cannon:
            return gettext("{figure} fires {cannon}.", figure=self.figure, cannon=self.cannon)
        if self.target:
            return gettext("{figure} attacks {target}.", figure=self.figure, target=self.target)
        return gettext("{figure} attacks, with nothing in line.", figure=self.figure)


class Missed(Event[Table]):
    says = "Nothing falls."


class Fell(Event[Table]):
    says = "{piece} falls, and is out."

    piece: str

    def apply(self, table: Table) -> None:
        piece = table.pieces.pop(self.piece)
        if piece.team:
            table.fallen[piece.id] = piece
        if piece.id in (table.second_missile or ()):
            table.second_missile = None


class PowerGained(Event[Table]):
    says = "{figure} rolls {roll}, and gains its power: {power}."

    figure: str
    roll: int
    power: str

    def apply(self, table: Table) -> None:
        table.powers += (self.figure,)


class PowerMissed(Event[Table]):
    says = "{figure} rolls {roll}, and has no power to use."

    figure: str
    roll: int


class PowerSpent(Event[Table]):
    figure: str
    used: bool

    def apply(self, table: Table) -> None:
        table.powers = tuple(other for other in table.powers if other != self.figure)
        table.attackback = None

    def __str__(self) -> str:
        if self.used:
            return gettext("{figure} uses its power.", figure=self.figure)
        return gettext("{figure} forgoes its power.", figure=self.figure)


class AttackbackBegan(Event[Table]):
    """A standing figure is chosen to move and attack. `PowerSpent` ends the Attackback."""

    says = "{figure} attacks back."

    figure: str

    def apply(self, table: Table) -> None:
        table.attackback = Attackback(self.figure)


class Called(Event[Table]):
    """Another player must make a decision, without a new turn beginning."""

    says = "{player} is to act."

    player: str

    def apply(self, table: Table) -> None:
        table.to_move = self.player


class Returned(Event[Table]):
    says = "{figure} returns to its start zone."

    figure: str
    to: Spot

    def apply(self, table: Table) -> None:
        table.pieces[self.figure] = table.fallen.pop(self.figure)
        table.put(self.figure, *self.to, 0)


class Recovered(Event[Table]):
    says = "{figure} stands up where it fell."

    figure: str
    to: Spot
    level: int

    def apply(self, table: Table) -> None:
        table.pieces[self.figure] = table.fallen.pop(self.figure)
        table.put(self.figure, *self.to, self.level)


class FlagTaken(Event[Table]):
    says = "{figure} takes {flag}."

    figure: str
    flag: str

    def apply(self, table: Table) -> None:
        table.carriers[self.flag] = self.figure
        carrier = table.pieces[self.figure]
        table.put(carrier.id, *carrier.at, carrier.level)


class FlagLost(Event[Table]):
    says = "{figure} loses {flag}, which returns to its hole."

    figure: str
    flag: str

    def apply(self, table: Table) -> None:
        del table.carriers[self.flag]
        table.pieces[self.flag] = table.holes[self.flag]


class FlagHome(Event[Table]):
    player: str
    flag: str
    points: int
    total: int

    def apply(self, table: Table) -> None:
        del table.carriers[self.flag], table.pieces[self.flag], table.holes[self.flag]
        table.scores[self.player] = self.total

    def __str__(self) -> str:
        return ngettext(
            "{player} brings {flag} home for {n} point, and has {total}.",
            "{player} brings {flag} home for {n} points, and has {total}.",
            self.points,
            player=self.player,
            flag=self.flag,
            total=self.total,
        )


EVENTS = (
    *(TableLaid, Placed, TurnBegan, Walked, SetDown, Slid, Attacked, Missed, Fell),
    *(PowerGained, PowerMissed, PowerSpent, Called, Returned, FlagTaken, FlagLost, FlagHome),
    *(AttackbackBegan, Recovered),
)
