"""Drawing the cards in the middle of the table: decks, piles, and a card from each player."""

from collections.abc import Sequence
from itertools import groupby

from ludocore.engine.default_picture import artwork
from ludocore.engine.default_picture.artwork import CHALK, FAINT, INK, text_width
from ludocore.engine.default_picture.facts import fact_block
from ludocore.engine.default_picture.layout import PANEL, Block, beside, lines, stacked
from ludocore.engine.default_picture.rows import Item, Rows, size_of
from ludocore.engine.default_picture.scene import Fact, Place
from ludocore.engine.translation import gettext, ngettext

_ROOM = PANEL - 12
_MOST_SPREAD, _TOP_CARDS = 6, 3


def middle_places(rows: Rows) -> tuple[list[Block], list[Block]]:
    """Return the blocks for the main places, and small blocks for those that a trick sets aside."""
    places = [place for place in rows.scene.places if place.items or place.kind != "deck"]
    tricks = [place for place in places if place.is_trick]
    others = [place for place in places if not place.is_trick]
    if not any(trick.items for trick in tricks):
        return [_place(rows, place) for place in others or tricks], []
    live = rows.choices.live
    main = [
        p for p in places if p.is_trick or f"place:{p.key}" in live or live.intersection(p.items)
    ]
    aside = [place for place in others if place.items and place not in main]
    return [_place(rows, place) for place in main], [_set_aside(rows, place) for place in aside]


def _set_aside(rows: Rows, place: Place) -> Block:
    if not any(place.items):
        return fact_block(rows, Fact(place.key, place.label, len(place.items)))
    return small_pile(rows, place, _ROOM)


def _place(rows: Rows, place: Place) -> Block:
    """Return the cards of a place, under its name."""
    if place.kind == "by player":
        cards = _by_player(rows, place)
    elif not place.items:
        cards = _empty(rows, place, 1)
    elif not any(place.items) and not place.hints:
        cards = _face_down(rows, place)
    elif place.kind == "unordered":
        cards = _by_suit(rows, place)
    else:
        cards = _in_order(rows, place)
    label = place.label[:1].upper() + place.label[1:]
    if place.kind != "by player" and len(place.items) > _MOST_SPREAD and any(place.items):
        label = gettext("{label}: {value}", label=label, value=len(place.items))
    width = max(cards.width, min(text_width(label, 12.5), 150))

    def heading(x: float, y: float) -> None:
        line = artwork.shortened(label, 14, width)
        rows.drawing.text(line, x + width / 2, y + 11, 14, width=width, fill=FAINT)

    block = stacked([Block(width, 24, heading), cards])
    return Block(width + 8, block.height + 7, lambda x, y: block.draw(x + 4, y))


def small_pile(rows: Rows, place: Place, room: float) -> Block:
    """Return a small row for cards that matter less, such as a player's winnings."""
    label = artwork.shortened(place.label, 14, room / 2)
    width = min(text_width(label, 12.5), room / 2)
    row = rows.row(place, rows.items(place), 0.5, min(room, 40 + 17 * len(place.items)))

    def caption(x: float, y: float) -> None:
        rows.drawing.text(label, x + width / 2, y + 8, 14, width=width, fill=FAINT)

    blocks = [Block(width, 16, caption), row]
    return beside(blocks, 5) if width + 5 + row.width <= room else stacked(blocks, 2)


def _empty(rows: Rows, place: Place, scale: float) -> Block:
    width, height = size_of(place, scale)

    def draw(x: float, y: float) -> None:
        centre = f"translate({x + width / 2:.1f} {y + height / 2:.1f}) scale({scale:.3g})"
        with rows.drawing.group(transform=centre, stroke=FAINT, stroke_opacity=0.45):
            artwork.outline(rows.drawing, fill="#000", fill_opacity=0.1, stroke_dasharray=(5, 4))

    return Block(width, height, draw)


def _face_down(rows: Rows, place: Place) -> Block:
    drawing, count = rows.drawing, len(place.items)
    width, height = size_of(place, 1)
    title = ngettext("{label}: {n} card", "{label}: {n} cards", count, label=place.label)

    def draw(x: float, y: float) -> None:
        for depth in range(min(count - 1, 2), 0, -1):
            drawing.put(artwork.card_back(), x + width / 2 + 2 * depth, y + height / 2 + 2 * depth)
        with drawing.part(f"place:{place.key}", title, x + width / 2, y + height / 2):
            drawing.put(artwork.card_back())
            drawing.shape("circle", r=17, fill=CHALK, stroke=INK)
            drawing.text(count, size=17, width=29, fill=INK, font_weight=700)

    return Block(width + 4, height, draw)


def _in_order(rows: Rows, place: Place) -> Block:
    """Spread a short pile. Of a long one, show the top and any card that a move can take."""
    items = rows.items(place)
    if len(items) > _MOST_SPREAD and not place.hints:
        wanted = [item for item in items[:-_TOP_CARDS] if item.part in rows.choices.live]
        items = wanted + items[-_TOP_CARDS:]
    step = 68 if place.hints or any(item.part in rows.choices.live for item in items) else 25
    return rows.row(place, items, 1, min(_ROOM, 64 + step * (len(items) - 1)))


def _by_suit(rows: Rows, place: Place) -> Block:
    """Show every card of a pile that has no order, in a small fan for each suit or colour."""
    face, items = rows.scene.pack.face, rows.items(place)
    groups = [[*g] for _, g in groupby(items, lambda item: item.value and face(item.value).suit)]
    scale = 1 if len(items) == 1 else 0.72
    width = size_of(place, scale)[0]

    def fan(cards: Sequence[Item]) -> Block:
        step = max(14, rows.least_step(cards, scale))
        return rows.row(place, cards, scale, min(_ROOM, width + step * (len(cards) - 1)))

    fans = [fan(group[at : at + 20]) for group in groups for at in range(0, len(group), 20)]
    return stacked([beside(line, 5) for line in lines(fans, _ROOM, 5)], 5)


def _by_player(rows: Rows, place: Place) -> Block:
    """Show one card from each player, in the order in which they were laid."""
    drawing, seats = rows.drawing, rows.scene.seats
    scale = min(0.62 if place.is_past else 1, _ROOM / (68 * len(seats)))
    width, height = size_of(place, scale)

    def laid(item: Item, owner: str) -> Block:
        def draw(x: float, y: float) -> None:
            rows.draw(place, item, x + width / 2, y + height / 2, scale)
            if place.is_past:
                drawing.token(seats[owner].number, x + width / 3, y + height + 9, 6)
            else:
                drawing.token(seats[owner].number, x + width - 8, y + 8, 8)
                name = artwork.shortened(owner, 14, width + 2)
                drawing.text(name, x + width / 2, y + height + 11, 14, width=width + 2, fill=CHALK)

        return Block(width, height + 20, draw)

    cards = [*map(laid, rows.items(place), place.owners)]
    if place.is_past:
        return _with_taker(rows, place, beside(cards, -width / 4))
    gap = _empty(rows, place, scale)._replace(height=height + 20)
    return beside(cards + [gap] * (len(seats) - len(cards)), 3)


def _with_taker(rows: Rows, place: Place, cards: Block) -> Block:
    if not place.taker:
        return cards
    line = gettext("taken by {player}", player=artwork.shortened(place.taker, 14, cards.width / 2))

    def draw(x: float, y: float) -> None:
        rows.drawing.text(line, x + cards.width / 2, y + 10, 14, width=cards.width, fill=CHALK)

    return stacked([cards, Block(cards.width, 20, draw)])
