"""The moves that attack with a weapon or a cannon, and that report a slide on a real table."""

from typing import ClassVar

from ludocore.engine import IllegalMove, Move, Turn, gettext, require
from ludocore.games.attacktix import events, labels
from ludocore.games.attacktix.edition import TIX
from ludocore.games.attacktix.flow import carry_on
from ludocore.games.attacktix.geometry import FULL_TURN, HAIR, Piece, point_name
from ludocore.games.attacktix.moves.attack_results import (
    emit_results,
    return_parted_flags,
    roll_for_powers,
)
from ludocore.games.attacktix.moves.checks import (
    Angle,
    FigureId,
    Height,
    PieceId,
    Pitch,
    X,
    Y,
    in_play,
    own_figure,
    refuse,
    require_power,
)
from ludocore.games.attacktix.moves.powers import begin_attackback
from ludocore.games.attacktix.names import Name, capitalised, name_of
from ludocore.games.attacktix.physics.collisions import Floor, gap, in_contact
from ludocore.games.attacktix.physics.experiment import ShotExperiment, aftermath
from ludocore.games.attacktix.physics.shots import (
    Elevation,
    Shot,
    aimed_shot,
    cannon_shot,
    first_in_line,
    own_shot,
)
from ludocore.games.attacktix.state import ATTACKS, Table


def _attacker(table: Table, id: str) -> Piece:
    figure = own_figure(table, id)
    name = Name(table, id)
    if table.powers:
        require(not table.next_missile, "{figure} has attacked already this turn.", figure=name)
    else:
        require(id not in table.attacked, "{figure} has attacked already this turn.", figure=name)
        require(len(table.attacked) < ATTACKS, "At most two figures attack in a turn.")
    return figure


class Launch(Move[Table]):
    """The base class of all attacks."""

    id: FigureId

    def shot(self, table: Table) -> Shot:
        raise NotImplementedError

    def play(self, turn: Turn[Table]) -> None:
        table, shot = turn.state, self.shot(turn.state)
        with turn.asking("What fell when {figure} attacked?", figure=Name(table, self.id)):
            after = aftermath(turn.work_out(ShotExperiment(table, shot)))
        cannon = None if shot.source == self.id else shot.source
        again = cannon is not None and table.next_missile != (self.id, cannon)
        if is_last := self.id in table.fallen:
            turn.emit(events.PowerSpent(self.id, used=True))
        else:
            begin_attackback(turn, self.id)
        target = getattr(self, "target", None)
        turn.emit(events.Attacked(self.id, target, shot.angle, cannon, again, after.trail))
        out = emit_results(turn, after)
        if table.attackback and not (again and {self.id, cannon} <= table.pieces.keys()):
            turn.emit(events.PowerSpent(table.powers[0], used=True))
        if not is_last:
            roll_for_powers(turn, out)
        carry_on(turn)

    def _figure(self, table: Table) -> Piece:
        return table.pieces.get(self.id) or table.fallen[self.id]


class _OwnAttack(Launch):
    rises: ClassVar[bool] = False

    def check(self, table: Table, player: str) -> None:
        if table.powers[:1] == (self.id,):
            require_power(table, "attack")
        else:
            _attacker(table, self.id)
        model, name = table.model(self._figure(table)), Name(table, self.id)
        require(model.attack != "none", "{figure} has no attack of its own.", figure=name)
        if self.rises:
            require(model.flies, "{figure} does not fly.", figure=name)
            most = table.edition.rise
            require(self._rise <= most, "A flyer rises at most {most:g} tix.", most=most / TIX)

    @property
    def _rise(self) -> int:
        return getattr(self, "height", 0)


class Attack(_OwnAttack):
    """Attack a piece. A shooter fires from any distance, and a striker must be within reach."""

    notation = "attack {id} {target}"

    target: PieceId

    def check(self, table: Table, player: str) -> None:
        super().check(table, player)
        figure, target = self._figure(table), in_play(table, self.target)
        wearer = table.carriers[target.id] if table.is_clipped(target.id) else target.id
        name, model = Name(table, self.id), table.model(figure)
        require(
            wearer != self.id,
            "{figure} cannot attack itself, or a flag clipped to it.",
            figure=name,
        )
        if model.attack == "striker" and (far := gap(table, figure, target)) > model.reach + HAIR:
            reason = gettext(
                "{target} is {far:g} tix away, base to base, and the reach of {figure} is "
                "{reach:g}.",
                target=name_of(table, target.id),
                far=max(round(far), model.reach + 1) / TIX,
                figure=name,
                reach=model.reach / TIX,
            )
            raise IllegalMove(capitalised(reason))

    def shot(self, table: Table) -> Shot:
        return aimed_shot(table, self._figure(table), table.pieces[self.target], self._rise)

    def label(self, table: Table, player: str) -> str:
        return labels.attack(table, self._figure(table), table.pieces[self.target], self._rise)

    def parts(self, table: Table, player: str) -> list[str]:
        return [self.id, self.target]


class AttackFrom(Attack):
    """Shoot at a piece with a flyer, which first rises by HEIGHT tix."""

    notation = "attack {id} {target} from {height}"
    rises = True

    height: Height


class Aim(_OwnAttack):
    """Shoot or strike in the direction ANGLE, aiming PITCH degrees above the horizontal."""

    notation = "attack {id} aim {angle} {pitch}"

    angle: Angle
    pitch: Pitch

    def shot(self, table: Table) -> Shot:
        return own_shot(table, self._figure(table), self.angle % FULL_TURN, self.pitch, self._rise)

    def label(self, table: Table, player: str) -> str:
        return labels.aim(table, self._figure(table), self.shot(table), self._rise)

    def parts(self, table: Table, player: str) -> list[str]:
        return [self.id]


class AimFrom(Aim):
    """Shoot in the direction ANGLE and PITCH with a flyer, which first rises by HEIGHT tix."""

    notation = "attack {id} aim {angle} {pitch} from {height}"
    rises = True

    height: Height


class Fire(Launch):
    """Fire one of the two missiles of a cannon in base contact. ELEVATION is low, level or high."""

    notation = "fire {id} {cannon} {angle} {elevation}"

    cannon: PieceId
    angle: Angle
    elevation: Elevation

    def check(self, table: Table, player: str) -> None:
        is_second = table.next_missile == (self.id, self.cannon)
        gunner = own_figure(table, self.id) if is_second else _attacker(table, self.id)
        cannon = in_play(table, self.cannon)
        name = Name(table, cannon.id)
        require(cannon.kind == "cannon", "Only a cannon can be fired, not {piece}.", piece=name)
        require(
            is_second or in_contact(table, gunner, cannon),
            "{figure} must be in base contact with {cannon} to fire it.",
            figure=Name(table, self.id),
            cannon=name,
        )

    def shot(self, table: Table) -> Shot:
        return cannon_shot(table, table.pieces[self.cannon], self.angle % FULL_TURN, self.elevation)

    def label(self, table: Table, player: str) -> str:
        return labels.fire(table, self.id, self.shot(table), self.elevation)

    def parts(self, table: Table, player: str) -> list[str]:
        target = first_in_line(table, self.shot(table))
        return [self.id, self.cannon, *([target.id] if target else [])]


class Slide(Move[Table]):
    """When chance is manual, record the point that a piece slid to in the last attack."""

    notation = "slide {id} {x} {y}"

    id: PieceId
    x: X
    y: Y

    def check(self, table: Table, player: str) -> None:
        require(
            table.options.chance == "manual",
            '"slide" is only for matches with manual chance. Here the physics decides what slides.',
        )
        require(table.just_attacked, "A piece slides only after an attack.")
        piece, floor = in_play(table, self.id), Floor(table, self.id)
        if not table.is_loose(piece):
            reason = gettext(
                "{piece} is fixed in place, and cannot slide.", piece=Name(table, self.id)
            )
            raise IllegalMove(capitalised(reason))
        refuse(floor.fault_in_place(floor.placed(piece, (self.x, self.y))))

    def play(self, turn: Turn[Table]) -> None:
        piece = Floor(turn.state).placed(turn.state.pieces[self.id], (self.x, self.y))
        turn.emit(events.Slid(piece.id, piece.at, piece.level, piece.angle))
        return_parted_flags(turn)

    def label(self, table: Table, player: str) -> str:
        return gettext("Record that {piece} slid here", piece=name_of(table, self.id))

    def parts(self, table: Table, player: str) -> list[str]:
        return [self.id, point_name((self.x, self.y))]
