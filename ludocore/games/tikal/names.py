"""What players call Tikal's pawns, hexes and treasures, in the reader's language."""

from ludocore.engine import View, gettext, gettext_noop, ngettext, pgettext
from ludocore.games.tikal.edition import Face, TikalEdition
from ludocore.games.tikal.geometry import Stones

HEX, PAWN = gettext_noop("hex"), gettext_noop("pawn")
"""Nouns that the engine translates: the purpose of a draw, and the slot of a move."""


def display_names(edition: TikalEdition) -> dict[str, dict[str, str]]:
    """A `hex` is described in full for a referee, and its `ground` is enough for the log."""
    return {
        PAWN: {"member": gettext("member"), "leader": gettext("leader")},
        "treasure": {kind: treasure_name(edition, kind) for kind in edition.treasures},
        "ground": {face.id: ground(face.kind, face.value, face.masks) for face in edition.hexes},
        HEX: {face.id: _in_the_hand(face) for face in edition.hexes},
    }


def treasure_name(edition: TikalEdition, kind: str) -> str:
    return gettext(edition.treasure_face(kind).name)


def treasure_name_in(view: View, kind: str) -> str:
    return gettext(view["treasure_faces"][kind]["name"])


def ground(kind: str, value: int | None, treasures: int) -> str:
    """Describe what lies on a hex, as in "a temple worth 3"."""
    if kind == "temple":
        return gettext("a temple worth {value}", value=value)
    if kind == "treasure" and treasures:
        return ngettext("a hex with {n} treasure", "a hex with {n} treasures", treasures)
    if kind == "treasure":
        return gettext("an emptied treasure hex")
    if kind == "volcano":
        return gettext("a volcano")
    return gettext("the base camp") if kind == "base" else gettext("a jungle hex")


def stones_by_edge(stones: Stones) -> str:
    """List the edges that have stones, as in "n 2, sw 1"."""
    edges = pgettext("edges, clockwise from north", "n ne se s sw nw").split()
    return ", ".join(f"{edge} {count}" for edge, count in zip(edges, stones, strict=True) if count)


def _in_the_hand(face: Face) -> str:
    """A real hex has no top, so its stones are given as a sequence and not by edge."""
    what = ground(face.kind, face.value, face.masks)
    if not any(face.stones):
        return what
    stones = "-".join(map(str, face.stones))
    return gettext("{hex}, with stones {stones} clockwise", hex=what, stones=stones)
