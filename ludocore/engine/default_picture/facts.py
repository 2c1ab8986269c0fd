"""Drawing the public fields that are not cards, and the rows of choices for a move's fields."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Any

from ludocore.engine.default_picture import artwork
from ludocore.engine.default_picture.artwork import FAINT, INK, PAPER, SHADE, text_width
from ludocore.engine.default_picture.choices import Choice, Row
from ludocore.engine.default_picture.layout import PANEL, Block, beside, lines, stacked
from ludocore.engine.default_picture.rows import Rows
from ludocore.engine.default_picture.scene import Fact, Scene
from ludocore.engine.default_picture.spellings import suit_or_colour
from ludocore.engine.phrases import plain
from ludocore.engine.pictures import Picture
from ludocore.engine.translation import gettext

_SYMBOLS = dict.fromkeys(("pot", "chips", "coins", "tokens"), "chip") | {"lives": "hearts"}
_LONGEST_LINE, _MOST_LINES = 46, 40
_BUTTON = 46


def value_in_words(scene: Scene, fact: Fact) -> str:
    """Return the value of a field as a player should read it."""
    value = fact.value
    if value is True:
        return gettext("yes")
    if isinstance(value, list) and not any(isinstance(each, list | dict) for each in value):
        return ", ".join(value_in_words(scene, Fact(fact.key, "", each)) for each in value)
    if isinstance(value, str | int) and (name := scene.names.get(fact.key, {}).get(value)):
        return str(name)
    is_a_word = isinstance(value, str) and value not in scene.seats
    return scene.words(value) if is_a_word else plain(value)


def fact_block(rows: Rows, fact: Fact) -> Block:
    """Return a plaque with the name and the value of a field."""
    drawing, scene = rows.drawing, rows.scene
    words, label = value_in_words(scene, fact), artwork.shortened(_capital(fact.label), 13.5, 170)
    if len(words) > _LONGEST_LINE // 2:
        wrapped = wrap(words, _LONGEST_LINE, max_lines=_MOST_LINES, placeholder="…")
        return note_block(drawing, [label, *wrapped])
    noun = fact.key.rpartition("_")[2]
    is_a_die = noun in ("face", "die") and artwork.has_pips(fact.value, scene.die_faces)
    sign = suit_or_colour(fact.value) or (type(fact.value) is int and _SYMBOLS.get(noun))
    if is_a_die or fact.value is True:
        words = ""
    start = 10 + (room := min(text_width(label, 12), 170)) + 6 * (fact.value is not True)
    end = start + 27 * bool(is_a_die or sign) + (used := min(text_width(words, 16), 190))

    def draw(x: float, y: float) -> None:
        with drawing.group(x, y + 19):
            box = {"y": -16, "width": end + 10, "height": 32, "rx": 10}
            drawing.shape("rect", **box, fill=SHADE, fill_opacity=0.6)
            drawing.text(label, 10 + room / 2, 0, 13.5, width=room, fill=FAINT)
            if is_a_die:
                with drawing.group(transform=f"translate({start + 15:.1f} 0) scale(0.44)"):
                    artwork.die(drawing, fact.value, scene.die_faces)
            elif sign:
                drawing.shape("circle", cx=start + 12, r=12, fill=PAPER)
                artwork.symbol(drawing, sign, start + 12, 0, 11 if sign == "chip" else 8.5)
            if words:
                drawing.text(words, end - used / 2, 0, 16, width=used, fill="#fff", font_weight=700)

    return Block(end + 10, 38, draw)


def note_block(drawing: Picture, text: Sequence[str]) -> Block:
    """Return a plaque with lines of text, in a font that keeps their columns."""
    longest = max(map(len, text), default=0)
    width, height = min(max(PANEL, 9 * longest + 24), 2 * PANEL), 18 * len(text) + 16
    size = min(14.5, (width - 24) / (0.61 * max(1, longest)))

    def draw(x: float, y: float) -> None:
        with drawing.group(x, y + 3, font_family="ui-monospace, monospace", fill="#fff"):
            drawing.shape("rect", width=width, height=height, rx=10, fill=SHADE, fill_opacity=0.6)
            for at, line in enumerate(text):
                drawing.text(line.replace(" ", "\xa0"), 12, 17 + 18 * at, size, align="start")

    return Block(width, height + 6, draw)


def choice_block(rows: Rows, row: Row) -> Block:
    """Return the values of a move's field as buttons, under a heading."""
    title = gettext("{label}: {value}", label=_capital(row.verb), value=row.label)
    buttons = [_button(rows, row, choice) for choice in row.choices]
    if 8 < len(buttons) <= 10 and all(button.width == _BUTTON for button in buttons):
        buttons = [_button(rows, row, choice, (PANEL - 8) / 10 - 4) for choice in row.choices]
    width = min(text_width(title, 12.5), PANEL)

    def heading(x: float, y: float) -> None:
        rows.drawing.text(title, x + width / 2, y + 11, 14, width=width, fill=FAINT)

    grid = [beside(line, 4) for line in lines(buttons, PANEL - 8, 4)]
    block = stacked([Block(width, 19, heading), *grid], 4)
    return block._replace(height=block.height + 5)


def _button(rows: Rows, row: Row, choice: Choice, least: float = _BUTTON) -> Block:
    drawing, scene, value = rows.drawing, rows.scene, choice.value
    seat = scene.seats.get(value) if row.noun == "player" else None
    is_a_die = row.noun in ("face", "die") and artwork.has_pips(value, scene.die_faces)
    sign = None if seat else suit_or_colour(value)
    name = scene.words(value) if not seat and choice.name == value else choice.name
    words = artwork.shortened(name, 17, 66 if seat else 150)
    room = min(text_width(words, 17), 66 if seat else 150)
    width = least if sign or (len(words) < 3 and not seat) else room + (42 if seat else 18)

    def draw(x: float, y: float) -> None:
        is_live = choice.part in rows.choices.live
        title = gettext("{label}: {value}", label=_capital(row.label), value=name)
        with (
            drawing.group(opacity=None if is_live else 0.4),
            drawing.part(choice.part, title, x + width / 2, y + _BUTTON / 2),
        ):
            box = {"x": -width / 2, "y": -_BUTTON / 2, "width": width, "height": _BUTTON}
            drawing.shape("rect", **box, rx=9, fill=PAPER)
            _face_of_button(drawing, scene, value if is_a_die else None, sign, width)
            if seat:
                drawing.token(seat.number, 17 - width / 2, 0, 9)
            if not (is_a_die or sign):
                drawing.text(words, 12 * bool(seat), 0, 17, width=room, fill=INK, font_weight=700)

    return Block(width, _BUTTON, draw)


def _face_of_button(
    drawing: Picture, scene: Scene, die: Any, sign: str | None, width: float
) -> None:
    if die:
        with drawing.group(transform=f"scale({(min(width, _BUTTON) - 6) / artwork.DIE_SIZE:.2f})"):
            artwork.die(drawing, die, scene.die_faces)
    elif sign:
        artwork.symbol(drawing, sign, 0, 0, 15)
        artwork.initial(drawing, sign)


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
