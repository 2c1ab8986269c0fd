"""Drawing the players: the others along the top, and the viewer's own hand at the bottom."""

from collections.abc import Sequence
from math import ceil

from ludocore.engine.default_picture import artwork
from ludocore.engine.default_picture.artwork import CHALK, FAINT, GOLD, INK, SHADE, text_width
from ludocore.engine.default_picture.facts import value_in_words
from ludocore.engine.default_picture.layout import PANEL, WIDTH, Block, beside, lines, stacked
from ludocore.engine.default_picture.piles import small_pile
from ludocore.engine.default_picture.rows import HINT_LINES, Rows, size_of
from ludocore.engine.default_picture.scene import Place, Seat
from ludocore.engine.translation import gettext

_MARGIN, _HEADER, _PADDING = 2, 34, 9
_IN_A_ROW, _MOST_IN_A_ROW = 9, 10


def other_seats(rows: Rows) -> list[Block]:
    """Return a block for each other player, in the order of play from the viewer's left."""
    seats, own = [*rows.scene.seats.values()], rows.scene.own_seat
    if own:
        seats = seats[own.number + 1 :] + seats[: own.number]
    if not seats:
        return []
    width = _seat_width(seats)
    contents = [
        _contents(rows, seat, width, _tags(rows, seat, width - 2 * _PADDING)) for seat in seats
    ]
    height = max(content.height for content in contents)
    if len(seats[0].places) > 1:  # Leave room for a tag, so that the first one shifts nothing.
        height = max(height, _hand(rows, seats[0].places[0], width).height + 27)
    return [
        _seat(rows, seat, width, content._replace(height=height))
        for seat, content in zip(seats, contents, strict=True)
    ]


def _seat_width(seats: Sequence[Seat]) -> float:
    """Choose a width at which a phone fits two seats in a row, or more if the cards are hidden."""
    count, hand = len(seats), next(iter(seats[0].places), None)
    if hand and hand.open_to_others:
        return PANEL if count == 1 else 280 if count < 4 else WIDTH / 4 - 6
    return 300 if count == 1 else 260 if count == 2 else 188 if count < 5 else 141


def own_hand(rows: Rows, seat: Seat) -> list[Block]:
    """Return the viewer's hand in pieces, which lie in one row unless the screen is narrow."""
    if not seat.places:
        return []
    hand = seat.places[0]
    items = rows.own_items(hand)
    scale = 1.1 if len(items) <= 5 else 1
    height = size_of(hand, 1.1)[1] + HINT_LINES * bool(hand.hints) + 8
    count = 1 if len(items) <= _IN_A_ROW else 2 * ceil(len(items) / (2 * _MOST_IN_A_ROW))
    each = max(1, ceil(len(items) / count))
    step = min(
        size_of(hand, scale)[0] * 1.07, (PANEL - 6 - size_of(hand, scale)[0]) / (each - 0.99)
    )

    def piece(start: int) -> Block:
        some = items[start : start + each]
        row = rows.row(hand, some, scale, size_of(hand, scale)[0] + step * max(0, len(some) - 1))
        tall = height if count == 1 else row.height + 6
        return Block(row.width + 6, tall, lambda x, y: row.draw(x + 3, y + (tall - row.height) / 2))

    pieces = [piece(start) for start in range(0, max(1, len(items)), each)]
    return pieces if count > 1 else [pieces[0]._replace(alone=True)]


def own_seat(rows: Rows, seat: Seat) -> Block:
    """Return the viewer's name, with everything that they hold except their hand."""
    tags = _tags(rows, seat, PANEL - 2 * _PADDING)
    badge = beside(tags, 4) if tags and beside(tags, 4).width < 0.55 * PANEL else None
    return _seat(rows, seat, PANEL, _contents(rows, seat, PANEL, [] if badge else tags), badge)


def _contents(rows: Rows, seat: Seat, width: float, tags: list[Block]) -> Block:
    room, blocks = width - 2 * _PADDING, []
    if seat.places and seat is not rows.scene.own_seat:
        blocks.append(_hand(rows, seat.places[0], room))
    small = [*tags, *(small_pile(rows, p, room) for p in seat.places[1:] if p.items)]
    return stacked(blocks + [beside(line, 5) for line in lines(small, room, 5)], 5)


def _hand(rows: Rows, hand: Place, room: float) -> Block:
    drawing, items = rows.drawing, rows.items(hand)
    is_large = hand.open_to_others or hand.kind == "dice"
    scale = 0.72 if is_large else 0.62
    if hand.kind == "dice":
        scale = min(scale, room / (1.07 * artwork.DIE_SIZE * max(1, len(items))))
    counted = len(items) > 2 and not (is_large or hand.hints or any(hand.items))
    row = rows.row(hand, items, scale, room - 30 * counted)
    if not counted:
        return row

    def number(x: float, y: float) -> None:
        drawing.text(len(items), x + 13, y + 10, 16, width=26, fill=FAINT, font_weight=700)

    return beside([row, Block(26, 20, number)], 4)


def _tags(rows: Rows, seat: Seat, room: float) -> list[Block]:
    scene, drawing = rows.scene, rows.drawing
    words = []
    if seat.team and not scene.own_seat:
        words.append(gettext("team {number}", number=seat.team))
    elif seat.team and scene.own_seat and scene.own_seat.team == seat.team:
        words += [] if seat is scene.own_seat else [gettext("partner")]
    for fact in seat.facts:
        facts = {"label": fact.label, "value": value_in_words(scene, fact)}
        words.append(fact.label if fact.value is True else gettext("{label}: {value}", **facts))

    def tag(text: str) -> Block:
        width = min(room, text_width(text, 12.5) + 14)

        def draw(x: float, y: float) -> None:
            drawing.shape("rect", x=x, y=y, width=width, height=22, rx=11, fill="#2f6552")
            line = artwork.shortened(text, 14, width - 8)
            drawing.text(line, x + width / 2, y + 11, 14, width=width - 8, fill=CHALK)

        return Block(width, 22, draw)

    return [tag(text) for text in words]


def _seat(
    rows: Rows, seat: Seat, width: float, content: Block, badge: Block | None = None
) -> Block:
    drawing, inner = rows.drawing, width - 2 * _MARGIN
    height = _HEADER + (content.height + 14 if content.height else 0)
    paint = GOLD if seat.won else CHALK if seat.acting else "#1c4a3a"
    ink = INK if seat.won or seat.acting else CHALK
    score = "" if seat.score is None else str(seat.score).replace("-", "\u2212")
    end = inner - 10 - (text_width(score, 19) + 6 if score else 0)

    def draw(x: float, y: float) -> None:
        with drawing.group(x + _MARGIN, y + _MARGIN):
            drawing.shape("rect", width=inner, height=height, rx=12, fill=SHADE, stroke=paint)
            drawing.shape("rect", width=inner, height=_HEADER, rx=12, fill=paint)
            drawing.token(seat.number, 19, _HEADER / 2, 10)
            room = end - 36 - 24 * (seat.won or seat.acting)
            if badge:
                room = end - 66 - badge.width
                badge.draw(room + 40, (_HEADER - badge.height) / 2)
            name = artwork.shortened(seat.name, 17, room)
            drawing.text(name, 36, 17, 17, align="start", width=room, fill=ink, font_weight=700)
            if seat.won:
                drawing.shape("circle", cx=end - 10, cy=17, r=12, fill=SHADE)
                artwork.symbol(drawing, "K", end - 10, 18, 7.5)
            elif seat.acting:
                drawing.shape("path", d=f"M{end - 4:.1f} 10v14l-12-7z", fill="#1c6e52")
            if score:
                drawing.text(score, inner - 11, 17, 19, align="end", fill=ink, font_weight=700)
        content.draw(x + (width - content.width) / 2, y + _MARGIN + _HEADER + 7)

    return Block(width, height + 2 * _MARGIN + 2, draw)
