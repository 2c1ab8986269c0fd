"""Tikal's board as text, drawn from a view."""

from collections import Counter
from collections.abc import Iterator
from textwrap import wrap

from ludocore.engine import View, gettext, listed, ngettext, pgettext
from ludocore.games.tikal.geometry import column_and_row, neighbours, opposite
from ludocore.games.tikal.names import ground, stones_by_edge, treasure_name_in
from ludocore.games.tikal.state import STRENGTH

_OUTLINE = ("  _______  ", " /       \\ ", "/         \\", "\\         /", " \\_______/ ")
_WIDTH, _HEIGHT = 9, 4
# Where the number of stones is written over the outline, for each edge: (line, column).
_STONES_AT = ((0, 5), (1, 9), (3, 10), (4, 5), (3, 0), (1, 1))


def draw(view: View) -> str:
    letters = dict(zip(view["scores"], "ABCD", strict=False))
    legend = gettext(
        "On an edge: its stones, the cost to cross. A4: A has strength 4. *A: A's guard."
    )
    return "\n".join([*_map(view, letters), legend, "", *_players(view, letters), *_turn(view)])


def _map(view: View, letters: dict[str, str]) -> Iterator[str]:
    canvas: dict[int, dict[int, str]] = {}

    def write(cell: str, line: int, column: int, text: str) -> None:
        across, down = column_and_row(cell)
        row = canvas.setdefault(down * _HEIGHT + across % 2 * _HEIGHT // 2 + line, {})
        row.update((x, c) for x, c in enumerate(text, across * _WIDTH + column) if c != " ")

    board = view["board"]
    for cell in view["cells"]:
        if cell not in board:
            write(cell, 2, 2, cell.center(7))
    for cell, laid in board.items():
        guard = f" *{letters[laid['guard']['player']]}" if laid["guard"] else ""
        write(cell, 1, 2, f"{cell}{guard}".center(7))
        for line, text in enumerate(_OUTLINE):
            write(cell, line, 0, text)
        write(cell, 2, 1, _ground(laid, letters).center(9))
        write(cell, 3, 1, f"{_strengths(laid, letters):^9}")
    for cell, laid in board.items():
        for edge, other in enumerate(neighbours(cell)):
            across = board.get(other, {"kind": None, "stones": [0] * 6})
            stones = laid["stones"][edge] + across["stones"][opposite(edge)]
            if stones and "volcano" not in (laid["kind"], across["kind"]):
                write(cell, *_STONES_AT[edge], str(stones))
    for line in range(min(canvas), max(canvas) + 1):
        row = canvas.get(line, {})
        yield "".join(row.get(x, " ") for x in range(max(row, default=-1) + 1))


def _ground(laid: View, letters: dict[str, str]) -> str:
    if laid["camp"]:
        return pgettext("in 9 letters", "camp {letter}", letter=letters[laid["camp"]])
    if laid["treasures"]:
        return pgettext("in 9 letters", "dig x{count}", count=laid["treasures"])
    if laid["kind"] == "temple":
        return pgettext("in 9 letters", "temple {value}", value=laid["value"])
    if laid["kind"] == "treasure":
        return pgettext("in 9 letters", "emptied")
    if laid["kind"] == "volcano":
        return pgettext("in 9 letters", "volcano")
    if laid["kind"] == "base":
        return pgettext("in 9 letters", "base")
    return pgettext("in 9 letters", "jungle")


def _strengths(laid: View, letters: dict[str, str]) -> str:
    marks = [
        f"{letters[player]}{sum(STRENGTH[pawn] * count for pawn, count in pawns.items())}"
        for player, pawns in laid["pawns"].items()
    ]
    fitting = (text for text in (" ".join(marks), "".join(marks)) if len(text) <= 8)
    return next(fitting, pgettext("in 9 letters", "crowded"))


def _players(view: View, letters: dict[str, str]) -> Iterator[str]:
    for player, letter in letters.items():
        yield ngettext(
            "{letter} {player}: {n} point",
            "{letter} {player}: {n} points",
            view["scores"][player],
            letter=letter,
            player=player,
        )
        for line in _belongings(view, player):
            yield from wrap(line, 79, initial_indent=" " * 4, subsequent_indent=" " * 8)


def _belongings(view: View, player: str) -> Iterator[str]:
    if held := Counter(view["treasures"][player]):
        finds = (f"{treasure_name_in(view, kind)} ({kind}) x{held[kind]}" for kind in held)
        yield gettext("treasures: {treasures}", treasures=", ".join(finds))
    here = {c: h["pawns"][player] for c, h in view["board"].items() if player in h["pawns"]}
    places = [gettext("leader {cell}", cell=c) for c, pawns in here.items() if pawns["leader"]]
    if members := [f"{c}:{pawns['member']}" for c, pawns in here.items() if pawns["member"]]:
        places.append(gettext("members {cells}", cells=" ".join(members)))
    if places:
        yield gettext("on the board: {pawns}", pawns=", ".join(places))
    supply = view["supply"][player]
    pieces = {
        "member": ngettext("{n} member", "{n} members", supply["member"]),
        "leader": gettext("1 leader"),
        "camp": ngettext("{n} camp", "{n} camps", supply["camp"]),
        "guard": ngettext("{n} guard", "{n} guards", supply["guard"]),
    }
    yield gettext("in reserve: {pieces}", pieces=listed(pieces[p] for p in pieces if supply[p]))


def _turn(view: View) -> Iterator[str]:
    if view["phase"] == "over":
        return
    yield ""
    if drawn := view["hex"]:
        face = ground(drawn["kind"], drawn["value"], drawn["masks"])
        yield gettext("Hex to lay: {hex} ({id}).", hex=face, id=drawn["id"])
        if stones := stones_by_edge(drawn["stones"]):
            yield gettext("Its stones before turning: {stones}.", stones=stones)
    if view["scoring"] and drawn:
        yield gettext("Scoring round; still to score: {players}.", players=listed(view["scoring"]))
    elif view["scoring"]:
        yield gettext("Final scoring; still to score: {players}.", players=listed(view["scoring"]))
    yield ngettext(
        "{ap} AP left; {n} hex in the stack.",
        "{ap} AP left; {n} hexes in the stack.",
        view["hexes_left"],
        ap=view["ap"],
    )
