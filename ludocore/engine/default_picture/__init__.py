"""The picture of a game that has decks, hands, piles or dice, but no `picture` method.

`scene` collects what the viewer may see, and `choices` works out what they can click. The other
modules draw from those two, and never get the state.
"""

from collections.abc import Sequence
from typing import Any

from ludocore.engine.addresses import components_in
from ludocore.engine.decks import Deck
from ludocore.engine.default_picture.choices import Choices
from ludocore.engine.default_picture.facts import choice_block, fact_block, note_block
from ludocore.engine.default_picture.layout import WIDTH, Block, packed, section, stacked
from ludocore.engine.default_picture.piles import middle_places
from ludocore.engine.default_picture.rows import Rows
from ludocore.engine.default_picture.scene import Scene
from ludocore.engine.default_picture.seats import other_seats, own_hand, own_seat
from ludocore.engine.game import Game
from ludocore.engine.goals import NO_GOAL, goal_of
from ludocore.engine.hands import Hands
from ludocore.engine.moves import Move, offer
from ludocore.engine.pictures import Picture
from ludocore.engine.setup import Setup
from ludocore.engine.slots import slots_of
from ludocore.engine.state import State
from ludocore.engine.translation import catalogue_of

_MARGIN, _LEAST_HEIGHT = 12, 620


def may_get_default_picture(game: Game[Any], state: State) -> bool:
    """Whether a game has components and no `picture` method."""
    return type(game).picture is Game.picture and bool(components_in(state))


def predates_default_picture(game: Game[Any], state: State) -> bool:
    """Whether a game declares nothing that version 0.1 lacked.

    A program for that version may rely on `svg()` returning `None` for such a game.
    """
    if goal_of(game) is not NO_GOAL or game._overrides("display_names"):
        return False
    return not any(kind._during for kind in game.moves) and all(
        isinstance(part, Deck)
        or (isinstance(part, Hands) and not (part.ordered or part.hidden_from_owner))
        for part in components_in(state).values()
    )


def default_offers(
    game: Game[Any], setup: Setup, state: State, player: str, moves: Sequence[Move[Any]]
) -> list[dict[str, Any]]:
    """Describe a player's legal moves, with the parts and the names of the default picture."""
    offers = [offer(move, state, player) for move in moves]
    if not offers or not (scene := Scene(game, setup, state, player)).has_components:
        return offers
    choices = Choices(scene, state, game.moves, moves)
    for move, described in zip(moves, offers, strict=True):
        described["parts"] = choices.parts(move)
        if scene.names and type(move).label is Move.label:
            described["label"] = described["phrase"] = _with_names(move, scene)
    return offers


def _with_names(move: Move[Any], scene: Scene) -> str:
    words = {}
    for field, slot in slots_of(type(move)).items():
        value = getattr(move, field)
        words[field] = scene.names.get(slot.noun, {}).get(value) or slot.write(value)
    notation = catalogue_of(type(move).__module__).pgettext("notation", move.notation)
    label = notation.format_map(words)
    return label[:1].upper() + label[1:]


def default_picture(
    game: Game[Any], setup: Setup, state: State, viewer: str | None, moves: Sequence[Move[Any]]
) -> Picture | None:
    """Draw the table for a viewer with these legal moves, unless their view has no component."""
    scene = Scene(game, setup, state, viewer)
    if not scene.has_components:
        return None
    pieces = Picture()
    rows = Rows(pieces, scene, Choices(scene, state, game.moves, moves))
    # The order matters: of several cards with one id, the first that is laid out can be clicked.
    own = scene.own_seat
    hand = own_hand(rows, own) if own else []
    piles, aside = middle_places(rows)
    bottom = [section(pieces, [own_seat(rows, own)]), section(pieces, hand, 0)] if own else []
    top = section(pieces, other_seats(rows))
    if type(game).text is Game.text:
        facts = packed([*(fact_block(rows, fact) for fact in scene.facts), *aside], 6)
    else:  # The game's own text may show a board, which a list of fields would not.
        facts = [note_block(pieces, game.text(scene.view).splitlines()), *packed(aside, 6)]
    choices = packed([choice_block(rows, row) for row in rows.choices.rows()], 20)
    sections = ((facts, 6), (packed(piles, 4, top=True), 4), (choices, 20))
    middle = [section(pieces, blocks, gap) for blocks, gap in sections if blocks]
    return _on_the_table(pieces, _caption(moves), top, stacked(middle, 6), stacked(bottom, 2))


def _caption(moves: Sequence[Move[Any]]) -> str:
    """Return the help for the viewer's move, if they have only one kind."""
    kinds = [*dict.fromkeys(map(type, moves))]
    if len(kinds) != 1 or not kinds[0].__doc__:
        return ""
    return catalogue_of(kinds[0].__module__).gettext(" ".join(kinds[0].__doc__.split()))


def _on_the_table(
    pieces: Picture, caption: str, top: Block, middle: Block, bottom: Block
) -> Picture:
    """Put the seats at the edges of an oval table, and the rest in its middle."""
    width = WIDTH + 2 * _MARGIN
    height = max(_LEAST_HEIGHT, top.height + middle.height + bottom.height + 4 * _MARGIN)
    below = height - _MARGIN - bottom.height
    tops = (_MARGIN, (_MARGIN + top.height + below - middle.height) / 2, below)
    for block, y in zip((top, middle, bottom), tops, strict=True):
        block.draw((width - block.width) / 2, y)
    table = Picture(width, height, caption, background="#14402f")
    for inset, paint in ((0, "#3b2a1d"), (3, "#6b4a2e"), (11, "#17503b"), (17, "#1a5c44")):
        size = {"width": width - 12 - 2 * inset, "height": height - 84 - 2 * inset}
        table.shape("rect", x=6 + inset, y=42 + inset, **size, rx=130 - inset, fill=paint)
    table.put(pieces)
    return table
