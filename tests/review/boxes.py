"""A toy game whose losses can be worked out exactly, with a secret to learn half-way in a turn."""

from typing import Literal

from ludocore.engine import NOBODY, Event, Game, Move, Secret, State, require

SIDES = ("left", "right")
PRIZE = 10


class Room(State):
    prize: Secret[str | None] = None
    is_known: bool = False
    points: dict[str, int] = {}
    opened: int = 0


class Hidden(Event):
    side: Secret[str]

    def apply(self, room):
        room.prize, room.is_known = self.side, False


class Peeked(Event):
    reveals = True

    player: str
    side: str

    def apply(self, room):
        room.is_known = True
        room.points[self.player] = room.points.get(self.player, 0) - 1


class Opened(Event):
    reveals = True

    player: str
    points: int

    def apply(self, room):
        room.opened += 1
        room.points[self.player] = room.points.get(self.player, 0) + self.points


def hide(turn):
    turn.emit(Hidden(turn.draw("side", SIDES, seen_by=NOBODY)))


class Peek(Move):
    notation = "peek"

    def check(self, room, player):
        require(not room.is_known, "You have peeked already.")

    def play(self, turn):
        turn.emit(Peeked(turn.player, turn.state.prize))


class Open(Move):
    notation = "open {side}"

    side: Literal["left", "right"]

    def play(self, turn):
        turn.emit(Opened(turn.player, PRIZE * (self.side == turn.state.prize)))
        if turn.state.opened == 4:
            return turn.finish()
        hide(turn)
        return turn.pass_to()


class Boxes(Game):
    """One of two boxes holds ten points. You may pay a point to peek before you open one."""

    id = "boxes"
    player_counts = (2,)
    state = Room
    moves = (Peek, Open)
    events = (Hidden, Peeked, Opened)

    def set_up(self, turn):
        hide(turn)

    def scores(self, room):
        return {player: room.points.get(player, 0) for player in room.players}

    def evaluate(self, room, player):
        return super().evaluate(room, player)

    def imagine(self, room, guess):
        if not room.is_known:
            room.prize = guess.choice(SIDES)
