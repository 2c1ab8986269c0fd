"""The schema of Tikal's edition file, and the checks that an edition is playable."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from ludocore.engine import Edition, Field, Fixed, Word, fold, gettext, gettext_noop, listed
from ludocore.games.tikal.geometry import neighbours

Kind = Literal["base", "jungle", "temple", "treasure", "volcano"]

CellName = Annotated[str, Field(pattern=r"[a-z][1-9][0-9]?", shape="a column and a row, like a5")]
HexId = Annotated[str, Field(pattern=r"[A-Z][0-9]{1,3}", shape="a letter and a number, like A3")]
Count = Annotated[int, Field(least=0, most=99)]

DRAWINGS = ("mask", "vase", "knife", "necklace", "sun", "feather", "idol", "bowl")
"""The symbols of treasures that the picture can draw. Any other symbol is shown as text."""

_LONGEST_SYMBOL = 2

_Problems = Iterator[tuple[tuple[str | int, ...], str]]


class Face(Fixed, kw_only=True):
    kind: Kind
    stones: Annotated[tuple[Annotated[int, Field(least=0, most=4)], ...], Field(least=6, most=6)]
    value: Count = 0
    masks: Count = 0


class PrintedHex(Face, kw_only=True):
    cell: CellName


class LooseHex(Face, kw_only=True):
    id: HexId


class TreasureFace(Fixed):
    name: Annotated[str, Field(least=1, most=40)]
    symbol: str = ""


# These are not in edition.toml, so that a match whose stored edition has no faces gets them too.
_STAND_INS = {
    "t1": TreasureFace(gettext_noop("Jade mask"), "mask"),
    "t2": TreasureFace(gettext_noop("Painted vase"), "vase"),
    "t3": TreasureFace(gettext_noop("Flint knife"), "knife"),
    "t4": TreasureFace(gettext_noop("Bead necklace"), "necklace"),
    "t5": TreasureFace(gettext_noop("Sun disc"), "sun"),
    "t6": TreasureFace(gettext_noop("Quetzal feather"), "feather"),
    "t7": TreasureFace(gettext_noop("Stone idol"), "idol"),
    "t8": TreasureFace(gettext_noop("Cocoa bowl"), "bowl"),
}


class TikalEdition(Edition, kw_only=True):
    board: tuple[CellName, ...]
    printed: tuple[PrintedHex, ...]
    hexes: Annotated[tuple[LooseHex, ...], Field(least=1)]
    members: Count
    camps: Count
    levels: dict[Count, Count]
    treasures: dict[Word, Annotated[int, Field(least=1, most=3)]]
    treasure_faces: Annotated[dict[Word, TreasureFace], Field(omit_default=True)] = {}

    def treasure_face(self, kind: str) -> TreasureFace:
        """Return the name and the symbol of a kind of treasure, or stand-ins for them."""
        face = self.treasure_faces.get(kind) or _STAND_INS.get(kind) or TreasureFace(kind)
        return face if face.symbol else TreasureFace(face.name, face.name[:_LONGEST_SYMBOL])

    def problems(self) -> _Problems:
        yield from _repeats("board", self.board)
        yield from _repeats("printed", [face.cell for face in self.printed])
        yield from _repeats("hexes", [face.id for face in self.hexes])
        yield from self._misplaced_hexes()
        yield from _flaws_in_faces("printed", self.printed)
        yield from _flaws_in_faces("hexes", self.hexes)
        if len(self.hexes) > (room := self._room()):
            reason = gettext_noop(
                "hexes has {count} hexes, but the board has room for only {room}."
            )
            yield ("hexes",), gettext(reason, count=len(self.hexes), room=room)
        masks = sum(face.masks for face in (*self.printed, *self.hexes))
        if masks > (count := sum(self.treasures.values())):
            reason = gettext_noop(
                "treasures has {count} treasures, but the hexes show {masks} masks."
            )
            yield ("treasures",), gettext(reason, count=count, masks=masks)
        yield from self._flaws_in_treasure_faces()

    def _misplaced_hexes(self) -> _Problems:
        board = set(self.board)
        for at, printed in enumerate(self.printed):
            if printed.cell not in board:
                reason = gettext_noop(
                    "printed[{number}].cell is {cell}, which is not on the board."
                )
                yield ("printed", at, "cell"), gettext(reason, number=at + 1, cell=printed.cell)
        if sum(face.kind == "base" for face in self.printed) != 1:
            yield ("printed",), gettext("printed must have exactly one hex of the kind base.")
        for at, loose in enumerate(self.hexes):
            if loose.kind == "base":
                reason = gettext_noop(
                    "hexes[{number}].kind cannot be base: the base camp is printed."
                )
                yield ("hexes", at, "kind"), gettext(reason, number=at + 1)

    def _flaws_in_treasure_faces(self) -> _Problems:
        kinds = {fold(kind): kind for kind in self.treasures}
        kinds |= {
            fold(self.treasure_face(k).name): k
            for k in self.treasures
            if k not in self.treasure_faces
        }
        for kind, face in self.treasure_faces.items():
            path, key = ("treasure_faces", kind), f"treasure_faces.{kind}"
            if kind not in self.treasures:
                yield path, gettext("{key} is not one of the kinds in treasures.", key=key)
            elif (other := kinds.setdefault(fold(face.name), kind)) != kind:
                reason = gettext_noop("{key}.name already stands for {other}.")
                yield (*path, "name"), gettext(reason, key=key, other=other)
            if len(face.symbol) > _LONGEST_SYMBOL and face.symbol not in DRAWINGS:
                reason = gettext_noop("{key}.symbol must be one or two characters, or {drawings}.")
                yield (*path, "symbol"), gettext(reason, key=key, drawings=listed(DRAWINGS, "or"))

    def _room(self) -> int:
        """Count the empty cells that can be reached from the printed hexes."""
        reached = [face.cell for face in self.printed]
        empty = set(self.board) - set(reached)
        for cell in reached:
            reached += empty.intersection(neighbours(cell))
            empty.difference_update(neighbours(cell))
        return len(reached) - len(self.printed)


def _repeats(key: str, names: Sequence[str]) -> _Problems:
    seen = set()
    for at, name in enumerate(names):
        if name in seen:
            yield (key, at), gettext("{key} has {name} twice.", key=key, name=name)
        seen.add(name)


def _flaws_in_faces(field: str, faces: Sequence[Face]) -> _Problems:
    for at, face in enumerate(faces):
        key = f"{field}[{at + 1}]"
        if (face.kind == "temple") != (face.value > 0):
            reason = gettext_noop("{key}.value must be given for a temple, and only for a temple.")
            yield (field, at, "value"), gettext(reason, key=key)
        if (face.kind == "treasure") != (face.masks > 0):
            reason = gettext_noop("{key}.masks must be given for a treasure hex, and for no other.")
            yield (field, at, "masks"), gettext(reason, key=key)
        if face.kind == "volcano" and any(face.stones):
            yield (
                (field, at, "stones"),
                gettext("{key}.stones must all be 0 on a volcano.", key=key),
            )
