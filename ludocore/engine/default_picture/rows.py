"""Laying out cards and dice in rows, as parts that can be pointed at."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from ludocore.engine.default_picture import artwork
from ludocore.engine.default_picture.artwork import CARD_HEIGHT, CARD_WIDTH, DIE_SIZE, SHADE
from ludocore.engine.default_picture.choices import Choices, position_part
from ludocore.engine.default_picture.layout import Block, stacked
from ludocore.engine.default_picture.scene import Place, Scene
from ludocore.engine.pictures import Picture
from ludocore.engine.translation import gettext

HINT_LINES = 32

_MOST_LINES = 3


class Item(NamedTuple):
    """A card or a die, with the name of its part if it has one."""

    value: Any
    part: str = ""
    hints: Sequence[str] = ()
    dimmed: bool = False
    position: int | None = None


class Rows:
    """Draws the cards and dice of a scene."""

    def __init__(self, drawing: Picture, scene: Scene, choices: Choices) -> None:
        self.drawing, self.scene, self.choices = drawing, scene, choices
        self._named: set[str] = set()

    def own_items(self, hand: Place) -> list[Item]:
        """Return the viewer's hand. Call this first, so that its cards get their ids as names."""
        items = self.items(hand)
        if (first := self.choices.first_position()) is not None:
            items = [
                item._replace(part=position_part(hand, at), position=at + first)
                for at, item in enumerate(items)
            ]
        if not self.choices.picks_from([item.part for item in items]):
            return items
        return [item._replace(dimmed=item.part not in self.choices.live) for item in items]

    def items(self, place: Place) -> list[Item]:
        """Return what lies in a place. A card that an earlier place has too is not a part."""
        if place.kind == "dice":
            return [Item(value) for value in place.items]
        cards = list(place.items)
        if place.kind == "unordered":
            face = self.scene.pack.face
            cards.sort(key=lambda card: (card is None, card and face(card).order()))
        hints = place.hints if len(place.hints) == len(cards) else [()] * len(cards)
        items = [
            Item(card, "" if card in self._named else card or "", hint)
            for card, hint in zip(cards, hints, strict=True)
        ]
        self._named.update(filter(None, cards))
        return items

    def row(self, place: Place, items: Sequence[Item], scale: float, room: float) -> Block:
        """Lay items side by side. They overlap as far as they must to fit in `room`.

        If the cards would cover each other's ranks, they are divided among a few lines.
        """
        spare = max(0, room - size_of(place, scale)[0])
        least = 0 if place.kind == "dice" else self.least_step(items, scale)
        count = min(_MOST_LINES, ceil(len(items) / (1 + (spare + 0.01) // least))) if least else 1
        if count == 1:
            return self._line(place, items, scale, room)
        each = ceil(len(items) / count)
        starts = range(0, len(items), each)
        return stacked([self._line(place, items[at : at + each], scale, room) for at in starts], 3)

    def least_step(self, cards: Sequence[Item], scale: float) -> float:
        """Return how far apart overlapping cards must lie for the rank of each to be read."""
        faces = (self.scene.pack.face(card.value) for card in cards[:-1] if card.value is not None)
        return scale * max(map(artwork.corner_width, faces), default=0)

    def _line(self, place: Place, items: Sequence[Item], scale: float, room: float) -> Block:
        width, height = size_of(place, scale)
        hidden = place.kind != "dice" and not place.hints and not any(i.value for i in items)
        step = width * (0.3 if hidden and not any(i.part for i in items) else 1.07)
        step = min(step, (room - width) / max(1, len(items) - 1))

        def draw(x: float, y: float) -> None:
            for at, item in enumerate(items):
                showing = step / scale if at < len(items) - 1 else CARD_WIDTH
                self.draw(place, item, x + width / 2 + at * step, y + height / 2, scale, showing)
                if item.hints:
                    with self.drawing.group(x + width / 2 + at * step, y + height):
                        artwork.hint_marks(self.drawing, item.hints, 10, step)

        used = width + step * (len(items) - 1) if items else 0
        return Block(used, height + HINT_LINES * bool(place.hints), draw)

    def draw(
        self,
        place: Place,
        item: Item,
        x: float,
        y: float,
        scale: float,
        showing: float = CARD_WIDTH,
    ) -> None:
        """Draw one card or die around a point. `showing` is the card's width that is uncovered."""
        drawing, resized = self.drawing, f"scale({scale:.3g})"
        if place.kind == "dice":
            with drawing.group(x, y), drawing.group(transform=resized):
                artwork.die(drawing, item.value, self.scene.die_faces)
            return
        if item.value is None:
            known = tuple(hint for hint in item.hints if not hint.startswith("not "))
            art, title = artwork.card_back(known), gettext("A hidden card")
            numeral = None
        else:
            face = self.scene.pack.face(item.value)
            art, title = artwork.card_face(face), face.name
            numeral = artwork.numeral_fill(face, showing)
        if item.hints:
            title = f"{title} ({', '.join(map(self._hint_in_words, item.hints))})"
        # The numeral's paint and the shade lie outside the part, or the table would flash the card
        # as if it had changed.
        with (
            drawing.group(fill=numeral),
            drawing.part(item.part, title, x, y) if item.part else drawing.group(x, y),
            drawing.group(transform=resized),
        ):
            drawing.put(art)
            if item.position is not None:
                drawing.shape("rect", x=-29, y=26, width=17, height=16, rx=4, fill=SHADE)
                drawing.text(item.position, -20.5, 34, 11, fill=artwork.CHALK)
        if item.dimmed:
            with drawing.group(x, y), drawing.group(transform=resized):
                artwork.outline(drawing, fill=SHADE, opacity=0.42, pointer_events="none")

    def _hint_in_words(self, hint: str) -> str:
        word = self.scene.words(hint.removeprefix("not "))
        return gettext("not {feature}", feature=word) if hint.startswith("not ") else word


def size_of(place: Place, scale: float) -> tuple[float, float]:
    """Return the width and the height of one of a place's items."""
    width, height = (DIE_SIZE, DIE_SIZE) if place.kind == "dice" else (CARD_WIDTH, CARD_HEIGHT)
    return width * scale, height * scale
