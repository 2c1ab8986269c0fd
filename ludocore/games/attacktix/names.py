"""What players call the figures, the other pieces and the powers, in the reader's language."""

from collections.abc import Iterable

from ludocore.engine import View, gettext, gettext_noop, listed, pgettext
from ludocore.games.attacktix.geometry import Piece
from ludocore.games.attacktix.state import Table

_STAND_INS = {
    "scrapper": gettext_noop("Scrapper"),
    "courier": gettext_noop("Courier"),
    "mauler": gettext_noop("Mauler"),
    "pikeman": gettext_noop("Pikeman"),
    "duelist": gettext_noop("Duelist"),
    "colossus": gettext_noop("Colossus"),
    "slinger": gettext_noop("Slinger"),
    "sentry": gettext_noop("Sentry"),
    "ranger": gettext_noop("Ranger"),
    "medic": gettext_noop("Medic"),
    "kite": gettext_noop("Kite"),
    "gyro": gettext_noop("Gyro"),
}
_KINDS = {
    "wall": gettext_noop("wall"),
    "tree": gettext_noop("tree"),
    "rock": gettext_noop("rock"),
    "cannon": gettext_noop("cannon"),
    "case": gettext_noop("case"),
    "flag": gettext_noop("flag"),
}
# Inside a sentence, another language may need an article.
_THINGS = {
    "wall": gettext_noop("wall {number}"),
    "tree": gettext_noop("tree {number}"),
    "rock": gettext_noop("rock {number}"),
    "cannon": gettext_noop("cannon {number}"),
    "case": gettext_noop("case {number}"),
    "flag": gettext_noop("flag {number}"),
}
_ATTACKS = {
    "striker": gettext_noop("striker"),
    "shooter": gettext_noop("shooter"),
    "none": gettext_noop("no attack"),
}
_POWERS = {
    "attack": gettext_noop("Last attack"),
    "attackback": gettext_noop("Attackback"),
    "recall": gettext_noop("Recall"),
    "recover": gettext_noop("Recover"),
    "return": gettext_noop("Return"),
}


class Name:
    """The name of a piece as a fact for `require`. It is looked up only if the move is refused."""

    __slots__ = ("_id", "_table")

    def __init__(self, table: Table, id: str) -> None:
        self._table, self._id = table, id

    def __str__(self) -> str:
        return name_of(self._table, self._id)


def display_names(table: Table) -> dict[str, dict[str, str]]:
    """Return the names that moves accept, and the labels of the pieces that may fall."""
    kinds = {key: model_name(key, figure.name) for key, figure in table.edition.figures.items()}
    typed, labels = {}, {}
    for id, piece in (table.pieces | table.fallen).items():
        if piece.team:
            typed[id], labels[id] = kinds[piece.figure], name_of_piece(table, piece)
        else:
            typed[id] = f"{scenery_name(piece.kind)} {id.removeprefix(piece.kind)}"
            labels[id] = capitalised(typed[id])
    return {
        "kind of figure": kinds,
        "kind of scenery": {kind: scenery_name(kind) for kind in table.edition.scenery},
        gettext_noop("elevation"): {
            "low": pgettext("elevation", "low"),
            "level": pgettext("elevation", "level"),
            "high": pgettext("elevation", "high"),
        },
        "figure": typed,
        "piece": typed,
        "fallen piece": labels | {"none": gettext("Nothing fell")},
    }


def name_of(table: Table, id: str) -> str:
    """Return the name of a piece, such as "Ranger a1" or "wall 1", whether or not it is in play."""
    piece = table.pieces.get(id) or table.fallen.get(id)
    return _thing_name(id) if piece is None else name_of_piece(table, piece)


def name_of_piece(table: Table, piece: Piece) -> str:
    if not piece.team:
        return _thing_name(piece.id)
    return f"{model_name(piece.figure, table.model(piece).name)} {piece.id}"


def piece_name(view: View, id: str) -> str:
    """Return what `name_of` returns, from a view."""
    piece = view["pieces"].get(id) or view["fallen"].get(id, {})
    return f"{figure_name(view, piece['figure'])} {id}" if "figure" in piece else _thing_name(id)


def figure_name(view: View, key: str) -> str:
    return model_name(key, view["figures"][key]["name"])


def model_name(key: str, name: str) -> str:
    """Return the name of a kind of figure. Without a `name` in the edition, its key serves."""
    if name:
        return name
    return gettext(_STAND_INS[key]) if key in _STAND_INS else capitalised(key)


def scenery_name(kind: str) -> str:
    return gettext(_KINDS[kind]) if kind in _KINDS else kind


def power_name(power: str) -> str:
    return gettext(_POWERS[power])


def power_summary(figure: View) -> str:
    """Describe the power of an entry of `view["figures"]`, as in "Recover on 7 or less"."""
    if not figure["power_roll"]:
        return gettext("no power")
    power, roll = power_name(figure["power"]), figure["power_roll"]
    if figure["power_class"]:
        message = gettext_noop("{power} on {roll} or less ({figure_class})")
        return gettext(message, power=power, roll=roll, figure_class=figure["power_class"])
    return gettext("{power} on {roll} or less", power=power, roll=roll)


def attack_name(attack: str) -> str:
    return gettext(_ATTACKS[attack])


def totals(numbers: Iterable[tuple[str, int]]) -> str:
    """List a number for each player, as in "60 for ana and 40 for bo"."""
    return listed(gettext("{number} for {player}", number=n, player=p) for p, n in numbers)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _thing_name(id: str) -> str:
    kind = id.rstrip("0123456789")
    number = id.removeprefix(kind)
    return gettext(_THINGS[kind], number=number) if kind in _THINGS else f"{kind} {number}"
