"""The faces of the hexes and the treasures, for a referee who says which one came up."""

from ludocore.engine import Picture
from ludocore.games.tikal.edition import TikalEdition
from ludocore.games.tikal.names import ground, treasure_name
from ludocore.games.tikal.picture import hexes
from ludocore.games.tikal.picture.hexes import NIGHT, Tile
from ludocore.games.tikal.picture.treasures import treasure


def outcome_face(edition: TikalEdition, purpose: str, value: object) -> Picture:
    if purpose == "hex":
        loose = next(face for face in edition.hexes if face.id == value)
        drawing = Picture(112, 100, ground(loose.kind, loose.value, loose.masks), NIGHT)
        drawing.put(hexes.face(Tile(loose.kind, loose.stones, loose.value, loose.masks)), 56, 50)
        return drawing
    kind = str(value)
    number, symbol = list(edition.treasures).index(kind), edition.treasure_face(kind).symbol
    drawing = Picture(72, 72, treasure_name(edition, kind), NIGHT)
    drawing.put(treasure(number, symbol, 30), 36, 36)
    return drawing
