"""Working out from the log how far the commands `undo` and `redo` go."""

from collections.abc import Collection, Iterator

from .narrator import Entry

_LEAVING = ("resigned", "timed_out")
_PLIES = ("moved", "adjudicated", *_LEAVING)


def plies_made_by(log: list[Entry], people: Collection[str], stand_ins: bool) -> list[int]:
    """Return the plies that these people made and that have not been taken back.

    `stand_ins` says whether a bot, and not the player, moves in a resigned seat.
    """
    standing = [entry for entry in log if entry["type"] in _PLIES and not entry["undone"]]
    return [entry["ply"] for entry in _counted(standing, stand_ins) if entry["player"] in people]


def moves_to_redo(log: list[Entry], stand_ins: bool) -> int:
    """Return the number for `Match.redo` that restores everything that the last undo took back."""
    ply, line = 0, list[Entry]()
    # The ply before each undo that can still be redone, with the latest undo last.
    undone_from: list[int] = []
    for entry in log:
        if entry["type"] == "undone":
            undone_from.append(ply)
        ply = entry["ply"]
        if entry["type"] in _PLIES:
            line[ply - 1 :], undone_from = [entry], []
        undone_from = [left for left in undone_from if left > ply]
    end = undone_from[-1] if undone_from else ply
    return sum(ply < entry["ply"] <= end for entry in _counted(line, stand_ins)) or 1


def _counted(line: list[Entry], stand_ins: bool) -> Iterator[Entry]:
    """Leave out the moves of a bot in a resigned seat, as `Match.undo` and `Match.redo` do."""
    gone = set()
    for entry in line:
        if entry["player"] not in gone:
            yield entry
        if stand_ins and entry["type"] in _LEAVING:
            gone.add(entry["player"])
